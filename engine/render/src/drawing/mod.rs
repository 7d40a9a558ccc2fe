//! The drawing of one frame of a scene.

mod buffers;
mod calls;
mod chain;
mod close_ups;
mod frame;
mod layered;
mod layers;
mod layouts;
mod lighting;
mod lineup;
mod marks;
mod paint;
mod panorama;
mod parts;
mod pool;
mod recipe;
mod resolve;
mod ring;
mod shadow_arrays;
mod shadow_eyes;
mod shadows;
mod shot;
mod stencil;
mod upload;
mod view;
mod workshop;

use std::collections::HashMap;
use std::sync::Arc;

use werkbank_graph::{Context, Key};

pub(crate) use self::buffers::{Life, Run, Slice};
pub use self::frame::{Counts, Frame, Rendered};
pub(crate) use self::marks::{Figure, Mark, Study};
pub(crate) use self::recipe::{Code, Stream};
pub(crate) use self::workshop::Workshop;
use self::{layouts::Layouts, paint::Paint, pool::Pool, ring::Ring};
use crate::{Detail, Device};

/// One frame, from its first command to its pixels.
pub(crate) struct Drawing<'a> {
    pub device: &'a Device,
    pub context: &'a Context<'a>,
    pub detail: Detail,
    /// The size of the whole picture.
    picture: [u32; 2],
    /// Whether it is neither smooth nor full, as while a view moves. Its shadows are coarser.
    is_hasty: bool,
    /// By their looks, the most pixels that one repeat of a material's maps is long.
    close_ups: HashMap<Key, u32>,
    /// Only a modelling view has one.
    study: Option<&'a Study>,
    layouts: &'a Layouts,
    encoder: wgpu::CommandEncoder,
    ring: &'a mut Ring,
    pool: &'a mut Pool,
    paints: HashMap<Key, Arc<Paint>>,
    /// How many textures of each kind it has asked for.
    textures: HashMap<Key, usize>,
    counts: Counts,
    /// Where landscapes are finest and distances count from, in shadows too: the eye that is being drawn for.
    focus: werkbank_scene::glam::Vec3,
}
