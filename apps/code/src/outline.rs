//! The first lines of a program, for the tile of one that has no picture.

use werkbank_app::Outline;
use werkbank_code::Body;
use werkbank_document::Document;
use werkbank_gui::{Point, TextStyle};

use crate::colors::{paint_line, program_spans};

const LINES: usize = 40;
const COLUMNS: usize = 80;
/// How many letter heights a tile is wide.
const LETTERS_ACROSS: f64 = 28.0;

pub(crate) fn of(document: &Document) -> Outline {
    let Body { form, text, .. } = Body::read(document);
    let cut = |line: &str| line.chars().take(COLUMNS).collect::<String>().replace('\t', "    ");
    let lines: Vec<String> = text.lines().take(LINES).map(cut).collect();
    let start = lines.join("\n");
    let spans = program_spans(form, &start, 0..start.len());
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
