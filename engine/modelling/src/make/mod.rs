//! Operators that make a new mesh.

mod blank;
mod cube;
mod hose;
mod round;
mod sphere;

pub use cube::{Cube, Grid};
pub use round::{Cylinder, Ring, RingFill, Torus};
pub use sphere::{Sphere, SphereForm};
