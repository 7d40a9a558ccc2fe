//! What a box is filled with.

use super::lanes::{FULL_WEIGHT, Floats, RGB, Words};
use super::{Ink, Layout};
use crate::job::{Gradient, Job};

pub(super) trait Paint<W: Words>: Copy {
    /// The pixels from `x, y` on, if the paint covered `below` wholly. The top byte is 0.
    fn over(&self, below: W, x: i32, y: i32) -> W;
}

#[derive(Clone, Copy)]
pub(super) struct Opaque<W>(pub W);

impl<W: Words> Paint<W> for Opaque<W> {
    #[inline(always)]
    fn over(&self, _: W, _: i32, _: i32) -> W {
        self.0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Translucent<W> {
    color: W,
    weight: W,
}

impl<W: Words> Translucent<W> {
    #[inline(always)]
    pub fn new(ink: Ink) -> Self {
        Translucent { color: W::splat(ink.rgb), weight: W::Floats::splat(ink.alpha).weight() }
    }
}

impl<W: Words> Paint<W> for Translucent<W> {
    #[inline(always)]
    fn over(&self, below: W, _: i32, _: i32) -> W {
        below.mix(self.color, self.weight) & W::splat(RGB)
    }
}

/// A linear gradient.
#[derive(Clone, Copy)]
pub(super) struct Ramp<'a, W> {
    gradient: &'a Gradient,
    from: W,
    to: W,
    opacity: W,
}

impl<'a, W: Words> Ramp<'a, W> {
    #[inline(always)]
    pub fn new(job: &Job, gradient: &'a Gradient) -> Self {
        Ramp {
            gradient,
            from: W::splat(job.color.premultiplied()),
            to: W::splat(gradient.to.premultiplied()),
            opacity: W::Floats::splat(job.opacity).weight(),
        }
    }
}

impl<W: Words> Paint<W> for Ramp<'_, W> {
    #[inline(always)]
    fn over(&self, below: W, x: i32, y: i32) -> W {
        let Gradient { start, per_x, per_y, .. } = *self.gradient;
        let in_row = W::Floats::splat(start + 0.5 * per_x + (y as f32 + 0.5) * per_y);
        let along = (in_row + W::Floats::columns(x) * W::Floats::splat(per_x)).saturate();
        composite(self.from.mix(self.to, along.weight()), below, self.opacity)
    }
}

/// An image that has been resampled to the pixels of the span.
#[derive(Clone, Copy)]
pub(super) struct Sampled<'a, W> {
    layout: Layout,
    texels: &'a [u32],
    /// `None` if the texels hide what is below.
    opacity: Option<W>,
}

impl<'a, W: Words> Sampled<'a, W> {
    #[inline(always)]
    pub fn new(layout: Layout, texels: &'a [u32], opaque: bool, opacity: f32) -> Self {
        let weight = W::Floats::splat(opacity).weight();
        Sampled { layout, texels, opacity: (!opaque || opacity < 1.0).then_some(weight) }
    }
}

impl<W: Words> Paint<W> for Sampled<'_, W> {
    #[inline(always)]
    fn over(&self, below: W, x: i32, y: i32) -> W {
        let texels = W::load(self.texels, self.layout.index(x, y));
        match self.opacity {
            Some(opacity) => composite(texels, below, opacity),
            None => texels & W::splat(RGB),
        }
    }
}

#[inline(always)]
fn composite<W: Words>(premultiplied: W, below: W, opacity: W) -> W {
    let clear = W::Floats::splat(255.0) - premultiplied.shift_right(24).to_floats();
    let shines_through = (clear * W::Floats::splat(FULL_WEIGHT as f32 / 255.0)).truncate();
    let covered = premultiplied.add_difference(W::splat(0), below, shines_through);
    below.mix(covered, opacity) & W::splat(RGB)
}
