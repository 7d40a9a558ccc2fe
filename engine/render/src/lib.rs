//! Draws meshes with a graphics adapter, off the screen.
//!
//! - A [`Shot`] says what a picture shows, and [`Device::draw`] gives its pixels.
//! - Geometry and maps stay on the device by their content, within a budget that only the last
//!   picture may pass. A new camera uploads nothing,
//!   and a mesh whose vertices have moved uploads only those.
//! - A missing or failing adapter is an error, and a lost one is started again.
//! - Unlike all that the processor computes, these pixels differ a little between adapters.

#![forbid(unsafe_code)]

mod camera;
mod checker;
mod device;
mod drawing;
mod frame;
mod geometry;
mod passes;
mod pipelines;
mod portrait;
mod residents;
mod shadow;
mod shapes;
mod shot;
mod still;
mod target;
mod texels;
mod textures;

pub use camera::Camera;
pub use checker::{CHECKER_SIDE, checker};
pub use device::Device;
pub use drawing::{Counts, Frame, Rendered};
pub use portrait::Portrait;
pub use shot::{Covering, Detail, Pen, Shot, Strokes};
pub use still::Still;
