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

/// Rounds a coordinate on or near the screen down, forgiving the last millionth of a pixel.
///
/// Adding a large number leaves a fixed-point value in the low bits. `f64::floor` would be a
/// library call on baseline x86-64, and a cast has to saturate.
#[inline]
pub(crate) fn floor(value: f64) -> i32 {
    const FRACTION_BITS: u32 = 19;
    const LARGE: f64 = (3_u64 << (51 - FRACTION_BITS)) as f64;
    ((value + LARGE).to_bits() >> FRACTION_BITS) as i32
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
        (self.x0 <= other.x0)
            & (self.y0 <= other.y0)
            & (self.x1 >= other.x1)
            & (self.y1 >= other.y1)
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
    Rect::new(
        greater(clip.x0, rect.x0),
        greater(clip.y0, rect.y0),
        lesser(clip.x1, rect.x1),
        lesser(clip.y1, rect.y1),
    )
}

/// `a` if it is less, and else `b`. One instruction, where `min` takes four to pass over a NaN.
#[inline(always)]
pub(crate) fn lesser<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// `a` if it is greater, and else `b`.
#[inline(always)]
pub(crate) fn greater<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}
