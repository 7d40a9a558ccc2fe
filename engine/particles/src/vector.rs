//! Three numbers of a program.

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

use werkbank_jit::Float;

#[derive(Clone, Copy)]
pub(crate) struct Vector<'b>(pub [Float<'b>; 3]);

impl<'b> Vector<'b> {
    pub fn dot(self, other: Self) -> Float<'b> {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    pub fn cross(self, other: Self) -> Self {
        let part = |a: usize, b: usize| self.0[a] * other.0[b] - self.0[b] * other.0[a];
        Self([part(1, 2), part(2, 0), part(0, 1)])
    }
}

impl Add for Vector<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(from_fn(|axis| self.0[axis] + other.0[axis]))
    }
}

impl Sub for Vector<'_> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|axis| self.0[axis] - other.0[axis]))
    }
}

impl<'b> Mul<Float<'b>> for Vector<'b> {
    type Output = Self;

    fn mul(self, factor: Float<'b>) -> Self {
        Self(self.0.map(|it| it * factor))
    }
}
