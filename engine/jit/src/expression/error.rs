//! What can be wrong with an expression.

use std::ops::Range;

use thiserror::Error;

use super::NESTING_LIMIT;
use super::parse::INLINING_LIMIT;
use crate::spelling::did_you_mean;

/// A fault and its place. It displays as the cause.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{cause}")]
pub struct ExpressionError {
    /// The bytes of the text that are at fault; empty where something is missing at the end.
    pub span: Range<usize>,
    /// What is wrong there.
    pub cause: Cause,
}

/// The kinds of fault. The message of each says what its fields are.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Cause {
    #[error("expected {expected}, found {found}")]
    Unexpected { expected: &'static str, found: String },
    #[error("`{}` has no meaning in an expression", .0.escape_debug())]
    Character(char),
    #[error("there is no operator for powers; write `pow(a, b)`")]
    PowerOperator,
    #[error("`{0}` is not a number")]
    Number(String),
    #[error("this number is too large; the limit is about 3.4e38")]
    NumberTooLarge,
    #[error("a colour is `#rrggbb` or `#rrggbbaa`, in hexadecimal digits")]
    Color,
    #[error("this comment has no `*/`")]
    OpenComment,
    #[error("this `{0}` is never closed")]
    Unclosed(char),
    #[error("the expression nests deeper than the limit of {NESTING_LIMIT}")]
    TooDeep,
    #[error("the functions called here expand past the limit of {INLINING_LIMIT} terms")]
    TooMuchInlined,
    #[error("the expression expands to more than the limit of {0} operations")]
    TooManyOperations(usize),
    #[error(
        "this is ambiguous, as `{name}` is both a variable and a function; \
         write `{infix}` for infix or `{postfix}` for postfix"
    )]
    Ambiguous { name: String, infix: String, postfix: String },
    #[error("a binding is not declared; write only `{0} = ...`")]
    Declaration(String),
    #[error("there is no `{operator}=`; write `{name} = {name} {operator} ...`")]
    CompoundAssignment { name: String, operator: &'static str },
    #[error("a component cannot be set; bind the whole vector, as in `{0} = [1, {0}.yz]`")]
    ComponentAssignment(String),
    #[error("components have no index; pick them with `.x`, `.y`, `.z` or `.w`")]
    Index,
    #[error("decimals follow a point, not a comma, as in `1.5`")]
    DecimalComma,
    #[error("there is no `return`; the last statement is the result")]
    Return,
    #[error("there is no `{0}`; the only control flow is `condition ? yes : no`")]
    ControlFlow(String),
    #[error("there is no `{0}`; only `dup` and `swap` rearrange the stack")]
    StackWord(String),
    #[error("`{word}` needs {} before it, and finds {}", values(*.needed), values(*.found))]
    StackTooShort { word: String, needed: usize, found: usize },
    #[error("nothing uses this value; an operator is missing after it")]
    LeftOver,
    #[error("unknown name `{name}`{}", did_you_mean(.suggestion))]
    UnknownVariable { name: String, suggestion: Option<String> },
    #[error("unknown function `{name}`{}", did_you_mean(.suggestion))]
    UnknownFunction { name: String, suggestion: Option<String> },
    #[error("`{0}` is a function; write `{0}(...)`")]
    NotCalled(String),
    #[error("`{name}` takes {}, not {found}", arguments(*.fewest, *.most))]
    Arguments { name: String, fewest: usize, most: usize, found: usize },
    #[error("`.{0}` picks no components; use one to four letters of `xyzw`, `rgba` or `stpq`")]
    Swizzle(String),
    #[error("this picks component {} of {}", .position + 1, size(*.found))]
    MissingComponent { position: usize, found: usize },
    #[error("a value has 1 to 4 components, not {0}")]
    Components(usize),
    #[error("cannot combine {} with {}", size(*.0), size(*.1))]
    Mismatch(usize, usize),
    #[error("expected {}, found {}", size(*.expected), size(*.found))]
    WrongSize { expected: usize, found: usize },
}

impl Cause {
    pub(super) fn at(self, span: Range<usize>) -> ExpressionError {
        ExpressionError { span, cause: self }
    }
}

fn arguments(fewest: usize, most: usize) -> String {
    match (fewest, most) {
        (1, 1) => "1 argument".into(),
        _ if fewest == most => format!("{most} arguments"),
        _ => format!("{fewest} to {most} arguments"),
    }
}

fn values(count: usize) -> String {
    match count {
        0 => "none".into(),
        1 => "1 value".into(),
        _ => format!("{count} values"),
    }
}

fn size(components: usize) -> String {
    if components == 1 { "a number".into() } else { format!("a vector of {components}") }
}
