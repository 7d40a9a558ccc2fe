//! Operators that change which faces there are.

mod subdivide;

pub use subdivide::Subdivide;
