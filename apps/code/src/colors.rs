//! The colours of programs and listings.

use std::ops::Range;

use werkbank_app::fields;
use werkbank_code::Form;
use werkbank_gui::widgets::{Span, Syntax};
use werkbank_jit::assembler;
use werkbank_jit::expression::Lexeme;

/// The spans of the whole lines at `part` of a program.
pub(crate) fn program_spans(form: Form, text: &str, part: Range<usize>) -> Vec<Span> {
    if form == Form::Expression {
        return fields::expression_spans(text, part);
    }
    let lines = &text[part.clone()];
    let span = |(lexeme, range): (Lexeme, Range<usize>)| {
        let word = lines[range.clone()].to_ascii_lowercase();
        let steers = word.starts_with("if") || matches!(&*word, "else" | "endif" | "end");
        let declares = [".def", "in.", "out."].iter().any(|start| word.starts_with(start));
        let syntax = match lexeme {
            Lexeme::Function if steers => Syntax::Keyword,
            Lexeme::Function if declares => Syntax::Type,
            _ => fields::syntax_of(lexeme),
        };
        Span { range: part.start + range.start..part.start + range.end, syntax }
    };
    assembler::lexemes(lines).into_iter().map(span).collect()
}

/// The spans of a line of a listing: an address, the operation, numbers, and a comment.
pub(crate) fn listing_spans(line: &str) -> Vec<Span> {
    let end = line.find(';').unwrap_or(line.len());
    let (code, mut spans) = (&line[..end], Vec::new());
    let address = code.split_once("  ").map(|(first, _)| first);
    let address = address.filter(|first| first.chars().all(|digit| digit.is_ascii_hexdigit()));
    // The operation is the first word after what it sets. A mere copy has none.
    let mut operation_from = Some(code.find('=').unwrap_or(0));
    let mut start = 0;
    for word in code.split(|letter: char| letter.is_ascii() && !is_in_word(letter)) {
        let is_last = start + word.len() == code.trim_end().len();
        let syntax = match word {
            "" => None,
            _ if start == 0 && address == Some(word) => Some(Syntax::Comment),
            _ if word.starts_with(|first: char| first.is_ascii_digit()) => Some(Syntax::Number),
            "if" | "any" | "not" | "endif" | "end" | "out" | "in"
                if address.is_none_or(str::is_empty) =>
            {
                operation_from = None;
                Some(Syntax::Keyword)
            }
            _ if is_last && code.contains('=') => None,
            _ => operation_from.take_if(|from| start >= *from).map(|_| Syntax::Function),
        };
        spans.extend(syntax.map(|syntax| Span { range: start..start + word.len(), syntax }));
        start += word.len() + 1;
    }
    spans.push(Span { range: end..line.len(), syntax: Syntax::Comment });
    spans
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}
