//! Model files in and out.

#![forbid(unsafe_code)]

mod write;

pub use write::{Beside, Model, ModelFile, ModelFormat, ModelOptions};
