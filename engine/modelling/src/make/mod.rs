//! Operators that make a new mesh.

mod blank;
mod contours;
mod cube;
mod curve;
mod filling;
mod frames;
mod hose;
mod lathe;
mod round;
mod slab;
mod sphere;
mod tube;

pub use cube::{Cube, Grid};
pub use curve::{FormulaCurve, Wire};
pub use lathe::Lathe;
pub use round::{Cylinder, Ring, RingFill, Torus};
pub use slab::{SolidPath, SolidText};
pub use sphere::{Sphere, SphereForm};
pub use tube::{Tube, TubeCaps};
