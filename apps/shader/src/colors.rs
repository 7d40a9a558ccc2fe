//! The colours of WGSL.

use std::ops::Range;

use werkbank_gui::widgets::{Span, Syntax};
use werkbank_shader::{TEXT_LIMIT, Token, TokenKind, tokens};

const KEYWORDS: &str = "alias break case const const_assert continue continuing default discard \
                        else false fn for if let loop private return struct switch true var while";

fn is_type(word: &str) -> bool {
    let is_sized =
        |start| word.strip_prefix(start).is_some_and(|it: &str| it.starts_with(['2', '3', '4']));
    matches!(word, "f32" | "i32" | "u32" | "bool" | "array" | "ptr")
        || is_sized("vec")
        || is_sized("mat")
        || (word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase))
}

fn syntax_of(token: Token, rest: &str) -> Option<Syntax> {
    match token.kind {
        TokenKind::Comment | TokenKind::OpenComment => Some(Syntax::Comment),
        TokenKind::Number => Some(Syntax::Number),
        TokenKind::Symbol => Some(Syntax::Operator),
        TokenKind::Word if KEYWORDS.split(' ').any(|it| it == token.text) => Some(Syntax::Keyword),
        TokenKind::Word if is_type(token.text) => Some(Syntax::Type),
        TokenKind::Word => rest.starts_with('(').then_some(Syntax::Function),
    }
}

/// The spans of the whole lines at `part` of a text.
pub(crate) fn spans(text: &str, part: Range<usize>) -> Vec<Span> {
    // A comment may have begun anywhere before. A text past the limit is not searched for that.
    let start = if part.start <= TEXT_LIMIT { 0 } else { part.start };
    let span = |token: Token| {
        let range = (start + token.start).max(part.start)..start + token.span().end;
        let syntax = (range.end > part.start).then(|| syntax_of(token, &text[range.end..]))??;
        Some(Span { range, syntax })
    };
    tokens(&text[start..part.end]).filter_map(span).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_coloured_as_in_the_whole() {
        let text = "/* a /* b */\nlet */ let x = sin(vec2f(1e-3));\n";
        let found =
            spans(text, 13..text.len()).into_iter().filter(|it| it.syntax != Syntax::Operator);
        let expected = [
            ("let */", Syntax::Comment),
            ("let", Syntax::Keyword),
            ("sin", Syntax::Function),
            ("vec2f", Syntax::Type),
            ("1e-3", Syntax::Number),
        ];
        assert_eq!(Vec::from_iter(found.map(|it| (&text[it.range], it.syntax))), expected);
    }
}
