//! The operators that put things into a scene, and move them.

mod add;
mod camera;
mod done;
mod mesh;
mod transform;

pub use add::Add;
pub use camera::{Camera, Lens};
pub use done::Done;
pub use mesh::PutMesh;
pub use transform::Transform;
