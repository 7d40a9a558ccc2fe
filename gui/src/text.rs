//! Text styles, and fitting text into a width.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;
use werkbank_draw::fonts::{MAX_LINE_BYTES, ShapedText, Shaper};

use crate::{Color, Face, Typefaces};

/// No letter is narrower than this share of the text size, which bounds what a width can show.
const NARROWEST: f64 = 0.15;

/// Where a line sits between the sides of its rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// At the left.
    Left,
    /// In the middle.
    Center,
    /// At the right.
    Right,
}

/// How text looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// The typeface.
    pub face: Face,
    /// The height of an em.
    pub size: f64,
    /// Its colour.
    pub color: Color,
    /// Its alignment.
    pub align: Align,
}

impl TextStyle {
    /// Ordinary text.
    pub fn body(color: Color) -> Self {
        Self { face: Face::Regular, size: 13.0, color, align: Align::Left }
    }

    /// The text of controls.
    pub fn medium(color: Color) -> Self {
        Self { face: Face::Medium, ..Self::body(color) }
    }

    /// Titles.
    pub fn bold(color: Color) -> Self {
        Self { face: Face::Bold, ..Self::body(color) }
    }

    /// Numbers and code.
    pub fn mono(color: Color) -> Self {
        Self { face: Face::Mono, size: 12.0, ..Self::body(color) }
    }

    /// The same at another size.
    #[must_use]
    pub fn size(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// The same with another alignment.
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The distance between the lines of a paragraph.
    pub fn line_height(&self) -> f64 {
        (self.size * 1.45).round()
    }
}

/// Shapes text in the theme's typefaces.
pub(crate) struct Typesetter {
    shaper: Shaper,
    pub faces: Typefaces,
}

impl Default for Typesetter {
    fn default() -> Self {
        Self { shaper: Shaper::with_system_fonts(), faces: Typefaces::EMBEDDED }
    }
}

impl Typesetter {
    pub fn shape(&mut self, text: &str, face: Face) -> Arc<ShapedText> {
        self.shaper.shape(text, self.faces.resolve(face))
    }

    pub fn cap_height(&self, face: Face) -> f64 {
        self.faces.resolve(face).cap_height()
    }
}

pub(crate) fn width(shaper: &mut Typesetter, text: &str, style: TextStyle) -> f64 {
    shaper.shape(text, style.face).width() * style.size
}

/// The length in bytes of the longest start of `line` that is no wider than `room`.
fn fitting(shaper: &mut Typesetter, line: &str, style: TextStyle, room: f64) -> usize {
    let most = ((room / (style.size * NARROWEST)) as usize).saturating_add(1);
    let end = line.grapheme_indices(true).nth(most).map_or(line.len(), |(end, _)| end);
    let shaped = shaper.shape(&line[..end], style.face);
    // Rounding must not cut text whose rectangle was made from its own width.
    let room = room / style.size + 1e-6;
    if shaped.width() <= room {
        return end;
    }
    let starts = line[..end].grapheme_indices(true).map(|(start, _)| start);
    let guess = shaped.fitting(room);
    let starts: Vec<usize> = starts.take_while(|&start| start <= guess).collect();
    // Without what followed it, a start may be kerned or joined differently.
    let fits = |&end: &usize| shaper.shape(&line[..end], style.face).width() <= room;
    starts.into_iter().rfind(fits).unwrap_or(0)
}

/// The first line of `text`, ending in an ellipsis where that is not all of it or too wide.
pub(crate) fn shorten<'a>(
    shaper: &mut Typesetter,
    text: &'a str,
    style: TextStyle,
    room: f64,
) -> Cow<'a, str> {
    let line = text.lines().next().unwrap_or_default();
    if fitting(shaper, line, style, room) == text.len() {
        return Cow::Borrowed(text);
    }
    let room = room - width(shaper, "…", style);
    if room < 0.0 {
        return Cow::Borrowed("");
    }
    Cow::Owned(format!("{}…", line[..fitting(shaper, line, style, room)].trim_end()))
}

/// Breaks `text` at line ends, at spaces, and inside words that are wider than `room`.
/// Like one line, it stops after [`MAX_LINE_BYTES`].
pub(crate) fn wrap(
    shaper: &mut Typesetter,
    text: &str,
    style: TextStyle,
    room: f64,
) -> Vec<Range<usize>> {
    let text = &text[..text.floor_char_boundary(MAX_LINE_BYTES)];
    let mut lines = Vec::new();
    let mut start = 0;
    for paragraph in text.split('\n') {
        let end = start + paragraph.len();
        loop {
            let rest = &text[start..end];
            let fit = fitting(shaper, rest, style, room);
            let length = match rest[..fit].rfind(' ') {
                _ if fit == rest.len() => fit,
                _ if rest[fit..].starts_with(' ') => fit + 1,
                Some(space) => space + 1,
                None => fit.max(rest.graphemes(true).next().map_or(0, str::len)),
            };
            lines.push(start..start + length);
            start += length;
            if start == end {
                break;
            }
        }
        start = end + 1;
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    /// JetBrains Mono advances 0.6 em, so this style has letters 6 wide.
    fn style() -> TextStyle {
        TextStyle::mono(Color::WHITE).size(10.0)
    }

    #[test]
    fn lines_break_at_spaces_and_inside_long_words() {
        let text = "one two three\n\nabcdefghijkl";
        let lines = wrap(&mut Typesetter::default(), text, style(), 48.0);
        let lines: Vec<&str> = lines.into_iter().map(|line| &text[line]).collect();
        assert_eq!(lines, ["one two ", "three", "", "abcdefgh", "ijkl"]);
    }

    #[test]
    fn an_ellipsis_stands_for_what_does_not_fit() {
        let shaper = &mut Typesetter::default();
        assert_eq!(shorten(shaper, "abcde", style(), 30.0), "abcde");
        assert_eq!(shorten(shaper, "abcdef", style(), 30.0), "abcd…");
        assert_eq!(shorten(shaper, "a\nb", style(), 30.0), "a…");
        assert_eq!(shorten(shaper, &"x".repeat(10_000_000), style(), 18.0), "xx…");
    }
}
