//! What is asked of one frame, and what comes of it.

use werkbank_graph::{Context, Failure, lacking_memory};
use werkbank_scene::{Eye, Scene};

use super::chain::Stages;
use super::parts::Part;
use super::{Drawing, Layouts, Study};
use crate::{Detail, Device};

/// What the targets of one pixel may take: four samples of colour and depth, and a few copies.
const BYTES_PER_PIXEL: u64 = 96;

/// One picture of a scene.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// What it shows.
    pub scene: &'a Scene,
    /// In pixels.
    pub size: [u32; 2],
    /// What it is seen by, in place of the scene's cameras.
    pub eye: Option<Eye>,
    /// How fine materials are.
    pub detail: Detail,
    /// Whether edges get four samples to a pixel.
    pub is_smooth: bool,
}

/// What a frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The paint jobs of all its eyes, after culling.
    pub jobs: usize,
    /// Calls that draw geometry, those for shadows included.
    pub calls: usize,
    /// What those calls draw. Of a picture that is drawn in parts, only the last counts.
    pub triangles: u64,
    /// The bytes that were sent to the device: geometry, textures and uniforms.
    pub uploaded: usize,
    /// The targets of each size that its effects needed.
    pub targets: [usize; 4],
}

/// A finished frame.
#[derive(Clone, Debug)]
pub struct Rendered {
    /// sRGB with straight alpha, in rows from the top. Where nothing is drawn it is clear.
    pub pixels: Vec<u8>,
    /// What it took.
    pub counts: Counts,
}

impl<'a> Frame<'a> {
    /// A scene at its best, by its own cameras.
    pub fn of(scene: &'a Scene, size: [u32; 2]) -> Self {
        Self { scene, size, eye: None, detail: Detail::Full, is_smooth: true }
    }

    /// [Renders](Device::render) it on the shared device, and on a new one if that is lost meanwhile.
    pub fn take(&self, context: &Context) -> Result<Rendered, Failure> {
        Device::with_shared(|device| device.render(self, context))
    }
}

impl Device {
    /// Draws a frame, and waits for its pixels.
    pub fn render(&self, frame: &Frame, context: &Context) -> Result<Rendered, Failure> {
        self.render_study(frame, None, context)
    }

    /// The same, perhaps as a modelling view.
    pub(crate) fn render_study(
        &self,
        frame: &Frame,
        study: Option<&Study>,
        context: &Context,
    ) -> Result<Rendered, Failure> {
        let ([width, height], limit) = (frame.size, self.handle.limits().max_texture_dimension_2d);
        if width.max(height) > limit || width.min(height) == 0 {
            let cause = format!(
                "the graphics adapter draws 1 to {limit} pixels a side, not {width} × {height}"
            );
            return Err(Failure::new(cause));
        }
        // An effect may read any pixel of the picture.
        let (all, is_plain) = (Part::all_of(frame.size), frame.scene.chain.is_plain());
        let parts = if is_plain { Part::covering(frame.size) } else { vec![all] };
        let needed = 4 * all.pixels() + BYTES_PER_PIXEL * parts[0].pixels();
        if let Some(free) = lacking_memory(needed) {
            let (needed, free) = (needed >> 20, free >> 20);
            let cause =
                format!("a picture of {width} × {height} needs {needed} MiB, and {free} are free");
            return Err(Failure::new(cause));
        }
        self.with_drawing((frame.detail, study), context, |drawing| {
            drawing.picture = frame.size;
            drawing.is_hasty = !frame.is_smooth && frame.detail != Detail::Full;
            let (mut stages, mut pixels) = (Stages::of(frame), vec![[0; 4]; all.pixels() as usize]);
            for part in parts {
                context.check()?;
                drawing.counts.triangles = 0;
                let target = drawing.picture(&mut stages, part)?;
                drawing.read_back((&target, part), &mut pixels)?;
            }
            Ok(Rendered { pixels: pixels.into_flattened(), counts: drawing.counts })
        })
    }

    pub(crate) fn with_drawing<T>(
        &self,
        (detail, study): (Detail, Option<&Study>),
        context: &Context,
        draw: impl FnOnce(&mut Drawing) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let (turn, (mut ring, mut pool)) = self.workshop.enter(detail);
        ring.begin();
        pool.begin();
        let outcome = self.for_picture(|| {
            draw(&mut Drawing {
                device: self,
                context,
                detail,
                picture: [u32::MAX; 2],
                is_hasty: false,
                close_ups: Default::default(),
                study,
                layouts: self.workshop.layouts.get_or_init(|| Layouts::new(&self.handle)),
                encoder: self.handle.create_command_encoder(&Default::default()),
                ring: &mut ring,
                pool: &mut pool,
                paints: Default::default(),
                textures: Default::default(),
                counts: Counts::default(),
                focus: Default::default(),
            })
        });
        // After a fault they may hold what the device has refused.
        if matches!(outcome, Ok(_) | Err(Failure::Cancelled)) {
            pool.trim();
            turn.leave((ring, pool));
        }
        outcome
    }
}
