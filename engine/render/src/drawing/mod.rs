//! The drawing of one frame of a scene.

mod buffers;
mod calls;
mod chain;
mod frame;
mod layered;
mod layers;
mod layouts;
mod lighting;
mod marks;
mod paint;
mod panorama;
mod parts;
mod pool;
mod recipe;
mod resolve;
mod ring;
mod shadow_eyes;
mod shadows;
mod shot;
mod stencil;
mod upload;
mod view;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use werkbank_graph::{Context, Key};

pub(crate) use self::buffers::{Life, Slice};
pub use self::frame::{Counts, Frame, Rendered};
pub(crate) use self::marks::{Figure, Mark, Study};
pub(crate) use self::recipe::{Code, Stream};
use self::{layouts::Layouts, paint::Paint, pool::Pool, ring::Ring};
use crate::{Detail, Device};

/// What the frames of one device share.
#[derive(Default)]
pub(crate) struct Workshop {
    layouts: OnceLock<Layouts>,
    /// Each frame that is being drawn has one of each to itself.
    idle: Mutex<Vec<(Ring, Pool)>>,
}

/// One frame, from its first command to its pixels.
pub(crate) struct Drawing<'a> {
    pub device: &'a Device,
    pub context: &'a Context<'a>,
    pub detail: Detail,
    /// Only a modelling view has one.
    study: Option<&'a Study>,
    layouts: &'a Layouts,
    encoder: wgpu::CommandEncoder,
    ring: &'a mut Ring,
    pool: &'a mut Pool,
    paints: HashMap<Key, Arc<Paint>>,
    counts: Counts,
    /// Where landscapes are finest, in their shadows too: at the eye that is being drawn for.
    focus: werkbank_scene::glam::Vec3,
}
