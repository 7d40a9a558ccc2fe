//! Boxes with round corners. Their straight edges have exact coverage, and their arcs take it
//! from the distance to the corner's centre.

use super::lanes::{Floats, LANES, Words};
use super::paint::Paint;
use super::{Ink, Surface, vectors};
use crate::area::{Area, greater};
use crate::job::{RoundBox, Rounded};

/// How some pixels lie in a box along one axis.
#[derive(Clone, Copy)]
struct Side<F> {
    overlap: F,
    /// The square of how far their centres lie beyond the centre of a corner.
    beyond_squared: F,
}

/// A box, prepared for asking about pixels.
#[derive(Clone, Copy)]
struct Outline {
    shape: RoundBox,
    /// How far the centres of the corners lie inside the edges.
    inset: f32,
    /// At this distance from them the coverage reaches 0.
    reach: f32,
}

impl Outline {
    #[inline(always)]
    fn new(shape: RoundBox) -> Outline {
        // An arc of less than half a pixel fades into the exact square corner.
        let inset = greater(shape.radius, 0.5);
        Outline { shape, inset, reach: inset + 0.5 + (inset - shape.radius) }
    }

    #[inline(always)]
    fn side<F: Floats>(self, pixels: F, from: f32, to: f32) -> Side<F> {
        let before = F::splat(from + self.inset - 0.5) - pixels;
        let after = pixels - F::splat(to - self.inset - 0.5);
        let beyond = before.max(after).max(F::splat(0.0));
        Side { overlap: pixels.overlap(from, to), beyond_squared: beyond * beyond }
    }

    /// The columns from `x` on; those from `end` on are not covered.
    #[inline(always)]
    fn columns<F: Floats>(self, x: i32, end: i32) -> Side<F> {
        let side = self.side(F::columns(x), self.shape.edges.x0, self.shape.edges.x1);
        Side { overlap: side.overlap * F::columns(x).before(end), ..side }
    }

    #[inline(always)]
    fn coverage<F: Floats>(self, columns: Side<F>, y: i32) -> F {
        let row = self.side(F::splat(y as f32), self.shape.edges.y0, self.shape.edges.y1);
        let distance = (columns.beyond_squared + row.beyond_squared).sqrt();
        (columns.overlap * row.overlap).min(F::splat(self.reach) - distance).max(F::splat(0.0))
    }

    /// The pixels that are clear of the edges and the corners. In its rows all coverage is the
    /// same from top to bottom, and in its columns from left to right.
    #[inline(always)]
    fn core(self) -> Area {
        let edges = self.shape.edges;
        let up = |edge: f32| (edge + self.inset) as i32 + 1;
        let down = |edge: f32| (edge - self.inset) as i32;
        Area { x0: up(edges.x0), y0: up(edges.y0), x1: down(edges.x1), y1: down(edges.y1) }
    }
}

/// The whole vectors of a row of `area` that lie in the columns of `core`.
#[inline(always)]
fn middle(area: Area, core: Area) -> (i32, i32) {
    let whole = -(LANES as i32);
    let from = area.x0 + ((core.x0.clamp(area.x0, area.x1) - area.x0 + LANES as i32 - 1) & whole);
    (from, from + ((core.x1.min(area.x1) - from).max(0) & whole))
}

/// Fills a box with any paint.
#[inline(always)]
pub(super) fn fill<W: Words>(
    surface: &mut Surface,
    area: Area,
    shape: RoundBox,
    paint: &impl Paint<W>,
) {
    let outline = Outline::new(shape);
    let core = outline.core().intersect(area);
    for y in area.rows() {
        for x in vectors(area.x0, area.x1) {
            let at = surface.layout.index(x, y);
            let old = W::load(surface.pixels, at);
            let mut new = paint.over(old, x, y);
            if !core.contains(Area { x0: x, y0: y, x1: x + LANES as i32, y1: y + 1 }) {
                let coverage: W::Floats = outline.coverage(outline.columns(x, area.x1), y);
                new = old.blend(new, coverage.weight());
            }
            new.store(surface.pixels, at);
        }
    }
}

/// The fill and the border of a box, each with its weight. The border's colour is laid under
/// both, and the fill replaces its share of that, so that nothing shows between them.
#[derive(Clone, Copy)]
struct Coat<W> {
    fill: [W; 2],
    border: [W; 2],
}

impl<W: Words> Coat<W> {
    #[inline(always)]
    fn new(fill: Ink, border: Ink, outer: W::Floats, inner: W::Floats) -> Self {
        let inner = inner.min(outer);
        let inside = inner * W::Floats::splat(fill.alpha);
        let both = inside + (outer - inner) * W::Floats::splat(border.alpha);
        Coat {
            fill: [W::splat(fill.rgb), inside.weight()],
            border: [W::splat(border.rgb), both.weight()],
        }
    }

    #[inline(always)]
    fn on(self, old: W) -> W {
        let Coat { fill: [fill, inside], border: [border, both] } = self;
        old.blend(border, both).add_difference(border, fill, inside)
    }
}

#[inline(always)]
pub(super) fn bordered<W: Words>(
    surface: &mut Surface,
    area: Area,
    shape: &Rounded,
    fill: Ink,
    border: Ink,
) {
    let (outer, inner) = (Outline::new(shape.outer), Outline::new(shape.inner));
    let core = outer.core().intersect(inner.core());
    let (from, to) = middle(area, core);
    let straight = core.y0.clamp(area.y0, area.y1)..core.y1.clamp(area.y0, area.y1);

    for (start, end) in [(area.x0, from.min(area.x1)), (to, area.x1)] {
        for x in vectors(start, end) {
            let sides = [outer.columns(x, area.x1), inner.columns(x, area.x1)];
            let mut y = area.y0;
            while y < area.y1 {
                let (a, b) = (outer.coverage(sides[0], y), inner.coverage(sides[1], y));
                let coat = Coat::<W>::new(fill, border, a, b);
                let alike = if straight.contains(&y) { straight.end } else { y + 1 };
                for y in y..alike {
                    let at = surface.layout.index(x, y);
                    coat.on(W::load(surface.pixels, at)).store(surface.pixels, at);
                }
                y = alike;
            }
        }
    }

    if from == to {
        return;
    }
    let sides = [outer.columns(from, to), inner.columns(from, to)];
    for y in area.rows() {
        let at = surface.layout.index(from, y);
        let row = surface.pixels[at..at + (to - from) as usize].as_chunks_mut::<LANES>().0;
        let filled = shape.inner.edges.y0 <= y as f32 && (y + 1) as f32 <= shape.inner.edges.y1;
        if filled && fill.alpha >= 1.0 {
            for pixels in row {
                *pixels = W::splat(fill.rgb).to_array();
            }
        } else if !filled || fill.alpha > 0.0 {
            let (a, b) = (outer.coverage(sides[0], y), inner.coverage(sides[1], y));
            let coat = Coat::<W>::new(fill, border, a, b);
            for pixels in row {
                *pixels = coat.on(W::from_array(pixels)).to_array();
            }
        }
    }
}
