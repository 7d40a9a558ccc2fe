//! The hyperbolic functions and their inverses.

use std::f32::consts::{E, LN_2};

use super::exponential::limit;
use crate::Float;

/// From here on e^-x is lost in the rounding of e^x.
const ONE_SIDED: f32 = 10.0;
/// From here on 1 is lost in the rounding of x².
const LARGE: f32 = 8192.0;

impl Float<'_> {
    /// The hyperbolic sine.
    pub fn sinh(self) -> Self {
        let magnitude = self.abs();
        let growth = limit(magnitude, ONE_SIDED).exp_minus_one();
        let near = (growth + growth / (growth + 1.0)) * 0.5;
        magnitude.gt(ONE_SIDED).select(half_exp(magnitude), near).flip_sign(self.raw_bits())
    }

    /// The hyperbolic cosine.
    pub fn cosh(self) -> Self {
        let magnitude = self.abs();
        let growth = limit(magnitude, ONE_SIDED).exp_minus_one();
        let near = growth * (growth / (growth + 1.0)) * 0.5 + 1.0;
        magnitude.gt(ONE_SIDED).select(half_exp(magnitude), near)
    }

    /// The hyperbolic tangent.
    pub fn tanh(self) -> Self {
        let growth = (limit(self.abs(), ONE_SIDED) * 2.0).exp_minus_one();
        (growth / (growth + 2.0)).flip_sign(self.raw_bits())
    }

    /// The inverse of [`Float::sinh`].
    pub fn asinh(self) -> Self {
        let magnitude = self.abs();
        let square = magnitude * magnitude;
        let near = log_one_plus(magnitude + square / ((square + 1.0).sqrt() + 1.0));
        magnitude.gt(LARGE).select(magnitude.log() + LN_2, near).flip_sign(self.raw_bits())
    }

    /// The inverse of [`Float::cosh`]; NaN below 1.
    pub fn acosh(self) -> Self {
        let excess = self - 1.0;
        let near = log_one_plus(excess + (excess * (self + 1.0)).sqrt());
        self.lt(1.0).spoil(self.gt(LARGE).select(self.log() + LN_2, near))
    }

    /// The inverse of [`Float::tanh`]; NaN outside -1..=1.
    pub fn atanh(self) -> Self {
        let magnitude = self.abs();
        let result = log_one_plus((magnitude + magnitude) / (1.0 - magnitude)) * 0.5;
        magnitude.gt(1.0).spoil(result.flip_sign(self.raw_bits()))
    }
}

/// e^x / 2, which is still finite a little past the point where e^x overflows.
fn half_exp(x: Float<'_>) -> Float<'_> {
    (x - 1.0).exp() * (E / 2.0)
}

/// ln(1 + x) for x from 0, corrected by what the sum lost in rounding.
fn log_one_plus(x: Float<'_>) -> Float<'_> {
    let sum = x + 1.0;
    sum.log() + sum.lt(f32::INFINITY).keep((x - (sum - 1.0)) / sum)
}
