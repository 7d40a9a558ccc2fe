//! A draw list at its place on the screen.

use kurbo::{Point, Rect, TranslateScale};

use crate::DrawList;
use crate::area::{Area, cut, floor, has_area, lesser};
use crate::digest::Digest;

/// A draw list with all that decides how it looks in this frame.
#[derive(Clone, Copy, Debug)]
pub struct Element<'a> {
    /// What to draw.
    pub list: &'a DrawList,
    /// From the list's units to device pixels. Nothing is drawn unless the scale is positive.
    pub transform: TranslateScale,
    /// In device pixels.
    pub clip: Rect,
    /// Multiplies the alpha of each primitive.
    pub opacity: f64,
    /// From 0 to 1: how far edges, border widths and baselines have glided onto whole pixels.
    pub snap: f64,
}

/// The elements of a frame, from back to front, for a caller who knows which have changed.
pub trait Elements {
    /// How many there are.
    fn count(&self) -> usize;

    /// The one at an index below the count.
    fn element(&self, index: usize) -> Element<'_>;

    /// The indices of all that may differ from the last frame, or `None` if any may.
    fn changed(&self) -> Option<&[usize]>;
}

impl Elements for [Element<'_>] {
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn element(&self, index: usize) -> Element<'_> {
        self[index]
    }

    fn changed(&self) -> Option<&[usize]> {
        None
    }
}

/// How many pixels a soft edge may reach beyond its exact place.
const SOFT_EDGE: f64 = 0.5;

/// How many pixels snapping may move an edge: half for a place, and half for a size.
const SNAP_REACH: f64 = 1.0;

/// An edge further out than this is on no screen, and need not be snapped.
const MAX_SNAPPED: f64 = 1e9;

impl Element<'_> {
    /// The pixels that the element may touch; empty if it is invisible.
    #[inline]
    pub(crate) fn outer(&self, screen: Rect) -> Area {
        let margin = SOFT_EDGE + SNAP_REACH * self.glide();
        let clip = self.clip_on(screen);
        let seen = cut(self.to_device(self.list.outer()).inflate(margin, margin), clip);
        let visible = self.opacity > 0.0 && self.transform.scale > 0.0 && !self.list.is_empty();
        if visible && has_area(clip) && has_area(seen) {
            Area::around(seen)
        } else {
            Area::default()
        }
    }

    /// The pixels that the element surely hides, given that it is visible.
    #[inline]
    pub(crate) fn inner(&self, screen: Rect) -> Area {
        let margin = -SOFT_EDGE - SNAP_REACH * self.glide();
        let inner = self.to_device(self.list.inner());
        let hidden = cut(inner.inflate(margin, margin), self.clip_on(screen));
        if self.opacity >= 1.0 && has_area(hidden) { Area::within(hidden) } else { Area::default() }
    }

    #[inline]
    pub(crate) fn digest(&self) -> Digest {
        let TranslateScale { translation, scale } = self.transform;
        let placed = self.list.digest().point(translation.to_point()).rect(self.clip);
        placed.numbers(scale, self.opacity).number(self.snap)
    }

    #[inline]
    pub(crate) fn clip_on(&self, screen: Rect) -> Rect {
        cut(self.snapped(self.clip), screen)
    }

    /// Unlike kurbo's product, this keeps a negative size and NaN as they are.
    #[inline]
    pub(crate) fn to_device(self, rect: Rect) -> Rect {
        let from = self.transform * Point::new(rect.x0, rect.y0);
        let to = self.transform * Point::new(rect.x1, rect.y1);
        Rect::new(from.x, from.y, to.x, to.y)
    }

    /// `snap`, kept from 0 to 1.
    #[inline]
    pub(crate) fn glide(&self) -> f64 {
        if self.snap > 0.0 { lesser(self.snap, 1.0) } else { 0.0 }
    }

    /// A device coordinate on its way to the nearest whole number.
    #[inline]
    pub(crate) fn snapped_edge(&self, edge: f64) -> f64 {
        // Ties go one way even after rounding errors, so equal sizes stay equal.
        const HALF: f64 = 0.5 + 1e-6;
        if self.snap > 0.0 && edge.abs() < MAX_SNAPPED {
            let whole = f64::from(floor(edge + HALF));
            whole + (edge - whole) * (1.0 - self.glide())
        } else {
            edge
        }
    }

    /// A size on its way to whole pixels. One that would vanish is left alone.
    #[inline]
    pub(crate) fn snapped_size(&self, size: f64) -> f64 {
        if size >= 0.5 { self.snapped_edge(size) } else { size }
    }

    /// Snaps edge by edge, so that boxes which touch keep touching. A box thinner than a pixel
    /// could vanish, and is left alone in that direction.
    #[inline]
    pub(crate) fn snapped(&self, rect: Rect) -> Rect {
        if self.snap <= 0.0 {
            return rect;
        }
        let pair = |from: f64, to: f64| match to - from > 0.999 {
            true => (self.snapped_edge(from), self.snapped_edge(to)),
            false => (from, to),
        };
        let ((x0, x1), (y0, y1)) = (pair(rect.x0, rect.x1), pair(rect.y0, rect.y1));
        Rect::new(x0, y0, x1, y1)
    }
}
