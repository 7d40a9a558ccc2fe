//! How formulas and colours are shown.

use werkbank_app::fields::expression_spans;
use werkbank_gui::widgets::{Span, paint_checkers};
use werkbank_gui::{Color, Cut, Painter, Rect, Size, TextStyle};

/// One line in the colours of its parts. Returns its width.
pub(crate) fn paint_formula(painter: &mut Painter, text: &str, bounds: Rect, size: f64) -> f64 {
    let theme = painter.theme;
    let plain = TextStyle::mono(theme.text).size(size);
    let mut pieces = Vec::new();
    let mut end = 0;
    for Span { range, syntax } in expression_spans(text, 0..text.len()) {
        pieces.extend([(end..range.start, theme.text), (range.clone(), syntax.color(&theme))]);
        end = range.end;
    }
    pieces.push((end..text.len(), theme.text));

    let overflows = painter.text_width(text, plain) > bounds.width();
    let mut room = bounds;
    for (range, color) in pieces {
        let (piece, style) = (&text[range.clone()], TextStyle { color, ..plain });
        if overflows && painter.text_width(piece, style) + size > room.width() {
            room.x0 += painter.label(&text[range.start..], room, style);
            break;
        }
        room.x0 += painter.label(piece, room, style);
    }
    room.x0 - bounds.x0
}

/// The colour that a value is, if it has three or four components from 0 to 1.
pub(crate) fn color_of(value: &[f32]) -> Option<Color> {
    let byte = |channel: &f32| (channel * 255.0).round() as u8;
    let [r, g, b, alpha @ ..] = value else { return None };
    let color = Color { r: byte(r), g: byte(g), b: byte(b), a: alpha.first().map_or(255, byte) };
    value.iter().all(|channel| (0.0..=1.0).contains(channel)).then_some(color)
}

/// As an expression writes it.
pub(crate) fn hex(Color { r, g, b, a }: Color) -> String {
    let alpha = if a == u8::MAX { String::new() } else { format!("{a:02x}") };
    format!("#{r:02x}{g:02x}{b:02x}{alpha}")
}

/// If the value is a colour, cuts a swatch and its code off the right of `room`.
pub(crate) fn paint_swatch(painter: &mut Painter, room: &mut Rect, value: &[f32]) {
    let Some(color) = color_of(value) else { return };
    let (theme, code) = (painter.theme, hex(color));
    let swatch = room.cut_right(24.0).centered(Size::new(24.0, 16.0));
    if color.a < u8::MAX {
        paint_checkers(painter, swatch.shrink(2.0, 2.0), 4.0);
    }
    painter.bordered(swatch, 4.0, color, 1.0, theme.raised);
    let style = TextStyle::mono(theme.muted).size(11.0);
    let width = painter.text_width(&code, style).ceil();
    painter.label(&code, room.cut_right(width + 16.0).shrink(8.0, 0.0), style);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_three_or_four_shares_are_a_colour() {
        let code = |value: &[f32]| color_of(value).map(hex);
        assert_eq!(code(&[1.0, 0.2, 0.0]).unwrap(), "#ff3300");
        assert_eq!(code(&[0.0, 0.0, 1.0, 0.5]).unwrap(), "#0000ff80");
        assert_eq!(
            [&[0.5, 0.5][..], &[2.0, 0.0, 0.0], &[f32::NAN; 3]].map(code),
            [None, None, None]
        );
    }
}
