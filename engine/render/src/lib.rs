//! Draws scenes with a graphics adapter, off the screen.
//!
//! - A [`Frame`] says what a picture of a scene shows, and [`Device::render`] gives its pixels.
//! - A [`Shot`] is a mesh as a modelling view shows it. [`Device::draw`] puts it into a studio and
//!   renders that scene, with reddish backs, and [`Strokes`] in the exact colours of the screen.
//! - Geometry, maps, shadows and pipelines stay on the device by their content, within a budget
//!   that only the last picture may pass. A new camera uploads none of them, and a mesh whose
//!   vertices have moved uploads only those.
//! - A large picture without effects is drawn in parts, so it needs little more memory than its
//!   pixels. A side may be as long as the adapter allows, which is mostly 16,384.
//! - Any number of threads may draw at once. What the adapter refuses fails only the picture that
//!   asked for it, and is never kept.
//! - A missing or failing adapter is an error, and a lost one is started again.
//! - Unlike all that the processor computes, these pixels differ a little between adapters.

#![forbid(unsafe_code)]

mod camera;
mod checker;
mod device;
mod drawing;
mod portrait;
mod residents;
mod shapes;
mod shot;
mod still;
mod studio;
mod texels;
mod textures;

pub use camera::Camera;
pub use checker::{CHECKER_SIDE, checker};
pub use device::Device;
pub use drawing::{Counts, Frame, Rendered};
pub use portrait::Portrait;
pub use shot::{Covering, Detail, Pen, Shot, Strokes};
pub use still::Still;
