//! Operators that make a mesh ready for a game.

mod bake;
mod decimate;
mod pack;
mod unwrap;

pub(crate) use bake::Footprint;
pub use bake::{BakeCurvature, BakeNormals, BakeOcclusion, BakePosition};
pub use decimate::Decimate;
pub use pack::PackUvs;
pub use unwrap::Unwrap;
