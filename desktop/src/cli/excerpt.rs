//! Shows where in a text a fault is.

use std::fmt::{self, Display};
use std::ops::Range;

use unicode_width::UnicodeWidthStr;
use werkbank_jit::expression::line_and_column;

use super::Error;
use super::report::printable;

/// Of a long line, so many characters are shown on each side of the fault, and so many of the fault.
const CONTEXT: usize = 60;

/// The line before a fault, at it, and after it. It displays with carets below the fault.
#[derive(Debug)]
pub struct Excerpt([String; 3]);

fn is_line_end(character: char) -> bool {
    matches!(character, '\r' | '\n')
}

/// The characters up to a line end, with an ellipsis for those past [`CONTEXT`].
fn shortened(characters: impl Iterator<Item = char>) -> Vec<char> {
    let mut shown: Vec<char> =
        characters.take_while(|&it| !is_line_end(it)).take(CONTEXT + 1).collect();
    shown.iter_mut().skip(CONTEXT).for_each(|excess| *excess = '…');
    shown
}

/// What is missing at the end of a file is missing from its last line.
fn start_of(text: &str, span: &Range<usize>) -> usize {
    text.floor_char_boundary(span.start.min(text.trim_end_matches(is_line_end).len()))
}

impl Excerpt {
    pub fn new(text: &str, span: Range<usize>) -> Self {
        let start = start_of(text, &span);
        let fault = &text[start..text.floor_char_boundary(span.end).max(start)];
        let after = if fault.contains(is_line_end) { "" } else { &text[start + fault.len()..] };
        let mut before = shortened(text[..start].trim_start_matches('\u{feff}').chars().rev());
        before.reverse();
        let parts = [before, shortened(fault.chars()), shortened(after.chars())]
            .map(|part| printable(&String::from_iter(part).replace('\t', "    ")));
        Excerpt(parts)
    }
}

impl Display for Excerpt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, fault, _] = &self.0;
        let (indent, carets) = (" ".repeat(before.width()), "^".repeat(fault.width().max(1)));
        write!(formatter, "  | {}\n  | {indent}{carets}", self.0.concat())
    }
}

impl Error {
    /// A fault in these bytes of a file's text.
    pub fn in_text(
        file: impl Display,
        text: &str,
        span: Range<usize>,
        cause: impl Display,
    ) -> Self {
        let (line, column) = line_and_column(text, start_of(text, &span));
        let message = format!("{file}:{line}:{column}: {cause}");
        Error::Source { message, excerpt: Excerpt::new(text, span) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, fault: &str) -> String {
        let start = text.rfind(fault).unwrap();
        let span = start..start + fault.len();
        format!(
            "{}\n{}",
            Error::in_text("f", text, span.clone(), "wrong"),
            Excerpt::new(text, span)
        )
    }

    #[test]
    fn the_carets_stand_under_the_fault() {
        assert_eq!(
            shown("a\r\n\t石 bad\u{1b}\r\nb", "bad"),
            "f:2:4: wrong\n  |     石 bad\\u{1b}\n  |        ^^^"
        );
        assert_eq!(shown("\u{feff}a (b\nc) d", "(b\nc)"), "f:1:3: wrong\n  | a (b\n  |   ^^");
        assert_eq!(shown("1 +\r\n", ""), "f:1:4: wrong\n  | 1 +\n  |    ^");
    }

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let side = |length| "1".repeat(length);
        let expected =
            format!("f:1:1001: wrong\n  | …{0}?{0}…\n  | {1}^", side(60), " ".repeat(61));
        assert_eq!(shown(&format!("{0}?{0}", side(1000)), "?"), expected);
    }
}
