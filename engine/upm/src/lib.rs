//! UPM model files in and out, with their GLSL shaders.
//!
//! - [`IMPORTER`] checks a file with all that it names, and keeps each of those as it came. Every
//!   object becomes a [`UpmObject`], which reads them again whenever it is needed.
//! - Shaders are WebGL 1. They are rewritten to GLSL 450, which naga turns into the WGSL of a
//!   program with its own stages. Every fault keeps the line that the user wrote.
//! - An [`Export`] writes imported objects back as they were, and meshes with shaders of its own.

#![forbid(unsafe_code)]

mod camera;
mod dds;
mod export;
mod fault;
mod file;
mod glsl;
mod import;
mod object;
mod read;
mod stages;
mod stored;
mod texture;
mod write;

pub use export::{Export, SideFile};
pub use import::IMPORTER;
pub use object::UpmObject;
pub use texture::{Dds, UpmTexture};
