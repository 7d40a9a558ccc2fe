//! The operators that choose what a pass draws of its mesh.

mod contours;
mod finishing;
mod landscape;
mod lines;
mod polygons;
mod shadow_volume;
mod sprites;

pub use contours::{FormGlow, Outlines};
pub use finishing::{Finishing, Measure};
pub use landscape::Landscape;
pub use lines::{Lines, ThickLines};
pub use polygons::Polygons;
pub use shadow_volume::ShadowVolume;
pub use sprites::PointSprites;
