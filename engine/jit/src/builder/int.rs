//! Arithmetic on integers and their bits.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Shl, Shr, Sub};

use super::{Builder, Float, Handle, Mask};
use crate::op::Op;

/// An `i32` of each element. Arithmetic wraps, `>>` keeps the sign, and shift counts are taken
/// modulo 32. `/` rounds towards zero; it and `%` give 0 for a divisor of 0.
#[derive(Clone, Copy, Debug)]
pub struct Int<'b>(pub(super) Handle<'b>);

/// An [`Int`], or an `i32` that becomes a literal.
pub trait IntoInt<'b>: Copy {
    /// The value in this builder.
    fn into_int(self, builder: &'b Builder) -> Int<'b>;
}

impl<'b> IntoInt<'b> for Int<'b> {
    fn into_int(self, _: &'b Builder) -> Int<'b> {
        self
    }
}

impl<'b> IntoInt<'b> for i32 {
    fn into_int(self, builder: &'b Builder) -> Int<'b> {
        builder.int(self)
    }
}

impl<'b> Int<'b> {
    /// The builder that this value belongs to.
    pub fn builder(self) -> &'b Builder {
        self.0.builder
    }

    /// `self < other`
    pub fn lt(self, other: impl IntoInt<'b>) -> Mask<'b> {
        other.into_int(self.builder()).gt(self)
    }

    /// `self <= other`
    pub fn le(self, other: impl IntoInt<'b>) -> Mask<'b> {
        !self.gt(other)
    }

    /// `self > other`
    pub fn gt(self, other: impl IntoInt<'b>) -> Mask<'b> {
        Mask(self.binary(Op::IntGreater, other).0)
    }

    /// `self >= other`
    pub fn ge(self, other: impl IntoInt<'b>) -> Mask<'b> {
        !self.lt(other)
    }

    /// `self == other`
    pub fn eq(self, other: impl IntoInt<'b>) -> Mask<'b> {
        Mask(self.binary(Op::IntEqual, other).0)
    }

    /// `self != other`
    pub fn ne(self, other: impl IntoInt<'b>) -> Mask<'b> {
        !self.eq(other)
    }

    /// The smaller one.
    pub fn min(self, other: impl IntoInt<'b>) -> Self {
        self.binary(Op::IntMin, other)
    }

    /// The larger one.
    pub fn max(self, other: impl IntoInt<'b>) -> Self {
        self.binary(Op::IntMax, other)
    }

    /// Limits to a range.
    pub fn clamp(self, low: impl IntoInt<'b>, high: impl IntoInt<'b>) -> Self {
        self.max(low).min(high)
    }

    /// The magnitude; `i32::MIN` stays as it is.
    pub fn abs(self) -> Self {
        Int(self.0.apply(Op::IntAbs, []))
    }

    /// Shifts right and fills with zeros, as hashes do.
    pub fn shr_unsigned(self, count: impl IntoInt<'b>) -> Self {
        self.shift(Op::ShiftRight, count)
    }

    /// The nearest float.
    pub fn to_float(self) -> Float<'b> {
        Float(self.0.apply(Op::ToFloat, []))
    }

    /// The float that has this bit pattern.
    pub fn to_float_bits(self) -> Float<'b> {
        Float(self.0)
    }

    /// `self < 0`, at no cost, but good only for selecting.
    pub(crate) fn select_by_sign(self, negative: Float<'b>, other: Float<'b>) -> Float<'b> {
        Mask(self.0).select(negative, other)
    }

    /// Negated where `other` is negative.
    pub(crate) fn with_sign_of(self, other: Self) -> Self {
        let negative = other >> 31;
        (self ^ negative) - negative
    }

    /// The same bits as a value of their own.
    pub(crate) fn copy(self) -> Self {
        Int(self.0.apply(Op::Copy, []))
    }

    /// The value, if it follows from literals alone.
    pub(crate) fn constant(self) -> Option<i32> {
        self.builder().constant(self.0.value).map(|word| word as i32)
    }

    /// AVX2 divides no integers. Two estimates in floats, which never overshoot, leave the
    /// quotient at most one short. Magnitudes count as unsigned, so that `i32::MIN` has one.
    fn quotient(self, divisor: Self) -> Self {
        /// Smaller than 1 by more than four roundings can make up.
        const ALMOST_ONE: f32 = 1.0 - 1.0 / (1 << 21) as f32;
        let reciprocal = ALMOST_ONE / divisor.to_float().abs();
        let (mut rest, mut quotient) = (self.abs(), self.builder().int(1));
        for _ in 0..2 {
            let estimate = Int((rest.to_float().abs() * reciprocal).floor().0.apply(Op::ToInt, []));
            (rest, quotient) = (rest - estimate * divisor.abs(), estimate + quotient);
        }
        (quotient + ((rest - divisor.abs()) >> 31)).with_sign_of(self ^ divisor)
    }

    fn binary(self, op: Op, other: impl IntoInt<'b>) -> Self {
        Int(self.0.apply(op, [other.into_int(self.builder()).0]))
    }

    fn shift(self, op: Op, count: impl IntoInt<'b>) -> Self {
        self.binary(op, count.into_int(self.builder()) & 31)
    }
}

impl Neg for Int<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.builder().int(0) - self
    }
}

impl Not for Int<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ -1
    }
}

impl<'b, T: IntoInt<'b>> Div<T> for Int<'b> {
    type Output = Self;

    fn div(self, divisor: T) -> Self {
        let divisor = divisor.into_int(self.builder());
        self.quotient(divisor).bitand(divisor.ne(0).bits())
    }
}

impl<'b, T: IntoInt<'b>> Rem<T> for Int<'b> {
    type Output = Self;

    fn rem(self, divisor: T) -> Self {
        let divisor = divisor.into_int(self.builder());
        (self - self.quotient(divisor) * divisor) & divisor.ne(0).bits()
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident = $through:ident($op:ident);)+) => {$(
        impl<'b, T: IntoInt<'b>> $trait<T> for Int<'b> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.$through(Op::$op, other)
            }
        }
    )+};
}

operators! {
    Add add = binary(IntAdd);
    Sub sub = binary(IntSub);
    Mul mul = binary(IntMul);
    BitAnd bitand = binary(And);
    BitOr bitor = binary(Or);
    BitXor bitxor = binary(Xor);
    Shl shl = shift(ShiftLeft);
    Shr shr = shift(ShiftRightSigned);
}
