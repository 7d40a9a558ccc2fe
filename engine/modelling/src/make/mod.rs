//! Operators that make a mesh from nothing.

mod cube;

pub use cube::Cube;
