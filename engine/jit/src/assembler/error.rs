//! What can be wrong with an assembler program.

use std::ops::Range;

use thiserror::Error;

use super::{ADDRESS_LIMIT, ARRAY_LIMIT, OPERATION_LIMIT, Type, WORKSPACE_LIMIT};
use crate::expression::NESTING_LIMIT;
use crate::spelling::did_you_mean;

/// A fault and its place. It displays as the cause.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{cause}")]
pub struct AssemblyError {
    /// The bytes of the text that are at fault; empty where something is missing.
    pub span: Range<usize>,
    /// What is wrong there.
    pub cause: Cause,
}

/// The kinds of fault. The message of each says what its fields are.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Cause {
    #[error("unknown instruction `{name}`{}", did_you_mean(.suggestion))]
    UnknownInstruction { name: String, suggestion: Option<String> },
    #[error("there is no `{name}`; it is written {forms}")]
    Suffix { name: String, forms: String },
    #[error("comments begin with `;`")]
    ForeignComment,
    #[error("expected `{syntax}`, found {found} operand{}", if *.found == 1 { "" } else { "s" })]
    Operands { syntax: String, found: usize },
    #[error("an operand is missing here")]
    MissingOperand,
    #[error("a comma is missing between these operands")]
    MissingComma,
    #[error("expected the name of a variable, found `{0}`")]
    Name(String),
    #[error("`{name}` is not declared{}", advice(.name, .suggestion, *.kind))]
    Undeclared { name: String, suggestion: Option<String>, kind: Type },
    #[error("`{0}` is declared already")]
    Redeclared(String),
    #[error("`{name}` is {}, but {} is needed here", .found.with_article(), .expected.with_article())]
    WrongType { name: String, expected: Type, found: Type },
    #[error("`{name}` is {}, which has no components", .found.with_article())]
    NoComponents { name: String, found: Type },
    #[error("`{0}` is read before it is set")]
    Unset(String),
    #[error("`{0}` is set in only some of the branches before here")]
    PartlySet(String),
    #[error(
        "`out` for `{0}` runs in only some branches; add it to the others, or move it below them"
    )]
    PartlyWritten(String),
    #[error("`{0}` has many elements; take its address with `addr.i`, then use `load` or `store`")]
    Array(String),
    #[error("`{0}` holds no address; take one with `addr.i`, and add an offset to it")]
    NoAddress(String),
    #[error("this address is in `{name}`, which needs the suffix `.{}`", .found.suffix())]
    WrongElement { name: String, found: Type },
    #[error("this address is in the buffer `{0}`, which is read-only")]
    ReadOnly(String),
    #[error("expected {}, found `{text}`", .kind.literal())]
    Literal { text: String, kind: Type },
    #[error("`{text}` is out of range; {}", .kind.range())]
    OutOfRange { text: String, kind: Type },
    #[error(
        "an array is `name[length]`, with a length from 1 to {ARRAY_LIMIT}; a buffer is `name[]`"
    )]
    ArrayLength,
    #[error("this `{0}` has no `if` before it")]
    NoIf(&'static str),
    #[error("this `if` has an `else` already")]
    SecondElse,
    #[error("this `if` has no `endif`")]
    OpenIf,
    #[error("only comments may follow `end`")]
    AfterEnd,
    #[error("branches nest deeper than the limit of {NESTING_LIMIT}")]
    TooDeep,
    #[error("the addresses of more than {ADDRESS_LIMIT} variables are taken, which is the limit")]
    TooManyAddresses,
    #[error("the variables hold more than the limit of {WORKSPACE_LIMIT} numbers")]
    WorkspaceFull,
    #[error("the program expands to more than the limit of {OPERATION_LIMIT} operations")]
    TooLarge,
}

impl Cause {
    pub(super) fn at(self, span: Range<usize>) -> AssemblyError {
        AssemblyError { span, cause: self }
    }
}

fn advice(name: &str, suggestion: &Option<String>, kind: Type) -> String {
    match suggestion {
        Some(_) => did_you_mean(suggestion),
        None => format!("; add `.def.{} {name}` above", kind.suffix()),
    }
}
