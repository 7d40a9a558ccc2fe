//! Operators that move vertices, and keep the topology.

mod transform;

pub use transform::Transform;
