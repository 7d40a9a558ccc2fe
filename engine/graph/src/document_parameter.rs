//! A `[param.NAME]` table: a typed value that the whole document reads and each use may set.

use std::ops::RangeInclusive;

use werkbank_document::{Name, Table, Value};
use werkbank_jit::expression::is_built_in;

use crate::problem::suggestion;
use crate::{Knob, KnobKind, Problem};

pub(crate) const PARAMETER_KEYS: [&str; 6] = ["type", "default", "range", "slider", "help", "was"];

/// What formulas read without a declaration.
const TAKEN_NAMES: [&str; 7] = ["time", "u", "v", "a", "b", "c", "d"];

/// What a [`DocumentParameter`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// One number.
    Number,
    /// One to four whole numbers.
    Integer,
    /// On or off, which expressions read as 1 or 0.
    Switch,
    /// Three or four channels.
    Color,
    /// Two to four numbers.
    Vector,
}

impl ValueType {
    /// Every type.
    pub const ALL: [Self; 5] =
        [Self::Number, Self::Integer, Self::Switch, Self::Color, Self::Vector];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Integer => "integer",
            Self::Switch => "switch",
            Self::Color => "color",
            Self::Vector => "vector",
        }
    }

    /// Whether a range makes sense for it.
    pub fn has_range(self) -> bool {
        !matches!(self, Self::Switch | Self::Color)
    }

    fn needs(self) -> (RangeInclusive<usize>, &'static str) {
        match self {
            Self::Number => (1..=1, "a number"),
            Self::Integer => (1..=4, "a whole number, or a list of 2 to 4"),
            Self::Switch => (1..=1, "true or false"),
            Self::Color => (3..=4, "a colour, such as \"#ff8000\" or [1, 0.5, 0]"),
            Self::Vector => (2..=4, "a list of 2 to 4 numbers"),
        }
    }
}

/// One parameter of a document.
#[derive(Clone, Debug, PartialEq)]
pub struct DocumentParameter {
    /// Its name, its help, and the value that it has unless a use sets another. Without a span of
    /// its own, the slider has the range.
    pub knob: Knob,
    /// What it holds.
    pub value_type: ValueType,
    /// What each of its numbers may be. A constant outside is an error; animation is clamped.
    pub range: Option<RangeInclusive<f64>>,
    /// The names that it had before, by which other documents may still set it.
    pub was: Vec<Name>,
    /// What is wrong with it. That spoils all that reads it.
    pub fault: Option<Problem>,
}

/// The key that is wrong, and why.
pub(crate) type Flaw = (&'static str, String);

impl DocumentParameter {
    /// A parameter without limits or help.
    pub fn new(name: &str, value_type: ValueType, value: Vec<f64>) -> Self {
        let kind = match value_type {
            ValueType::Integer | ValueType::Switch => KnobKind::Whole,
            ValueType::Color => KnobKind::Color,
            ValueType::Number | ValueType::Vector => KnobKind::Numbers,
        };
        let (range, was, fault) = Default::default();
        Self { knob: Knob::new(name, kind, value), value_type, range, was, fault }
    }

    /// Says why expressions could not read a parameter of this name, if they could not.
    pub fn check_name(name: &str) -> Result<(), String> {
        let is_word = name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
            && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        if !is_word {
            return Err(format!(
                "`{name}` is no name: use letters, digits and `_`, a letter first"
            ));
        }
        if is_built_in(name) || TAKEN_NAMES.contains(&name) {
            return Err(format!("`{name}` means something else in expressions; take another name"));
        }
        Ok(())
    }

    pub(crate) fn read(name: &str, table: &Table) -> Result<Self, Flaw> {
        Self::check_name(name).map_err(|cause| ("", cause))?;
        let written = table.get("type").and_then(Value::as_text).unwrap_or_default();
        let value_type = ValueType::ALL.into_iter().find(|it| it.name() == written);
        let value_type = value_type.ok_or_else(|| {
            let names = ValueType::ALL.map(ValueType::name);
            let hint = suggestion(written, names);
            (
                "type",
                format!("`type` of `{name}` must be one of \"{}\"{hint}", names.join("\", \"")),
            )
        })?;
        let (counts, needed) = value_type.needs();
        let default = table.get("default").and_then(numbers_of);
        let default = default.filter(|numbers| counts.contains(&numbers.len()));
        let default =
            default.ok_or_else(|| ("default", format!("`{name}` needs a `default`: {needed}")))?;
        let mut parameter = Self::new(name, value_type, default.clone());
        let [range, slider] = ["range", "slider"].map(|key| {
            let span = |value| match numbers_of(value).as_deref() {
                _ if !value_type.has_range() => Err((key, format!("a {written} has no `{key}`"))),
                Some(&[low, high]) if low < high => Ok(low..=high),
                _ => Err((key, format!("`{key}` of `{name}` must be [lowest, highest]"))),
            };
            table.get(key).map(span).transpose()
        });
        (parameter.range, parameter.knob.slider) = (range?, slider?);
        let is_whole =
            |it: &RangeInclusive<f64>| it.start().fract() == 0.0 && it.end().fract() == 0.0;
        if value_type == ValueType::Integer && !parameter.range.iter().all(is_whole) {
            return Err(("range", format!("`range` of `{name}` must be whole numbers")));
        }
        parameter.fit(&default, false).map_err(|cause| ("default", cause))?;
        if let Some(help) = table.get("help") {
            let misfit = || ("help", "`help` must be text in quotes".into());
            parameter.knob.help = help.as_text().ok_or_else(misfit)?.into();
        }
        if let Some(was) = table.get("was") {
            let names =
                |items: &[Value]| items.iter().map(|it| Some(it.as_text()?.into())).collect();
            let misfit = || ("was", "`was` must be a list of names in quotes".into());
            parameter.was = was.as_list().and_then(names).ok_or_else(misfit)?;
        }
        Ok(parameter)
    }

    /// The table that declares it.
    pub(crate) fn table(&self) -> Table {
        let table = Table::default().with("type", self.value_type.name());
        let mut table = table.with("default", self.written(&self.knob.value));
        for (key, span) in [("range", &self.range), ("slider", &self.knob.slider)] {
            if let Some(span) = span {
                table = table.with(key, written_range(span));
            }
        }
        if self.knob.help.is_empty() { table } else { table.with("help", &*self.knob.help) }
    }

    /// Whether a use that sets `key` means this parameter.
    pub fn answers_to(&self, key: &str) -> bool {
        *self.knob.name == *key || self.was.iter().any(|name| **name == *key)
    }

    /// The value that `numbers` give it. Animated ones are rounded and clamped, and constants have
    /// to fit as they are.
    pub fn fit(&self, numbers: &[f64], is_animated: bool) -> Result<Vec<f64>, String> {
        let (mut knob, is_switch) = (self.knob.clone(), self.value_type == ValueType::Switch);
        let (low, high) = self.range.clone().unwrap_or(f64::MIN..=f64::MAX).into_inner();
        let tamed = |&number: &f64| match self.value_type {
            _ if !is_animated => number,
            ValueType::Switch => f64::from(number != 0.0),
            ValueType::Integer => f64::from(number.clamp(low, high).round() as i32),
            _ => number.clamp(low, high),
        };
        let numbers: Vec<_> = numbers.iter().map(tamed).collect();
        if is_switch && !matches!(numbers[..], [0.0 | 1.0]) {
            return Err(format!("`{}` must be true or false", knob.name));
        }
        // A slider at its end gives the limit as an f32, which may lie a hair outside.
        let outside = |&&number: &&f64| !(low as f32..=high as f32).contains(&(number as f32));
        if let Some(number) = numbers.iter().find(outside) {
            return Err(format!("`{}` must be from {low} to {high}, not {number}", knob.name));
        }
        knob.set(&numbers).map(|()| knob.value)
    }

    /// The value that a constant in a file gives it.
    pub fn fit_value(&self, value: &Value) -> Result<Vec<f64>, String> {
        let misfit = || format!("`{}` must be {}", self.knob.name, self.value_type.needs().1);
        self.fit(&numbers_of(value).ok_or_else(misfit)?, false)
    }

    /// A value of it as files hold it.
    pub fn written(&self, numbers: &[f64]) -> Value {
        match self.value_type {
            ValueType::Switch => (numbers != [0.0]).into(),
            _ => Knob { value: numbers.into(), ..self.knob.clone() }.written(),
        }
    }
}

/// The numbers of a constant, where a switch is 1 or 0.
pub(crate) fn numbers_of(value: &Value) -> Option<Vec<f64>> {
    match value {
        Value::Bool(flag) => Some(vec![f64::from(*flag)]),
        _ => Knob::read(value).map(|(_, numbers)| numbers),
    }
}

pub(crate) fn written_range(range: &RangeInclusive<f64>) -> Value {
    let value = vec![*range.start(), *range.end()];
    Knob::new("", KnobKind::Numbers, value).written()
}
