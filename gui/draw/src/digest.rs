//! The running hash by which changes are found.

use kurbo::{Point, Rect};

use crate::Color;

/// A 64-bit hash of everything added so far, in order. Fast, and not meant to resist an attacker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digest(u64);

impl Digest {
    /// A folded multiplication, which spreads the high bits of a float over the whole word.
    #[inline]
    fn pair(self, a: u64, b: u64) -> Digest {
        let (a, b) = (self.0 ^ a ^ 0x243f_6a88_85a3_08d3, b ^ 0x9e37_79b9_7f4a_7c15);
        let product = u128::from(a) * u128::from(b);
        Digest(product as u64 ^ (product >> 64) as u64)
    }

    #[inline]
    pub fn word(self, word: u64) -> Digest {
        self.pair(word, 0)
    }

    pub fn then(self, other: Digest) -> Digest {
        self.word(other.0)
    }

    pub fn number(self, number: f64) -> Digest {
        self.word(number.to_bits())
    }

    pub fn numbers(self, a: f64, b: f64) -> Digest {
        self.pair(a.to_bits(), b.to_bits())
    }

    pub fn point(self, point: Point) -> Digest {
        self.numbers(point.x, point.y)
    }

    pub fn rect(self, rect: Rect) -> Digest {
        self.numbers(rect.x0, rect.y0).numbers(rect.x1, rect.y1)
    }

    pub fn color(self, color: Color) -> Digest {
        self.word(u32::from_le_bytes([color.r, color.g, color.b, color.a]).into())
    }
}
