//! The inputs of a program, and what their names stand for.

use werkbank_document::{Table, Value};
use werkbank_graph::{Knob, KnobKind};
use werkbank_jit::assembler::{self, Port, Type};

/// The most inputs and buffers that a program may have together.
pub const INPUT_LIMIT: usize = 256;

/// The inputs that stand for pictures.
pub const PICTURE_NAMES: [&str; 4] = ["a", "b", "c", "d"];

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
        (among(&["u", "v"]).map(Self::Share))
            .or(among(&["x", "y"]).map(Self::Position))
            .or(among(&["width", "height"]).map(Self::Size))
            .or(among(&PICTURE_NAMES).map(Self::Picture))
            .unwrap_or(if name == "time" { Self::Time } else { Self::Open })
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
        let knob =
            Knob { name: (*port.name).into(), kind, value: vec![0.0; port.kind.components()] };
        Self { knob, declared: Some(port.kind), is_buffer }
    }

    /// A variable of an expression. Until it has a value, a picture has this many channels.
    pub(crate) fn variable(name: &str, channels: usize) -> Self {
        let (kind, count) = match Role::of(name) {
            Role::Picture(_) if channels > 1 => (KnobKind::Color, channels),
            _ => (KnobKind::Numbers, 1),
        };
        let knob = Knob { name: name.into(), kind, value: vec![0.0; count] };
        Self { knob, declared: None, is_buffer: false }
    }

    /// What an operator gives to it.
    pub fn role(&self) -> Role {
        Role::of(&self.knob.name)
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
    pub(crate) fn typed(&self, kind: Type) -> assembler::Value {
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
