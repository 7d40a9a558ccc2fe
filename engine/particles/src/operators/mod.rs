//! The operators, in the order in which they are stacked.

mod force;
mod formula;
mod life;
mod mesh;
mod source;
mod sprite;
mod system;
mod turbulence;

pub use force::{Falloff, Force};
pub use formula::Formula;
pub use life::Life;
pub(crate) use life::{Ageing, Appearance};
pub use mesh::AsMesh;
pub(crate) use source::Nozzle;
pub use source::Source;
pub use sprite::{Shape, Sprite};
pub use system::System;
pub use turbulence::Turbulence;
