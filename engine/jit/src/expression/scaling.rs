//! The functions that take a float apart into its mantissa and its exponent.

use std::f32::consts::{LOG10_E, SQRT_2};

use crate::Float;

/// The logarithm of 2 as a sum. The first part has 12 bits, so its product with an exponent is exact.
const LOG10_2_HIGH: f32 = 1233.0 / 4096.0;
const LOG10_2_LOW: f32 = 4.605_039e-6;

/// A mantissa with a magnitude from 1 to 2, and its exponent. Zero, infinity and NaN stay whole.
fn split(x: Float<'_>) -> (Float<'_>, Float<'_>) {
    const EXPONENT: i32 = 0xff << 23;
    let is_tiny = x.abs().lt(f32::MIN_POSITIVE);
    let bits = is_tiny.select(x * 16_777_216.0, x).to_bits();
    let exponent = ((bits & EXPONENT) >> 23).to_float() - is_tiny.select(151.0, 127.0);
    let mantissa = ((bits & !EXPONENT) | (127 << 23)).to_float_bits();
    let is_ordinary = x.ne(0.0) & x.abs().lt(f32::INFINITY);
    (is_ordinary.select(mantissa, x), is_ordinary.keep(exponent))
}

/// x × 2^n. Only the last product can leave the range, so a whole `n` rounds once at most.
pub(super) fn ldexp<'b>(x: Float<'b>, n: Float<'b>) -> Float<'b> {
    /// Takes the smallest float past the largest, and back.
    const FAR: f32 = 400.0;
    let (mantissa, exponent) = split(x);
    let whole = n.clamp(-FAR, FAR).round();
    let fraction = n.abs().gt(FAR).select(0.0, n - whole);
    let total = (exponent + whole).clamp(-200.0, 200.0).to_int();
    let [first, second] =
        [total >> 1, total - (total >> 1)].map(|half| ((half + 127) << 23).to_float_bits());
    mantissa * fraction.exp2() * first * second
}

/// The logarithm to base 10; exact for powers of ten.
pub(super) fn log10(x: Float<'_>) -> Float<'_> {
    let (mantissa, exponent) = split(x);
    // With the mantissa on both sides of 1, the two parts do not cancel there.
    let is_high = mantissa.gt(SQRT_2);
    let exponent = exponent + is_high.to_float();
    let rest = is_high.select(mantissa * 0.5, mantissa).log() * LOG10_E;
    exponent * LOG10_2_HIGH + (exponent * LOG10_2_LOW + rest)
}
