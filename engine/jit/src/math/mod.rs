//! The transcendental functions, built from primitive operations.
//!
//! Stored documents depend on every bit of these results: no coefficient and no order of
//! operations here may change. The polynomials minimise the largest relative error.

mod exponential;
mod hyperbolic;
mod trigonometric;

use crate::{Float, Int};

/// Evaluates a polynomial whose coefficients start with the constant one.
fn polynomial<'b>(x: Float<'b>, coefficients: &[f32]) -> Float<'b> {
    let terms = coefficients.iter().rev().map(|&coefficient| x.builder().float(coefficient));
    terms.reduce(|sum, term| sum * x + term).expect("a polynomial has a coefficient")
}

/// The nearest whole number in both types, for magnitudes below 2^22.
fn nearest(x: Float<'_>) -> (Float<'_>, Int<'_>) {
    // Floats around this one are 1 apart, so the sum rounds and its low bits count.
    const BIAS: f32 = (3 << 22) as f32;
    let biased = x + BIAS;
    (biased - BIAS, biased.raw_bits() - BIAS.to_bits() as i32)
}
