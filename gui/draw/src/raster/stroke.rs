//! Thin strokes, from each pixel's distance to the nearest segment.
//!
//! That gives round caps and joins for nothing, and a translucent stroke is painted once where
//! it meets itself.

use std::mem;
use std::ops::Range;

use super::cover::{Cover, row_bits};
use super::lanes::{FULL_WEIGHT, Floats, LANES, Words};
use super::{Ink, Surface};
use crate::area::{Area, floor, greater, lesser};
use crate::damage::CELL_HEIGHT;
use crate::job::Segment;

/// The squared distance of pixels that no segment has come near.
const FAR: [f32; LANES] = [1e9; LANES];

/// The number of each row of a band. Loading one is quicker than converting it.
const ROWS: [f32; CELL_HEIGHT] = {
    let (mut rows, mut row) = ([0.0; CELL_HEIGHT], 0);
    while row < CELL_HEIGHT {
        rows[row] = row as f32;
        row += 1;
    }
    rows
};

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
    /// From the one that holds the left edge of the stroke. All are untouched between strokes.
    strips: Vec<Strip>,
}

impl Tracer {
    #[inline(always)]
    pub fn stroke<W: Words>(
        &mut self,
        surface: &mut Surface,
        area: Area,
        cover: &Cover,
        segments: &[Segment],
        width: f32,
        ink: Ink,
    ) {
        let span = surface.layout.span;
        // The strips lie on the grid of the cover.
        let left = area.x0 - (area.x0 - span.x0) % LANES as i32;
        let count = ((area.x1 - left) as usize).div_ceil(LANES);
        if self.strips.len() < count {
            self.strips.resize(count, Strip { squared_distances: [FAR; CELL_HEIGHT], touched: 0 });
        }
        // A hairline is a fainter line of one pixel, which keeps it even on a slope.
        let (reach, alpha) = (greater(width, 1.0) / 2.0 + 0.5, ink.alpha * lesser(width, 1.0));
        let (top, bottom) = (area.y0 as f32 - reach, area.y1 as f32 + reach);
        let hidden = &cover.strips[(left - span.x0) as usize / LANES..];
        let (mut first, mut end) = (count, 0);
        for segment in segments {
            let (a, b) = (segment.from[1], segment.to[1]);
            if (greater(a, b) > top) & (lesser(a, b) < bottom) {
                let strips =
                    self.trace::<W::Floats>([left, span.y0], hidden, area, *segment, reach);
                (first, end) = (first.min(strips.start), end.max(strips.end));
            }
        }

        let (color, alpha) = (W::splat(ink.rgb), W::Floats::splat(alpha * FULL_WEIGHT as f32));
        for (index, strip) in self.strips[..end].iter_mut().enumerate().skip(first) {
            let x = left + (index * LANES) as i32;
            let columns = W::Floats::columns(x);
            let alpha = (columns.before(area.x1) - columns.before(area.x0)) * alpha;
            let mut touched = mem::take(&mut strip.touched);
            while touched != 0 {
                let row = touched.trailing_zeros() as usize;
                touched &= touched - 1;
                let squared = mem::replace(&mut strip.squared_distances[row], FAR);
                let distance = W::Floats::from_array(&squared).sqrt();
                let coverage = (W::Floats::splat(reach) - distance).saturate();
                let at = surface.layout.index(x, span.y0 + row as i32);
                let weight = (coverage * alpha).truncate();
                W::load(surface.pixels, at).blend(color, weight).store(surface.pixels, at);
            }
        }
    }

    /// Measures the pixels of `area` that are within `reach` of a segment and not `hidden`.
    /// Returns the strips that it passed, of which the first has its corner at `start, top`.
    #[inline(always)]
    fn trace<F: Floats>(
        &mut self,
        [start, top]: [i32; 2],
        hidden: &[u32],
        area: Area,
        Segment { from, to }: Segment,
        reach: f32,
    ) -> Range<usize> {
        let (x, y, dx, dy) = (from[0] - 0.5, from[1] - 0.5, to[0] - from[0], to[1] - from[1]);
        let line =
            Line { x, y, dx, dy, per_squared_length: 1.0 / greater(dx * dx + dy * dy, 1e-12) };
        let columns = near([x, x + dx], reach, area.x0..area.x1);
        let strips = (columns.start - start) as usize / LANES
            ..((columns.end - start) as usize).div_ceil(LANES);
        let rows_near = |ends| {
            let rows = near(ends, reach, area.rows());
            row_bits(rows.start - top, rows.end - top)
        };
        let (boxed, per_dx) = (rows_near([y, y + dy]), 1.0 / dx);
        for strip in strips.clone() {
            let left = start + (strip * LANES) as i32;
            let mut rows = boxed & !hidden[strip];
            if (dx.abs() > MAX_BOXED_WIDTH) & (rows != 0) {
                // Only that part of the segment counts which is within reach of the strip.
                let height =
                    |column: f32| y + dy * lesser(greater((column - x) * per_dx, 0.0), 1.0);
                let sides = [left as f32 - reach - 0.1, left as f32 + reach + LANES as f32 - 0.9];
                rows &= rows_near([height(sides[0]), height(sides[1])]);
            }
            self.strips[strip].measure::<F>(line, [left, top], rows);
        }
        strips
    }
}

/// Those of some `pixels` along one axis that are within `reach` of the stretch between two ends.
#[inline(always)]
fn near([a, b]: [f32; 2], reach: f32, pixels: Range<i32>) -> Range<i32> {
    let after = |place: f32| (floor(place.into()) + 1).max(pixels.start).min(pixels.end);
    after(lesser(a, b) - reach)..after(greater(a, b) + reach)
}

impl Strip {
    #[inline(always)]
    fn measure<F: Floats>(&mut self, line: Line, [left, top]: [i32; 2], mut rows: u32) {
        self.touched |= rows;
        let (dx, dy) = (F::splat(line.dx), F::splat(line.dy));
        let across = F::columns(left) - F::splat(line.x);
        let along_x = across * F::splat(line.dx * line.per_squared_length);
        let along_per_y = F::splat(line.dy * line.per_squared_length);
        let first_down = F::splat(top as f32 - line.y);
        while rows != 0 {
            let row = rows.trailing_zeros() as usize;
            rows &= rows - 1;
            let nearest = &mut self.squared_distances[row];
            let down = first_down + F::splat(ROWS[row]);
            let along = (along_x + down * along_per_y).saturate();
            let (off_x, off_y) = (across - along * dx, down - along * dy);
            *nearest = (off_x * off_x + off_y * off_y).min(F::from_array(nearest)).to_array();
        }
    }
}
