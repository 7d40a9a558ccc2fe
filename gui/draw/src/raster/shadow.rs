//! Blurred boxes, from the distance to their outline.

use super::lanes::{Floats, Words};
use super::{Ink, Surface, vectors};
use crate::area::Area;
use crate::job::{RoundBox, Shadow};

#[inline(always)]
pub(super) fn fill<W: Words>(surface: &mut Surface, area: Area, shadow: &Shadow, ink: Ink) {
    let RoundBox { edges, radius } = shadow.shape;
    let zero = W::Floats::splat(0.0);
    let color = W::splat(ink.rgb);
    for x in vectors(area.x0, area.x1) {
        let columns = W::Floats::columns(x);
        let alpha = columns.before(area.x1) * W::Floats::splat(ink.alpha);
        let across = beyond_corner(shadow, columns, edges.x0, edges.x1);
        for y in area.rows() {
            let down = beyond_corner(shadow, W::Floats::splat(y as f32), edges.y0, edges.y1);
            let (dx, dy) = (across.max(zero), down.max(zero));
            let distance = (dx * dx + dy * dy).sqrt() + across.max(down).min(zero);
            let depth = W::Floats::splat(radius) - distance;
            // A thin box is fainter, because the blur reaches out of its far side.
            let density = edge(depth) - edge(depth - W::Floats::splat(shadow.thickness));
            let at = surface.layout.index(x, y);
            let weight = (density.saturate() * alpha).weight();
            W::load(surface.pixels, at).blend(color, weight).store(surface.pixels, at);
        }
    }
}

/// How far the centres of pixels lie beyond the centre of the nearer corner, along one axis.
#[inline(always)]
fn beyond_corner<F: Floats>(shadow: &Shadow, pixels: F, from: f32, to: f32) -> F {
    let centers = (pixels + F::splat(0.5)) * F::splat(shadow.units_per_pixel);
    (F::splat(from) - centers).max(centers - F::splat(to)) + F::splat(shadow.shape.radius)
}

/// A blurred edge that rises from 0 at -1 to 1 at 1: a quintic, within 2% of the Gaussian's.
#[inline(always)]
fn edge<F: Floats>(depth: F) -> F {
    let t = (depth * F::splat(0.5) + F::splat(0.5)).saturate();
    t * t * t * (t * (t * F::splat(6.0) - F::splat(15.0)) + F::splat(10.0))
}
