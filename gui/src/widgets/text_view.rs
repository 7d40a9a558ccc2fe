//! Where the letters of an [`Editor`] are: for painting it, and for putting the caret.

use std::ops::Range;

use crate::text::Typesetter;

use super::RADIUS;
use super::text_editor::Editor;
use crate::{
    Cut, Drag, Key, KeyPress, Modifiers, Painter, Phase, Point, ROW, Rect, Reply, Size, TextStyle,
    text,
};

pub(super) const PADDING: f64 = 8.0;

#[derive(Clone, Copy)]
pub(super) struct TextView {
    pub style: TextStyle,
    pub multiline: bool,
}

impl TextView {
    /// The part of a field of `size` that its lines take.
    pub fn inner(&self, size: Size) -> Rect {
        let first_row = if self.multiline { ROW } else { size.height };
        size.to_rect().shrink(PADDING, (first_row - self.style.line_height()) / 2.0)
    }

    fn lines(&self, shaper: &mut Typesetter, text: &str, size: Size) -> Vec<Range<usize>> {
        if self.multiline {
            text::wrap(shaper, text, self.style, self.inner(size).width())
        } else {
            std::iter::once(0..text.len()).collect()
        }
    }

    fn x_of(&self, shaper: &mut Typesetter, line: &str, byte: usize) -> f64 {
        shaper.shape(line, self.style.face).x_of(byte.min(line.len())) * self.style.size
    }

    /// The top of the caret, from the start of the text.
    fn caret(&self, shaper: &mut Typesetter, editor: &Editor, size: Size) -> Point {
        let lines = self.lines(shaper, &editor.text, size);
        let row = lines.iter().rposition(|line| line.start <= editor.caret).unwrap_or(0);
        let line = lines[row].clone();
        let x = self.x_of(shaper, &editor.text[line.clone()], editor.caret - line.start);
        Point::new(x, row as f64 * self.style.line_height())
    }

    fn byte_at(&self, shaper: &mut Typesetter, text: &str, size: Size, position: Point) -> usize {
        let lines = self.lines(shaper, text, size);
        let row = (position.y / self.style.line_height()) as usize;
        let line = lines[row.min(lines.len() - 1)].clone();
        let shaped = shaper.shape(&text[line.clone()], self.style.face);
        line.start + shaped.byte_at(position.x / self.style.size)
    }

    /// Scrolls the caret into view and remembers the editor.
    pub fn keep<C>(&self, mut editor: Editor, reply: &mut Reply<C>) {
        let size = reply.size();
        let (caret, inner) = (self.caret(reply.call.shaper, &editor, size), self.inner(size));
        let last_row = inner.height() - self.style.line_height();
        if !self.multiline {
            editor.scroll.x = editor.scroll.x.max(caret.x - inner.width()).min(caret.x);
        }
        editor.scroll.y = editor.scroll.y.max(caret.y - last_row).min(caret.y);
        let caret = inner.origin() + caret.to_vec2() - editor.scroll;
        reply.set_caret(Rect::from_origin_size(caret, (1.0, self.style.line_height())));
        reply.remember(editor);
    }

    pub fn drag<C>(&self, editor: &mut Editor, drag: &Drag, reply: &mut Reply<C>) {
        let size = reply.size();
        let position = drag.position - self.inner(size).origin().to_vec2() + editor.scroll;
        let byte = self.byte_at(reply.call.shaper, &editor.text, size, position);
        match (drag.phase, drag.clicks) {
            (Phase::Press, 1) => {
                editor.place_caret(byte, drag.modifiers.contains(Modifiers::SHIFT))
            }
            (Phase::Press, 2) => editor.select_word(byte),
            (Phase::Press, _) => editor.select_all(),
            (Phase::Move, _) => editor.place_caret(byte, true),
            _ => {}
        }
    }

    /// Says whether the key was one for editing.
    pub fn press<C>(&self, editor: &mut Editor, press: &KeyPress, reply: &mut Reply<C>) -> bool {
        let rows = match press.key {
            Key::Up if self.multiline => -0.5,
            Key::Down if self.multiline => 1.5,
            _ => return editor.press(press, reply.clipboard()),
        };
        let size = reply.size();
        let position =
            self.caret(reply.call.shaper, editor, size) + (0.0, rows * self.style.line_height());
        let byte = self.byte_at(reply.call.shaper, &editor.text, size, position);
        editor.place_caret(byte, press.modifiers.contains(Modifiers::SHIFT));
        true
    }

    pub fn paint(&self, painter: &mut Painter, editor: &Editor) {
        let (bounds, theme, style) = (painter.bounds, painter.theme, self.style);
        painter.bordered(bounds, RADIUS, theme.canvas, 1.0, theme.accent);
        painter.set_clip(Some(bounds.shrink(PADDING / 2.0, 1.0)));
        let origin = self.inner(bounds.size()).origin() - editor.scroll;
        let (selection, height) = (editor.selection(), style.line_height());
        for (row, line) in
            self.lines(painter.shaper, &editor.text, bounds.size()).iter().enumerate()
        {
            let (text, y) = (&editor.text[line.clone()], origin.y + row as f64 * height);
            let [x0, x1] = [selection.start, selection.end].map(|byte| {
                origin.x + self.x_of(painter.shaper, text, byte.saturating_sub(line.start))
            });
            painter.rect(Rect::new(x0, y, x1, y + height).abs(), theme.accent.with_alpha(0.3));
            let baseline = y + (height + painter.shaper.cap_height(style.face) * style.size) / 2.0;
            painter.text(text, Point::new(origin.x, baseline), style);
        }
        let caret = origin + self.caret(painter.shaper, editor, bounds.size()).to_vec2();
        painter.rect(Rect::from_origin_size(caret, (1.0, height)), theme.text);
        painter.set_clip(None);
    }
}
