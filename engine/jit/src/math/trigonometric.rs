//! Sine, cosine, tangent and their inverses.

use std::f32::consts::{FRAC_2_PI, FRAC_PI_2, PI};

use super::{nearest, polynomial};
use crate::op::Op;
use crate::{Float, Int, IntoFloat, Mask};

/// π/2 as a sum. All parts but the last have 12 bits, so their products with a count are exact.
const QUARTER_TURN: [f32; 4] = [1.570_800_8, -4.453_584_6e-6, -8.706_138e-10, 6.223_372e-14];
/// What the float nearest to π/2 lacks.
const QUARTER_TURN_REST: f32 = -4.371_139e-8;

/// (sin(r) / r - 1) / r² in r², up to an eighth of a turn.
const SINE: [f32; 3] = [-0.166_666_55, 0.008_332_19, -0.000_195_184_11];
/// (cos(r) - 1) / r² in r², up to an eighth of a turn.
const COSINE: [f32; 4] = [-0.5, 0.041_666_646, -0.001_388_731_1, 2.443_254_4e-5];
/// (asin(r) / r - 1) / r² in r², up to a half.
const ARCSINE: [f32; 5] = [0.166_667_54, 0.074_952_52, 0.045_476_04, 0.024_152_093, 0.042_211_797];
/// (atan(r) / r - 1) / r² in r², up to one.
const ARCTANGENT: [f32; 8] = [
    -0.333_331_53,
    0.199_937_69,
    -0.142_110_24,
    0.106_658_93,
    -0.075_519_934,
    0.043_209_426,
    -0.016_366_52,
    0.002_920_359_8,
];

/// An angle's magnitude as whole quarter turns, and the sine and cosine of what remains.
struct Reduced<'b> {
    quarters: Int<'b>,
    sine: Float<'b>,
    cosine: Float<'b>,
}

impl<'b> Reduced<'b> {
    fn new(angle: Float<'b>) -> Self {
        let angle = angle.abs().unary(Op::WrapAngle);
        let (count, quarters) = nearest(angle * FRAC_2_PI);
        let rest = QUARTER_TURN.iter().fold(angle, |rest, &part| rest - count * part);
        let square = rest * rest;
        Reduced {
            quarters,
            sine: odd_series(rest, square, &SINE),
            cosine: polynomial(square, &COSINE) * square + 1.0,
        }
    }

    /// The sine of the remainder plus this many quarter turns.
    fn sine_at(&self, quarters: Int<'b>) -> Float<'b> {
        (quarters << 31).select_by_sign(self.cosine, self.sine).flip_sign(quarters << 30)
    }
}

impl<'b> Float<'b> {
    /// The sine of an angle in radians, however large.
    pub fn sin(self) -> Self {
        let reduced = Reduced::new(self);
        reduced.sine_at(reduced.quarters).flip_sign(self.raw_bits())
    }

    /// The cosine. Beside the sine of the same angle it costs little.
    pub fn cos(self) -> Self {
        let reduced = Reduced::new(self);
        reduced.sine_at(reduced.quarters + 1)
    }

    /// The tangent.
    pub fn tan(self) -> Self {
        let Reduced { quarters, sine, cosine } = Reduced::new(self);
        let odd = quarters << 31;
        let ratio = odd.select_by_sign(cosine, sine) / odd.select_by_sign(sine, cosine);
        ratio.flip_sign(odd ^ self.raw_bits())
    }

    /// The arcsine; NaN outside -1..=1.
    pub fn asin(self) -> Self {
        let (steep, angle) = small_arcsine(self);
        steep.select(complement(angle + angle), angle).flip_sign(self.raw_bits())
    }

    /// The arccosine; NaN outside -1..=1.
    pub fn acos(self) -> Self {
        let (steep, angle) = small_arcsine(self);
        let from_end = mirror(angle + angle, self);
        steep.select(from_end, complement(angle.flip_sign(self.raw_bits())))
    }

    /// The arctangent.
    pub fn atan(self) -> Self {
        let magnitude = self.abs();
        let steep = magnitude.gt(1.0);
        arctangent(steep, steep.select(1.0 / magnitude, magnitude)).flip_sign(self.raw_bits())
    }

    /// The angle of the point (`x`, `self`), in -π..=π.
    pub fn atan2(self, x: impl IntoFloat<'b>) -> Self {
        let x = x.into_float(self.builder());
        let (rise, run) = (self.abs(), x.abs());
        let steep = rise.gt(run);
        let slope = steep.select(run, rise) / steep.select(rise, run);
        // Two zeros or two infinities have no quotient, but an angle.
        let slope = rise.eq(run).select(run.ne(0.0).to_float(), slope);
        mirror(arctangent(steep, slope), x).flip_sign(self.raw_bits())
    }
}

fn odd_series<'b>(x: Float<'b>, square: Float<'b>, coefficients: &[f32]) -> Float<'b> {
    x + polynomial(square, coefficients) * (x * square)
}

/// π/2 - angle
fn complement(angle: Float<'_>) -> Float<'_> {
    FRAC_PI_2 - (angle - QUARTER_TURN_REST)
}

/// π - angle where `side` has a minus sign, and otherwise the angle.
fn mirror<'b>(angle: Float<'b>, side: Float<'b>) -> Float<'b> {
    side.raw_bits().select_by_sign(PI - (angle - 2.0 * QUARTER_TURN_REST), angle)
}

/// The arcsine of a magnitude up to a half. Above that (the mask), half of its arccosine.
fn small_arcsine(x: Float<'_>) -> (Mask<'_>, Float<'_>) {
    let magnitude = x.abs();
    let steep = magnitude.gt(0.5);
    let square = steep.select((1.0 - magnitude) * 0.5, magnitude * magnitude);
    (steep, odd_series(steep.select(square.sqrt(), magnitude), square, &ARCSINE))
}

/// The angle of a slope in 0..=1, which is the reciprocal of the real one where that is steep.
fn arctangent<'b>(steep: Mask<'b>, slope: Float<'b>) -> Float<'b> {
    let angle = odd_series(slope, slope * slope, &ARCTANGENT);
    steep.select(complement(angle), angle)
}
