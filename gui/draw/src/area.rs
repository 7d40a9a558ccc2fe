//! Boxes of whole pixels, and the rectangle arithmetic that leads to them.

use std::ops::Range;

use kurbo::Rect;

/// The pixels from `x0, y0` up to, but not including, `x1, y1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub x0: i32,
    pub y0: i32,
    pub x1: i32,
    pub y1: i32,
}

/// Coordinates on the screen are smaller than this, so adding it makes them positive, and a
/// cast then rounds down. `f64::floor` would be a library call on baseline x86-64.
const BIAS: i32 = 1 << 24;

/// Rounds a coordinate on or near the screen down.
#[inline]
pub(crate) fn floor(value: f64) -> i32 {
    ((value + f64::from(BIAS)) as i32).wrapping_sub(BIAS)
}

/// Rounds a coordinate on or near the screen up.
#[inline]
pub(crate) fn ceil(value: f64) -> i32 {
    floor(-value).wrapping_neg()
}

impl Area {
    /// The pixels that a rectangle on the screen touches.
    #[inline]
    pub fn around(rect: Rect) -> Area {
        Area { x0: floor(rect.x0), y0: floor(rect.y0), x1: ceil(rect.x1), y1: ceil(rect.y1) }
    }

    /// The pixels that a rectangle on the screen covers wholly.
    #[inline]
    pub fn within(rect: Rect) -> Area {
        Area { x0: ceil(rect.x0), y0: ceil(rect.y0), x1: floor(rect.x1), y1: floor(rect.y1) }
    }

    #[inline]
    pub fn intersect(self, other: Area) -> Area {
        Area {
            x0: self.x0.max(other.x0),
            y0: self.y0.max(other.y0),
            x1: self.x1.min(other.x1),
            y1: self.y1.min(other.y1),
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        (self.x0 >= self.x1) | (self.y0 >= self.y1)
    }

    #[inline]
    pub fn contains(self, other: Area) -> bool {
        self.intersect(other) == other
    }

    #[inline]
    pub fn width(self) -> usize {
        (self.x1 - self.x0).max(0) as usize
    }

    #[inline]
    pub fn height(self) -> usize {
        (self.y1 - self.y0).max(0) as usize
    }

    #[inline]
    pub fn rows(self) -> Range<i32> {
        self.y0..self.y1
    }

    pub fn to_rect(self) -> Rect {
        Rect::new(self.x0.into(), self.y0.into(), self.x1.into(), self.y1.into())
    }
}

/// Whether a rectangle has an inside: false for a negative size and for NaN.
#[inline]
pub(crate) fn has_area(rect: Rect) -> bool {
    (rect.x0 < rect.x1) & (rect.y0 < rect.y1)
}

/// What is left of `rect` inside `clip`. A NaN in `rect` stays, and leaves it without area.
#[inline]
pub(crate) fn cut(rect: Rect, clip: Rect) -> Rect {
    let at_least = |value: f64, bound: f64| if value < bound { bound } else { value };
    let at_most = |value: f64, bound: f64| if value > bound { bound } else { value };
    Rect::new(
        at_least(rect.x0, clip.x0),
        at_least(rect.y0, clip.y0),
        at_most(rect.x1, clip.x1),
        at_most(rect.y1, clip.y1),
    )
}
