//! Cuts the text into tokens.

use std::ops::Range;

use super::error::{Cause, ExpressionError};
use crate::spelling::excerpt;

/// Longer symbols come before their first characters.
const SYMBOLS: [&str; 24] = [
    "||", "&&", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "!", "?", ":", "=", ";",
    ",", ".", "(", ")", "[", "]",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'t> {
    Number(f32),
    /// Three or four pairs of hexadecimal digits.
    Color(&'t str),
    Name(&'t str),
    Symbol(&'static str),
    End,
}

impl Token<'_> {
    pub fn ends_statement(self) -> bool {
        matches!(self, Token::Symbol(";") | Token::End)
    }
}

#[derive(Clone)]
pub(super) struct Tokens<'t> {
    text: &'t str,
    position: usize,
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t str) -> Self {
        Tokens::from_offset(text, 0)
    }

    pub fn from_offset(text: &'t str, position: usize) -> Self {
        Tokens { text, position }
    }

    /// The next token and its span. After the last one, the end comes for ever.
    pub fn read(&mut self) -> Result<(Token<'t>, Range<usize>), ExpressionError> {
        self.skip_blanks()?;
        let start = self.position;
        let token = self.token();
        let span = start..self.position;
        match token {
            Ok(token) => Ok((token, span)),
            Err(cause) => Err(cause.at(span)),
        }
    }

    fn token(&mut self) -> Result<Token<'t>, Cause> {
        let rest = self.rest();
        let Some(first) = rest.chars().next() else { return Ok(Token::End) };
        if rest.strip_prefix('.').unwrap_or(rest).starts_with(|next: char| next.is_ascii_digit()) {
            self.number()
        } else if first.is_alphabetic() || first == '_' {
            Ok(Token::Name(self.take_while(is_in_name)))
        } else if self.take("#") {
            let digits = self.take_while(is_in_name);
            let valid = matches!(digits.len(), 6 | 8)
                && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
            if valid { Ok(Token::Color(digits)) } else { Err(Cause::Color) }
        } else if self.take("^") || self.take("**") {
            Err(Cause::PowerOperator)
        } else if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| self.take(symbol)) {
            Ok(Token::Symbol(symbol))
        } else {
            self.position += first.len_utf8();
            Err(Cause::Character(first))
        }
    }

    /// Takes all that clings to the digits, so that `2pi` and `1.2.3` are each one fault.
    fn number(&mut self) -> Result<Token<'t>, Cause> {
        let start = self.position;
        let clings = |next| is_in_name(next) || next == '.';
        if self.take_while(clings).ends_with(['e', 'E']) && (self.take("-") || self.take("+")) {
            self.take_while(clings);
        }
        let text = &self.text[start..self.position];
        // As in GLSL, a number with a point or an exponent may end in `f`.
        let digits = text.strip_suffix(['f', 'F']).filter(|it| it.contains(['.', 'e', 'E']));
        match digits.unwrap_or(text).parse::<f32>() {
            Ok(number) if number.is_finite() => Ok(Token::Number(number)),
            Ok(_) => Err(Cause::NumberTooLarge),
            Err(_) => Err(Cause::Number(excerpt(text))),
        }
    }

    fn skip_blanks(&mut self) -> Result<(), ExpressionError> {
        const BYTE_ORDER_MARK: char = '\u{feff}';
        loop {
            self.take_while(|next| next.is_whitespace() || next == BYTE_ORDER_MARK);
            if self.take("//") {
                self.take_while(|next| next != '\n' && next != '\r');
            } else if self.take("/*") {
                let opening = self.position - 2..self.position;
                self.position += self.rest().find("*/").ok_or(Cause::OpenComment.at(opening))? + 2;
            } else {
                return Ok(());
            }
        }
    }

    fn rest(&self) -> &'t str {
        &self.text[self.position..]
    }

    fn take(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.position += if found { prefix.len() } else { 0 };
        found
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'t str {
        let rest = self.rest();
        let length = rest.find(|next| !belongs(next)).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
