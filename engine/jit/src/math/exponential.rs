//! Exponentials, logarithms and powers.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use super::{nearest, polynomial};
use crate::{Float, Int, IntoFloat};

/// ln 2 as a sum. The first part has 12 bits, so its product with an exponent is exact.
const LN_2_HIGH: f32 = 2839.0 / 4096.0;
const LN_2_LOW: f32 = 3.194_618_3e-5;

/// (exp(r) - 1 - r) / r², up to ln 2 / 2 on both sides.
const EXPONENTIAL: [f32; 5] =
    [0.499_999_94, 0.166_665_21, 0.041_668_262, 0.008_368_67, 0.001_382_091_2];
/// (2 atanh(s) / s - 2) / s² in s², where s = (m - 1) / (m + 1) and m is within √2 of 1.
const LOGARITHM: [f32; 4] = [0.666_666_6, 0.400_009_72, 0.284_987_7, 0.242_798_78];

/// A natural logarithm beyond which every float has overflowed or vanished.
const OUT_OF_RANGE: f32 = 110.0;

/// Adding this changes no bit, so the optimiser drops the sum.
const NOTHING: f32 = -0.0;

impl<'b> Float<'b> {
    /// e to this power.
    pub fn exp(self) -> Self {
        exp_of_sum(self, self.builder().float(NOTHING))
    }

    /// 2 to this power; exact for whole numbers.
    pub fn exp2(self) -> Self {
        let limited = limit(self, OUT_OF_RANGE * LOG2_E);
        let (whole, exponent) = nearest(limited);
        scale(growth((limited - whole) * LN_2, self.builder().float(NOTHING)) + 1.0, exponent)
    }

    /// The natural logarithm: NaN below zero, and minus infinity at zero.
    pub fn log(self) -> Self {
        let (exponent, excess) = decompose(self);
        let low = excess - (log_shortfall(excess) - exponent * LN_2_LOW);
        with_log_limits(self, exponent * LN_2_HIGH + low)
    }

    /// The logarithm to base 2; exact for powers of two.
    pub fn log2(self) -> Self {
        let (exponent, excess) = decompose(self);
        let natural = excess - log_shortfall(excess);
        with_log_limits(self, exponent + natural * LOG2_E)
    }

    /// This to a power, with the special cases of C: a negative base needs a whole exponent.
    pub fn pow(self, exponent: impl IntoFloat<'b>) -> Self {
        let (x, y) = (self, exponent.into_float(self.builder()));
        let base = x.abs();

        // An error in the logarithm is multiplied by up to 100, so both factors come in two parts.
        // The limit keeps the products finite, and is far past where any power of a base but 1 is.
        let (log_high, log_low) = log_in_parts(base);
        let finite = limit(y, 1e12);
        let head = leading_bits(finite);
        let low = (finite - head) * log_high + finite * log_low;
        let power = exp_of_sum(head * log_high, limit(low, 1.0));

        let (zero, infinite) = (base.eq(0.0), base.eq(f32::INFINITY));
        let extreme = (zero ^ y.gt(0.0)).keep(f32::INFINITY);
        let magnitude = (zero | infinite).select(extreme, power);

        let fractional = y.ne(y.floor());
        let odd = (y * 0.5).fract().eq(0.5);
        let signed = magnitude.flip_sign(x.raw_bits() & odd.bits());
        let undefined = (x.lt(0.0) & fractional & !infinite) | x.ne(x) | y.ne(y);
        (y.eq(0.0) | x.eq(1.0)).select(1.0, undefined.spoil(signed))
    }

    /// `exp(self) - 1` without the cancellation near zero, for magnitudes up to 80.
    pub(super) fn exp_minus_one(self) -> Self {
        let (whole, exponent) = nearest(self * LOG2_E);
        let power = power_of_two(exponent);
        growth(self - whole * LN_2_HIGH, whole * -LN_2_LOW) * power + (power - 1.0)
    }
}

/// Limits the magnitude, and keeps NaN.
pub(super) fn limit(x: Float<'_>, bound: f32) -> Float<'_> {
    let builder = x.builder();
    builder.float(-bound).max(builder.float(bound).min(x))
}

/// The first 12 bits of the mantissa: the product of two such numbers is exact.
fn leading_bits(x: Float<'_>) -> Float<'_> {
    (x.raw_bits() & !0xfff).to_float_bits()
}

fn power_of_two(exponent: Int<'_>) -> Float<'_> {
    ((exponent + 127) << 23).to_float_bits()
}

/// x × 2^exponent, in two steps, so that it overflows and fades out as it should.
fn scale<'b>(x: Float<'b>, exponent: Int<'b>) -> Float<'b> {
    let half = exponent >> 1;
    x * power_of_two(half) * power_of_two(exponent - half)
}

/// exp(high + low) - 1 for a small sum.
fn growth<'b>(high: Float<'b>, low: Float<'b>) -> Float<'b> {
    let sum = high + low;
    high + (polynomial(sum, &EXPONENTIAL) * (sum * sum) + low)
}

/// exp(high + low), where `low` is at most 1.
fn exp_of_sum<'b>(high: Float<'b>, low: Float<'b>) -> Float<'b> {
    let high = limit(high, OUT_OF_RANGE);
    let (whole, exponent) = nearest((high + low) * LOG2_E);
    scale(growth(high - whole * LN_2_HIGH, whole * -LN_2_LOW + low) + 1.0, exponent)
}

/// Writes a positive number as 2^exponent × (1 + excess), the second factor within √2 of 1.
fn decompose(x: Float<'_>) -> (Float<'_>, Float<'_>) {
    const LOWEST: i32 = FRAC_1_SQRT_2.to_bits() as i32;
    let subnormal = x.lt(f32::MIN_POSITIVE);
    let bits = subnormal.select(x * (1 << 24) as f32, x).raw_bits() - LOWEST;
    let exponent = (bits >> 23).to_float() - subnormal.keep(24.0);
    (exponent, ((bits & 0x7f_ffff) + LOWEST).to_float_bits() - 1.0)
}

/// excess - ln(1 + excess)
fn log_shortfall(excess: Float<'_>) -> Float<'_> {
    let ratio = excess / (excess + 2.0);
    let square = ratio * ratio;
    ratio * (excess - polynomial(square, &LOGARITHM) * square)
}

fn with_log_limits<'b>(x: Float<'b>, logarithm: Float<'b>) -> Float<'b> {
    let of_positive = x.lt(f32::INFINITY).select(logarithm, x);
    x.lt(0.0).spoil(x.eq(0.0).select(f32::NEG_INFINITY, of_positive))
}

/// The logarithm of a positive, finite number to about 30 bits, as 12 leading bits and a rest.
fn log_in_parts(x: Float<'_>) -> (Float<'_>, Float<'_>) {
    let (exponent, excess) = decompose(x);
    let divisor = excess + 2.0;
    let ratio = excess / divisor;

    // The remainder of the division, from exact products, gives the bits that the ratio lacks.
    let (ratio_high, excess_high) = (leading_bits(ratio), leading_bits(excess));
    let linear = ratio_high + ratio_high;
    let remainder =
        excess - linear - ratio_high * excess_high - ratio_high * (excess - excess_high);
    let ratio_low = remainder / divisor;

    let square = ratio * ratio;
    let series = polynomial(square, &LOGARITHM) * (square * ratio);
    let small = (ratio_low + ratio_low) + series + exponent * LN_2_LOW;
    let large = exponent * LN_2_HIGH;
    let high = leading_bits(large + linear + small);
    (high, large - high + linear + small)
}
