//! What can be wrong with an expression.

use std::ops::Range;

use thiserror::Error;

use super::NESTING_LIMIT;
use super::parse::INLINING_LIMIT;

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
    #[error("`.{0}` picks no components; use one to four letters of `xyzw`, or of `rgba`")]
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

fn did_you_mean(suggestion: &Option<String>) -> String {
    suggestion.as_ref().map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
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

/// Text of the user's, cut to a length that fits in a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// The known name that a misspelt one most likely stands for.
pub(super) fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let name = excerpt(name).to_lowercase();
    let tolerance = name.chars().count().div_ceil(3).min(name.chars().count() - 1);
    known
        .map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known))
        .filter(|&(distance, _)| distance <= tolerance)
        // Among equals, a name with letters too many or too few is the likelier slip.
        .min_by_key(|&(distance, known)| {
            (distance, !name.starts_with(known) && !known.starts_with(&name))
        })
        .map(|(_, known)| known.into())
}
