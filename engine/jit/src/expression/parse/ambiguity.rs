//! Statements that are valid in both forms. `u -2 * length` is postfix, and it is infix too where
//! there is a variable `length`, which only the caller knows.

use std::ops::Range;

use crate::expression::error::{Cause, ExpressionError};
use crate::spelling::excerpt;

/// A statement that was read as postfix.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ambiguity {
    /// The functions that are variables in its infix reading.
    names: Vec<String>,
    fault: ExpressionError,
}

impl Ambiguity {
    /// `second` is the second value of the postfix reading, where the two readings part.
    pub(super) fn new(
        text: &str,
        statement: Range<usize>,
        second: Range<usize>,
        names: Vec<String>,
    ) -> Ambiguity {
        let (before, value) = (&text[statement.start..second.start], &text[second.clone()]);
        let after = &text[second.end..statement.end];
        let [infix, postfix] = match value.strip_prefix('-') {
            Some(unsigned) => {
                [format!("{before}- {unsigned}{after}"), format!("{before}({value}){after}")]
            }
            // In infix, the brackets of the second value make a call of the first.
            None => {
                let first = before.trim_end();
                [format!("{first}{value}{after}"), format!("({first}) {value}{after}")]
            }
        };
        let [name, infix, postfix] = [&names[0], &infix, &postfix].map(|it| excerpt(it));
        Ambiguity { names, fault: Cause::Ambiguous { name, infix, postfix }.at(statement) }
    }

    /// The same in a copy of a subroutine's body, whose parameter is sure to exist.
    pub(super) fn called(&self, parameter: &str, call: Range<usize>) -> Ambiguity {
        let names = self.names.iter().filter(|name| *name != parameter).cloned().collect();
        Ambiguity { names, fault: self.fault.cause.clone().at(call) }
    }

    /// Refuses the statement if the infix reading has its variables too.
    pub fn check(&self, exists: impl Fn(&str) -> bool) -> Result<(), ExpressionError> {
        if self.names.iter().all(|name| exists(name)) { Err(self.fault.clone()) } else { Ok(()) }
    }
}
