//! Declares variables, and reads and writes operands with their types checked.

use rustc_hash::FxHashMap;

use super::line::Piece;
use super::workspace::{Content, Word, Workspace};
use super::{ARRAY_LIMIT, AssemblyError, Cause, Lanes, Port, Type, Value, WORKSPACE_LIMIT};
use crate::spelling::closest;
use crate::{Buffer, Builder};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Single,
    Array(usize),
    Buffer,
}

#[derive(Clone, Copy)]
pub(super) struct Variable<'t> {
    pub name: Piece<'t>,
    pub kind: Type,
    pub shape: Shape,
    /// Its first word in the workspace, or the first plane of a buffer.
    pub first: usize,
}

pub(super) struct Variables<'t, 'b> {
    pub builder: &'b Builder,
    pub workspace: Workspace<'t, 'b>,
    pub planes: Vec<Buffer<'b>>,
    pub buffers: Vec<Port>,
    by_name: FxHashMap<&'t str, Variable<'t>>,
}

impl<'t, 'b> Variables<'t, 'b> {
    pub fn new(builder: &'b Builder) -> Self {
        let (workspace, by_name) = Default::default();
        Variables { builder, workspace, planes: Vec::new(), buffers: Vec::new(), by_name }
    }

    pub fn declare(&mut self, operand: Piece<'t>, kind: Type) -> Result<(), AssemblyError> {
        let (name, brackets) = operand.cut(|letter| letter == '[');
        if !name.is_name() {
            return Err(operand.fault(Cause::Name(operand.quote())));
        }
        if self.by_name.contains_key(name.text) {
            return Err(name.fault(Cause::Redeclared(name.quote())));
        }
        let shape = shape(brackets.text).ok_or_else(|| brackets.fault(Cause::ArrayLength))?;
        let first = match shape {
            Shape::Single => self.workspace.reserve(kind.components(), Content::Unset),
            Shape::Array(length) => {
                let zero = Content::Set(self.builder.int(0).into());
                self.workspace.reserve(length * kind.components(), zero)
            }
            Shape::Buffer => {
                self.buffers.push(Port { name: name.text.into(), kind });
                self.planes.extend((0..kind.components()).map(|_| self.builder.buffer()));
                self.planes.len() - kind.components()
            }
        };
        if self.workspace.size() + self.planes.len() > WORKSPACE_LIMIT {
            return Err(operand.fault(Cause::WorkspaceFull));
        }
        self.by_name.insert(name.text, Variable { name, kind, shape, first });
        Ok(())
    }

    /// A variable of any type and shape. `likely` is the type that the advice declares.
    pub fn find(&self, name: Piece<'t>, likely: Type) -> Result<Variable<'t>, AssemblyError> {
        self.by_name.get(name.text).copied().ok_or_else(|| {
            let (array, _) = name.cut(|letter| letter == '[');
            name.fault(
                if self.by_name.get(array.text).is_some_and(|it| it.shape != Shape::Single) {
                    Cause::Array(array.quote())
                } else if name.is_name() {
                    let suggestion = closest(name.text, self.by_name.keys().copied());
                    Cause::Undeclared { name: name.quote(), suggestion, kind: likely }
                } else {
                    Cause::Name(name.quote())
                },
            )
        })
    }

    /// The type of an operand, unless it is a literal or undeclared.
    pub fn kind_of(&self, operand: Piece<'t>) -> Option<Type> {
        self.by_name.get(operand.text).map(|variable| variable.kind)
    }

    /// A variable with one element of this type.
    pub fn single(&self, name: Piece<'t>, expected: Type) -> Result<Variable<'t>, AssemblyError> {
        match self.find(name, expected)? {
            Variable { shape: Shape::Array(_) | Shape::Buffer, .. } => {
                Err(name.fault(Cause::Array(name.quote())))
            }
            Variable { kind: found, .. } if found != expected => {
                Err(name.fault(Cause::WrongType { name: name.quote(), expected, found }))
            }
            variable => Ok(variable),
        }
    }

    /// A word of a variable, counted from its first. `reader` is blamed if it is not set.
    pub fn word(
        &self,
        variable: Variable<'t>,
        word: usize,
        reader: Piece<'t>,
    ) -> Result<Word<'b>, AssemblyError> {
        // Where only a part is missing, the message names it.
        let name = || {
            let mut words = variable.first..variable.first + variable.kind.components();
            if words.any(|place| matches!(self.workspace.get(place), Content::Set(_))) {
                variable.kind.name_of(&variable.name.quote(), word)
            } else {
                variable.name.quote()
            }
        };
        match self.workspace.get(variable.first + word) {
            Content::Set(word) => Ok(word),
            Content::Unset => Err(reader.fault(Cause::Unset(name()))),
            Content::Partly => Err(reader.fault(Cause::PartlySet(name()))),
        }
    }

    /// The components of a variable or a literal.
    pub fn words(&self, operand: Piece<'t>, kind: Type) -> Result<Vec<Word<'b>>, AssemblyError> {
        if self.kind_of(operand).is_none() {
            match self.literal(operand, kind) {
                Ok(lanes) => return Ok(lanes.words().map(Word::from).collect()),
                Err(error)
                    if !operand.text.starts_with(char::is_alphabetic) && !operand.is_name() =>
                {
                    return Err(error);
                }
                Err(_) => {}
            }
        }
        let variable = self.single(operand, kind)?;
        (0..kind.components()).map(|word| self.word(variable, word, operand)).collect()
    }

    pub fn read(&self, operand: Piece<'t>, kind: Type) -> Result<Lanes<'b>, AssemblyError> {
        Ok(lanes(kind, &self.words(operand, kind)?))
    }

    pub fn literal(&self, operand: Piece<'t>, kind: Type) -> Result<Lanes<'b>, AssemblyError> {
        let value = Value::parse(kind, operand.text).map_err(|error| operand.fault(error.cause))?;
        Ok(Lanes::literal(self.builder, value))
    }

    /// Sets words of the workspace, from `first` on.
    pub fn write(&mut self, first: usize, words: impl IntoIterator<Item = impl Into<Word<'b>>>) {
        for (place, word) in (first..).zip(words) {
            self.workspace.set(place, Content::Set(word.into()));
        }
    }
}

pub(super) fn lanes<'b>(kind: Type, words: &[Word<'b>]) -> Lanes<'b> {
    Lanes::from_words(kind, &mut words.iter().map(|word| word.bits))
}

fn shape(brackets: &str) -> Option<Shape> {
    if brackets.is_empty() {
        return Some(Shape::Single);
    }
    match brackets.strip_prefix('[')?.strip_suffix(']')?.trim() {
        "" => Some(Shape::Buffer),
        length => length.parse().ok().filter(|n| (1..=ARRAY_LIMIT).contains(n)).map(Shape::Array),
    }
}
