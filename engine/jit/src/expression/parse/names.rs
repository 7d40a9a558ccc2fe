//! What names mean: bindings, constants, variables, functions and subroutines.

use std::ops::Range;

use super::{Parsed, Parser};
use crate::expression::error::{Cause, ExpressionError};
use crate::expression::tree::{Kind, TermId};
use crate::expression::{Expression, Function, habits};
use crate::spelling::{closest, excerpt};

pub(crate) const CONSTANTS: [(&str, f32); 5] = [
    ("pi", std::f32::consts::PI),
    ("inf", f32::INFINITY),
    ("nan", f32::NAN),
    ("true", 1.0),
    ("false", 0.0),
];

/// The terms that the calls of subroutines may add to one expression. A chain of subroutines that
/// each call the next one twice doubles them with every link.
pub(crate) const INLINING_LIMIT: usize = 2000;

/// A function of one argument that is itself an expression; see [`Expression::parse_calling`].
#[derive(Clone, Copy, Debug)]
pub struct Subroutine<'a> {
    /// What it is called. A built-in function of that name comes first.
    pub name: &'a str,
    /// The variable of the body that stands for the argument.
    pub parameter: &'a str,
    /// What it computes.
    pub body: &'a Expression,
}

#[derive(Clone, Copy)]
pub(super) enum Callee<'t> {
    BuiltIn(Function),
    Defined(&'t Subroutine<'t>),
}

impl Callee<'_> {
    pub fn arity(self) -> usize {
        match self {
            Callee::BuiltIn(function) => function.arity(),
            Callee::Defined(_) => 1,
        }
    }
}

impl<'t> Parser<'t> {
    /// The term for a name that was just taken, and is not called.
    pub(super) fn name(&mut self, name: &'t str, start: usize) -> Parsed<TermId> {
        let kind = if let Some(&binding) = self.bound.get(name) {
            Kind::Bound(binding)
        } else if let Some((_, number)) = CONSTANTS.into_iter().find(|it| it.0 == name) {
            Kind::Number(number)
        } else if self.subroutine(name).is_some() {
            return Err(Cause::NotCalled(excerpt(name)).at(start..self.taken).into());
        } else {
            self.variable(name)
        };
        Ok(self.push(start, kind))
    }

    fn variable(&mut self, name: &'t str) -> Kind {
        Kind::Variable(*self.free.entry(name).or_insert_with(|| {
            self.variables.push(name.into());
            self.variables.len() - 1
        }))
    }

    fn subroutine(&self, name: &str) -> Option<&'t Subroutine<'t>> {
        self.subroutines.iter().find(|subroutine| subroutine.name == name)
    }

    pub(super) fn callee(&self, name: &str) -> Option<Callee<'t>> {
        let defined = || self.subroutine(name).map(Callee::Defined);
        Function::named(name).map(Callee::BuiltIn).or_else(defined)
    }

    pub(super) fn similar_function(&self, name: &str) -> Option<String> {
        let defined = self.subroutines.iter().map(|subroutine| subroutine.name);
        let known = defined.chain(Function::all().map(|function| function.name()));
        habits::function_meant(name).map(String::from).or_else(|| closest(name, known))
    }

    pub(super) fn unknown_function(&self, name: &str, span: Range<usize>) -> Box<ExpressionError> {
        let suggestion = self.similar_function(name);
        let unknown = Cause::UnknownFunction { name: excerpt(name), suggestion };
        habits::keyword(name).unwrap_or(unknown).at(span).into()
    }

    /// The term for a call that reaches from `start` to the last token taken.
    #[inline(never)]
    pub(super) fn apply(
        &mut self,
        callee: Callee<'t>,
        arguments: Vec<TermId>,
        start: usize,
    ) -> Parsed<TermId> {
        let (name, counts) = match callee {
            Callee::BuiltIn(function) => (function.name(), function.counts()),
            Callee::Defined(subroutine) => (subroutine.name, 1..=1),
        };
        let (found, span) = (arguments.len(), start..self.taken);
        if !counts.contains(&found) {
            let (name, (fewest, most)) = (excerpt(name), counts.into_inner());
            return Err(Cause::Arguments { name, fewest, most, found }.at(span).into());
        }
        match callee {
            Callee::BuiltIn(function) => Ok(self.push(start, Kind::Call(function, arguments))),
            Callee::Defined(subroutine) => {
                self.inlined += subroutine.body.terms.len();
                if self.inlined > INLINING_LIMIT {
                    return Err(Cause::TooMuchInlined.at(span).into());
                }
                Ok(self.inline(subroutine, arguments[0], start))
            }
        }
    }

    /// The copies have the span of the call, which is where their faults show.
    fn inline(&mut self, subroutine: &Subroutine<'t>, argument: TermId, start: usize) -> TermId {
        let Subroutine { parameter, body, .. } = *subroutine;
        let call = start..self.taken;
        self.ambiguities
            .extend(body.ambiguities.iter().map(|it| it.called(parameter, call.clone())));
        let mut copies: Vec<TermId> = Vec::with_capacity(body.terms.len());
        for term in &body.terms {
            copies.push(match term.kind {
                Kind::Variable(variable) if body.variables[variable] == parameter => argument,
                Kind::Variable(variable) => {
                    let kind = self.variable(&body.variables[variable]);
                    self.push(start, kind)
                }
                Kind::Bound(binding) => copies[body.bindings[binding].value.position()],
                ref kind => self.push(start, kind.map_operands(|term| copies[term.position()])),
            });
        }
        copies[body.result.position()]
    }
}
