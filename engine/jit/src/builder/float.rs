//! Arithmetic on floats.

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::{Builder, Handle, Int, Mask};
use crate::op::Op;

/// An `f32` of each element. Every operation rounds once, exactly as Rust's does.
#[derive(Clone, Copy, Debug)]
pub struct Float<'b>(pub(super) Handle<'b>);

/// A [`Float`], or an `f32` that becomes a literal.
pub trait IntoFloat<'b>: Copy {
    /// The value in this builder.
    fn into_float(self, builder: &'b Builder) -> Float<'b>;
}

impl<'b> IntoFloat<'b> for Float<'b> {
    fn into_float(self, _: &'b Builder) -> Float<'b> {
        self
    }
}

impl<'b> IntoFloat<'b> for f32 {
    fn into_float(self, builder: &'b Builder) -> Float<'b> {
        builder.float(self)
    }
}

macro_rules! comparisons {
    ($($(#[$help:meta])* $name:ident = $op:ident;)+) => {$(
        $(#[$help])*
        pub fn $name(self, other: impl IntoFloat<'b>) -> Mask<'b> {
            Mask(self.binary(Op::$op, other))
        }
    )+};
}

impl<'b> Float<'b> {
    /// The builder that this value belongs to.
    pub fn builder(self) -> &'b Builder {
        self.0.builder
    }

    comparisons! {
        /// `self < other`
        lt = Less;
        /// `self <= other`
        le = LessEqual;
        /// `self > other`
        gt = Greater;
        /// `self >= other`
        ge = GreaterEqual;
        /// `self == other`
        eq = Equal;
        /// `self != other`, the only comparison that holds for NaN.
        ne = NotEqual;
    }

    /// The smaller one; `other` if they are equal or either is NaN.
    pub fn min(self, other: impl IntoFloat<'b>) -> Self {
        Float(self.binary(Op::Min, other))
    }

    /// The larger one; `other` if they are equal or either is NaN.
    pub fn max(self, other: impl IntoFloat<'b>) -> Self {
        Float(self.binary(Op::Max, other))
    }

    /// Limits to a range. NaN gives `low`.
    pub fn clamp(self, low: impl IntoFloat<'b>, high: impl IntoFloat<'b>) -> Self {
        self.max(low).min(high)
    }

    /// Limits to 0..=1. NaN gives 0.
    pub fn saturate(self) -> Self {
        self.clamp(0.0, 1.0)
    }

    /// The magnitude.
    pub fn abs(self) -> Self {
        (self.raw_bits() & i32::MAX).to_float_bits()
    }

    /// 1 above zero, -1 below it, and otherwise 0.
    pub fn sign(self) -> Self {
        self.gt(0.0).to_float() - self.lt(0.0).to_float()
    }

    /// The square root.
    pub fn sqrt(self) -> Self {
        self.unary(Op::Sqrt)
    }

    /// Rounds down.
    pub fn floor(self) -> Self {
        self.unary(Op::Floor)
    }

    /// Rounds up.
    pub fn ceil(self) -> Self {
        self.unary(Op::Ceil)
    }

    /// Rounds to the nearest whole number, halves to the even one.
    pub fn round(self) -> Self {
        self.unary(Op::Round)
    }

    /// Rounds towards zero.
    pub fn trunc(self) -> Self {
        self.unary(Op::Trunc)
    }

    /// `self - floor(self)`. Watch for tiny negative numbers, where that rounds to 1.
    pub fn fract(self) -> Self {
        self - self.floor()
    }

    /// `self - divisor * floor(self / divisor)`, which has the divisor's sign.
    pub fn modulo(self, divisor: impl IntoFloat<'b>) -> Self {
        self - (self / divisor).floor() * divisor
    }

    /// `self * (1 - amount) + other * amount`, which is exact at both ends.
    pub fn mix(self, other: impl IntoFloat<'b>, amount: impl IntoFloat<'b>) -> Self {
        let amount = amount.into_float(self.builder());
        self * (1.0 - amount) + amount * other
    }

    /// Goes from 0 at `start` to 1 at `end` along a cubic with flat ends.
    pub fn smoothstep(self, start: impl IntoFloat<'b>, end: impl IntoFloat<'b>) -> Self {
        let along = ((self - start) / (end.into_float(self.builder()) - start)).saturate();
        along * along * (3.0 - 2.0 * along)
    }

    /// The nearest integer, halves to the even one. It saturates, and NaN gives 0.
    pub fn to_int(self) -> Int<'b> {
        // The primitive gives the lowest integer for all three faults; its complement is the highest.
        let too_high = self.ge(-(i32::MIN as f32)).bits();
        (Int(self.0.apply(Op::ToInt, [])) ^ too_high) & self.eq(self).bits()
    }

    /// The bit pattern. Processors differ in their NaNs, so all give `0x7fc0_0000`.
    pub fn to_bits(self) -> Int<'b> {
        self.ne(self).select_int(0x7fc0_0000, self.raw_bits())
    }

    /// The bit pattern, for callers whose result does not depend on which NaN this is.
    pub(crate) fn raw_bits(self) -> Int<'b> {
        Int(self.0)
    }

    /// Flips the sign where the highest bit of `sign` is set.
    pub(crate) fn flip_sign(self, sign: Int<'b>) -> Self {
        (self.raw_bits() ^ (sign & i32::MIN)).to_float_bits()
    }

    pub(crate) fn unary(self, op: Op) -> Self {
        Float(self.0.apply(op, []))
    }

    fn binary(self, op: Op, other: impl IntoFloat<'b>) -> Handle<'b> {
        self.0.apply(op, [other.into_float(self.builder()).0])
    }
}

impl Neg for Float<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.flip_sign(self.builder().int(i32::MIN))
    }
}

macro_rules! arithmetic {
    ($($trait:ident $method:ident, $assign_trait:ident $assign:ident;)+) => {$(
        impl<'b, T: IntoFloat<'b>> $trait<T> for Float<'b> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                Float(self.binary(Op::$trait, other))
            }
        }

        impl<'b> $trait<Float<'b>> for f32 {
            type Output = Float<'b>;

            fn $method(self, other: Float<'b>) -> Float<'b> {
                other.builder().float(self).$method(other)
            }
        }

        impl<'b, T: IntoFloat<'b>> $assign_trait<T> for Float<'b> {
            fn $assign(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    )+};
}

arithmetic! {
    Add add, AddAssign add_assign;
    Sub sub, SubAssign sub_assign;
    Mul mul, MulAssign mul_assign;
    Div div, DivAssign div_assign;
}
