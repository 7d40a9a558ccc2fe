//! The lanes in plain Rust, for any processor. This is the definition that AVX2 must match.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Sub};

use super::lanes::{Floats, LANES, Words};

#[derive(Clone, Copy)]
pub(super) struct Portable<T>([T; LANES]);

impl<T: Copy> Portable<T> {
    #[inline(always)]
    fn zip<U>(self, other: Self, operation: impl Fn(T, T) -> U) -> Portable<U> {
        Portable(from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }
}

macro_rules! operators {
    ($($lane:ty: $operator:ident::$method:ident),*) => {$(
        impl $operator for Portable<$lane> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $operator::$method)
            }
        }
    )*};
}

operators!(f32: Add::add, f32: Sub::sub, f32: Mul::mul, f32: Div::div);
operators!(u32: BitAnd::bitand, u32: BitOr::bitor);

#[inline(always)]
fn mask(condition: bool) -> u32 {
    if condition { u32::MAX } else { 0 }
}

impl Words for Portable<u32> {
    type Floats = Portable<f32>;

    #[inline(never)]
    fn apart(kernel: impl FnOnce()) {
        kernel();
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Portable([word; LANES])
    }

    #[inline(always)]
    fn from_array(words: &[u32; LANES]) -> Self {
        Portable(*words)
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        self.0
    }

    #[inline(always)]
    fn from_bytes(bytes: &[u8; LANES]) -> Self {
        Portable(bytes.map(u32::from))
    }

    #[inline(always)]
    fn to_floats(self) -> Portable<f32> {
        Portable(self.0.map(|word| word as i32 as f32))
    }

    #[inline(always)]
    fn shift_left(self, bits: i32) -> Self {
        Portable(self.0.map(|word| word << bits))
    }

    #[inline(always)]
    fn shift_right(self, bits: i32) -> Self {
        Portable(self.0.map(|word| word >> bits))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        Portable(self.0.map(|word| mask(word == 0)))
    }

    #[inline(always)]
    fn lacks(self, bits: Self) -> bool {
        (self & bits).0 == [0; LANES]
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        self & set | self.zip(clear, |mask, word| !mask & word)
    }

    #[inline(always)]
    fn add_difference(self, from: Self, to: Self, weight: Self) -> Self {
        let mut sums = [0; LANES];
        for shift in [0, 8, 16, 24] {
            for (lane, sum) in sums.iter_mut().enumerate() {
                let byte = |words: Self| (words.0[lane] >> shift & 0xff) as i32;
                let step = ((byte(to) - byte(from)) * weight.0[lane] as i32 + 0x4000) >> 15;
                *sum |= ((byte(self) + step).clamp(0, 255) as u32) << shift;
            }
        }
        Portable(sums)
    }
}

impl Floats for Portable<f32> {
    type Words = Portable<u32>;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Portable([value; LANES])
    }

    #[inline(always)]
    fn from_array(values: &[f32; LANES]) -> Self {
        Portable(*values)
    }

    #[inline(always)]
    fn to_array(self) -> [f32; LANES] {
        self.0
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, |a, b| if a < b { a } else { b })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Portable(self.0.map(f32::sqrt))
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> Portable<u32> {
        self.zip(other, |a, b| mask(a < b))
    }

    #[inline(always)]
    fn truncate(self) -> Portable<u32> {
        Portable(self.0.map(|value| value as i32 as u32))
    }
}
