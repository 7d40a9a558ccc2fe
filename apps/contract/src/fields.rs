//! Rows of labelled controls, as the parameter panes of all apps have them.

use std::hash::Hash;
use std::ops::Range;

use werkbank_graph::{Knob, KnobKind};
use werkbank_gui::widgets::{self, Edit, NumberField, Rgba, Span, Syntax};
use werkbank_gui::{Cut, GAP, Layout, Movement, ROW, Rect, SCROLL_BAR, TextStyle};
use werkbank_jit::expression::{Lexeme, lexemes};

use crate::chrome;

/// A panel that scrolls. `build` gets room of any height, with margins.
pub fn sheet<C: 'static>(
    layout: &mut Layout<C>,
    key: impl Hash,
    pane: Rect,
    build: impl FnOnce(&mut Layout<C>, Rect),
) {
    layout.add("panel", pane).paint(|painter| painter.rect(painter.bounds, painter.theme.panel));
    layout.movable(key, pane, Movement::SHEET.padding(16.0), |layout| {
        layout.add("page", Rect::new(0.0, 0.0, pane.width() - SCROLL_BAR, 1.0));
        build(layout, Rect::new(20.0, 12.0, (pane.width() - 20.0).max(220.0), f64::MAX));
    });
}

/// A column of controls with their labels at the left.
pub struct Rows {
    /// What is left for further rows.
    pub room: Rect,
}

impl Rows {
    /// What the labels take of the width.
    pub fn label_width(&self) -> f64 {
        (self.room.width() * 0.3).min(138.0).round()
    }

    /// Adds the label, and returns the place for its control.
    pub fn next<C: 'static>(
        &mut self,
        layout: &mut Layout<C>,
        label: &str,
        help: &str,
        height: f64,
    ) -> Rect {
        let mut row = self.room.cut_top(height);
        self.room.cut_top(2.0 * GAP);
        let (text, style) = (label.to_owned(), TextStyle::body(layout.theme().text));
        let place = row.cut_left(self.label_width()).cut_top(ROW);
        layout.add(("row", label), place).tooltip(chrome::prose(help)).paint(move |painter| {
            painter.label(&text, Rect { x1: painter.bounds.x1 - GAP, ..painter.bounds }, style);
        });
        row
    }

    /// Adds a line between two groups of rows.
    pub fn divide<C: 'static>(&mut self, layout: &mut Layout<C>) {
        let line = self.room.cut_top(4.0 * GAP).shrink(0.0, GAP).cut_top(1.0);
        layout
            .add("divider", line)
            .paint(|painter| painter.rect(painter.bounds, painter.theme.control));
    }
}

/// A number as people type it, or any expression that gives one.
pub fn parse_number(text: &str) -> Option<f64> {
    widgets::parse_number(text).or_else(|| match Knob::parse("", text).ok()?.value[..] {
        [number] if number.is_finite() => Some(number),
        _ => None,
    })
}

/// How a piece of a program is coloured.
pub fn syntax_of(lexeme: Lexeme) -> Syntax {
    match lexeme {
        Lexeme::Literal => Syntax::Number,
        Lexeme::Function => Syntax::Function,
        Lexeme::Symbol => Syntax::Operator,
        Lexeme::Comment => Syntax::Comment,
    }
}

/// The colours of the whole lines at `part` of an expression, however long that is.
pub fn expression_spans(text: &str, part: Range<usize>) -> Vec<Span> {
    let start = open_comment(&text[..part.start]).unwrap_or(part.start);
    let span = |(lexeme, range): (Lexeme, Range<usize>)| Span {
        range: start + range.start..start + range.end,
        syntax: syntax_of(lexeme),
    };
    lexemes(&text[start..part.end]).into_iter().map(span).collect()
}

/// Where the comment starts that has not ended with `text`, if there is one.
fn open_comment(text: &str) -> Option<usize> {
    let mut next = 0;
    loop {
        let start = next + text[next..].find('/')?;
        next = start + 1;
        let closing = match text.as_bytes().get(next) {
            Some(b'/') => "\n",
            Some(b'*') => "*/",
            _ => continue,
        };
        let Some(length) = text[next + 1..].find(closing) else { return Some(start) };
        next += 1 + length + closing.len();
    }
}

/// The control that suits a knob. The secondary button on a number gives that of `default`.
pub fn knob_field<C: 'static>(
    layout: &mut Layout<C>,
    bounds: Rect,
    (knob, default): (&Knob, &[f64]),
    change: impl Fn(Edit<Knob>) -> C + 'static,
) {
    let (label, kept) = (knob.name.to_string(), knob.clone());
    let send = move |edit: Edit<Vec<f64>>| change(edit.map(|value| Knob { value, ..kept.clone() }));
    if knob.kind == KnobKind::Color {
        let rgba = Rgba(std::array::from_fn(|at| knob.value.get(at).map_or(1.0, |&it| it as f32)));
        let old = knob.value.clone();
        return widgets::color_field(layout, &label, bounds, rgba, move |edit| {
            send(edit.map(|rgba| picked_channels(&old, rgba.0)))
        });
    }
    widgets::vector_field(
        layout,
        bounds,
        knob_numbers(knob, default),
        &crate::chrome::prose(&knob.help),
        send,
    );
}

/// What a picker makes of a colour. It knows only 0 to 1, so a channel that it left alone keeps what
/// it had.
pub fn picked_channels(old: &[f64], picked: [f32; 4]) -> Vec<f64> {
    let channel = |(&old, new): (&f64, f32)| {
        if (old.clamp(0.0, 1.0) - f64::from(new)).abs() < 1e-6 { old } else { new.into() }
    };
    old.iter().zip(picked).map(channel).collect()
}

/// A field for each number of a knob.
pub fn knob_numbers(knob: &Knob, default: &[f64]) -> Vec<NumberField> {
    let whole = knob.kind == KnobKind::Whole;
    let field = |(at, &value): (usize, &f64)| {
        // Where nothing says what range is useful, the slider spans the next power of ten.
        let span = 10_f64.powf(value.abs().log10().ceil()).max(if whole { 10.0 } else { 1.0 });
        let most: f64 = if whole { i32::MAX.into() } else { f32::MAX.into() };
        let slider = knob.slider.clone();
        let least = slider.as_ref().map_or(0.0, |it| 0_f64.max(*it.start()).min(*it.end()));
        NumberField {
            label: knob.name.to_string(),
            value,
            slider: slider.unwrap_or(if value < 0.0 { -span..=0.0 } else { 0.0..=span }),
            limit: -most - 1.0..=most,
            whole,
            default: default.get(at).copied().unwrap_or(least),
            unit: "",
            parse: parse_number,
        }
    };
    knob.value.iter().enumerate().map(field).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_of_an_expression_is_coloured_as_in_the_whole() {
        let text = "a = 1 / 2; // /* no\nsin(a) /* yes\n3 // still\n*/ + 4 /*/\n5 */\n";
        let syntax_at = |spans: &[Span], byte: usize| {
            spans.iter().find(|span| span.range.contains(&byte)).map(|span| span.syntax)
        };
        let (whole, mut start) = (expression_spans(text, 0..text.len()), 0);
        for line in text.split_inclusive('\n') {
            let part = expression_spans(text, start..start + line.len());
            for byte in (start..start + line.len()).filter(|&at| text.as_bytes()[at] > b' ') {
                assert_eq!(syntax_at(&part, byte), syntax_at(&whole, byte), "{byte} in {line}");
            }
            start += line.len();
        }
    }
}
