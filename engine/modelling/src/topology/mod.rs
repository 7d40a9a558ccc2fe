//! Operators that change which faces there are.

mod bevel;
mod charts;
mod extrude;
mod new_faces;
mod offsets;
mod subdivide;
mod tessellate;

pub use bevel::{Bevel, BevelProfile};
pub use extrude::{Extrude, Extrusion};
pub use subdivide::Subdivide;
pub use tessellate::Tessellate;
