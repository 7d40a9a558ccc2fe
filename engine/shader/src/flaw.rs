//! What is wrong with the text of a shader.

use std::fmt;
use std::ops::Range;

use werkbank_jit::expression::line_and_column;

/// A fault with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The bytes of the text that it is in.
    pub span: Range<usize>,
    /// What is wrong, in words.
    pub cause: String,
}

impl Flaw {
    pub(crate) fn new(span: Range<usize>, cause: impl fmt::Display) -> Self {
        Self { span, cause: cause.to_string() }
    }

    /// "line 3, column 7" of the text that it was found in.
    pub fn place_in(&self, text: &str) -> String {
        let (line, column) = line_and_column(text, self.span.start);
        format!("line {line}, column {column}")
    }
}
