//! Where the letters of a text are, row by row: for the caret, the pointer and the arrow keys.

use std::ops::Range;
use std::sync::Arc;

use werkbank_draw::fonts::ShapedText;

use super::text_editor::{Editor, Form, Selection};
use crate::text::Typesetter;
use crate::{Clipboard, Drag, Key, KeyPress, Modifiers, Point, Rect, TextStyle};

/// A text broken into rows. Positions count from the top left corner of the first.
pub(super) struct Rows {
    /// At least one, in order, without their line ends.
    pub ranges: Vec<Range<usize>>,
    pub style: TextStyle,
}

/// One row as it is shown, with what is being composed in it.
pub(super) struct ShapedRow {
    pub line: Arc<ShapedText>,
    pub range: Range<usize>,
    /// The bytes of `line` that are being composed.
    pub composed: Range<usize>,
}

impl ShapedRow {
    /// The byte of `line` for a byte of the text.
    pub fn local(&self, byte: usize) -> usize {
        let byte = byte.clamp(self.range.start, self.range.end) - self.range.start;
        if byte >= self.composed.start { byte + self.composed.len() } else { byte }
    }
}

impl Rows {
    pub fn row_of(&self, byte: usize) -> usize {
        self.ranges.partition_point(|row| row.start <= byte).saturating_sub(1)
    }

    /// Whether the row goes on with the line of the row above it.
    pub fn continues(&self, row: usize) -> bool {
        row > 0 && self.ranges.get(row).is_some_and(|it| it.start == self.ranges[row - 1].end)
    }

    pub fn caret_row(&self, selection: &Selection) -> usize {
        let row = self.row_of(selection.caret);
        let is_seam = self.continues(row) && self.ranges[row].start == selection.caret;
        row - usize::from(is_seam && selection.at_row_end)
    }

    pub fn top(&self, row: usize) -> f64 {
        row as f64 * self.style.line_height()
    }

    fn row_at(&self, y: f64) -> usize {
        ((y / self.style.line_height()) as usize).min(self.ranges.len() - 1)
    }

    /// The rows that reach into the height of `view`.
    pub fn within(&self, view: Rect) -> Range<usize> {
        self.row_at(view.y0)..self.row_at(view.y1) + 1
    }

    pub fn shape(
        &self,
        shaper: &mut Typesetter,
        text: &str,
        row: usize,
        selection: Option<&Selection>,
    ) -> ShapedRow {
        let range = self.ranges[row].clone();
        let (mut shown, mut composed) = (text[range.clone()].to_owned(), 0..0);
        if let Some(selection) = selection.filter(|it| self.caret_row(it) == row) {
            let at = selection.caret.clamp(range.start, range.end) - range.start;
            shown.insert_str(at, &selection.composing);
            composed = at..at + selection.composing.len();
        }
        ShapedRow { line: shaper.shape(&shown, self.style.face), range, composed }
    }

    pub fn caret(&self, shaper: &mut Typesetter, text: &str, selection: &Selection) -> Rect {
        let row = self.caret_row(selection);
        let shaped = self.shape(shaper, text, row, Some(selection));
        let x = shaped.line.x_of(shaped.local(selection.caret)) * self.style.size;
        Rect::new(x, self.top(row), x + 1.0, self.top(row + 1))
    }

    fn byte_at(&self, shaper: &mut Typesetter, text: &str, row: usize, x: f64) -> usize {
        let shaped = self.shape(shaper, text, row, None);
        shaped.range.start + shaped.line.byte_at(x / self.style.size)
    }

    fn place(&self, editor: &mut Editor, row: usize, byte: usize, extend: bool) {
        editor.place_caret(byte, extend);
        editor.selection.at_row_end = byte == self.ranges[row].end;
    }

    /// `position` is where the pointer is among the rows.
    pub fn drag(&self, shaper: &mut Typesetter, editor: &mut Editor, drag: &Drag, position: Point) {
        let row = self.row_at(position.y);
        editor.drag(self.byte_at(shaper, &editor.text, row, position.x), drag);
        editor.selection.at_row_end = editor.selection.caret == self.ranges[row].end;
    }

    /// Goes `distance` rows down in the remembered column, or to an end of the text.
    fn climb(&self, shaper: &mut Typesetter, editor: &mut Editor, distance: isize, extend: bool) {
        let (row, last) = (self.caret_row(&editor.selection), self.ranges.len() - 1);
        let column = editor.column;
        let x = column.unwrap_or_else(|| self.caret(shaper, &editor.text, &editor.selection).x0);
        let target = row.saturating_add_signed(distance).min(last);
        let byte = match distance {
            _ if target != row => self.byte_at(shaper, &editor.text, target, x),
            ..0 => self.ranges[row].start,
            _ => self.ranges[row].end,
        };
        self.place(editor, target, byte, extend);
        editor.column = Some(x);
    }

    /// In code, Home goes to the first letter before it goes to the margin.
    fn home(&self, editor: &Editor, row: usize) -> usize {
        let range = self.ranges[row].clone();
        let first = range.end - editor.text[range.clone()].trim_start().len();
        if editor.form == Form::Code && editor.selection.caret != first {
            first
        } else {
            range.start
        }
    }

    /// Left and Right go the way that they point, whichever way the text runs.
    fn step(
        &self,
        shaper: &mut Typesetter,
        editor: &mut Editor,
        press: &KeyPress,
        clipboard: &mut dyn Clipboard,
    ) {
        let row = self.caret_row(&editor.selection);
        let shaped = self.shape(shaper, &editor.text, row, None);
        let (rightwards, shift) =
            (press.key == Key::Right, press.modifiers.contains(Modifiers::SHIFT));
        let forwards = rightwards != shaped.line.starts_right_to_left();
        let by_letter = !press.modifiers.contains(Modifiers::CTRL)
            && (shift || editor.selection.range().is_empty());
        if by_letter && shaped.line.has_right_to_left() {
            let byte = shaped.local(editor.selection.caret);
            let next =
                if rightwards { shaped.line.right_of(byte) } else { shaped.line.left_of(byte) };
            let edge = if forwards { shaped.range.end } else { shaped.range.start };
            match next {
                Some(next) => return self.place(editor, row, shaped.range.start + next, shift),
                None if edge == 0 || edge == editor.text.len() => return,
                None => editor.place_caret(edge, shift),
            }
        }
        let key = if forwards { Key::Right } else { Key::Left };
        editor.press(&KeyPress::new(press.modifiers, key), clipboard);
    }

    /// Says whether the key was one for editing. `page` is the height that is in view.
    pub fn press(
        &self,
        shaper: &mut Typesetter,
        editor: &mut Editor,
        press: &KeyPress,
        clipboard: &mut dyn Clipboard,
        page: f64,
    ) -> bool {
        let (row, shift) =
            (self.caret_row(&editor.selection), press.modifiers.contains(Modifiers::SHIFT));
        let page = ((page / self.style.line_height()) as isize - 1).max(1);
        match press.key {
            Key::Left | Key::Right => self.step(shaper, editor, press, clipboard),
            _ if editor.form == Form::Line || press.modifiers.contains(Modifiers::CTRL) => {
                return editor.press(press, clipboard);
            }
            Key::Up => self.climb(shaper, editor, -1, shift),
            Key::Down => self.climb(shaper, editor, 1, shift),
            Key::PageUp => self.climb(shaper, editor, -page, shift),
            Key::PageDown => self.climb(shaper, editor, page, shift),
            Key::Home => editor.place_caret(self.home(editor, row), shift),
            Key::End => self.place(editor, row, self.ranges[row].end, shift),
            _ => return editor.press(press, clipboard),
        }
        true
    }
}
