//! Drives `toml_parser` over a text in little memory, and words its errors.

use std::ops::Range;

use toml_parser::lexer::{Token, TokenKind};
use toml_parser::parser::{self, Event, EventKind, RecursionGuard, ValidateWhitespace};
use toml_parser::{ErrorSink, Expected, ParseError, Source};

use crate::{Error, Place};

/// How deeply values may nest, and how many parts keys may have. It bounds all recursion on trees.
pub(crate) const DEPTH_LIMIT: usize = 80;

/// The most bytes that reading a text may take, by the estimate of [`check_size`].
const MEMORY_LIMIT: usize = 1 << 30;
const TABLE_BYTES: usize = 400;
const KEY_BYTES: usize = 300;
const VALUE_BYTES: usize = 64;

/// What a whole text is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    Document,
    Value,
}

/// Hands `follow` the events of `text`, up to the first error of either.
///
/// The parser wants all its tokens at once, and they are ten times the size of their text. So it
/// gets one statement at a time.
pub(crate) fn for_each_event(
    text: &str,
    goal: Goal,
    mut follow: impl FnMut(Event) -> Result<(), ParseError>,
) -> Result<(), Error> {
    let source = Source::new(text);
    let (mut statement, mut depth) = (Vec::new(), 0usize);
    for token in source.lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
            }
            _ => {}
        }
        statement.push(token);
        let is_whole = goal == Goal::Document && depth == 0 && token.kind() == TokenKind::Newline;
        let is_too_long = statement.len() * size_of::<Token>() > MEMORY_LIMIT / 4;
        if is_too_long && goal == Goal::Document {
            return Err(Error::TooManyValues);
        }
        if is_whole || token.kind() == TokenKind::Eof {
            parse(source, &statement, goal, &mut follow).map_err(|error| explain(text, &error))?;
            statement.clear();
        }
    }
    Ok(())
}

fn parse(
    source: Source,
    tokens: &[Token],
    goal: Goal,
    follow: &mut impl FnMut(Event) -> Result<(), ParseError>,
) -> Result<(), ParseError> {
    // The parser goes on after an error, with events that need not make sense.
    let failure = std::cell::OnceCell::new();
    let mut fail = |error| _ = failure.set(error);
    let mut receive = |event| {
        if failure.get().is_none() {
            follow(event).unwrap_or_else(|error| _ = failure.set(error));
        }
    };
    let mut validated = ValidateWhitespace::new(&mut receive, source);
    let mut guarded = RecursionGuard::new(&mut validated, DEPTH_LIMIT as u32);
    let errors: &mut dyn ErrorSink = &mut fail;
    match goal {
        Goal::Document => parser::parse_document(tokens, &mut guarded, errors),
        Goal::Value => parser::parse_value(tokens, &mut guarded, errors),
    }
    failure.into_inner().map_or(Ok(()), Err)
}

/// Refuses a document whose tree would be too large, before any of it is built.
pub(crate) fn check_size(text: &str) -> Result<(), Error> {
    if text.len() < MEMORY_LIMIT / (TABLE_BYTES + KEY_BYTES) {
        return Ok(());
    }
    let mut bytes = 0usize;
    let outcome = for_each_event(text, Goal::Document, |event| {
        use EventKind::*;
        bytes += match event.kind() {
            KeySep | StdTableOpen | ArrayTableOpen | InlineTableOpen => TABLE_BYTES,
            SimpleKey => KEY_BYTES,
            Scalar | ArrayOpen => VALUE_BYTES,
            _ => 0,
        };
        if bytes > MEMORY_LIMIT { Err(ParseError::new("too large")) } else { Ok(()) }
    });
    if bytes > MEMORY_LIMIT { Err(Error::TooManyValues) } else { outcome }
}

/// Where the items are of the array that `text` has at `array`.
pub(crate) fn item_ranges(text: &str, array: Range<usize>) -> Result<Vec<Range<usize>>, Error> {
    let (mut items, mut starts) = (Vec::new(), Vec::new());
    for_each_event(&text[array.clone()], Goal::Value, |event| {
        let span = event.span() + array.start;
        let start = match event.kind() {
            EventKind::ArrayOpen | EventKind::InlineTableOpen => {
                starts.push(span.start());
                None
            }
            EventKind::ArrayClose | EventKind::InlineTableClose => starts.pop(),
            EventKind::Scalar => Some(span.start()),
            _ => None,
        };
        items.extend(start.filter(|_| starts.len() == 1).map(|start| start..span.end()));
        Ok(())
    })?;
    Ok(items)
}

fn explain(text: &str, error: &ParseError) -> Error {
    // To the parser a marker is a key without a value, which would send the reader astray.
    if let Some(index) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
        return Error::ConflictMarkers(Place { line: index + 1, column: 1 });
    }
    let span = error.unexpected().or(error.context()).unwrap_or_default();
    let place = Place::after(&text[..text.floor_char_boundary(span.start())]);
    let mut cause = format!("not valid TOML: {}", error.description());
    let expected = error.expected().unwrap_or_default().iter().filter_map(|it| match it {
        Expected::Literal("\n") => Some("a line end".into()),
        Expected::Literal(literal) => Some(format!("`{literal}`")),
        Expected::Description(description) => Some(description.to_string()),
        _ => None,
    });
    let expected: Vec<String> = expected.collect();
    if !expected.is_empty() {
        cause += &format!(", expected {}", expected.join(", "));
    }
    let line = text.lines().nth(place.line - 1).unwrap_or_default();
    if let Some((character, name)) = line.chars().find_map(|c| Some((c, lookalike(c)?))) {
        cause += &format!("; the line has {name} (U+{:04X})", u32::from(character));
    }
    Error::Syntax { place, cause }
}

/// Names a character that comes with text pasted from a web page, and that looks right in a line
/// that is wrong.
fn lookalike(character: char) -> Option<&'static str> {
    match character {
        '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' => Some("a special space"),
        '\u{feff}' => Some("a stray byte-order mark"),
        '‘' | '’' | '“' | '”' | '„' => Some("a typographic quote"),
        '−' | '–' => Some("a typographic minus"),
        _ => None,
    }
}
