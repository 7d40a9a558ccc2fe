//! Operators that change the values on a mesh, and keep its shape.

mod color;
mod corners;
mod done;
mod grouping;
mod normals;
mod overlaying;
mod replacing;
mod uv_project;
mod uv_transform;

pub use color::VertexColor;
pub use done::Done;
pub use grouping::{MakePart, PartPivot, PutMaterial};
pub use normals::{Normals, Shading};
pub use overlaying::UseBakes;
pub use replacing::ReplaceMaterial;
pub use uv_project::{Projection, UvProject};
pub use uv_transform::UvTransform;
