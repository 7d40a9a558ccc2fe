//! Rectangles with exact coverage, and no seam where they touch.
//!
//! Blending two rectangles that each cover half a pixel would let a quarter of the background
//! through. So a pixel that rectangles cover in part remembers how much of it they cover (in its
//! top byte), what lay beneath them, and which of its four corners they hold (both in
//! `Surface::beneath`). A rectangle that holds none of those corners lies beside the others, and
//! replaces its share of what lay beneath. Any other painting makes the pixel forget.

use super::lanes::{Floats, LANES, RGB, Words};
use super::paint::Paint;
use super::{Surface, vectors};
use crate::area::{Area, lesser};
use crate::job::Edges;

const LEFT_CORNERS: u32 = 0b0101 << 24;
const RIGHT_CORNERS: u32 = 0b1010 << 24;
const TOP_CORNERS: u32 = 0b0011 << 24;
const BOTTOM_CORNERS: u32 = 0b1100 << 24;

/// How a rectangle lies in some pixels, along one axis or both.
#[derive(Clone, Copy)]
struct Share<W: Words> {
    coverage: W::Floats,
    corners: W,
}

impl<W: Words> Share<W> {
    #[inline(always)]
    fn along(pixels: W::Floats, from: f32, to: f32, corners: [u32; 2]) -> Self {
        let none = W::splat(0);
        let starts_inside = pixels.less_than(W::Floats::splat(from));
        let ends_inside = W::Floats::splat(to).less_than(pixels + W::Floats::splat(1.0));
        Share {
            coverage: pixels.overlap(from, to),
            corners: starts_inside.select(none, W::splat(corners[0]))
                | ends_inside.select(none, W::splat(corners[1])),
        }
    }

    #[inline(always)]
    fn columns(x: i32, end: i32, edges: Edges) -> Self {
        let to = lesser(edges.x1, end as f32);
        Share::along(W::Floats::columns(x), edges.x0, to, [LEFT_CORNERS, RIGHT_CORNERS])
    }

    #[inline(always)]
    fn in_row(self, y: i32, edges: Edges) -> Self {
        let pixels = W::Floats::splat(y as f32);
        let row = Self::along(pixels, edges.y0, edges.y1, [TOP_CORNERS, BOTTOM_CORNERS]);
        Share { coverage: self.coverage * row.coverage, corners: self.corners & row.corners }
    }
}

#[inline(always)]
pub(super) fn fill<W: Words>(
    surface: &mut Surface,
    area: Area,
    edges: Edges,
    paint: &impl Paint<W>,
) {
    // Between the first vector of a row and the last, only the top and bottom rows are partial.
    let last = area.x0 + ((area.x1 - area.x0 - 1) & -(LANES as i32));
    column(surface, area.x0, area, edges, paint);
    if last == area.x0 {
        return;
    }
    column(surface, last, area, edges, paint);
    let first = area.x0 + LANES as i32;
    if first == last {
        return;
    }
    for y in area.rows() {
        if edges.y0 <= y as f32 && (y + 1) as f32 <= edges.y1 {
            let row = &mut surface.pixels[surface.layout.index(first, y)..];
            for (pixels, x) in row.as_chunks_mut().0.iter_mut().zip(vectors(first, last)) {
                *pixels = paint.over(W::from_array(pixels), x, y).to_array();
            }
        } else {
            let share = Share::columns(first, last, edges).in_row(y, edges);
            for x in vectors(first, last) {
                cover(surface, x, y, share, paint);
            }
        }
    }
}

#[inline(always)]
fn column<W: Words>(
    surface: &mut Surface,
    x: i32,
    area: Area,
    edges: Edges,
    paint: &impl Paint<W>,
) {
    let across = Share::columns(x, area.x1, edges);
    for y in area.rows() {
        cover(surface, x, y, across.in_row(y, edges), paint);
    }
}

#[inline(always)]
fn cover<W: Words>(surface: &mut Surface, x: i32, y: i32, share: Share<W>, paint: &impl Paint<W>) {
    let Share { coverage, corners } = share;
    let at = surface.layout.index(x, y);
    let old = W::load(surface.pixels, at);
    let rgb = W::splat(RGB);
    if old.lacks(W::splat(!RGB)) {
        // What the general case comes to when no pixel remembers anything.
        let painted = old.mix(paint.over(old, x, y), coverage.weight());
        (painted | remembered::<W>(coverage)).store(surface.pixels, at);
        (old | corners).store(surface.beneath, at);
        return;
    }
    let memory = W::load(surface.beneath, at);
    let taken = old.shift_right(24);
    let beside = taken.is_zero().is_zero() & (memory & corners).is_zero();
    let taken = (taken & beside).to_floats() * W::Floats::splat(1.0 / 255.0);
    let beneath = beside.select(memory, old & rgb);
    let free = coverage.min(W::Floats::splat(1.0) - taken);
    let alongside = old.add_difference(beneath, paint.over(beneath, x, y), free.weight());
    // As far as the shares add up to more than the pixel, it lies on top of the others after all.
    let on_top = old.mix(paint.over(old, x, y), coverage.weight());
    let overlap = (coverage - free) / taken.max(W::Floats::splat(1.0 / 255.0));
    let painted = alongside.mix(on_top, overlap.saturate().weight());
    let painted = painted & rgb | remembered::<W>(taken + coverage);
    let untouched = coverage.weight().is_zero();
    untouched.select(old, painted).store(surface.pixels, at);
    untouched.select(memory, beneath | corners).store(surface.beneath, at);
}

/// The top byte of a pixel that is covered so far: 0 when there is nothing left to share.
#[inline(always)]
fn remembered<W: Words>(coverage: W::Floats) -> W {
    let byte = coverage * W::Floats::splat(255.0) + W::Floats::splat(0.5);
    (byte.truncate() & byte.less_than(W::Floats::splat(255.0))).shift_left(24)
}
