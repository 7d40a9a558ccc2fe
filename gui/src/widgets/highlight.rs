//! What an app knows about a text: the kinds of its parts, and its errors.

use std::ops::Range;

use crate::{Color, Theme};

/// What a part of a text is, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are the usual ones of programming languages")]
pub enum Syntax {
    Keyword,
    Function,
    Type,
    Number,
    String,
    Operator,
    Comment,
}

impl Syntax {
    /// A colour that is legible on the theme's canvas.
    pub fn color(self, theme: &Theme) -> Color {
        let [on_dark, on_light] = match self {
            Self::Keyword => [0xc792ea, 0x8430b8],
            Self::Function => [0x5fb3f0, 0x0a5fb0],
            Self::Type => [0x7fdbca, 0x066e62],
            Self::Number => [0xf2d06b, 0x8f5600],
            Self::String => [0x6fcf97, 0x1c7038],
            Self::Operator => [0xaab8d0, 0x44506a],
            Self::Comment => [0x8690a0, 0x636b79],
        };
        Color::hex(if theme.canvas.g < theme.text.g { on_dark } else { on_light })
    }
}

/// A part of a text to colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// Its bytes, counted from the start of the whole text.
    pub range: Range<usize>,
    /// What it is.
    pub syntax: Syntax,
}

/// A part of a text that is wrong. It gets a wavy line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ErrorMark {
    /// Its bytes. An empty range marks a place, and one past the end marks the end.
    pub range: Range<usize>,
    /// What is wrong.
    pub message: String,
}

pub(super) type Highlighter = Box<dyn Fn(&str, Range<usize>) -> Vec<Span>>;

/// All that is known about one text.
#[derive(Default)]
pub(super) struct Markup {
    pub highlighter: Option<Highlighter>,
    pub errors: Vec<ErrorMark>,
}

impl Markup {
    /// The spans for `part` of `text`, in order.
    pub fn spans(&self, text: &str, part: Range<usize>) -> Vec<Span> {
        let mut spans = self.highlighter.as_ref().map_or(Vec::new(), |it| it(text, part));
        spans.sort_by_key(|span| span.range.start);
        spans
    }

    pub fn mark(&mut self, text: &str, ErrorMark { range, message }: ErrorMark) {
        let start = text.floor_char_boundary(range.start);
        let range = start..text.floor_char_boundary(range.end).max(start);
        self.errors.push(ErrorMark { range, message });
    }
}

/// The methods with which a widget that has a `text` and a `markup` is told of both kinds.
macro_rules! markup_methods {
    () => {
        /// Colours the text. `spans` gets all of it and the bytes that are in view, and need only
        /// return what touches those. They are whole lines, unless a line is longer than a
        /// kilobyte. It runs whenever the text is painted.
        #[must_use]
        pub fn highlighter(
            mut self,
            spans: impl Fn(&str, std::ops::Range<usize>) -> Vec<super::Span> + 'static,
        ) -> Self {
            self.markup.highlighter = Some(Box::new(spans));
            self
        }

        /// Marks errors in the text as it is now. The pointer on a mark shows its message.
        #[must_use]
        pub fn errors(mut self, errors: impl IntoIterator<Item = super::ErrorMark>) -> Self {
            errors.into_iter().for_each(|error| self.markup.mark(&self.text, error));
            self
        }
    };
}

pub(super) use markup_methods;

#[cfg(test)]
mod tests {
    use super::Syntax::*;
    use super::*;
    use crate::theme::tests::contrast;

    #[test]
    fn every_kind_is_legible_in_both_themes() {
        for theme in [Theme::DARK, Theme::LIGHT] {
            for syntax in [Keyword, Function, Type, Number, String, Operator, Comment] {
                for ground in [theme.canvas, theme.panel] {
                    assert!(contrast(syntax.color(&theme), ground) >= 4.5, "{syntax:?}");
                }
            }
        }
    }
}
