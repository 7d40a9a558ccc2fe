//! The instructions that compute a value from values, and the comparisons.

use std::array;

use super::lanes::{saturate, to_channel, to_fraction};
use super::value::FULL;
use super::{Lanes, Type};
use crate::{Float, Int, Mask};

/// An instruction `name d,a,b`.
pub(super) struct Operation {
    pub name: &'static str,
    pub help: &'static str,
    pub operands: &'static [Type],
    pub result: Type,
    pub apply: for<'b> fn(&[Lanes<'b>]) -> Lanes<'b>,
}

/// What `ifNAME a,b` branches on, and `NAME d,a,b` turns into 1 or 0.
pub(super) struct Comparison {
    pub name: &'static str,
    /// The help of the branch, and that of the value.
    pub help: [&'static str; 2],
    pub kind: Type,
    pub test: for<'b> fn([Lanes<'b>; 2]) -> Mask<'b>,
}

macro_rules! operations {
    ($($name:literal ($($operand:ident: $kind:ident),+) -> $result:ident = $value:expr, $help:literal;)+) => {
        pub(super) const OPERATIONS: &[Operation] = &[$(Operation {
            name: $name,
            help: $help,
            operands: &[$(Type::$kind),+],
            result: Type::$result,
            apply: |operands| match *operands {
                [$(Lanes::$kind($operand)),+] => Lanes::$result($value),
                _ => unreachable!("the operands were read as these types"),
            },
        }),+];
    };
}

macro_rules! comparisons {
    (|$a:ident, $b:ident| $($name:literal $kind:ident = $test:expr, $help:literal;)+) => {
        pub(super) const COMPARISONS: &[Comparison] = &[$(Comparison {
            name: $name,
            help: [
                concat!("Runs the branch if ", $help, "."),
                concat!("The integer 1 if ", $help, ", else 0."),
            ],
            kind: Type::$kind,
            test: |operands| match operands {
                [Lanes::$kind($a), Lanes::$kind($b)] => $test,
                _ => unreachable!("the operands were read as this type"),
            },
        }),+];
    };
}

operations! {
    "add.i" (a: Int, b: Int) -> Int = a + b, "a + b, wrapping. An address plus a number is an address.";
    "sub.i" (a: Int, b: Int) -> Int = a - b, "a - b, wrapping. An address minus a number is an address.";
    "mul.i" (a: Int, b: Int) -> Int = a * b, "a × b, wrapping.";
    "div.i" (a: Int, b: Int) -> Int = a / b, "a / b, rounded towards zero; 0 if b is 0.";
    "mod.i" (a: Int, b: Int) -> Int = a % b, "The remainder of a / b, with the sign of a; 0 if b is 0.";
    "and.i" (a: Int, b: Int) -> Int = a & b, "The bits that are set in both.";
    "or.i" (a: Int, b: Int) -> Int = a | b, "The bits that are set in either.";
    "xor.i" (a: Int, b: Int) -> Int = a ^ b, "The bits that differ.";
    "shl.i" (a: Int, b: Int) -> Int = a << b, "a shifted left by b modulo 32.";
    "shr.i" (a: Int, b: Int) -> Int = a >> b, "a shifted right by b modulo 32, keeping its sign.";
    "shru.i" (a: Int, b: Int) -> Int = a.shr_unsigned(b), "a shifted right by b modulo 32, filled with zeros.";
    "min.i" (a: Int, b: Int) -> Int = a.min(b), "The smaller one.";
    "max.i" (a: Int, b: Int) -> Int = a.max(b), "The larger one.";
    "neg.i" (a: Int) -> Int = -a, "-a, wrapping.";
    "not.i" (a: Int) -> Int = !a, "Every bit of a flipped.";
    "abs.i" (a: Int) -> Int = a.abs(), "The magnitude, wrapping.";

    "add.f" (a: Float, b: Float) -> Float = a + b, "a + b.";
    "sub.f" (a: Float, b: Float) -> Float = a - b, "a - b.";
    "mul.f" (a: Float, b: Float) -> Float = a * b, "a × b.";
    "div.f" (a: Float, b: Float) -> Float = a / b, "a / b.";
    "mod.f" (a: Float, b: Float) -> Float = a.modulo(b), "a - b × floor(a / b), which has the sign of b.";
    "min.f" (a: Float, b: Float) -> Float = a.min(b), "a if a < b, else b.";
    "max.f" (a: Float, b: Float) -> Float = a.max(b), "a if a > b, else b.";
    "neg.f" (a: Float) -> Float = -a, "-a.";
    "abs.f" (a: Float) -> Float = a.abs(), "The magnitude.";
    "floor.f" (a: Float) -> Float = a.floor(), "a rounded down.";
    "ceil.f" (a: Float) -> Float = a.ceil(), "a rounded up.";
    "round.f" (a: Float) -> Float = a.round(), "The nearest whole number, halves to the even one.";
    "fract.f" (a: Float) -> Float = a.fract(), "a - floor(a).";
    "sqrt.f" (a: Float) -> Float = a.sqrt(), "The square root.";
    "sin.f" (a: Float) -> Float = a.sin(), "The sine of a in radians.";
    "cos.f" (a: Float) -> Float = a.cos(), "The cosine of a in radians.";
    "tan.f" (a: Float) -> Float = a.tan(), "The tangent of a in radians.";
    "asin.f" (a: Float) -> Float = a.asin(), "The angle that has the sine a.";
    "acos.f" (a: Float) -> Float = a.acos(), "The angle that has the cosine a.";
    "atan.f" (a: Float) -> Float = a.atan(), "The angle that has the tangent a.";
    "atan2.f" (a: Float, b: Float) -> Float = a.atan2(b), "The angle of the point with y = a and x = b.";
    "exp.f" (a: Float) -> Float = a.exp(), "e to the power of a.";
    "log.f" (a: Float) -> Float = a.log(), "The natural logarithm.";
    "pow.f" (a: Float, b: Float) -> Float = a.pow(b), "a to the power of b.";

    "add.c" (a: Color, b: Color) -> Color = zip(a, b, |a, b| saturate(a + b)), "a + b in each channel, saturating.";
    "sub.c" (a: Color, b: Color) -> Color = zip(a, b, |a, b| saturate(a - b)), "a - b in each channel, saturating.";
    "mul.c" (a: Color, b: Color) -> Color = zip(a, b, modulate), "a × b in each channel, rounded; white changes nothing.";
    "min.c" (a: Color, b: Color) -> Color = zip(a, b, Int::min), "The smaller one in each channel.";
    "max.c" (a: Color, b: Color) -> Color = zip(a, b, Int::max), "The larger one in each channel.";

    "add.v" (a: Vector, b: Vector) -> Vector = zip(a, b, |a, b| a + b), "a + b in each component.";
    "sub.v" (a: Vector, b: Vector) -> Vector = zip(a, b, |a, b| a - b), "a - b in each component.";
    "mul.v" (a: Vector, b: Vector) -> Vector = zip(a, b, |a, b| a * b), "a × b in each component.";
    "div.v" (a: Vector, b: Vector) -> Vector = zip(a, b, |a, b| a / b), "a / b in each component.";
    "min.v" (a: Vector, b: Vector) -> Vector = zip(a, b, Float::min), "`min.f` in each component.";
    "max.v" (a: Vector, b: Vector) -> Vector = zip(a, b, Float::max), "`max.f` in each component.";
    "neg.v" (a: Vector) -> Vector = a.map(|a| -a), "-a in each component.";
    "floor.v" (a: Vector) -> Vector = a.map(Float::floor), "Each component rounded down.";
    "scale.v" (a: Vector, b: Float) -> Vector = a.map(|a| a * b), "Each component of a times the float b.";
    "dot.v" (a: Vector, b: Vector) -> Float = dot(a, b), "The dot product of all four components, a float.";
    "cross.v" (a: Vector, b: Vector) -> Vector = cross(a, b), "The cross product of x, y and z; w is 0.";
    "abs.v" (a: Vector) -> Float = dot(a, a).sqrt(), "The length of all four components, a float.";
    "unit.v" (a: Vector) -> Vector = unit(a), "a divided by its length; 0 if that is 0.";

    "itof" (a: Int) -> Float = a.to_float(), "The float nearest to the integer a.";
    "ftoi" (a: Float) -> Int = a.to_int(), "The integer nearest to the float a, halves to the even one. It saturates, and NaN gives 0.";
    "ctov" (a: Color) -> Vector = a.map(to_fraction), "The channels of the colour a as a vector; 32767 gives 1.";
    "vtoc" (a: Vector) -> Color = a.map(to_channel), "The vector a as a colour. It saturates, and NaN gives 0.";
}

comparisons! { |a, b|
    "eq.i" Int = a.eq(b), "a = b";
    "ne.i" Int = a.ne(b), "a ≠ b";
    "lt.i" Int = a.lt(b), "a < b";
    "le.i" Int = a.le(b), "a ≤ b";
    "gt.i" Int = a.gt(b), "a > b";
    "ge.i" Int = a.ge(b), "a ≥ b";
    "eq.f" Float = a.eq(b), "a = b";
    "ne.f" Float = a.ne(b), "a ≠ b or either is NaN";
    "lt.f" Float = a.lt(b), "a < b";
    "le.f" Float = a.le(b), "a ≤ b";
    "gt.f" Float = a.gt(b), "a > b";
    "ge.f" Float = a.ge(b), "a ≥ b";
    "eq.c" Color = all(zip(a, b, Int::eq)), "all four channels are equal";
    "ne.c" Color = !all(zip(a, b, Int::eq)), "any channel differs";
    "eq.v" Vector = all(zip(a, b, Float::eq)), "all four components are equal";
    "ne.v" Vector = !all(zip(a, b, Float::eq)), "any component differs or is NaN";
}

fn zip<T: Copy, R>(a: [T; 4], b: [T; 4], combine: impl Fn(T, T) -> R) -> [R; 4] {
    array::from_fn(|component| combine(a[component], b[component]))
}

fn all([x, y, z, w]: [Mask<'_>; 4]) -> Mask<'_> {
    x & y & z & w
}

/// The level nearest to `a × b / 32767`.
fn modulate<'b>(a: Int<'b>, b: Int<'b>) -> Int<'b> {
    let product = a * b;
    let raised = product.abs() + FULL / 2;
    // Dividing by 2^15 - 1 is the series of shifts by 15, of which two terms reach far enough.
    let magnitude = (raised + (raised >> 15) + 1) >> 15;
    magnitude.with_sign_of(product).min(FULL)
}

fn dot<'b>(a: [Float<'b>; 4], b: [Float<'b>; 4]) -> Float<'b> {
    let [x, y, z, w] = zip(a, b, |a, b| a * b);
    x + y + z + w
}

fn cross<'b>(a: [Float<'b>; 4], b: [Float<'b>; 4]) -> [Float<'b>; 4] {
    let area = |first: usize, second: usize| a[first] * b[second] - a[second] * b[first];
    [area(1, 2), area(2, 0), area(0, 1), a[0].builder().float(0.0)]
}

fn unit(a: [Float<'_>; 4]) -> [Float<'_>; 4] {
    let length = dot(a, a).sqrt();
    let has_direction = length.ne(0.0);
    a.map(|component| has_direction.keep(component / length))
}
