//! Carries out each line on the values of a builder, which records the program.

use rustc_hash::FxHashMap;

use super::arithmetic::{Comparison, Operation};
use super::lanes::{saturate, to_channel, to_fraction};
use super::line::{Line, Piece, lines};
use super::memory::{self, Memory};
use super::mnemonic::{Action, Mnemonic};
use super::variables::{Variable, Variables, lanes};
use super::workspace::{Content, Word};
use super::{Assembly, AssemblyError, Cause, OPERATION_LIMIT, Port, Type};
use crate::{Builder, Int, Mask};

type Done = Result<(), AssemblyError>;

pub(super) fn translate(text: &str) -> Result<Assembly, AssemblyError> {
    let builder = Builder::new();
    let mut translator = Translator {
        variables: Variables::new(&builder),
        memory: Memory::default(),
        inputs: Vec::new(),
        input_words: FxHashMap::default(),
        outputs: Vec::new(),
        output_places: FxHashMap::default(),
        ended: false,
    };
    for line in lines(text).filter(|line| !line.mnemonic.text.is_empty()) {
        translator.line(line)?;
        if builder.size() > OPERATION_LIMIT {
            return Err(line.mnemonic.fault(Cause::TooLarge));
        }
    }
    translator.finish()
}

struct Translator<'t, 'b> {
    variables: Variables<'t, 'b>,
    memory: Memory<'t>,
    inputs: Vec<Port>,
    input_words: FxHashMap<&'t str, Vec<Int<'b>>>,
    /// Each result has words of its own in the workspace, so that branches treat it as a variable.
    outputs: Vec<Variable<'t>>,
    output_places: FxHashMap<&'t str, usize>,
    ended: bool,
}

impl<'t, 'b> Translator<'t, 'b> {
    fn line(&mut self, line: Line<'t>) -> Done {
        let word = line.mnemonic;
        if self.ended {
            return Err(word.fault(Cause::AfterEnd));
        }
        let mnemonic = Mnemonic::named(word.text).ok_or_else(|| Mnemonic::unknown(word))?;
        let operands = line.operands()?;
        if !mnemonic.takes(operands.len()) {
            let cause = Cause::Operands { syntax: mnemonic.syntax(), found: operands.len() };
            return Err(cause.at(word.span().start..operands.last().unwrap_or(&word).span().end));
        }
        self.act(mnemonic.action, word, &operands)
    }

    fn act(&mut self, action: Action, word: Piece<'t>, operands: &[Piece<'t>]) -> Done {
        let variables = &self.variables;
        match action {
            Action::Declare(kind) => {
                operands.iter().try_for_each(|&name| self.variables.declare(name, kind))
            }
            Action::In(kind) => self.input(operands[0], kind),
            Action::Out(kind) => self.output(operands[0], kind),
            Action::Immediate(kind) => {
                self.assign(operands[0], kind, variables.literal(operands[1], kind)?.words())
            }
            Action::Move(kind) => {
                let words = variables.words(operands[1], kind)?.into_iter();
                self.assign(operands[0], kind, words.map(|it| Word { bits: it.bits.copy(), ..it }))
            }
            Action::Select(kind) => {
                let mask = variables.words(operands[1], Type::Int)?[0].bits.ne(0);
                let yes = variables.words(operands[2], kind)?.into_iter();
                let both = yes.zip(variables.words(operands[3], kind)?);
                self.assign(operands[0], kind, both.map(|(yes, no)| Word::select(mask, yes, no)))
            }
            Action::Load(kind) => {
                self.assign(operands[0], kind, self.memory.load(variables, operands[1], kind)?)
            }
            Action::Store(kind) => {
                self.memory.store(&mut self.variables, operands[0], kind, operands[1])
            }
            Action::Address => {
                let address = self.memory.address(variables, operands[1])?;
                self.assign(operands[0], Type::Int, [address])
            }
            Action::Count => {
                let count = memory::count(variables, variables.find(operands[1], Type::Float)?);
                self.assign(operands[0], Type::Int, [count])
            }
            Action::Get(component) => self.get(operands[0], operands[1], component),
            Action::Set(component) => self.set(operands[0], operands[1], component),
            Action::Compute(operation) => self.compute(operation, operands),
            Action::Compare(comparison) => {
                let truth = self.compare(comparison, &operands[1..])?.bits() & 1;
                self.assign(operands[0], Type::Int, [truth])
            }
            Action::Branch(comparison) => {
                let mask = self.compare(comparison, operands)?;
                self.variables.workspace.open(word, mask)
            }
            Action::Test { zero } => {
                let is_zero = variables.words(operands[0], Type::Int)?[0].bits.eq(0);
                self.variables.workspace.open(word, if zero { is_zero } else { !is_zero })
            }
            Action::Else => self.variables.workspace.turn(word),
            Action::EndIf => self.variables.workspace.close(word),
            // A load always sees the stores before it and no others, so there is nothing to hold.
            Action::Volatile => Ok(()),
            Action::End => {
                self.ended = true;
                Ok(())
            }
        }
    }

    fn assign(
        &mut self,
        name: Piece<'t>,
        kind: Type,
        words: impl IntoIterator<Item = impl Into<Word<'b>>>,
    ) -> Done {
        let variable = self.variables.single(name, kind)?;
        self.variables.write(variable.first, words);
        Ok(())
    }

    fn input(&mut self, name: Piece<'t>, kind: Type) -> Done {
        let builder = self.variables.builder;
        let words = self.input_words.entry(name.text).or_insert_with(|| {
            self.inputs.push(Port { name: name.text.into(), kind });
            (0..kind.components()).map(|_| builder.input().raw_bits()).collect()
        });
        let words = words.clone();
        self.assign(name, kind, words)
    }

    fn output(&mut self, name: Piece<'t>, kind: Type) -> Done {
        let variable = self.variables.single(name, kind)?;
        let words = self.variables.read(name, kind)?.words();
        let first = *self.output_places.entry(name.text).or_insert_with(|| {
            let first = self.variables.workspace.reserve(kind.components(), Content::Unset);
            self.outputs.push(Variable { name, first, ..variable });
            first
        });
        self.variables.write(first, words);
        Ok(())
    }

    fn compute(&mut self, operation: &Operation, operands: &[Piece<'t>]) -> Done {
        let (mut values, mut origins) = (Vec::new(), Vec::new());
        for (&operand, &kind) in operands[1..].iter().zip(operation.operands) {
            let words = self.variables.words(operand, kind)?;
            values.push(lanes(kind, &words));
            origins.push(words[0].origin);
        }
        let origin = match (operation.name, &origins[..]) {
            ("add.i" | "sub.i", &[origin, None]) | ("add.i", &[None, origin]) => origin,
            _ => None,
        };
        let words = (operation.apply)(&values).words().map(|bits| Word { bits, origin });
        self.assign(operands[0], operation.result, words)
    }

    fn compare(
        &self,
        comparison: &Comparison,
        operands: &[Piece<'t>],
    ) -> Result<Mask<'b>, AssemblyError> {
        let read = |at: usize| self.variables.words(operands[at], comparison.kind);
        let (a, b) = (read(0)?, read(1)?);
        let holds = (comparison.test)([&a, &b].map(|words| lanes(comparison.kind, words)));
        Ok(match (comparison.name, a[0].origin, b[0].origin) {
            ("eq.i", Some(a), Some(b)) => holds & !a.is_apart_from(b),
            ("ne.i", Some(a), Some(b)) => holds | a.is_apart_from(b),
            _ => holds,
        })
    }

    /// A channel of a colour is its level to an integer variable, and a fraction to all else.
    fn get(&mut self, part: Piece<'t>, whole: Piece<'t>, component: usize) -> Done {
        let (kind, bits) = if whole.is_name() {
            let variable = self.with_components(whole)?;
            (variable.kind, self.variables.word(variable, component, whole)?.bits)
        } else {
            let is_level = self.variables.kind_of(part) == Some(Type::Int);
            let kind = if is_level { Type::Color } else { Type::Vector };
            (kind, self.variables.words(whole, kind)?[component].bits)
        };
        match (kind, self.variables.kind_of(part)) {
            (Type::Color, Some(Type::Int)) => self.assign(part, Type::Int, [bits]),
            (Type::Color, _) => self.assign(part, Type::Float, [to_fraction(bits).raw_bits()]),
            _ => self.assign(part, Type::Float, [bits]),
        }
    }

    fn set(&mut self, whole: Piece<'t>, part: Piece<'t>, component: usize) -> Done {
        let variable = self.with_components(whole)?;
        let read = |kind| self.variables.words(part, kind).map(|words| words[0].bits);
        let bits = match (variable.kind, self.variables.kind_of(part)) {
            (Type::Color, Some(Type::Int)) => saturate(read(Type::Int)?),
            (Type::Color, Some(_)) => to_channel(read(Type::Float)?.to_float_bits()),
            // As a colour, a literal is checked against the range of a channel.
            (Type::Color, None) => read(Type::Float).and(read(Type::Color))?,
            _ => read(Type::Float)?,
        };
        self.variables.write(variable.first + component, [bits]);
        Ok(())
    }

    fn with_components(&self, name: Piece<'t>) -> Result<Variable<'t>, AssemblyError> {
        match self.variables.find(name, Type::Vector)?.kind {
            kind @ (Type::Color | Type::Vector) => self.variables.single(name, kind),
            found => Err(name.fault(Cause::NoComponents { name: name.quote(), found })),
        }
    }

    fn finish(self) -> Result<Assembly, AssemblyError> {
        self.variables.workspace.check_closed()?;
        let (mut results, mut outputs) = (Vec::new(), Vec::new());
        for Variable { name, kind, first, .. } in self.outputs {
            for place in first..first + kind.components() {
                let Content::Set(word) = self.variables.workspace.get(place) else {
                    return Err(name.fault(Cause::PartlyWritten(name.quote())));
                };
                results.push(word.bits.to_float_bits());
            }
            outputs.push(Port { name: name.text.into(), kind });
        }
        let program = self.variables.builder.finish(&results);
        Ok(Assembly { program, inputs: self.inputs, outputs, buffers: self.variables.buffers })
    }
}
