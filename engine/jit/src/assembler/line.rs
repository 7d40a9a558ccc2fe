//! Cuts a text into lines, and a line into mnemonic, operands and comment.

use std::ops::Range;

use super::mnemonic::Mnemonic;
use super::{AssemblyError, Cause};
use crate::expression::Lexeme;
use crate::spelling::excerpt;

/// A piece of the text that knows its place.
#[derive(Clone, Copy)]
pub(super) struct Piece<'t> {
    pub text: &'t str,
    start: usize,
}

impl<'t> Piece<'t> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn fault(self, cause: Cause) -> AssemblyError {
        cause.at(self.span())
    }

    /// The text as a message quotes it.
    pub fn quote(self) -> String {
        excerpt(self.text)
    }

    pub fn is_name(self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && self.text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    }

    /// The parts before the first match and from it on, without the blanks around them.
    pub fn cut(self, at: impl Fn(char) -> bool) -> (Piece<'t>, Piece<'t>) {
        let (before, after) = self.text.split_at(self.text.find(at).unwrap_or(self.text.len()));
        (self.part(before).trim(), self.part(after).trim())
    }

    fn split(self, at: &'static [char]) -> impl Iterator<Item = Piece<'t>> {
        self.text.split(at).map(move |part| self.part(part).trim())
    }

    /// Editors put a byte order mark in front, and joining files moves it to later lines.
    fn trim(self) -> Piece<'t> {
        self.part(
            self.text.trim_matches(|blank: char| blank.is_whitespace() || blank == '\u{feff}'),
        )
    }

    fn part(self, text: &'t str) -> Piece<'t> {
        Piece { text, start: self.start + (text.as_ptr().addr() - self.text.as_ptr().addr()) }
    }
}

/// Any of its parts may be empty.
#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    pub mnemonic: Piece<'t>,
    operands: Piece<'t>,
    comment: Piece<'t>,
}

impl<'t> Line<'t> {
    /// The operands as they stand between the commas.
    fn parts(self) -> impl Iterator<Item = Piece<'t>> {
        self.operands.split(&[',']).filter(move |_| !self.operands.text.is_empty())
    }

    pub fn operands(self) -> Result<Vec<Piece<'t>>, AssemblyError> {
        let check = |operand: Piece<'t>| {
            let (first, rest) = operand.cut(char::is_whitespace);
            if first.text.is_empty() {
                Err(operand.fault(Cause::MissingOperand))
            } else if let Some(slashes) = operand.text.find("//") {
                Err(operand.part(&operand.text[slashes..]).fault(Cause::ForeignComment))
            } else if rest.text.is_empty() || operand.text.contains([':', '[']) {
                Ok(operand)
            } else {
                Err(operand.fault(Cause::MissingComma))
            }
        };
        self.parts().map(check).collect()
    }
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    Piece { text, start: 0 }.split(&['\n', '\r']).map(|line| {
        let (code, comment) = line.cut(|letter| letter == ';');
        let (mnemonic, operands) = code.cut(char::is_whitespace);
        Line { mnemonic, operands, comment }
    })
}

/// The pieces of any text for an editor to colour, in order. Instructions count as functions.
pub fn lexemes(text: &str) -> Vec<(Lexeme, Range<usize>)> {
    let mut found = Vec::new();
    for line in lines(text) {
        if Mnemonic::named(line.mnemonic.text).is_some() {
            found.push((Lexeme::Function, line.mnemonic.span()));
        }
        let literals = line.parts().filter(|operand| {
            operand.text.starts_with(|first: char| first.is_ascii_digit() || "+-.#".contains(first))
        });
        found.extend(literals.map(|literal| (Lexeme::Literal, literal.span())));
        if !line.comment.text.is_empty() {
            found.push((Lexeme::Comment, line.comment.span()));
        }
    }
    found
}
