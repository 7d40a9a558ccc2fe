//! Model files in and out.

#![forbid(unsafe_code)]

mod read;
mod write;

pub use read::{IMPORTERS, ImportMesh};
pub use write::{Beside, Model, ModelFile, ModelFiles, ModelFormat, ModelOptions, scene_files};
