//! Paints rows of text with their colours, error marks, selection and caret.

use std::ops::Range;
use std::sync::Arc;

use werkbank_draw::Stroke;

use super::highlight::{ErrorMark, Span};
use super::text_editor::Selection;
use super::text_rows::{Rows, ShapedRow};
use crate::kurbo::BezPath;
use crate::{Color, Painter, Point, Rect, Vec2};

/// The width in em of a selected line end, and of a mark on no letter.
const BLANK: f64 = 0.6;
/// The distance from a crest of the wavy line to the next trough.
const HALF_WAVE: f64 = 2.5;

/// A text with all that is drawn on it.
pub(super) struct Ink<'a> {
    pub text: &'a str,
    pub rows: &'a Rows,
    /// In order.
    pub spans: &'a [Span],
    pub errors: &'a [ErrorMark],
    /// While the text has the focus.
    pub selection: Option<&'a Selection>,
}

impl Rows {
    /// The boxes around what a row shows of the marked bytes.
    pub fn marked(&self, row: usize, shaped: &ShapedRow, bytes: &Range<usize>) -> Vec<Rect> {
        let local = shaped.local(bytes.start)..shaped.local(bytes.end);
        let mut extents = shaped.line.extents(local.clone());
        if extents.is_empty() && self.row_of(bytes.start) == row {
            let x = shaped.line.x_of(local.start);
            extents.push(x..x + BLANK);
        }
        extents.into_iter().map(|extent| self.boxed(row, extent)).collect()
    }

    fn boxed(&self, row: usize, em: Range<f64>) -> Rect {
        let size = self.style.size;
        Rect::new(em.start * size, self.top(row), em.end * size, self.top(row + 1))
    }
}

impl Ink<'_> {
    /// Paints what lies in `view`, with the first row's corner at `origin`.
    pub fn paint(&self, painter: &mut Painter, origin: Vec2, view: Rect) {
        let (rows, theme) = (self.rows, painter.theme);
        for row in rows.within(view - origin) {
            let shaped = rows.shape(painter.shaper, self.text, row, self.selection);
            for extent in self.selected(row, &shaped) {
                painter.rect(rows.boxed(row, extent) + origin, theme.accent.with_alpha(0.3));
            }
            let capitals = painter.shaper.cap_height(rows.style.face) * rows.style.size;
            let baseline = rows.top(row) + (rows.style.line_height() + capitals) / 2.0;
            self.paint_letters(painter, &shaped, Point::new(0.0, baseline) + origin);
            for extent in shaped.line.extents(shaped.composed.clone()) {
                let under = rows.boxed(row, extent) + origin;
                painter.rect(Rect { y0: under.y1 - 2.0, y1: under.y1 - 1.0, ..under }, theme.text);
            }
            let touches = |error: &&ErrorMark| {
                error.range.start <= shaped.range.end + 1 && error.range.end >= shaped.range.start
            };
            for error in self.errors.iter().filter(touches) {
                for marked in rows.marked(row, &shaped, &error.range) {
                    paint_wave(painter, marked + origin);
                }
            }
        }
        if let Some(selection) = self.selection {
            let caret = rows.caret(painter.shaper, self.text, selection);
            painter.rect(caret + origin, theme.text);
        }
    }

    fn selected(&self, row: usize, shaped: &ShapedRow) -> Vec<Range<f64>> {
        let bytes = self.selection.map_or(0..0, Selection::range);
        let mut extents = shaped.line.extents(shaped.local(bytes.start)..shaped.local(bytes.end));
        if bytes.contains(&shaped.range.end) && !self.rows.continues(row + 1) {
            extents.push(shaped.line.width()..shaped.line.width() + BLANK);
        }
        extents
    }

    /// The row is shaped whole and coloured in parts, so that kerning and direction hold.
    fn paint_letters(&self, painter: &mut Painter, shaped: &ShapedRow, origin: Point) {
        let (style, theme, Range { start, end }) = (self.rows.style, painter.theme, &shaped.range);
        let mut done = 0;
        let mut paint_up_to = |byte: usize, color: Color| {
            if byte > done {
                let part = Arc::new(shaped.line.part(done..byte));
                painter.drawing.list.text(&part, origin, style.size, color);
                done = byte;
            }
        };
        let reached = self.spans.iter().take_while(|span| span.range.start < *end);
        for span in reached.filter(|span| span.range.end > *start) {
            paint_up_to(shaped.local(span.range.start), style.color);
            paint_up_to(shaped.local(span.range.end), span.syntax.color(&theme));
        }
        paint_up_to(usize::MAX, style.color);
    }
}

fn paint_wave(painter: &mut Painter, marked: Rect) {
    let (mut path, y) = (BezPath::new(), marked.y1 - 1.5);
    path.move_to((marked.x0, y));
    for half in 0..(marked.width() / HALF_WAVE).round().max(2.0) as u32 {
        let x = marked.x0 + f64::from(half) * HALF_WAVE;
        let swing = if half % 2 == 0 { 2.2 } else { -2.2 };
        path.quad_to((x + HALF_WAVE / 2.0, y + swing), (x + HALF_WAVE, y));
    }
    painter.stroke_path(&path, Stroke { width: 1.1, dash: None }, painter.theme.error);
}
