//! The four types, and their values as people write them.

use std::{array, fmt};

use super::{AssemblyError, Cause};
use crate::spelling::excerpt;

/// The channel of a colour that stands for 1.
pub(super) const FULL: i32 = i16::MAX as i32;

/// The type of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// 32 bits with a sign.
    Int,
    /// An `f32`.
    Float,
    /// Red, green, blue and alpha, each 16 bits with a sign. 32767 stands for 1.
    Color,
    /// Four floats.
    Vector,
}

impl Type {
    /// Every type.
    pub const ALL: [Type; 4] = [Type::Int, Type::Float, Type::Color, Type::Vector];

    /// The letter after the dot of an instruction.
    pub fn suffix(self) -> char {
        ['i', 'f', 'c', 'v'][self as usize]
    }

    /// How many numbers a value has.
    pub fn components(self) -> usize {
        [1, 1, 4, 4][self as usize]
    }

    /// How far the addresses of neighbouring elements are apart.
    pub(super) fn bytes(self) -> i32 {
        [4, 4, 8, 16][self as usize]
    }

    /// What one component of a variable is called.
    pub(super) fn name_of(self, variable: &str, component: usize) -> String {
        match self {
            Type::Int | Type::Float => variable.into(),
            Type::Color => format!("{variable}.{}", &"rgba"[component..=component]),
            Type::Vector => format!("{variable}.{}", &"xyzw"[component..=component]),
        }
    }

    pub(super) fn with_article(self) -> String {
        format!("{} {self}", if self == Type::Int { "an" } else { "a" })
    }

    pub(super) fn literal(self) -> &'static str {
        match self {
            Type::Int => "a whole number",
            Type::Float => "a number",
            Type::Color => "a colour such as `1:0.5:0:1` or `#ff8000`",
            Type::Vector => "a vector such as `1:0.5:0:1`",
        }
    }

    pub(super) fn range(self) -> &'static str {
        match self {
            Type::Int => "integers run from -2147483648 to 2147483647",
            Type::Float | Type::Vector => "floats reach about 3.4e38",
            Type::Color => "the channels of a colour run from -1 to 1",
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["integer", "float", "colour", "vector"][*self as usize])
    }
}

/// A value of one element. It displays as the shortest text that [`Value::parse`] reads back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Value {
    Int(i32),
    Float(f32),
    Color([i16; 4]),
    Vector([f32; 4]),
}

/// Why a text is no value.
enum Flaw {
    Form,
    Range,
}

impl Value {
    /// Zero in every component.
    pub fn zero(kind: Type) -> Value {
        Value::from_words(kind, &mut std::iter::repeat(0))
    }

    /// Reads a literal. A colour or vector is four numbers between colons, one number for all
    /// four, or `#rrggbb` with perhaps an alpha.
    pub fn parse(kind: Type, text: &str) -> Result<Value, AssemblyError> {
        let trimmed = text.trim();
        let value = match kind {
            Type::Int => integer(trimmed).map(Value::Int),
            Type::Float => float(trimmed).map(Value::Float),
            Type::Color => four(trimmed).and_then(|all| each(all, channel)).map(Value::Color),
            Type::Vector => four(trimmed).map(Value::Vector),
        };
        value.map_err(|flaw| {
            let cause = match flaw {
                Flaw::Form => Cause::Literal { text: excerpt(trimmed), kind },
                Flaw::Range => Cause::OutOfRange { text: excerpt(trimmed), kind },
            };
            cause.at(0..text.len())
        })
    }

    /// The type.
    pub fn kind(&self) -> Type {
        match self {
            Value::Int(_) => Type::Int,
            Value::Float(_) => Type::Float,
            Value::Color(_) => Type::Color,
            Value::Vector(_) => Type::Vector,
        }
    }

    /// The 32 bits that a lane holds for each component.
    pub fn words(&self) -> impl Iterator<Item = u32> + use<> {
        let words = match *self {
            Value::Int(int) => [int as u32; 4],
            Value::Float(float) => [float.to_bits(); 4],
            Value::Color(channels) => channels.map(|channel| i32::from(channel) as u32),
            Value::Vector(components) => components.map(f32::to_bits),
        };
        words.into_iter().take(self.kind().components())
    }

    /// Takes as many [words](Value::words) as the type has components.
    pub fn from_words(kind: Type, words: &mut impl Iterator<Item = u32>) -> Value {
        let mut next = || words.next().expect("there is a word for each component");
        match kind {
            Type::Int => Value::Int(next() as i32),
            Type::Float => Value::Float(f32::from_bits(next())),
            Type::Color => Value::Color(array::from_fn(|_| next() as i16)),
            Type::Vector => Value::Vector(array::from_fn(|_| f32::from_bits(next()))),
        }
    }

    /// What the plane of a buffer holds for this component.
    pub fn in_buffer(&self, component: usize) -> f32 {
        match *self {
            Value::Int(int) => f32::from_bits(int as u32),
            Value::Float(float) => float,
            Value::Color(channels) => f32::from(channels[component]) / FULL as f32,
            Value::Vector(components) => components[component],
        }
    }
}

fn integer(text: &str) -> Result<i32, Flaw> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let hexadecimal = digits.strip_prefix("0x").or(digits.strip_prefix("0X"));
    let (digits, radix) = hexadecimal.map_or((digits, 10), |digits| (digits, 16));
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(Flaw::Form);
    }
    if radix == 10 {
        return text.parse().map_err(|_| Flaw::Range);
    }
    // Masks are written in hexadecimal, so there the sign bit is one like any other.
    let bits = u32::from_str_radix(digits, radix).map_err(|_| Flaw::Range)? as i32;
    Ok(if text.starts_with('-') { bits.wrapping_neg() } else { bits })
}

fn float(text: &str) -> Result<f32, Flaw> {
    let number: f32 = text.trim().parse().map_err(|_| Flaw::Form)?;
    let overflowed = number.is_infinite() && text.contains(|digit: char| digit.is_ascii_digit());
    if overflowed { Err(Flaw::Range) } else { Ok(number) }
}

fn four(text: &str) -> Result<[f32; 4], Flaw> {
    if let Some(digits) = text.strip_prefix('#') {
        let bits = integer(&format!("0x{digits}")).map_err(|_| Flaw::Form)?;
        let bits = match digits.len() {
            6 => bits << 8 | 0xff,
            8 => bits,
            _ => return Err(Flaw::Form),
        };
        return Ok(bits.to_be_bytes().map(|byte| f32::from(byte) / 255.0));
    }
    match text.splitn(5, ':').collect::<Vec<_>>()[..] {
        [all] => Ok([float(all)?; 4]),
        [x, y, z, w] => each([x, y, z, w], float),
        _ => Err(Flaw::Form),
    }
}

fn each<A, B>([x, y, z, w]: [A; 4], read: fn(A) -> Result<B, Flaw>) -> Result<[B; 4], Flaw> {
    Ok([read(x)?, read(y)?, read(z)?, read(w)?])
}

fn channel(fraction: f32) -> Result<i16, Flaw> {
    let level = (fraction * FULL as f32).round_ties_even();
    let fits = (f32::from(i16::MIN)..=f32::from(i16::MAX)).contains(&level);
    if fits { Ok(level as i16) } else { Err(Flaw::Range) }
}

/// The fraction with the fewest decimals that gives this channel. Five tell all channels apart.
fn shortest_fraction(level: i16) -> f32 {
    let exact = f32::from(level) / FULL as f32;
    let rounded = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5].map(|scale: f32| (exact * scale).round() / scale);
    let same = |fraction: &f32| channel(*fraction).is_ok_and(|again| again == level);
    rounded.into_iter().find(same).unwrap_or(exact)
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let components = match *self {
            Value::Int(int) => return int.fmt(formatter),
            Value::Float(float) => {
                return formatter.write_str(format!("{float:?}").trim_end_matches(".0"));
            }
            Value::Color(channels) => channels.map(shortest_fraction),
            Value::Vector(components) => components,
        };
        let [x, y, z, w] = components.map(Value::Float);
        write!(formatter, "{x}:{y}:{z}:{w}")
    }
}
