//! Rectangles with exact coverage, and no seam where they touch.
//!
//! Blending two rectangles that each cover half a pixel would let a quarter of the background
//! through. So a pixel that rectangles cover in part remembers how much of it they cover (in its
//! top byte), what lay beneath them, and which of its four corners they hold (both in
//! `Surface::beneath`). A rectangle that holds none of those corners lies beside the others, and
//! replaces its share of what lay beneath. Any other painting makes the pixel forget.

use std::ops::Range;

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

    /// The shares of two rows, found together.
    #[inline(always)]
    fn rows(rows: [i32; 2], edges: Edges) -> [Self; 2] {
        let [a, b] = [rows[0] as f32, rows[1] as f32];
        let pixels = W::Floats::from_array(&[a, b, a, b, a, b, a, b]);
        let both = Self::along(pixels, edges.y0, edges.y1, [TOP_CORNERS, BOTTOM_CORNERS]);
        [both.lane(0), both.lane(1)]
    }

    #[inline(always)]
    fn lane(self, lane: usize) -> Self {
        Share {
            coverage: W::Floats::splat(self.coverage.to_array()[lane]),
            corners: W::splat(self.corners.to_array()[lane]),
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Share { coverage: self.coverage * other.coverage, corners: self.corners & other.corners }
    }

    #[inline(always)]
    fn in_row(self, y: i32, edges: Edges) -> Self {
        let pixels = W::Floats::splat(y as f32);
        self.and(Self::along(pixels, edges.y0, edges.y1, [TOP_CORNERS, BOTTOM_CORNERS]))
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

/// Like [`fill`], and quicker for a narrow rectangle.
#[inline(always)]
pub(super) fn columns<W: Words>(
    surface: &mut Surface,
    area: Area,
    edges: Edges,
    paint: &impl Paint<W>,
) {
    let mut x = area.x0;
    while x < area.x1 {
        column(surface, x, area, edges, paint);
        x += LANES as i32;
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
    let rest = paint_fresh_rows(surface, x, area, edges, paint);
    if !rest.is_empty() {
        std::hint::cold_path();
        let mut surface = Surface { pixels: surface.pixels, beneath: surface.beneath, ..*surface };
        let (end, paint) = (area.x1, *paint);
        W::apart(
            #[inline(always)]
            move || {
                let across = Share::columns(x, end, edges);
                for y in rest {
                    cover(&mut surface, x, y, across.in_row(y, edges), &paint);
                }
            },
        );
    }
}

/// Paints a column until it meets a pixel that remembers something. Returns the rows left to do.
#[inline(always)]
fn paint_fresh_rows<W: Words>(
    surface: &mut Surface,
    x: i32,
    area: Area,
    edges: Edges,
    paint: &impl Paint<W>,
) -> Range<i32> {
    let (layout, last) = (surface.layout, area.y1 - 1);
    let top = Spot::<W>::at(surface, layout.index(x, area.y0), [x, area.y0]);
    let bottom = Spot::at(surface, layout.index(x, last), [x, last]);
    if !is_fresh(top.old | bottom.old) {
        return area.rows();
    }
    let across = Share::columns(x, area.x1, edges);
    let rows = Share::rows([area.y0, last], edges);
    top.cover_fresh(surface, across.and(rows[0]), paint);
    bottom.cover_fresh(surface, across.and(rows[1]), paint);
    // The rows between those are whole.
    let mut index = top.index;
    for y in area.y0 + 1..last {
        index += layout.stride;
        let spot = Spot::at(surface, index, [x, y]);
        if !is_fresh(spot.old) {
            return y..last;
        }
        spot.cover_fresh(surface, across, paint);
    }
    0..0
}

/// Whether no pixel remembers anything.
#[inline(always)]
fn is_fresh<W: Words>(pixels: W) -> bool {
    pixels.lacks(W::splat(!RGB))
}

/// A vector of pixels, with what they were before this rectangle.
#[derive(Clone, Copy)]
struct Spot<W> {
    index: usize,
    position: [i32; 2],
    old: W,
}

impl<W: Words> Spot<W> {
    #[inline(always)]
    fn at(surface: &Surface, index: usize, position: [i32; 2]) -> Self {
        Spot { index, position, old: W::load(surface.pixels, index) }
    }

    /// What [`cover`] comes to for fresh pixels.
    #[inline(always)]
    fn cover_fresh(self, surface: &mut Surface, share: Share<W>, paint: &impl Paint<W>) {
        let Spot { index, position: [x, y], old } = self;
        let painted = old.mix(paint.over(old, x, y), share.coverage.weight());
        (painted | remembered::<W>(share.coverage)).store(surface.pixels, index);
        (old | share.corners).store(surface.beneath, index);
    }
}

#[inline(always)]
fn cover<W: Words>(surface: &mut Surface, x: i32, y: i32, share: Share<W>, paint: &impl Paint<W>) {
    let spot = Spot::at(surface, surface.layout.index(x, y), [x, y]);
    if is_fresh(spot.old) {
        return spot.cover_fresh(surface, share, paint);
    }
    let (Spot { index: at, old, .. }, Share { coverage, corners }) = (spot, share);
    let rgb = W::splat(RGB);
    let memory = W::load(surface.beneath, at);
    let taken = old.shift_right(24);
    let beside = taken.is_zero().is_zero() & (memory & corners).is_zero();
    let taken = (taken & beside).to_floats() * W::Floats::splat(1.0 / 256.0);
    let beneath = beside.select(memory, old & rgb);
    let free = coverage.min(W::Floats::splat(1.0) - taken);
    let alongside = old.add_difference(beneath, paint.over(beneath, x, y), free.weight());
    // As far as the shares add up to more than the pixel, it lies on top of the others after all.
    let on_top = old.mix(paint.over(old, x, y), coverage.weight());
    let overlap = (coverage - free) / taken.max(W::Floats::splat(1.0 / 256.0));
    let painted = alongside.mix(on_top, overlap.saturate().weight());
    let painted = painted & rgb | remembered::<W>((taken + coverage).saturate());
    let untouched = coverage.weight().is_zero();
    untouched.select(old, painted).store(surface.pixels, at);
    untouched.select(memory, beneath | corners).store(surface.beneath, at);
}

/// The top byte of a pixel that is covered so far, in 256ths. It overflows to 0 when there is
/// nothing left to share.
#[inline(always)]
fn remembered<W: Words>(coverage: W::Floats) -> W {
    (coverage * W::Floats::splat(256.0) + W::Floats::splat(0.5)).truncate().shift_left(24)
}
