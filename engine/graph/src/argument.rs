//! The values of parameters at one moment, as operators and parameter windows get them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use werkbank_document::Value;

use crate::{Curve, Data, Link, Marking, Overrides, ParameterType, Variables};

/// Red, green, blue and straight alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub [f32; 4]);

/// One colour of a gradient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// Where the gradient has this colour.
    pub position: f32,
    /// Red, green, blue and straight alpha.
    pub color: [f32; 4],
}

/// Colours along a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient(Arc<[Stop]>);

impl Gradient {
    /// The most stops that a parameter may have. The fewest is one.
    pub const STOP_LIMIT: usize = 64;

    /// A gradient of positions and colours. Stops at one position keep their order.
    pub fn new(stops: impl IntoIterator<Item = (f32, [f32; 4])>) -> Self {
        let stops = stops.into_iter().map(|(position, color)| Stop { position, color });
        let mut stops: Vec<_> = stops.collect();
        stops.sort_by(|a, b| a.position.total_cmp(&b.position));
        Self(stops.into())
    }

    /// The stops, sorted by position.
    pub fn stops(&self) -> &[Stop] {
        &self.0
    }
}

/// The text of an expression that the operator itself compiles.
#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    text: Arc<str>,
    time: f32,
    variables: Variables,
}

impl Code {
    /// Code at time 0.
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), time: 0.0, variables: Variables::default() }
    }

    pub(crate) fn at(&self, time: f32, variables: Variables) -> Self {
        Self { text: self.text.clone(), time, variables }
    }

    /// The parameters of the document that it reads.
    pub fn variables(&self) -> &Variables {
        &self.variables
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The value for `time`. It stays 0 for code that does not read it, which keeps such an
    /// operator's result in the cache while time runs.
    pub fn time(&self) -> f32 {
        self.time
    }
}

/// Words or other text that is no expression.
pub type Text = Arc<str>;

/// The value of a parameter of any type. There is one variant for each [`ParameterType`].
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// A number.
    Float(f32),
    /// A whole number.
    Int(i32),
    /// On or off.
    Bool(bool),
    /// The name of one of the choices.
    Choice(&'static str),
    /// A short vector of numbers.
    Floats(Vec<f32>),
    /// A short vector of whole numbers.
    Ints(Vec<i32>),
    /// A colour.
    Color(Color),
    /// A gradient.
    Gradient(Gradient),
    /// A curve.
    Curve(Curve),
    /// Plain text.
    Text(Text),
    /// Which marked elements are meant.
    Marking(Marking),
    /// Expression text.
    Code(Code),
    /// An alias of the header's `[links]`.
    Link(Link),
    /// Values for the knobs of the linked object.
    Overrides(Overrides),
    /// A file of the header's `[data]`.
    Data(Data),
}

impl From<&Argument> for Value {
    /// The argument as a file holds it.
    fn from(argument: &Argument) -> Self {
        let stop =
            |stop: &Stop| Self::from_iter([stop.position.into(), Self::from_iter(stop.color)]);
        match argument {
            Argument::Float(number) => (*number).into(),
            Argument::Int(number) => (*number).into(),
            Argument::Bool(flag) => (*flag).into(),
            Argument::Choice(name) => (*name).into(),
            Argument::Floats(numbers) => numbers.iter().copied().collect(),
            Argument::Ints(numbers) => numbers.iter().copied().collect(),
            Argument::Color(color) => color.0.into_iter().collect(),
            Argument::Gradient(gradient) => gradient.stops().iter().map(stop).collect(),
            Argument::Curve(curve) => curve.points().map(Self::from_iter).collect(),
            Argument::Text(text) => (&**text).into(),
            Argument::Marking(marking) => marking.to_string().as_str().into(),
            Argument::Code(code) => code.text().into(),
            Argument::Link(link) => Self::Text(link.alias.clone()),
            Argument::Overrides(overrides) => overrides.into(),
            Argument::Data(data) => data.alias().into(),
        }
    }
}

impl From<Argument> for Value {
    fn from(argument: Argument) -> Self {
        (&argument).into()
    }
}

impl Hash for Argument {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let bits = |numbers: &[f32]| numbers.iter().map(|n| n.to_bits()).collect::<Vec<_>>();
        match self {
            Self::Float(number) => number.to_bits().hash(state),
            Self::Int(number) => number.hash(state),
            Self::Bool(flag) => flag.hash(state),
            Self::Choice(name) => name.hash(state),
            Self::Floats(numbers) => bits(numbers).hash(state),
            Self::Ints(numbers) => numbers.hash(state),
            Self::Color(color) => bits(&color.0).hash(state),
            Self::Gradient(gradient) => {
                let stop = |stop: &Stop| (stop.position.to_bits(), stop.color.map(f32::to_bits));
                gradient.stops().iter().map(stop).collect::<Vec<_>>().hash(state);
            }
            Self::Curve(curve) => bits(&Vec::from_iter(curve.points().flatten())).hash(state),
            Self::Text(text) => text.hash(state),
            Self::Marking(marking) => marking.hash(state),
            Self::Code(code) => (&code.text, code.time.to_bits(), &code.variables).hash(state),
            Self::Link(link) => link.alias.hash(state),
            Self::Overrides(overrides) => overrides.hash(state),
            Self::Data(data) => data.name().hash(state),
        }
    }
}

/// A Rust type that a field of an [`operator!`](crate::operator) can have.
pub trait ParameterValue: Sized {
    /// Its type in declarations.
    const TYPE: ParameterType;

    /// The value with its type hidden.
    fn into_argument(self) -> Argument;

    /// The value back, if the argument is of this type.
    fn from_argument(argument: &Argument) -> Option<Self>;
}

macro_rules! parameter_values {
    ($($type:ty => $variant:ident),*) => {$(
        impl ParameterValue for $type {
            const TYPE: ParameterType = ParameterType::$variant;

            fn into_argument(self) -> Argument {
                Argument::$variant(self)
            }

            fn from_argument(argument: &Argument) -> Option<Self> {
                if let Argument::$variant(value) = argument { Some(value.to_owned()) } else { None }
            }
        }
    )*};
}

parameter_values! {
    f32 => Float, i32 => Int, bool => Bool, Color => Color, Gradient => Gradient, Code => Code,
    Curve => Curve, Text => Text, Marking => Marking, Data => Data, Overrides => Overrides
}

macro_rules! vector_values {
    ($($element:ty => $variant:ident),*) => {$(
        impl<const N: usize> ParameterValue for [$element; N] {
            const TYPE: ParameterType = ParameterType::$variant(N);

            fn into_argument(self) -> Argument {
                Argument::$variant(self.into())
            }

            fn from_argument(argument: &Argument) -> Option<Self> {
                if let Argument::$variant(items) = argument { items[..].try_into().ok() } else { None }
            }
        }
    )*};
}

vector_values!(f32 => Floats, i32 => Ints);
