//! Operators that change the values on a mesh, and keep its shape.

mod color;
mod corners;
mod grouping;
mod normals;
mod replacing;
mod uv_project;
mod uv_transform;

pub use color::VertexColor;
pub use grouping::{MakePart, PartPivot, PutMaterial};
pub use normals::{Normals, Shading};
pub use replacing::ReplaceMaterial;
pub use uv_project::{Projection, UvProject};
pub use uv_transform::UvTransform;
