//! The built-in functions, named and defined as in GLSL.

use std::f32::consts::PI;
use std::fmt;
use std::ops::{BitAnd, BitOr, RangeInclusive};

use super::error::Cause;
use super::lower::{common_size, spread};
use super::scaling::{ldexp, log10};
use crate::{Float, Mask};

type Vector<'b> = Vec<Float<'b>>;

enum Meaning {
    /// Applied to the first components of the arguments, then to the second ones, and so on.
    Each(for<'b> fn(&[Float<'b>]) -> Float<'b>),
    /// Applied to whole vectors, all spread to one size.
    Whole(for<'b> fn(&[Vector<'b>]) -> Vector<'b>),
    Cross,
    /// Joins the arguments into a vector of this size, or repeats a single number. The last
    /// argument may be used only in part.
    Construct(usize),
}

use Meaning::{Construct, Cross, Each, Whole};

struct Definition {
    name: &'static str,
    parameters: &'static [&'static str],
    /// How many arguments a call may have, if that is not the number of parameters.
    counts: Option<RangeInclusive<usize>>,
    help: &'static str,
    meaning: Meaning,
}

macro_rules! definitions {
    (@counts) => { None };
    (@counts $counts:expr) => { Some($counts) };
    ($(#[doc = $help:literal] $name:ident($($parameter:ident),+) $([$counts:expr])? = $meaning:expr;)+) => {
        static DEFINITIONS: &[Definition] = &[$(Definition {
            name: stringify!($name),
            parameters: &[$(stringify!($parameter)),+],
            counts: definitions!(@counts $($counts)?),
            help: $help,
            meaning: $meaning,
        }),+];
    };
}

definitions! {
    /// The sine of an angle in radians.
    sin(x) = Each(|x| x[0].sin());
    /// The cosine of an angle in radians.
    cos(x) = Each(|x| x[0].cos());
    /// The tangent of an angle in radians.
    tan(x) = Each(|x| x[0].tan());
    /// The square root.
    sqrt(x) = Each(|x| x[0].sqrt());
    /// One over the square root.
    inversesqrt(x) = Each(|x| 1.0 / x[0].sqrt());
    /// x to the power of y.
    pow(x, y) = Each(|x| x[0].pow(x[1]));
    /// e to the power of x.
    exp(x) = Each(|x| x[0].exp());
    /// 2 to the power of x.
    exp2(x) = Each(|x| x[0].exp2());
    /// The natural logarithm.
    log(x) = Each(|x| x[0].log());
    /// The logarithm to base 2.
    log2(x) = Each(|x| x[0].log2());
    /// The logarithm to base 10.
    log10(x) = Each(|x| log10(x[0]));
    /// The number without its sign.
    abs(x) = Each(|x| x[0].abs());
    /// -1, 0 or 1.
    sign(x) = Each(|x| x[0].sign());
    /// Rounds down.
    floor(x) = Each(|x| x[0].floor());
    /// Rounds up.
    ceil(x) = Each(|x| x[0].ceil());
    /// Rounds towards zero.
    trunc(x) = Each(|x| x[0].trunc());
    /// Rounds, halves to the even number.
    round(x) = Each(|x| x[0].round());
    /// The same as round.
    roundEven(x) = Each(|x| x[0].round());
    /// What is left above floor(x).
    fract(x) = Each(|x| x[0].fract());
    /// The remainder, with the sign of y.
    mod(x, y) = Each(|x| x[0].modulo(x[1]));
    /// The smaller of the two.
    min(x, y) = Each(|x| x[0].min(x[1]));
    /// The larger of the two.
    max(x, y) = Each(|x| x[0].max(x[1]));
    /// Keeps x between two limits.
    clamp(x, low, high) = Each(|x| x[0].clamp(x[1], x[2]));
    /// From a to b as t goes from 0 to 1.
    mix(a, b, t) = Each(|x| x[0].mix(x[1], x[2]));
    /// 0 below the edge, and 1 from there on.
    step(edge, x) = Each(|x| x[1].ge(x[0]).to_float());
    /// From 0 to 1 along a cubic.
    smoothstep(start, end, x) = Each(|x| x[2].smoothstep(x[0], x[1]));
    /// a * b + c, rounded after each step.
    fma(a, b, c) = Each(|x| x[0] * x[1] + x[2]);
    /// x times 2 to the power of n.
    ldexp(x, n) = Each(|x| ldexp(x[0], x[1]));
    /// Converts degrees to radians.
    radians(x) = Each(|x| x[0] * (PI / 180.0));
    /// Converts radians to degrees.
    degrees(x) = Each(|x| x[0] * 1f32.to_degrees());
    /// The angle that has this sine.
    asin(x) = Each(|x| x[0].asin());
    /// The angle that has this cosine.
    acos(x) = Each(|x| x[0].acos());
    /// The angle that has this tangent.
    atan(x) [1..=2] = Each(|x| if x.len() == 2 { x[0].atan2(x[1]) } else { x[0].atan() });
    /// The angle of a point, from -π to π.
    atan2(y, x) = Each(|x| x[0].atan2(x[1]));
    /// The hyperbolic sine.
    sinh(x) = Each(|x| x[0].sinh());
    /// The hyperbolic cosine.
    cosh(x) = Each(|x| x[0].cosh());
    /// The hyperbolic tangent.
    tanh(x) = Each(|x| x[0].tanh());
    /// The inverse of sinh.
    asinh(x) = Each(|x| x[0].asinh());
    /// The inverse of cosh.
    acosh(x) = Each(|x| x[0].acosh());
    /// The inverse of tanh.
    atanh(x) = Each(|x| x[0].atanh());
    /// How long a vector is.
    length(v) = Whole(|v| vec![length(&v[0])]);
    /// How far two points are apart.
    distance(a, b) = Whole(|v| vec![length(&pairwise(&v[0], &v[1], |a, b| a - b))]);
    /// The sum of the components' products.
    dot(a, b) = Whole(|v| vec![dot(&v[0], &v[1])]);
    /// The cross product of vectors of three.
    cross(a, b) = Cross;
    /// The same direction, with length 1.
    normalize(v) = Whole(|v| normalize(&v[0]));
    /// Mirrors a ray at a surface with normal n.
    reflect(i, n) = Whole(|v| reflect(&v[0], &v[1]));
    /// Bends a ray at a surface with normal n.
    refract(i, n, eta) = Whole(|v| refract(&v[0], &v[1], &v[2]));
    /// n if the reference faces the ray, else -n.
    faceforward(n, i, reference) = Whole(|v| face_forward(&v[0], dot(&v[2], &v[1])));
    /// A vector of two.
    vec2(x, y) [1..=2] = Construct(2);
    /// A vector of three.
    vec3(x, y, z) [1..=3] = Construct(3);
    /// A vector of four.
    vec4(x, y, z, w) [1..=4] = Construct(4);
    /// The first component.
    float(x) = Whole(|v| vec![v[0][0]]);
    /// The first component, rounded towards zero.
    int(x) = Whole(|v| vec![v[0][0].trunc()]);
    /// 1 if the first component is not 0.
    bool(x) = Whole(|v| vec![v[0][0].ne(0.0).to_float()]);
    /// 1 where x is not a number.
    isnan(x) = Each(|x| x[0].ne(x[0]).to_float());
    /// 1 where x is infinite.
    isinf(x) = Each(|x| x[0].abs().eq(f32::INFINITY).to_float());
    /// 1 if some component is not 0.
    any(v) = Whole(|v| vec![combine_truths(&v[0], Mask::bitor)]);
    /// 1 if no component is 0.
    all(v) = Whole(|v| vec![combine_truths(&v[0], Mask::bitand)]);
    /// The same as !x.
    not(x) = Each(|x| x[0].eq(0.0).to_float());
    /// The same as a == b.
    equal(a, b) = Each(|x| x[0].eq(x[1]).to_float());
    /// The same as a != b.
    notEqual(a, b) = Each(|x| x[0].ne(x[1]).to_float());
    /// The same as a < b.
    lessThan(a, b) = Each(|x| x[0].lt(x[1]).to_float());
    /// The same as a <= b.
    lessThanEqual(a, b) = Each(|x| x[0].le(x[1]).to_float());
    /// The same as a > b.
    greaterThan(a, b) = Each(|x| x[0].gt(x[1]).to_float());
    /// The same as a >= b.
    greaterThanEqual(a, b) = Each(|x| x[0].ge(x[1]).to_float());
}

/// A built-in function.
#[derive(Clone, Copy)]
pub struct Function(&'static Definition);

impl Function {
    /// Every function of the language.
    pub fn all() -> impl Iterator<Item = Function> {
        DEFINITIONS.iter().map(Function)
    }

    /// The function of this name.
    pub fn named(name: &str) -> Option<Function> {
        Function::all().find(|function| function.name() == name)
    }

    /// What it is called in expressions.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// How it is called: `mix(a, b, t)`.
    pub fn signature(self) -> String {
        format!("{}({})", self.0.name, self.0.parameters.join(", "))
    }

    /// What it gives, in one short sentence.
    pub fn help(self) -> &'static str {
        self.0.help.trim_start()
    }

    /// How many values it takes in postfix form.
    pub fn arity(self) -> usize {
        self.0.parameters.len()
    }

    /// How many arguments a call in brackets may have.
    pub(super) fn counts(self) -> RangeInclusive<usize> {
        self.0.counts.clone().unwrap_or(self.arity()..=self.arity())
    }

    pub(super) fn lower<'b>(self, arguments: &[Vector<'b>]) -> Result<Vector<'b>, Cause> {
        let positions = || common_size(arguments.iter().map(Vec::len)).map(|size| 0..size);
        let last_size = arguments.last().map_or(0, Vec::len);
        match self.0.meaning {
            Each(apply) => {
                let column =
                    |at| arguments.iter().map(|value| spread(value, at)).collect::<Vec<_>>();
                Ok(positions()?.map(|at| apply(&column(at))).collect())
            }
            Whole(apply) => {
                let positions = positions()?;
                let widen =
                    |value: &Vector<'b>| positions.clone().map(|at| spread(value, at)).collect();
                Ok(apply(&arguments.iter().map(widen).collect::<Vec<_>>()))
            }
            Cross => {
                let (a, b) = (sized(&arguments[0], 3)?, sized(&arguments[1], 3)?);
                Ok([(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]).to_vec())
            }
            Construct(size) => match arguments.concat()[..] {
                [number] => Ok(vec![number; size]),
                ref joined if (size..size + last_size).contains(&joined.len()) => {
                    Ok(joined[..size].to_vec())
                }
                ref joined => sized(joined, size).map(<[_]>::to_vec),
            },
        }
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Function) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

fn sized<T>(value: &[T], expected: usize) -> Result<&[T], Cause> {
    let found = value.len();
    if found == expected { Ok(value) } else { Err(Cause::WrongSize { expected, found }) }
}

fn pairwise<'b>(
    a: &[Float<'b>],
    b: &[Float<'b>],
    combine: impl Fn(Float<'b>, Float<'b>) -> Float<'b>,
) -> Vector<'b> {
    a.iter().zip(b).map(|(&a, &b)| combine(a, b)).collect()
}

fn combine_truths<'b>(
    vector: &[Float<'b>],
    combine: fn(Mask<'b>, Mask<'b>) -> Mask<'b>,
) -> Float<'b> {
    vector[1..].iter().map(|part| part.ne(0.0)).fold(vector[0].ne(0.0), combine).to_float()
}

fn dot<'b>(a: &[Float<'b>], b: &[Float<'b>]) -> Float<'b> {
    (1..a.len()).fold(a[0] * b[0], |sum, at| sum + a[at] * b[at])
}

fn length<'b>(vector: &[Float<'b>]) -> Float<'b> {
    if let [number] = vector { number.abs() } else { dot(vector, vector).sqrt() }
}

/// A vector without length gives zeros, not NaN: the centre of a picture is no fault.
fn normalize<'b>(vector: &[Float<'b>]) -> Vector<'b> {
    let length = length(vector);
    vector.iter().map(|&part| length.ne(0.0).keep(part / length)).collect()
}

fn reflect<'b>(ray: &[Float<'b>], normal: &[Float<'b>]) -> Vector<'b> {
    let twice = 2.0 * dot(normal, ray);
    pairwise(ray, normal, |ray, normal| ray - twice * normal)
}

fn refract<'b>(ray: &[Float<'b>], normal: &[Float<'b>], ratios: &[Float<'b>]) -> Vector<'b> {
    let cosine = dot(normal, ray);
    let component = |at: usize| {
        let ratio = ratios[at];
        let square = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
        square.lt(0.0).select(0.0, ratio * ray[at] - (ratio * cosine + square.sqrt()) * normal[at])
    };
    (0..ray.len()).map(component).collect()
}

fn face_forward<'b>(normal: &[Float<'b>], facing: Float<'b>) -> Vector<'b> {
    normal.iter().map(|&part| facing.lt(0.0).select(part, -part)).collect()
}
