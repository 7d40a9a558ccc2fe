//! What the user has entered.

use std::rc::Rc;

use werkbank_jit::expression::format_value;

/// The variable that curves run over.
pub(crate) const X: &str = "x";
/// The variable that holds the last value in the history.
pub(crate) const ANSWER: &str = "ans";

/// Older records are dropped.
pub(crate) const MOST_RECORDS: usize = 1000;

/// The history, the variables and the curves. No variable has the name of a curve.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    /// The oldest first. Every step of undo has a sheet, so they share their records.
    pub(crate) history: Vec<Rc<Record>>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) curves: Vec<Curve>,
}

/// An entry, and what it gave at the time.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub entry: String,
    pub answer: Answer,
    /// What it took away: "replaces the variable a and breaks f".
    pub warning: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Value(Vec<f32>),
    /// The entry became the curve of this name.
    Curve(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub value: Vec<f32>,
}

/// A function that is plotted, and that other entries can call.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Curve {
    pub name: String,
    pub parameter: String,
    pub formula: String,
    pub is_hidden: bool,
}

/// Unlike `==`, this tells 0 from -0, and finds a NaN the same as itself.
fn is_same(a: &[f32], b: &[f32]) -> bool {
    a.iter().map(|it| it.to_bits()).eq(b.iter().map(|it| it.to_bits()))
}

impl PartialEq for Answer {
    fn eq(&self, other: &Answer) -> bool {
        match (self, other) {
            (Answer::Value(a), Answer::Value(b)) => is_same(a, b),
            (Answer::Curve(a), Answer::Curve(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Answer {}

impl PartialEq for Variable {
    fn eq(&self, other: &Variable) -> bool {
        self.name == other.name && is_same(&self.value, &other.value)
    }
}

impl Record {
    /// The answer with the warning.
    pub fn outcome(&self) -> String {
        let warning = self.warning.iter().cloned();
        [self.answer.text()].into_iter().chain(warning).collect::<Vec<_>>().join(", which ")
    }
}

impl Answer {
    pub fn text(&self) -> String {
        match self {
            Answer::Value(value) => format_value(value),
            Answer::Curve(name) => format!("plotted as {name}"),
        }
    }

    pub fn value(&self) -> Option<&[f32]> {
        if let Answer::Value(value) = self { Some(value) } else { None }
    }
}

impl Variable {
    /// The entry that defines it.
    pub fn entry(&self) -> String {
        format!("{} = {}", self.name, format_value(&self.value))
    }
}

impl Curve {
    /// The entry that defines it.
    pub fn entry(&self) -> String {
        format!("{}({}) = {}", self.name, self.parameter, self.formula)
    }
}

impl Sheet {
    pub(crate) fn last_value(&self) -> &[f32] {
        self.history.iter().rev().find_map(|record| record.answer.value()).unwrap_or(&[0.0])
    }

    pub(crate) fn record(&mut self, entry: &str, answer: Answer, warning: Option<String>) {
        self.history.push(Rc::new(Record { entry: entry.trim().into(), answer, warning }));
        self.history.drain(..self.history.len().saturating_sub(MOST_RECORDS));
    }

    pub(crate) fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.name == name)
    }

    pub(crate) fn curve_position(&self, name: &str) -> Option<usize> {
        self.curves.iter().position(|curve| curve.name == name)
    }

    pub(crate) fn set_variable(&mut self, new: Variable) {
        self.curves.retain(|curve| curve.name != new.name);
        match self.variables.iter_mut().find(|variable| variable.name == new.name) {
            Some(old) => *old = new,
            None => self.variables.push(new),
        }
    }

    /// Returns its position, which is that of the curve that it replaces.
    pub(crate) fn set_curve(&mut self, new: Curve) -> usize {
        self.variables.retain(|variable| variable.name != new.name);
        let position = self.curve_position(&new.name).unwrap_or(self.curves.len());
        self.curves.splice(position..self.curves.len().min(position + 1), [new]);
        position
    }

    pub(crate) fn forget(&mut self, name: &str) {
        self.variables.retain(|variable| variable.name != name);
        self.curves.retain(|curve| curve.name != name);
    }
}
