//! An [`Editor`] in a field: the part of it that is shown, and how that scrolls.

use std::ops::Range;

use super::RADIUS;
use super::highlight::{ErrorMark, Markup};
use super::text_editor::{Editor, Form, Selection};
use super::text_history::History;
use super::text_ink::Ink;
use super::text_rows::Rows;
use crate::text::Typesetter;
use crate::{Cut, Drag, KeyPress, Painter, ROW, Rect, Reply, Size, TextStyle, Vec2, text};

pub(super) const PADDING: f64 = 8.0;
/// A field sets the piece of this many bytes that the caret is in, and one on either side.
const PIECE: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct TextView {
    pub style: TextStyle,
    pub form: Form,
}

/// The editor of a field that was left, kept for the sake of its selection and undo.
struct Shelved(Editor);

fn part_around(text: &str, caret: usize) -> Range<usize> {
    let start = (caret / PIECE).saturating_sub(1) * PIECE;
    text.floor_char_boundary(start)..text.floor_char_boundary(start + 3 * PIECE)
}

impl TextView {
    /// The part of a field of `size` that its lines take.
    pub fn inner(&self, size: Size) -> Rect {
        let first_row = if self.form == Form::Line { size.height } else { ROW };
        size.to_rect().shrink(PADDING, (first_row - self.style.line_height()) / 2.0)
    }

    fn rows(&self, shaper: &mut Typesetter, text: &str, caret: usize, size: Size) -> Rows {
        let part = part_around(text, caret);
        let ranges = if self.form == Form::Line {
            vec![part]
        } else {
            let lines =
                text::wrap(shaper, &text[part.clone()], self.style, self.inner(size).width());
            lines.into_iter().map(|line| part.start + line.start..part.start + line.end).collect()
        };
        Rows { ranges, style: self.style }
    }

    fn rows_of<C>(&self, editor: &Editor, reply: &mut Reply<C>) -> Rows {
        self.rows(reply.call.shaper, &editor.text, editor.selection.caret, reply.call.size)
    }

    /// An editor for `text`: the one that the field was [left](Self::leave) with, if that fits.
    pub fn open<C>(&self, text: &str, reply: &mut Reply<C>) -> Editor {
        let shelved = reply.forget().map(|Shelved(editor)| editor).filter(|it| it.text == text);
        shelved.unwrap_or_else(|| Editor::new(text, self.form))
    }

    /// What was typed and then dropped for the app's `text` stays within reach of undo. What the
    /// app was given is the app's to undo.
    pub fn leave<C>(&self, mut editor: Editor, text: &str, reply: &mut Reply<C>) {
        if editor.text != text {
            editor.history = History::default();
        }
        editor.compose("");
        reply.remember(Shelved(editor));
    }

    /// Scrolls the caret into view and remembers the editor.
    pub fn keep<C>(&self, mut editor: Editor, reply: &mut Reply<C>) {
        let (rows, inner) = (self.rows_of(&editor, reply), self.inner(reply.size()));
        let Editor { text, selection, scroll, .. } = &mut editor;
        let caret = rows.caret(reply.call.shaper, text, selection);
        let row = rows.shape(reply.call.shaper, text, rows.caret_row(selection), Some(selection));
        let slides = self.form == Form::Line || !selection.composing.is_empty();
        let width = if slides { row.line.width() * self.style.size } else { 0.0 };
        let most = Vec2::new(width, rows.top(rows.ranges.len())) - inner.size().to_vec2();
        scroll.x = scroll.x.max(caret.x0 - inner.width()).min(caret.x0).min(most.x.max(0.0));
        scroll.y = scroll.y.max(caret.y1 - inner.height()).min(caret.y0).min(most.y.max(0.0));
        reply.set_caret(caret + inner.origin().to_vec2() - *scroll);
        reply.remember(editor);
    }

    pub fn drag<C>(&self, editor: &mut Editor, drag: &Drag, reply: &mut Reply<C>) {
        let position = drag.position - self.inner(reply.size()).origin().to_vec2() + editor.scroll;
        self.rows_of(editor, reply).drag(reply.call.shaper, editor, drag, position);
    }

    /// Says whether the key was one for editing.
    pub fn press<C>(&self, editor: &mut Editor, press: &KeyPress, reply: &mut Reply<C>) -> bool {
        let (rows, page) = (self.rows_of(editor, reply), self.inner(reply.size()).height());
        rows.press(reply.call.shaper, editor, press, reply.call.clipboard, page)
    }

    /// Paints a field that has the focus.
    pub fn paint(
        &self,
        painter: &mut Painter,
        editor: &Editor,
        markup: &Markup,
        errors: &[ErrorMark],
    ) {
        let (bounds, theme) = (painter.bounds, painter.theme);
        painter.bordered(bounds, RADIUS, theme.canvas, 1.0, theme.accent);
        let caret = Some((&editor.selection, editor.scroll));
        self.paint_text(painter, &editor.text, caret, markup, errors);
    }

    /// `caret` is the selection and how far it has scrolled the text.
    pub fn paint_text(
        &self,
        painter: &mut Painter,
        text: &str,
        caret: Option<(&Selection, Vec2)>,
        markup: &Markup,
        errors: &[ErrorMark],
    ) {
        let (bounds, (selection, scroll)) = (painter.bounds, caret.unzip());
        let byte = selection.map_or(0, |it| it.caret);
        let rows = &self.rows(painter.shaper, text, byte, bounds.size());
        let spans = &markup.spans(text, part_around(text, byte));
        let origin = self.inner(bounds.size()).origin().to_vec2() - scroll.unwrap_or_default();
        let view = bounds.shrink(PADDING / 2.0, 1.0);
        painter.set_clip(Some(view));
        Ink { text, rows, spans, errors, selection }.paint(painter, origin, view);
        painter.set_clip(None);
    }
}
