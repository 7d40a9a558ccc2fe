//! The inputs of a program, and what their names stand for.

use werkbank_document::{Table, Value};
use werkbank_graph::{Knob, KnobKind, Overrides};
use werkbank_jit::assembler::{self, Port, Type};

/// The most inputs and buffers that a program may have together.
pub const INPUT_LIMIT: usize = 256;

/// What a channel of a colour can be. Its 16 bits reach one step below -1.
const CHANNEL: std::ops::RangeInclusive<f64> = -1.00004..=1.0;

/// The inputs that stand for pictures.
pub const PICTURE_NAMES: [&str; 4] = ["a", "b", "c", "d"];

/// The other inputs that a texture supplies, in the order of [`Role`].
pub(crate) const SUPPLIED_NAMES: [&str; 7] = ["u", "v", "x", "y", "width", "height", "time"];

/// What an operator gives to an input, which follows from the input's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `u` or `v`: the place along this axis, from 0 to 1.
    Share(usize),
    /// `x` or `y`: the column or the row.
    Position(usize),
    /// `width` or `height`, in pixels.
    Size(usize),
    /// `time`, in seconds.
    Time,
    /// One of [`PICTURE_NAMES`].
    Picture(usize),
    /// Any other name. It has the document's value, unless the operator overrides that.
    Open,
}

impl Role {
    /// The role of an input with this name.
    pub fn of(name: &str) -> Self {
        let among = |names: &[&str]| names.iter().position(|&other| other == name);
        match among(&SUPPLIED_NAMES) {
            Some(at @ 0..2) => Self::Share(at),
            Some(at @ 2..4) => Self::Position(at - 2),
            Some(at @ 4..6) => Self::Size(at - 4),
            Some(_) => Self::Time,
            None => among(&PICTURE_NAMES).map_or(Self::Open, Self::Picture),
        }
    }
}

/// A name that a program reads.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// Its name and value.
    pub knob: Knob,
    /// The type that assembler gives it. In an expression, the value decides.
    pub declared: Option<Type>,
    /// Whether it is a buffer. Run by itself, the program finds the value as its only element.
    pub is_buffer: bool,
}

impl Input {
    pub(crate) fn declared(port: &Port, is_buffer: bool) -> Self {
        let kind = match port.kind {
            Type::Int => KnobKind::Whole,
            Type::Color => KnobKind::Color,
            Type::Float | Type::Vector => KnobKind::Numbers,
        };
        let knob = Knob::new(&port.name, kind, vec![0.0; port.kind.components()]);
        Self { knob, declared: Some(port.kind), is_buffer }
    }

    /// A variable of an expression. Until it has a value, a picture has this many channels.
    pub(crate) fn variable(name: &str, channels: usize) -> Self {
        let (kind, count) = match Role::of(name) {
            Role::Picture(_) if channels > 1 => (KnobKind::Color, channels),
            _ => (KnobKind::Numbers, 1),
        };
        let knob = Knob::new(name, kind, vec![0.0; count]);
        Self { knob, declared: None, is_buffer: false }
    }

    /// What an operator gives to it.
    pub fn role(&self) -> Role {
        Role::of(&self.knob.name)
    }

    /// The one of `inputs` that is called `name`, if `is_settable` allows its role. The error says
    /// why there is none, and lists those that can be set.
    pub fn to_set<'a>(
        inputs: &'a [Self],
        name: &str,
        is_settable: fn(Role) -> bool,
    ) -> Result<&'a Self, String> {
        let settable = inputs.iter().filter(|input| is_settable(input.role()));
        let reason = match Role::of(name) {
            role if is_settable(role) => None,
            Role::Picture(_) => {
                Some("`a` to `d` are pictures, which are connected to the operator")
            }
            _ => Some("the texture supplies it"),
        };
        let refusal =
            || Overrides::refusal(name, reason, settable.clone().map(|it| &*it.knob.name));
        settable.clone().find(|input| *input.knob.name == *name).ok_or_else(refusal)
    }

    /// Whether its value decides how many numbers it has.
    pub fn takes_any_size(&self) -> bool {
        self.declared.is_none() && matches!(self.role(), Role::Open | Role::Picture(_))
    }

    /// Takes its value from a document's `[input]`, if it has one there.
    pub fn take_value(&mut self, values: &Table) -> Result<(), String> {
        let name = &self.knob.name;
        let Some(written) = values.get(name) else { return Ok(()) };
        let (kind, numbers) = Knob::read(written).ok_or_else(|| {
            let example = if matches!(written, Value::List(_)) {
                "two to four numbers"
            } else {
                "a number, a list or a colour such as \"#ff8000\""
            };
            format!("`{name}` must be {example}")
        })?;
        if self.takes_any_size() {
            (self.knob.kind, self.knob.value) = (kind, numbers);
            return Ok(());
        }
        self.knob.set(&numbers)?;
        if self.declared == Some(Type::Vector) {
            self.knob.kind = kind;
        }
        Ok(())
    }

    pub(crate) fn floats(&self) -> Vec<f32> {
        self.knob.value.iter().map(|&number| number as f32).collect()
    }

    /// Its value as assembler has it.
    pub fn typed(&self, kind: Type) -> assembler::Value {
        let four = || std::array::from_fn(|at| self.knob.value[at] as f32);
        let level = |fraction: f32| (fraction * f32::from(i16::MAX)).round_ties_even() as i16;
        match kind {
            Type::Int => assembler::Value::Int(self.knob.value[0] as i32),
            Type::Float => assembler::Value::Float(self.knob.value[0] as f32),
            Type::Color => assembler::Value::Color(four().map(level)),
            Type::Vector => assembler::Value::Vector(four()),
        }
    }
}

/// What `text` gives to a port: one value as [`Knob::parse`] reads it, or to a buffer any number
/// of them between commas.
pub fn typed_elements(
    port: &Port,
    is_buffer: bool,
    text: &str,
) -> Result<Vec<assembler::Value>, String> {
    let mut depth = 0;
    let separates = |letter| {
        depth += i32::from(matches!(letter, '(' | '[')) - i32::from(matches!(letter, ')' | ']'));
        letter == ',' && depth == 0
    };
    let texts = if is_buffer { text.split_terminator(separates).collect() } else { vec![text] };
    let element = |text| {
        let mut input = Input::declared(port, is_buffer);
        input.knob.set(&Knob::parse(&port.name, text)?.value)?;
        if port.kind == Type::Color && input.knob.value.iter().any(|it| !CHANNEL.contains(it)) {
            return Err("it is out of range: the channels of a colour run from -1 to 1".into());
        }
        Ok(input.typed(port.kind))
    };
    texts.into_iter().map(element).collect()
}
