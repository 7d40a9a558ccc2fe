//! Thin strokes, from each pixel's distance to the nearest segment.
//!
//! That gives round caps and joins for nothing, and a translucent stroke is painted once where
//! it meets itself. It takes three short loops, each of which the processor can run far ahead
//! in: finding where the segments lie, measuring distances there, and painting.

use std::mem;
use std::ops::Range;

use super::lanes::{Floats, LANES, Words};
use super::{Ink, Surface};
use crate::area::{Area, floor, greater, lesser};
use crate::damage::CELL_HEIGHT;
use crate::job::Segment;

/// The squared distance of pixels that no segment has come near.
const FAR: [f32; LANES] = [1e9; LANES];

/// The height of a band, one vector wide.
#[derive(Clone)]
#[repr(align(32))]
struct Strip {
    squared_distances: [[f32; LANES]; CELL_HEIGHT],
    /// A bit for each row that is not [`FAR`].
    touched: u32,
}

/// The rows of one strip that a segment comes near.
struct Visit {
    line: Line,
    strip: i32,
    rows: Range<i32>,
}

/// A segment, shifted by half a pixel so that a pixel's number is its centre.
#[derive(Clone, Copy)]
struct Line {
    x: f32,
    y: f32,
    dx: f32,
    dy: f32,
    per_squared_length: f32,
}

#[derive(Default)]
pub(super) struct Tracer {
    /// From the left edge of the stroke. All are untouched between strokes.
    strips: Vec<Strip>,
    visits: Vec<Visit>,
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
        let count = area.width().div_ceil(LANES);
        if self.strips.len() < count {
            self.strips.resize(count, Strip { squared_distances: [FAR; CELL_HEIGHT], touched: 0 });
        }
        // A hairline is a fainter line of one pixel, which keeps it even on a slope.
        let (reach, alpha) = (greater(width, 1.0) / 2.0 + 0.5, ink.alpha * lesser(width, 1.0));
        let (top, bottom) = (area.y0 as f32 - reach, area.y1 as f32 + reach);
        for segment in segments {
            let (a, b) = (segment.from[1], segment.to[1]);
            if (greater(a, b) > top) & (lesser(a, b) < bottom) {
                self.plan(area, *segment, reach);
            }
        }
        for visit in self.visits.drain(..) {
            self.strips[visit.strip as usize].measure::<W::Floats>(area, visit);
        }

        let color = W::splat(ink.rgb);
        for (index, strip) in self.strips[..count].iter_mut().enumerate() {
            let x = area.x0 + (index * LANES) as i32;
            let alpha = W::Floats::columns(x).before(area.x1) * W::Floats::splat(alpha);
            let mut touched = mem::take(&mut strip.touched);
            while touched != 0 {
                let row = touched.trailing_zeros() as usize;
                touched &= touched - 1;
                let squared = mem::replace(&mut strip.squared_distances[row], FAR);
                let distance = W::Floats::from_array(&squared).sqrt();
                let coverage = (W::Floats::splat(reach) - distance).saturate();
                let at = surface.layout.index(x, area.y0 + row as i32);
                let weight = (coverage * alpha).weight();
                W::load(surface.pixels, at).blend(color, weight).store(surface.pixels, at);
            }
        }
    }

    /// Plans visits to all pixels of `area` that are within `reach` of a segment.
    #[inline(always)]
    fn plan(&mut self, area: Area, Segment { from, to }: Segment, reach: f32) {
        let (x, y, dx, dy) = (from[0] - 0.5, from[1] - 0.5, to[0] - from[0], to[1] - from[1]);
        let line =
            Line { x, y, dx, dy, per_squared_length: 1.0 / greater(dx * dx + dy * dy, 1e-12) };
        let per_dx = 1.0 / if dx.abs() > 1e-6 { dx } else { 1e-6 };
        let height_at = |column: f32| y + dy * lesser(greater((column - x) * per_dx, 0.0), 1.0);
        let after = |place: f32| floor(place.into()) + 1;
        let first = (after(x + lesser(dx, 0.0) - reach) - area.x0).max(0);
        let last = after(x + greater(dx, 0.0) + reach).min(area.x1) - 1 - area.x0;
        let shift = LANES.ilog2();
        self.visits.extend((first >> shift..(last >> shift) + 1).map(|strip| {
            // The rows near that part of the segment which is within reach of the strip.
            let left = (area.x0 + (strip << shift)) as f32;
            let (a, b) =
                (height_at(left - reach - 0.1), height_at(left + reach + 0.1 + (LANES - 1) as f32));
            let top = after(lesser(a, b) - reach).max(area.y0).min(area.y1);
            let bottom = after(greater(a, b) + reach).max(top).min(area.y1);
            Visit { line, strip, rows: top - area.y0..bottom - area.y0 }
        }));
    }
}

impl Strip {
    #[inline(always)]
    fn measure<F: Floats>(&mut self, area: Area, Visit { line, strip, rows }: Visit) {
        self.touched |= ((1_u64 << rows.end) - (1 << rows.start)) as u32;
        let (dx, dy) = (F::splat(line.dx), F::splat(line.dy));
        let across = F::columns(area.x0 + strip * LANES as i32) - F::splat(line.x);
        let along_x = across * F::splat(line.dx * line.per_squared_length);
        let along_per_y = F::splat(line.dy * line.per_squared_length);
        let mut y = F::splat((area.y0 + rows.start) as f32);
        for nearest in &mut self.squared_distances[rows.start as usize..rows.end as usize] {
            let down = y - F::splat(line.y);
            let along = (along_x + down * along_per_y).saturate();
            let (off_x, off_y) = (across - along * dx, down - along * dy);
            *nearest = (off_x * off_x + off_y * off_y).min(F::from_array(nearest)).to_array();
            y = y + F::splat(1.0);
        }
    }
}
