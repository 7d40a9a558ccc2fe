//! Eight pixels at a time: the operations that the kernels are written in.
//!
//! Each operation is defined to the bit, and none is fused or approximate, so every
//! implementation paints the same picture.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Sub};

pub(crate) const LANES: usize = 8;

/// The weight that stands for 1.
pub(crate) const FULL_WEIGHT: u32 = 0x7fff;

/// The colour of a pixel. The byte above it belongs to the seam keeping of rectangles.
pub(super) const RGB: u32 = 0x00ff_ffff;

/// Eight unsigned 32-bit numbers, often pixels.
pub(super) trait Words: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    type Floats: Floats<Words = Self>;

    fn splat(word: u32) -> Self;
    fn from_array(words: &[u32; LANES]) -> Self;
    fn to_array(self) -> [u32; LANES];
    fn from_bytes(bytes: &[u8; LANES]) -> Self;
    /// For words below 2³¹.
    fn to_floats(self) -> Self::Floats;
    fn shift_left(self, bits: i32) -> Self;
    fn shift_right(self, bits: i32) -> Self;
    /// All bits set in the lanes that are 0, and none in the others.
    fn is_zero(self) -> Self;
    /// Whether no lane has any of these bits.
    fn lacks(self, bits: Self) -> bool;
    /// `self` must have all bits or none in each lane.
    fn select(self, set: Self, clear: Self) -> Self;
    /// Adds `(to - from) * weight` to each of the four bytes, rounding and saturating.
    fn add_difference(self, from: Self, to: Self, weight: Self) -> Self;

    /// Runs a kernel as a function of its own, which has all registers to itself. The closure
    /// must be `inline(always)`.
    fn apart(kernel: impl FnOnce());

    /// Fills `target` with the colours of as many pixels, and sets those to `blank`.
    #[inline(always)]
    fn deliver(pixels: &mut [u32], target: &mut [u32], blank: u32) {
        move_colors(pixels, target, blank);
    }

    #[inline(always)]
    fn load(words: &[u32], at: usize) -> Self {
        Self::from_array(words[at..at + LANES].try_into().expect("the range has this length"))
    }

    #[inline(always)]
    fn store(self, words: &mut [u32], at: usize) {
        words[at..at + LANES].copy_from_slice(&self.to_array());
    }

    #[inline(always)]
    fn mix(self, to: Self, weight: Self) -> Self {
        self.add_difference(self, to, weight)
    }

    /// Paints a colour over pixels, and clears the top byte of those that it touches.
    #[inline(always)]
    fn blend(self, color: Self, weight: Self) -> Self {
        self.mix(color, weight) & (weight.is_zero() | Self::splat(RGB))
    }
}

/// Eight `f32`.
pub(super) trait Floats:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    type Words: Words<Floats = Self>;

    fn splat(value: f32) -> Self;
    fn from_array(values: &[f32; LANES]) -> Self;
    fn to_array(self) -> [f32; LANES];
    /// `other` unless `self` is less.
    fn min(self, other: Self) -> Self;
    /// `other` unless `self` is greater.
    fn max(self, other: Self) -> Self;
    fn sqrt(self) -> Self;
    /// All bits set in the lanes where `self` is less, and none in the others.
    fn less_than(self, other: Self) -> Self::Words;
    /// Rounds towards 0, for values above -1 and below 2³¹.
    fn truncate(self) -> Self::Words;

    /// The left edges of the pixels from `x` on.
    #[inline(always)]
    fn columns(x: i32) -> Self {
        Self::splat(x as f32) + Self::from_array(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
    }

    /// Clamps to the range from 0 to 1. NaN becomes 0.
    #[inline(always)]
    fn saturate(self) -> Self {
        self.max(Self::splat(0.0)).min(Self::splat(1.0))
    }

    /// Turns a share from 0 to 1 into a weight.
    #[inline(always)]
    fn weight(self) -> Self::Words {
        (self * Self::splat(FULL_WEIGHT as f32)).truncate()
    }

    /// How much of each pixel, given by its lower edge, lies between `from` and `to`.
    #[inline(always)]
    fn overlap(self, from: f32, to: f32) -> Self {
        let end = (self + Self::splat(1.0)).min(Self::splat(to));
        (end - self.max(Self::splat(from))).max(Self::splat(0.0))
    }

    /// 1 for the columns before `end`, and 0 for the others.
    #[inline(always)]
    fn before(self, end: i32) -> Self {
        (Self::splat(end as f32) - self).saturate()
    }
}

#[inline(always)]
pub(super) fn move_colors(pixels: &mut [u32], target: &mut [u32], blank: u32) {
    for (target, pixel) in target.iter_mut().zip(pixels) {
        *target = std::mem::replace(pixel, blank) & RGB;
    }
}
