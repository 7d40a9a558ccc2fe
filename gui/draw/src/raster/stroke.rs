//! Thin strokes, from each pixel's distance to the nearest segment.
//!
//! That gives round caps and joins for nothing, and a translucent stroke is painted once where
//! it meets itself.

use std::mem;
use std::ops::Range;

use super::lanes::{FULL_WEIGHT, Floats, LANES, Words};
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

/// A segment that is no wider than this is measured in all of the box around it.
const MAX_BOXED_WIDTH: f32 = 16.0;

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
                self.trace::<W::Floats>(area, *segment, reach);
            }
        }

        let color = W::splat(ink.rgb);
        for (index, strip) in self.strips[..count].iter_mut().enumerate() {
            let x = area.x0 + (index * LANES) as i32;
            let alpha = W::Floats::columns(x).before(area.x1)
                * W::Floats::splat(alpha * FULL_WEIGHT as f32);
            let mut touched = mem::take(&mut strip.touched);
            while touched != 0 {
                let row = touched.trailing_zeros() as usize;
                touched &= touched - 1;
                let squared = mem::replace(&mut strip.squared_distances[row], FAR);
                let distance = W::Floats::from_array(&squared).sqrt();
                let coverage = (W::Floats::splat(reach) - distance).saturate();
                let at = surface.layout.index(x, area.y0 + row as i32);
                let weight = (coverage * alpha).truncate();
                W::load(surface.pixels, at).blend(color, weight).store(surface.pixels, at);
            }
        }
    }

    /// Measures all pixels of `area` that are within `reach` of a segment.
    #[inline(always)]
    fn trace<F: Floats>(&mut self, area: Area, Segment { from, to }: Segment, reach: f32) {
        let (x, y, dx, dy) = (from[0] - 0.5, from[1] - 0.5, to[0] - from[0], to[1] - from[1]);
        let line =
            Line { x, y, dx, dy, per_squared_length: 1.0 / greater(dx * dx + dy * dy, 1e-12) };
        let columns = near([x, x + dx], reach, area.x0..area.x1);
        let mut rows = near([y, y + dy], reach, area.rows());
        let shift = LANES.ilog2();
        for strip in columns.start >> shift..(columns.end + LANES as i32 - 1) >> shift {
            let left = area.x0 + (strip << shift);
            if dx.abs() > MAX_BOXED_WIDTH {
                // Only that part of the segment counts which is within reach of the strip.
                let sides = [left as f32 - reach - 0.1, left as f32 + reach + LANES as f32 - 0.9];
                rows =
                    near([line.height_at(sides[0]), line.height_at(sides[1])], reach, area.rows());
            }
            self.strips[strip as usize].measure::<F>(line, [left, area.y0], rows.clone());
        }
    }
}

/// Those of some `pixels` along one axis, counted from the first, that are within `reach` of the
/// stretch between two ends.
#[inline(always)]
fn near([a, b]: [f32; 2], reach: f32, pixels: Range<i32>) -> Range<i32> {
    let after = |place: f32| (floor(place.into()) + 1).max(pixels.start).min(pixels.end);
    after(lesser(a, b) - reach) - pixels.start..after(greater(a, b) + reach) - pixels.start
}

impl Line {
    #[inline(always)]
    fn height_at(self, column: f32) -> f32 {
        self.y + self.dy * lesser(greater((column - self.x) / self.dx, 0.0), 1.0)
    }
}

impl Strip {
    #[inline(always)]
    fn measure<F: Floats>(&mut self, line: Line, [left, top]: [i32; 2], rows: Range<i32>) {
        self.touched |= ((1_u64 << rows.end) - (1 << rows.start)) as u32;
        let (dx, dy) = (F::splat(line.dx), F::splat(line.dy));
        let across = F::columns(left) - F::splat(line.x);
        let along_x = across * F::splat(line.dx * line.per_squared_length);
        let along_per_y = F::splat(line.dy * line.per_squared_length);
        let mut down = F::splat((top + rows.start) as f32 - line.y);
        for nearest in &mut self.squared_distances[rows.start as usize..rows.end as usize] {
            let along = (along_x + down * along_per_y).saturate();
            let (off_x, off_y) = (across - along * dx, down - along * dy);
            *nearest = (off_x * off_x + off_y * off_y).min(F::from_array(nearest)).to_array();
            down = down + F::splat(1.0);
        }
    }
}
