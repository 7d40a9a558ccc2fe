//! Cuts WGSL into its words, numbers, symbols and comments.

use std::ops::Range;

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    /// A literal number.
    Number,
    /// Any other single character.
    Symbol,
    /// A comment.
    Comment,
    /// A block comment that is still open where the text ends.
    OpenComment,
}

/// A piece of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// What it is.
    pub kind: TokenKind,
    /// Its characters.
    pub text: &'a str,
    /// Its first byte.
    pub start: usize,
}

impl Token<'_> {
    /// Its bytes.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub(crate) fn ends_line(letter: char) -> bool {
    matches!(letter, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{feff}')
}

pub(crate) fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_' || !(letter.is_ascii() || is_blank(letter))
}

/// Block comments nest.
fn block_comment(text: &str) -> (TokenKind, usize) {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 2, 1);
    while depth > 0 && at < bytes.len() {
        let change = match bytes[at..] {
            [b'/', b'*', ..] => 1,
            [b'*', b'/', ..] => -1,
            _ => 0,
        };
        (at, depth) = (at + 1 + usize::from(change != 0), depth + change);
    }
    (if depth == 0 { TokenKind::Comment } else { TokenKind::OpenComment }, at)
}

fn number_length(text: &[u8]) -> usize {
    let exponent = if matches!(text, [b'0', b'x' | b'X', ..]) { b'p' } else { b'e' };
    let goes_on = |pair: &&[u8]| match pair[1] {
        b'+' | b'-' => pair[0].to_ascii_lowercase() == exponent,
        next => next == b'.' || next.is_ascii_alphanumeric(),
    };
    1 + text.windows(2).take_while(goes_on).count()
}

/// All tokens of any text, however wrong it is.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_blank);
        let (first, start) = (rest.chars().next()?, text.len() - rest.len());
        let up_to = |ends: fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let (kind, length) = match rest.as_bytes() {
            [b'/', b'/', ..] => (TokenKind::Comment, up_to(ends_line)),
            [b'/', b'*', ..] => block_comment(rest),
            bytes @ ([b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) => {
                (TokenKind::Number, number_length(bytes))
            }
            _ if is_in_word(first) => (TokenKind::Word, up_to(|it| !is_in_word(it))),
            _ => (TokenKind::Symbol, 1),
        };
        Some(Token {
            kind,
            text: std::mem::replace(&mut rest, &text[start + length..]).split_at(length).0,
            start,
        })
    })
}
