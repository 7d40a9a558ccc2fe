//! Coloured lines outside of an editor.

use std::ops::Range;

use werkbank_app::Outline;
use werkbank_gui::widgets::Span;
use werkbank_gui::{Painter, Point, TextStyle};

const LINES: usize = 40;
const COLUMNS: usize = 80;
/// How many letter heights a tile is wide.
const LETTERS_ACROSS: f64 = 28.0;

/// The first lines of a program, for the tile of one that has no picture.
pub fn outline(text: &str, highlighter: impl Fn(&str, Range<usize>) -> Vec<Span>) -> Outline {
    let cut = |line: &str| line.chars().take(COLUMNS).collect::<String>().replace('\t', "    ");
    let lines: Vec<String> = text.lines().take(LINES).map(cut).collect();
    let start = lines.join("\n");
    let spans = highlighter(&start, 0..start.len());
    Box::new(move |painter, bounds| {
        let theme = painter.theme;
        let style = TextStyle::mono(theme.text).size(bounds.width() / LETTERS_ACROSS);
        painter.rounded(bounds, 6.0, theme.canvas);
        let inner = bounds.inflate(-style.size, -style.size);
        painter.set_clip(Some(inner));
        let (rows, mut offset) = ((inner.height() / style.line_height()) as usize, 0);
        for (row, line) in lines.iter().take(rows).enumerate() {
            let local = |byte: usize| byte.clamp(offset, offset + line.len()) - offset;
            let mut spans = spans.clone();
            spans.iter_mut().for_each(|it| it.range = local(it.range.start)..local(it.range.end));
            spans.retain(|span| !span.range.is_empty());
            let baseline = inner.y0 + row as f64 * style.line_height() + style.size;
            paint_line(painter, (line, &spans), Point::new(inner.x0, baseline), style);
            offset += line.len() + 1;
        }
        painter.set_clip(None);
    })
}

/// Paints one line from the left end of its baseline. The spans are in order.
pub fn paint_line(
    painter: &mut Painter,
    (line, spans): (&str, &[Span]),
    mut origin: Point,
    style: TextStyle,
) {
    let (theme, opacity) = (painter.theme, f64::from(style.color.a) / 255.0);
    let mut done = 0;
    let mut paint_up_to = |byte: usize, style: TextStyle| {
        if byte > done {
            painter.text(&line[done..byte], origin, style);
            origin.x += painter.text_width(&line[done..byte], style);
            done = byte;
        }
    };
    for Span { range, syntax } in spans {
        paint_up_to(range.start, style);
        paint_up_to(
            range.end,
            TextStyle { color: syntax.color(&theme).with_alpha(opacity), ..style },
        );
    }
    paint_up_to(line.len(), style);
}
