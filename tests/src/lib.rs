//! What the end-to-end tests share: the real `werkbank` executable, run in a folder of its own.
//!
//! `cargo test --workspace` builds the executable. Before running only these tests, do
//! `cargo build`.

#![forbid(unsafe_code)]

mod drawn;
mod golden;
mod image;
mod judges;
mod reading;
mod sandbox;

pub use drawn::{Drawn, context, run};
pub use golden::compare_with_golden;
pub use image::Image;
pub use judges::{Imported, validate_gltf, world_positions};
pub use reading::{bounds, middle, numbers};
pub use sandbox::{Outcome, Sandbox, executable};
