//! The running hash by which changes are found.

use kurbo::{Point, Rect};

use crate::Color;

/// A 64-bit hash of everything added so far, in order. Fast, and not meant to resist an attacker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digest(u64);

impl Digest {
    /// A folded multiplication, which spreads the high bits of a float over the whole word.
    #[inline]
    pub fn word(self, word: u64) -> Digest {
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        Digest(product as u64 ^ (product >> 64) as u64)
    }

    pub fn then(self, other: Digest) -> Digest {
        self.word(other.0)
    }

    pub fn number(self, number: f64) -> Digest {
        self.word(number.to_bits())
    }

    pub fn point(self, point: Point) -> Digest {
        self.number(point.x).number(point.y)
    }

    pub fn rect(self, rect: Rect) -> Digest {
        self.number(rect.x0).number(rect.y0).number(rect.x1).number(rect.y1)
    }

    pub fn color(self, color: Color) -> Digest {
        self.word(u32::from_le_bytes([color.r, color.g, color.b, color.a]).into())
    }
}
