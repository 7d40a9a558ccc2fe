//! The pieces of a text for an editor to colour. It need not be a valid expression.

use std::ops::Range;

use super::Function;
use super::parse::STACK_WORDS;
use super::token::{Token, Tokens};

/// What a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme {
    /// A number or a colour.
    Literal,
    /// The name of a function.
    Function,
    /// An operator, a bracket or a separator.
    Symbol,
    /// A comment, with the blanks around it.
    Comment,
}

/// The pieces of `text` in order, leaving out variables and what cannot be read.
pub fn lexemes(text: &str) -> Vec<(Lexeme, Range<usize>)> {
    let (mut tokens, mut found, mut end) = (Tokens::new(text), Vec::new(), 0);
    loop {
        let (token, span) = match tokens.read() {
            Ok((token, span)) => (Some(token), span),
            Err(error) => (None, error.span),
        };
        if !text[end..span.start].trim().is_empty() {
            found.push((Lexeme::Comment, end..span.start));
        }
        end = span.end;
        let lexeme = match token {
            Some(Token::End) => return found,
            Some(Token::Number(_) | Token::Color(_)) => Lexeme::Literal,
            Some(Token::Symbol(_)) => Lexeme::Symbol,
            Some(Token::Name(name)) if Function::named(name).is_some() => Lexeme::Function,
            Some(Token::Name(name)) if STACK_WORDS.contains(&name) => Lexeme::Function,
            // Looking for the end of every further opening would take quadratic time.
            None if &text[span.clone()] == "/*" => {
                found.push((Lexeme::Comment, span.start..text.len()));
                return found;
            }
            Some(Token::Name(_)) | None => continue,
        };
        found.push((lexeme, span));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_a_broken_text_is_coloured() {
        let text = "sin(u/*é*/§ 2 /* open";
        let found: Vec<_> =
            lexemes(text).into_iter().map(|(lexeme, span)| (lexeme, &text[span])).collect();
        use Lexeme::{Comment, Function, Literal, Symbol};
        assert_eq!(
            found,
            [
                (Function, "sin"),
                (Symbol, "("),
                (Comment, "/*é*/"),
                (Literal, "2"),
                (Comment, "/* open")
            ]
        );
    }
}
