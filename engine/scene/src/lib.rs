//! What a picture of a scene shows, and the order in which it is drawn. It knows no graphics adapter.
//!
//! - A [`Scene`] is a [`Tree`] of placed things, and perhaps a [`Chain`] of effects on its picture.
//!   Both are immutable descriptions whose clones share everything.
//! - A [`Model`] has one [`Coat`] for each [`Pass`] of each of its clusters.
//! - Each frame flattens the tree into a [`Stage`], which for each [`Eye`] culls by bounds and
//!   gives sorted [`PaintJob`]s. A chain's [`Schedule`] says before any drawing which targets it needs.
//! - Light is linear, and 1 is what a white matte face shows under a sun of intensity 1.
//!   Cameras, spots and suns look along their own -Z.
//! - Nothing recurses on the depth of a tree, and one that is past a limit is refused as it is made.

#![forbid(unsafe_code)]

mod batch;
mod bounds;
mod camera;
mod chain;
mod copies;
mod environment;
mod exported;
mod finaliser;
mod following;
mod headroom;
mod interleaved;
mod jobs;
mod joining;
mod layers;
mod light;
mod model;
mod pass;
mod plan;
mod program;
mod scene;
mod schedule;
mod shaped;
mod sky;
mod stage;
mod stencil;
mod surroundings;
mod texture;
mod tree;

pub use batch::{Batch, Batches, Rectangle, Run};
pub use bounds::{Bounds, Frustum};
pub use camera::{Camera, Eye, Projection};
pub use chain::{Chain, STEP_LIMIT, Step, TargetSize, Work};
pub use copies::{COPY_LIMIT, Copies, Instance};
pub use environment::{Backdrop, Environment, Look, Panorama};
pub use exported::Losses;
pub use finaliser::{Finaliser, Width};
pub use following::{Heights, Mover};
pub use glam;
pub use headroom::ALL_LIGHT;
pub use interleaved::{Attribute, Interleaved, Number};
pub use jobs::{Duty, PaintJob};
pub use layers::{Figure, Layer, Layers, QUAD_LIMIT};
pub use light::{LIGHT_LIMIT, Light, LightKind, LightSet, PlacedLight, Shadow};
pub use model::{Billboard, Body, Coat, Model};
pub use pass::{
    Blend, Cull, DepthTest, LightUse, MeshEffect, Pass, Passes, SLOTS, Shading, States,
};
pub use plan::Plan;
pub use program::Program;
pub use scene::Scene;
pub use schedule::{Schedule, Scheduled, TARGET_LIMIT, TargetId};
pub use sky::{Cloudscape, Daylight, Sky};
pub use stage::{Placed, Stage, Visit};
pub use surroundings::{Fog, Tone, ToneCurve};
pub use texture::{Filter, Sampling, Texture, TextureFormat, Wrap};
pub use tree::{Content, Hidden, NODE_LIMIT, Node, Player, Tree};

/// The key of a few settings with floats in them, which `Debug` prints exactly.
pub fn key_of(settings: impl std::fmt::Debug) -> werkbank_graph::Key {
    werkbank_graph::Key::of(format!("{settings:?}"))
}

/// A parameter's sRGB colour as linear light, with its alpha.
pub fn light_of(
    werkbank_graph::Color([red, green, blue, alpha]): werkbank_graph::Color,
) -> glam::Vec4 {
    glam::Vec3::from([red, green, blue].map(werkbank_texture::linear_of)).extend(alpha)
}
