//! Conditions, and choosing by them.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Float, Handle, Int, IntoFloat, IntoInt};
use crate::op::Op;

/// A truth value of each element. Combine masks with `&`, `|`, `^` and `!`.
#[derive(Clone, Copy, Debug)]
pub struct Mask<'b>(pub(super) Handle<'b>);

impl<'b> Mask<'b> {
    /// `yes` where the mask holds and `no` elsewhere.
    pub fn select(self, yes: impl IntoFloat<'b>, no: impl IntoFloat<'b>) -> Float<'b> {
        let builder = self.0.builder;
        Float(self.0.apply(Op::Select, [no.into_float(builder).0, yes.into_float(builder).0]))
    }

    /// [`Mask::select`] for integers.
    pub fn select_int(self, yes: impl IntoInt<'b>, no: impl IntoInt<'b>) -> Int<'b> {
        let builder = self.0.builder;
        Int(self.0.apply(Op::Select, [no.into_int(builder).0, yes.into_int(builder).0]))
    }

    /// 1 where the mask holds and 0 elsewhere.
    pub fn to_float(self) -> Float<'b> {
        self.keep(1.0)
    }

    /// `value` where the mask holds and 0 elsewhere.
    pub(crate) fn keep(self, value: impl IntoFloat<'b>) -> Float<'b> {
        (self.bits() & value.into_float(self.0.builder).raw_bits()).to_float_bits()
    }

    /// NaN where the mask holds and `value` elsewhere.
    pub(crate) fn spoil(self, value: Float<'b>) -> Float<'b> {
        (self.bits() | value.raw_bits()).to_float_bits()
    }

    /// All ones or all zeros.
    pub(crate) fn bits(self) -> Int<'b> {
        Int(self.0)
    }
}

impl Not for Mask<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Mask((!self.bits()).0)
    }
}

macro_rules! logic {
    ($($trait:ident $method:ident;)+) => {$(
        impl $trait for Mask<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Mask(self.bits().$method(other.bits()).0)
            }
        }
    )+};
}

logic! {
    BitAnd bitand;
    BitOr bitor;
    BitXor bitxor;
}
