//! The look of a code editor: its rows, and the gutter that stays at their left.

use std::ops::Range;

use super::highlight::Markup;
use super::text_editor::Selection;
use super::text_ink::Ink;
use super::text_rows::Rows;
use crate::text::Typesetter;
use crate::{Align, Painter, Rect, Sight, Size, TextStyle, Vec2};

/// A line of more bytes goes on in further rows, so that no row is slow to shape.
const LONGEST_ROW: usize = 1024;
const MARGIN: f64 = 6.0;
/// The part of the gutter, at its left, that holds the marks of errors.
const MARKS: f64 = 16.0;

pub(super) struct CodeView {
    pub rows: Rows,
    /// The number of each row's line, from 1.
    pub lines: Vec<usize>,
    pub gutter: f64,
}

pub(super) fn rows_of(text: &str, style: TextStyle) -> Rows {
    let (mut ranges, mut next) = (Vec::new(), 0);
    for line in text.split('\n') {
        let (mut start, end) = (next, next + line.strip_suffix('\r').unwrap_or(line).len());
        next += line.len() + 1;
        while end - start > LONGEST_ROW {
            let cut = text.floor_char_boundary(start + LONGEST_ROW);
            ranges.push(start..cut);
            start = cut;
        }
        ranges.push(start..end);
    }
    Rows { ranges, style }
}

impl CodeView {
    pub fn new(shaper: &mut Typesetter, text: &str, style: TextStyle) -> Self {
        let (rows, mut line) = (rows_of(text, style), 0);
        let number = |row| {
            line += usize::from(!rows.continues(row));
            line
        };
        let lines = (0..rows.ranges.len()).map(number).collect();
        let digits = crate::text::width(shaper, &format!("{line:02}"), style);
        Self { rows, lines, gutter: (MARKS + digits + MARGIN).ceil() }
    }

    /// The corner of the first row.
    pub fn origin(&self) -> Vec2 {
        Vec2::new(self.gutter + MARGIN, MARGIN)
    }

    /// With gutter and margins. Only the row of the most columns is measured.
    pub fn size(&self, shaper: &mut Typesetter, text: &str) -> Size {
        let columns = |range: &Range<usize>| {
            let row = &text[range.clone()];
            row.chars().count() + 3 * row.matches('\t').count()
        };
        let widest = self.rows.ranges.iter().max_by_key(|it| columns(it)).cloned();
        let width = crate::text::width(shaper, &text[widest.unwrap_or(0..0)], self.rows.style);
        let rows = Vec2::new(width + 2.0 * MARGIN, self.rows.top(self.lines.len()) + MARGIN);
        (self.origin() + rows).to_size()
    }

    /// A row's strip between the sides of `across`.
    pub fn strip(&self, row: usize, across: Rect) -> Rect {
        Rect { y0: MARGIN + self.rows.top(row), y1: MARGIN + self.rows.top(row + 1), ..across }
    }

    pub fn paint(
        &self,
        painter: &mut Painter,
        Sight { visible, .. }: Sight,
        text: &str,
        markup: &Markup,
        selection: Option<&Selection>,
    ) {
        let (rows, theme, errors) = (&self.rows, painter.theme, &markup.errors[..]);
        let in_view = rows.within(visible - self.origin());
        let current = selection.map(|it| rows.caret_row(it));
        if let Some(row) = current.filter(|_| selection.is_some_and(|it| it.range().is_empty())) {
            painter.rect(self.strip(row, visible), theme.panel);
        }
        let gutter = Rect { x1: visible.x0 + self.gutter, ..visible };
        for row in in_view.clone().filter(|&row| !rows.continues(row)) {
            let is_current = current.is_some_and(|it| self.lines[it] == self.lines[row]);
            let color = if is_current { theme.text } else { theme.muted.with_alpha(0.75) };
            let style = TextStyle { color, align: Align::Right, ..rows.style };
            let strip = self.strip(row, Rect { x1: gutter.x1 - MARGIN, ..gutter });
            painter.label(&self.lines[row].to_string(), strip, style);
        }
        let faulty = errors.iter().map(|error| rows.row_of(error.range.start));
        for row in faulty.filter(|row| in_view.contains(row)) {
            let middle = self.strip(row, Rect { x1: gutter.x0 + MARKS, ..gutter }).center();
            painter.rounded(Rect::from_center_size(middle, (7.0, 7.0)), 3.5, theme.error);
        }
        painter.rect(Rect { x0: gutter.x1 - 1.0, ..gutter }, theme.control);
        let part = rows.ranges[in_view.start].start..rows.ranges[in_view.end - 1].end;
        let spans = &markup.spans(text, part);
        painter.set_clip(Some(Rect { x0: gutter.x1, ..visible }));
        Ink { text, rows, spans, errors, selection }.paint(painter, self.origin(), visible);
        painter.set_clip(None);
    }
}
