//! Operators that make a new mesh.

mod blank;
mod contours;
mod cube;
mod curve;
mod filling;
mod formula_curve;
mod frames;
mod hose;
mod lathe;
mod point_list;
mod round;
mod slab;
mod smoothing;
mod sphere;
mod tube;

pub use cube::{Cube, Grid};
pub use curve::Wire;
pub use formula_curve::FormulaCurve;
pub use lathe::Lathe;
pub use round::{Cylinder, Ring, RingFill, Torus};
pub use slab::{SolidPath, SolidText};
pub use sphere::{Sphere, SphereForm};
pub use tube::{Tube, TubeCaps};
