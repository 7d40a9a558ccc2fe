//! Thin strokes, from each pixel's distance to the nearest segment.
//!
//! That gives round caps and joins for nothing, and a translucent stroke is painted once where
//! it meets itself.

use super::lanes::{Floats, LANES, Words};
use super::{Ink, Layout, Surface};
use crate::area::Area;
use crate::job::Segment;

/// The squared distance of pixels that no segment has come near.
const FAR: f32 = 1e9;

/// The vectors of the span that the current stroke touches.
#[derive(Default)]
pub(super) struct Tracer {
    /// For each vector of the span; all [`FAR`] between strokes.
    squared_distances: Vec<[f32; LANES]>,
    /// The index and first column of each touched vector; one may occur twice.
    touched: Vec<(u32, i32)>,
}

impl Tracer {
    #[inline(always)]
    pub fn stroke<W: Words>(
        &mut self,
        surface: &mut Surface,
        area: Area,
        segments: &[Segment],
        width: f32,
        ink: Ink,
    ) {
        self.squared_distances.resize(surface.pixels.len() / LANES, [FAR; LANES]);
        let reach = width / 2.0 + 0.5;
        let (top, bottom) = (area.y0 as f32 - reach, area.y1 as f32 + reach);
        for segment in segments {
            let (a, b) = (segment.from[1], segment.to[1]);
            if (a > top || b > top) && (a < bottom || b < bottom) {
                self.trace::<W::Floats>(surface.layout, area, *segment, reach);
            }
        }

        let color = W::splat(ink.rgb);
        let fullest = W::Floats::splat(width.min(1.0));
        for (index, x) in self.touched.drain(..) {
            let squared = &mut self.squared_distances[index as usize];
            let distance = W::Floats::from_array(squared).sqrt();
            *squared = [FAR; LANES];
            let coverage = (W::Floats::splat(reach) - distance).min(fullest);
            let inside = W::Floats::columns(x).overlap(area.x0 as f32, area.x1 as f32);
            let weight = (coverage.min(inside).max(W::Floats::splat(0.0))
                * W::Floats::splat(ink.alpha))
            .weight();
            let at = index as usize * LANES;
            W::load(surface.pixels, at).blend(color, weight).store(surface.pixels, at);
        }
    }

    /// Enters the distances of all pixels within `reach` of a segment.
    #[inline(always)]
    fn trace<F: Floats>(&mut self, layout: Layout, area: Area, segment: Segment, reach: f32) {
        // Shifted by half a pixel, so that a pixel's number is its centre.
        let [x0, y0, x1, y1] = [
            segment.from[0] - 0.5,
            segment.from[1] - 0.5,
            segment.to[0] - 0.5,
            segment.to[1] - 0.5,
        ];
        let (dx, dy) = (x1 - x0, y1 - y0);
        let squared_length = (dx * dx + dy * dy).max(1e-12);
        let left = (x0.min(x1) - reach).max(area.x0 as f32);
        let right = (x0.max(x1) + reach).min((area.x1 - 1) as f32);
        // In each row, the pixels within reach lie this far to either side of the line.
        let (slope, spread) = match dy.abs() > 1e-3 * dx.abs() {
            true => (dx / dy, reach * squared_length.sqrt() / dy.abs() + 0.25),
            false => (0.0, FAR),
        };
        let first_row = ((y0.min(y1) - reach + 1.0) as i32).max(area.y0);
        let last_row = ((y0.max(y1) + reach) as i32).min(area.y1 - 1);
        let (per_x, per_y) = (F::splat(dx / squared_length), dy / squared_length);
        for y in first_row..last_row + 1 {
            let down = y as f32 - y0;
            let center = x0 + down * slope;
            let (from, to) = ((center - spread).max(left), (center + spread).min(right));
            if from > to {
                continue;
            }
            let mut x = from as i32 & -(LANES as i32);
            while x <= to as i32 {
                let across = F::columns(x) - F::splat(x0);
                let along = (across * per_x + F::splat(down * per_y)).saturate();
                let (off_x, off_y) =
                    (across - along * F::splat(dx), F::splat(down) - along * F::splat(dy));
                let index = layout.index(x, y) / LANES;
                let nearest = &mut self.squared_distances[index];
                *nearest = (off_x * off_x + off_y * off_y).min(F::from_array(nearest)).to_array();
                self.touched.push((index as u32, x));
                x += LANES as i32;
            }
        }
    }
}
