//! The mesh operators.
//!
//! - An operator that changes the topology records its index part with
//!   [`Mesh::record`](werkbank_mesh::Mesh::record) and replays it on the positions, unless the
//!   positions decide the topology.
//! - A closed mesh stays closed and wound one way, unless the operator is there to open it.
//! - A new mesh is all selected. An operator takes the elements that match its parameter `on`.

#![forbid(unsafe_code)]

mod attributes;
mod axis;
mod belonging;
mod deform;
mod delaunay;
mod even_step;
mod formula;
mod games;
mod gathering;
mod lanes;
mod make;
mod placement;
mod random;
mod rings;
mod sampling;
mod select;
mod sharpness;
mod topology;

pub use attributes::*;
pub use axis::Axis;
pub use deform::*;
pub use formula::for_each_index;
pub use games::*;
pub use make::*;
pub use placement::placement;
pub use select::*;
pub use topology::*;
