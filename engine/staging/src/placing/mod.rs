//! The operators that put things into a scene, and move them.

mod add;
mod camera;
mod copies;
mod done;
mod mesh;
mod only;
mod transform;

pub use add::Add;
pub use camera::{Camera, Lens};
pub use copies::{Copies, Multiply, Scatter};
pub use done::Done;
pub use mesh::PutMesh;
pub use only::Only;
pub use transform::Transform;
