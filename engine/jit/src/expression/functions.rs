//! The built-in functions, named and defined as in GLSL.

use std::f32::consts::PI;
use std::fmt;

use super::error::Cause;
use super::lower::{common_size, spread};
use crate::Float;

type Vector<'b> = Vec<Float<'b>>;

enum Meaning {
    /// Applied to the first components of the arguments, then to the second ones, and so on.
    Each(for<'b> fn(&[Float<'b>]) -> Float<'b>),
    /// Applied to whole vectors, all spread to one size.
    Whole(for<'b> fn(&[Vector<'b>]) -> Vector<'b>),
    Cross,
    /// Joins the arguments into a vector of this size, or repeats a single number.
    Construct(usize),
}

use Meaning::{Construct, Cross, Each, Whole};

/// The name, the fewest and the most arguments, and the meaning.
struct Definition(&'static str, usize, usize, Meaning);

static DEFINITIONS: &[Definition] = &[
    Definition("abs", 1, 1, Each(|x| x[0].abs())),
    Definition("sign", 1, 1, Each(|x| x[0].sign())),
    Definition("floor", 1, 1, Each(|x| x[0].floor())),
    Definition("ceil", 1, 1, Each(|x| x[0].ceil())),
    Definition("trunc", 1, 1, Each(|x| x[0].trunc())),
    Definition("round", 1, 1, Each(|x| x[0].round())),
    Definition("roundEven", 1, 1, Each(|x| x[0].round())),
    Definition("fract", 1, 1, Each(|x| x[0].fract())),
    Definition("mod", 2, 2, Each(|x| x[0].modulo(x[1]))),
    Definition("min", 2, 2, Each(|x| x[0].min(x[1]))),
    Definition("max", 2, 2, Each(|x| x[0].max(x[1]))),
    Definition("clamp", 3, 3, Each(|x| x[0].clamp(x[1], x[2]))),
    Definition("mix", 3, 3, Each(|x| x[0].mix(x[1], x[2]))),
    Definition("step", 2, 2, Each(|x| x[1].ge(x[0]).to_float())),
    Definition("smoothstep", 3, 3, Each(|x| x[2].smoothstep(x[0], x[1]))),
    Definition("isnan", 1, 1, Each(|x| x[0].ne(x[0]).to_float())),
    Definition("isinf", 1, 1, Each(|x| x[0].abs().eq(f32::INFINITY).to_float())),
    Definition("sqrt", 1, 1, Each(|x| x[0].sqrt())),
    Definition("inversesqrt", 1, 1, Each(|x| 1.0 / x[0].sqrt())),
    Definition("pow", 2, 2, Each(|x| x[0].pow(x[1]))),
    Definition("exp", 1, 1, Each(|x| x[0].exp())),
    Definition("exp2", 1, 1, Each(|x| x[0].exp2())),
    Definition("log", 1, 1, Each(|x| x[0].log())),
    Definition("log2", 1, 1, Each(|x| x[0].log2())),
    Definition("radians", 1, 1, Each(|x| x[0] * (PI / 180.0))),
    Definition("degrees", 1, 1, Each(|x| x[0] * 1f32.to_degrees())),
    Definition("sin", 1, 1, Each(|x| x[0].sin())),
    Definition("cos", 1, 1, Each(|x| x[0].cos())),
    Definition("tan", 1, 1, Each(|x| x[0].tan())),
    Definition("asin", 1, 1, Each(|x| x[0].asin())),
    Definition("acos", 1, 1, Each(|x| x[0].acos())),
    Definition("atan", 1, 2, Each(|x| if x.len() == 2 { x[0].atan2(x[1]) } else { x[0].atan() })),
    Definition("atan2", 2, 2, Each(|x| x[0].atan2(x[1]))),
    Definition("sinh", 1, 1, Each(|x| x[0].sinh())),
    Definition("cosh", 1, 1, Each(|x| x[0].cosh())),
    Definition("tanh", 1, 1, Each(|x| x[0].tanh())),
    Definition("asinh", 1, 1, Each(|x| x[0].asinh())),
    Definition("acosh", 1, 1, Each(|x| x[0].acosh())),
    Definition("atanh", 1, 1, Each(|x| x[0].atanh())),
    Definition("length", 1, 1, Whole(|v| vec![length(&v[0])])),
    Definition("distance", 2, 2, Whole(|v| vec![length(&pairwise(&v[0], &v[1], |a, b| a - b))])),
    Definition("dot", 2, 2, Whole(|v| vec![dot(&v[0], &v[1])])),
    Definition("cross", 2, 2, Cross),
    Definition("normalize", 1, 1, Whole(|v| normalize(&v[0]))),
    Definition("reflect", 2, 2, Whole(|v| reflect(&v[0], &v[1]))),
    Definition("refract", 3, 3, Whole(|v| refract(&v[0], &v[1], &v[2]))),
    Definition("faceforward", 3, 3, Whole(|v| face_forward(&v[0], dot(&v[2], &v[1])))),
    Definition("vec2", 1, 2, Construct(2)),
    Definition("vec3", 1, 3, Construct(3)),
    Definition("vec4", 1, 4, Construct(4)),
];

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
        self.0.0
    }

    pub(super) fn check_count(self, found: usize) -> Result<(), Cause> {
        let Definition(name, fewest, most, _) = *self.0;
        let fits = (fewest..=most).contains(&found);
        if fits { Ok(()) } else { Err(Cause::Arguments { name, fewest, most, found }) }
    }

    pub(super) fn lower<'b>(self, arguments: &[Vector<'b>]) -> Result<Vector<'b>, Cause> {
        let positions = || common_size(arguments.iter().map(Vec::len)).map(|size| 0..size);
        let Definition(.., meaning) = self.0;
        match *meaning {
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
