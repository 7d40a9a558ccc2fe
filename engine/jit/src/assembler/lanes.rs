//! Values of the four types in a program under construction.

use std::array;

use super::value::FULL;
use super::{Type, Value};
use crate::{Builder, Float, Int};

/// A value of each element. The channels of a colour fit in 16 bits.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Lanes<'b> {
    Int(Int<'b>),
    Float(Float<'b>),
    Color([Int<'b>; 4]),
    Vector([Float<'b>; 4]),
}

impl<'b> Lanes<'b> {
    /// A parameter. Changing its value compiles nothing.
    pub fn uniform(builder: &'b Builder, value: Value) -> Self {
        let mut words = value.words().map(|word| builder.uniform_int(word as i32));
        Lanes::from_words(value.kind(), &mut words)
    }

    /// Converts floats, as `ftoi` and `vtoc` do. An integer or a float takes the first.
    pub fn from_floats(kind: Type, floats: [Float<'b>; 4]) -> Self {
        match kind {
            Type::Int => Lanes::Int(floats[0].to_int()),
            Type::Float => Lanes::Float(floats[0]),
            Type::Color => Lanes::Color(floats.map(to_channel)),
            Type::Vector => Lanes::Vector(floats),
        }
    }

    /// Converts each component, as `itof` and `ctov` do.
    pub fn to_floats(&self) -> Vec<Float<'b>> {
        match *self {
            Lanes::Int(int) => vec![int.to_float()],
            Lanes::Float(float) => vec![float],
            Lanes::Color(channels) => channels.map(to_fraction).into(),
            Lanes::Vector(components) => components.into(),
        }
    }

    /// The type.
    pub fn kind(&self) -> Type {
        match self {
            Lanes::Int(_) => Type::Int,
            Lanes::Float(_) => Type::Float,
            Lanes::Color(_) => Type::Color,
            Lanes::Vector(_) => Type::Vector,
        }
    }

    pub(super) fn literal(builder: &'b Builder, value: Value) -> Self {
        Lanes::from_words(value.kind(), &mut value.words().map(|word| builder.int(word as i32)))
    }

    pub(super) fn words(&self) -> impl Iterator<Item = Int<'b>> + use<'b> {
        let words = match *self {
            Lanes::Int(int) => [int; 4],
            Lanes::Float(float) => [float.raw_bits(); 4],
            Lanes::Color(channels) => channels,
            Lanes::Vector(components) => components.map(Float::raw_bits),
        };
        words.into_iter().take(self.kind().components())
    }

    pub(super) fn from_words(kind: Type, words: &mut impl Iterator<Item = Int<'b>>) -> Self {
        let mut next = || words.next().expect("there is a word for each component");
        match kind {
            Type::Int => Lanes::Int(next()),
            Type::Float => Lanes::Float(next().to_float_bits()),
            Type::Color => Lanes::Color(array::from_fn(|_| next())),
            Type::Vector => Lanes::Vector(array::from_fn(|_| next().to_float_bits())),
        }
    }
}

pub(super) fn saturate(level: Int<'_>) -> Int<'_> {
    level.clamp(i32::from(i16::MIN), FULL)
}

pub(super) fn to_channel(fraction: Float<'_>) -> Int<'_> {
    saturate((fraction * FULL as f32).to_int())
}

pub(super) fn to_fraction(channel: Int<'_>) -> Float<'_> {
    channel.to_float() / FULL as f32
}
