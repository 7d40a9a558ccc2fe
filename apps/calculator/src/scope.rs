//! The names that a sheet gives a meaning, and reading formulas that use them.

use std::ops::Range;

use werkbank_jit::expression::{Cause, Kind, Subroutine};
use werkbank_jit::{Expression, ExpressionError};

use crate::sheet::{ANSWER, Curve, Sheet, X};

/// Curves are compiled between two keys and computed in every frame, so each may be only this large.
const CURVE_OPERATIONS: usize = 4000;
/// A value is computed once for each key.
const VALUE_OPERATIONS: usize = 50_000;

/// What is wrong with a text, and with which bytes of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub span: Range<usize>,
    pub message: String,
    /// Whether typing on may mend it, so that it is too early to complain.
    pub is_unfinished: bool,
}

impl Fault {
    pub fn new(span: Range<usize>, message: String) -> Fault {
        Fault { span, message, is_unfinished: false }
    }

    /// The same fault in a text that has the part at `old_start` at `new_start`.
    pub fn moved(self, old_start: usize, new_start: usize) -> Fault {
        let shift = |offset: usize| offset.saturating_sub(old_start) + new_start;
        Fault { span: shift(self.span.start)..shift(self.span.end), ..self }
    }
}

pub(crate) struct Scope<'s> {
    sheet: &'s Sheet,
    /// Each curve as an expression of `x`, if it can be read.
    bodies: Vec<Option<Expression>>,
}

impl<'s> Scope<'s> {
    /// Reads the curves in rounds, so they may call each other in any order, but not in a circle.
    pub fn of(sheet: &'s Sheet) -> Self {
        let mut scope = Scope { sheet, bodies: vec![None; sheet.curves.len()] };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (position, curve) in sheet.curves.iter().enumerate() {
                if scope.bodies[position].is_none() {
                    scope.bodies[position] = scope.parse(&source(curve)).ok();
                    has_grown |= scope.bodies[position].is_some();
                }
            }
        }
        scope
    }

    /// Every variable but `x`. Of two with one name, the first counts.
    pub fn variables(&self) -> impl Iterator<Item = (&'s str, &'s [f32])> {
        let own = self.sheet.variables.iter().map(|it| (it.name.as_str(), it.value.as_slice()));
        own.chain([(ANSWER, self.sheet.last_value()), ("time", &[0.0])])
    }

    /// The curve at `position` as an expression of `x`, if it can be read.
    pub fn body(&self, position: usize) -> Option<&Expression> {
        self.bodies[position].as_ref()
    }

    pub fn parse(&self, text: &str) -> Result<Expression, Fault> {
        let curves = self.sheet.curves.iter().zip(&self.bodies);
        let subroutines = curves.filter_map(|(curve, body)| {
            Some(Subroutine { name: &curve.name, parameter: X, body: body.as_ref()? })
        });
        let expression = Expression::parse_calling(text, &subroutines.collect::<Vec<_>>())
            .map_err(|error| self.explain(error, text))?;
        let limit = if expression.reads(X) { CURVE_OPERATIONS } else { VALUE_OPERATIONS };
        Ok(expression.limited_to(limit))
    }

    /// The value of what was parsed from `text`; for a curve, the one at 0.
    pub fn evaluate(&self, expression: &Expression, text: &str) -> Result<Vec<f32>, Fault> {
        let variables: Vec<_> = self.variables().chain([(X, &[0.0][..])]).collect();
        expression.evaluate(&variables).map_err(|error| self.explain(error, text))
    }

    /// A curve as an expression of `x` and the number of its components, or the fault in its formula.
    pub fn check(&self, curve: &Curve) -> Result<(Expression, usize), Fault> {
        let text = source(curve);
        let checked = self
            .parse(&text)
            .map(|body| body.limited_to(CURVE_OPERATIONS))
            .and_then(|body| self.evaluate(&body, &text).map(|value| (body, value.len())));
        checked.map_err(|fault| fault.moved(text.len() - curve.formula.len(), 0))
    }

    fn explain(&self, ExpressionError { span, cause }: ExpressionError, text: &str) -> Fault {
        let is_unfinished = match cause {
            Cause::Unclosed(_) | Cause::OpenComment | Cause::LeftOver => true,
            Cause::UnknownVariable { .. } | Cause::NotCalled(_) | Cause::Color => {
                span.end == text.len()
            }
            _ => span.is_empty(),
        };
        let message = match &cause {
            Cause::UnknownFunction { name, .. } if self.sheet.curve_position(name).is_some() => {
                format!("`{name}` cannot be called: it has a fault, or would call itself")
            }
            Cause::UnknownFunction { name, .. }
                if name == X || self.variables().any(|(known, _)| known == name) =>
            {
                format!("`{name}` is a value, not a function; an operator is missing")
            }
            _ => cause.to_string(),
        };
        Fault { span, message, is_unfinished }
    }
}

/// Refuses an `x` in the [checked](Scope::check) `body` of a curve that has another parameter.
pub(crate) fn refuse_stray_x(curve: &Curve, body: &Expression) -> Result<(), Fault> {
    let start = source(curve).len() - curve.formula.len();
    let x = body.variables().position(|name| name == X).map(Kind::Variable);
    let mut terms = body.terms().iter().filter(|term| term.span.start >= start);
    match terms.find(|term| curve.parameter != X && Some(&term.kind) == x.as_ref()) {
        Some(term) => {
            let Curve { name, parameter, .. } = curve;
            let message = format!("`{name}` runs over `{parameter}`, so `{X}` has no value here");
            Err(Fault::new(term.span.clone(), message).moved(start, 0))
        }
        None => Ok(()),
    }
}

/// Every body is one of `x`, which no variable is called. With any other parameter, a curve would
/// capture that variable of the curves that it calls.
fn source(Curve { parameter, formula, .. }: &Curve) -> String {
    if parameter == X { formula.clone() } else { format!("{parameter} = {X}; {formula}") }
}
