//! An editor for programs and other long texts.

use std::rc::Rc;

use super::code_view::{CodeView, rows_of};
use super::highlight::{ErrorMark, Markup, markup_methods};
use super::text_editor::{Editor, Form, Selection};
use super::text_field::is_shortcut;
use super::text_menu::{opens_menu, text_menu};
use super::{Edit, RADIUS};
use crate::{
    Cursor, Cut, Drag, Flags, Gesture, Id, Key, KeyEvent, KeyPress, Layout, Modifiers, Movement,
    Rect, Reply, Role, TextStyle, Vec2,
};

/// The width of the frame around the sheet.
const FRAME: f64 = 2.0;

/// Numbered lines that scroll and zoom. It sends the whole text after every change, and a word
/// that is typed is one gesture.
///
/// Tab indents. Escape and then Tab leaves it, and so does Shift+Tab with nothing selected. It
/// has an undo of its own, which starts anew when the app changes the text. The caret then goes
/// to the end of that change. An editor that leaves the layout comes back as it was left.
pub struct CodeEditor {
    label: String,
    text: String,
    markup: Markup,
    has_undo: bool,
    comment: Option<&'static str>,
}

/// What the editor remembers.
struct Session {
    editor: Editor,
    has_focus: bool,
    /// Escape was the last key, so that Tab and Escape now leave.
    is_leaving: bool,
    /// Counts the times that the caret had to be brought into view.
    reveals: u64,
    gesture: Gesture,
}

/// Where the caret goes when the editor next gets the focus.
struct Destination(usize);

/// The editor in one layout.
struct Shown {
    code: CodeEditor,
    view: CodeView,
    sheet: Id,
}

/// The selection of `editor` as it applies to `text`, which the app may have changed.
fn selection_in(text: &str, editor: &Editor) -> Selection {
    if editor.text == text {
        return editor.selection.clone();
    }
    let same = |(a, b): &(u8, u8)| a == b;
    let head = text.bytes().zip(editor.text.bytes()).take_while(same).count();
    let rests = text.bytes().skip(head).rev().zip(editor.text.bytes().skip(head).rev());
    let caret = text.ceil_char_boundary(text.len() - rests.take_while(same).count());
    Selection { caret, anchor: caret, ..Selection::default() }
}

fn is_undo_or_redo(press: &KeyPress) -> bool {
    press.modifiers.contains(Modifiers::CTRL) && matches!(press.key, Key::Char('z' | 'y'))
}

fn toggles_comment(press: &KeyPress) -> bool {
    press.modifiers.contains(Modifiers::CTRL) && press.key == Key::Char('/')
}

impl CodeEditor {
    /// Plain text without marks.
    pub fn new(label: impl Into<String>, text: impl Into<String>) -> Self {
        let (label, text) = (label.into(), text.into());
        Self { label, text, markup: Markup::default(), has_undo: true, comment: None }
    }

    markup_methods!();

    /// Leaves undo and redo to the app, which then changes the text.
    #[must_use]
    pub fn without_undo(self) -> Self {
        Self { has_undo: false, ..self }
    }

    /// Has Ctrl+/ put `marker` before the selected lines, or take it away.
    #[must_use]
    pub fn line_comment(self, marker: &'static str) -> Self {
        Self { comment: Some(marker), ..self }
    }

    /// The caret's byte in the editor that [`Self::show`] returned, and whether it has the focus.
    pub fn caret<C: 'static>(layout: &Layout<C>, editor: Id, text: &str) -> Option<(usize, bool)> {
        layout
            .recall::<Session>(editor)
            .map(|it| (selection_in(text, &it.editor).caret, it.has_focus))
    }

    /// Gives that editor the focus, and brings the caret to a byte of its text.
    pub fn go_to<C>(reply: &mut Reply<C>, editor: Id, byte: usize) {
        reply.remember_for(editor, Destination(byte));
        reply.release_focus();
        reply.give_focus(editor);
    }

    /// Adds it to the layout, and returns the rectangle that takes the focus.
    pub fn show<C: 'static>(
        self,
        layout: &mut Layout<C>,
        bounds: Rect,
        change: impl Fn(Edit<String>) -> C + 'static,
    ) -> Id {
        let (change, style) = (Rc::new(change), TextStyle::mono(layout.theme().text));
        let view = CodeView::new(layout.shaper(), &self.text, style);
        layout.scope(("code", self.label.clone()), |layout| {
            let shown = Rc::new(Shown { code: self, view, sheet: layout.id("sheet") });
            layout.nest(move |edit| change(edit), |layout| shown.lay_out(layout, bounds))
        })
    }
}

impl Shown {
    fn lay_out(self: Rc<Self>, layout: &mut Layout<Edit<String>>, bounds: Rect) -> Id {
        let (on_drag, on_key) = (Rc::clone(&self), Rc::clone(&self));
        let owner = (layout.add("frame", bounds).label(Role::Code, &self.code.label))
            .value(&self.code.text)
            .flags(Flags::KEY_FOCUS | Flags::TAB_STOP)
            .cursor(Cursor::Text)
            .on_drag(move |drag, reply| on_drag.drag(drag, reply))
            .on_key(move |event, reply| on_key.hear(event, reply))
            .paint(|painter| {
                let theme = painter.theme;
                let border = if painter.standing().focused { theme.accent } else { theme.line };
                painter.bordered(painter.bounds, RADIUS, theme.canvas, 1.0, border);
            })
            .id();
        text_menu(layout, owner, bounds);
        let session = layout.recall::<Session>(owner);
        let reveals = session.map_or(0, |it| it.reveals);
        let is_changed = session.is_some_and(|it| it.editor.text != self.code.text);
        let selection = session.map(|it| (selection_in(&self.code.text, &it.editor), it.has_focus));
        layout.movable("sheet", bounds.shrink(FRAME, FRAME), Movement::SHEET, |layout| {
            let content = self.view.size(layout.shaper(), &self.code.text).to_rect();
            if let Some((selection, _)) = &selection {
                let caret = self.view.rows.caret(layout.shaper(), &self.code.text, selection);
                // The gutter covers what is scrolled to its side.
                let caret = caret + self.view.origin();
                let room = Rect { x0: caret.x0 - self.view.origin().x, ..caret };
                let item =
                    layout.add(("caret", reveals, selection.caret * usize::from(is_changed)), room);
                item.flags_if(reveals > 0 || is_changed, Flags::REVEAL | Flags::KEEP_VIEW);
            }
            let (shown, focused) = (Rc::clone(&self), selection.filter(|(_, focused)| *focused));
            layout.add("text", content).paint(move |painter| {
                let Self { code, view, sheet } = &*shown;
                let selection = focused.as_ref().map(|(selection, _)| selection);
                if let Some(sight) = painter.sight(*sheet) {
                    view.paint(painter, sight, &code.text, &code.markup, selection);
                }
            });
            self.explain_errors(layout, content);
        });
        owner
    }

    /// Puts tooltips on the errors in view, which are also what screen readers hear.
    fn explain_errors(&self, layout: &mut Layout<Edit<String>>, content: Rect) {
        let (view, rows) = (&self.view, &self.view.rows);
        let in_view = rows.within(layout.visible_part(content) - view.origin());
        for (index, ErrorMark { range, message }) in self.code.markup.errors.iter().enumerate() {
            let (first, last) = (rows.row_of(range.start), rows.row_of(range.end));
            for row in first.max(in_view.start)..in_view.end.min(last + 1) {
                let shaped = rows.shape(layout.shaper(), &self.code.text, row, None);
                for (part, marked) in rows.marked(row, &shaped, range).into_iter().enumerate() {
                    let item = layout.add((index, row, part), marked + view.origin());
                    item.tooltip(message).cursor(Cursor::Text);
                }
            }
            if in_view.contains(&first) {
                let gutter = view.strip(first, Rect { x1: view.gutter, ..content });
                let label = format!("Error in line {}", view.lines[first]);
                layout.add(index, gutter).label(Role::Alert, label).value(message).tooltip(message);
            }
        }
    }

    fn resume(&self, reply: &mut Reply<Edit<String>>) -> Session {
        let (text, kept) = (&self.code.text, reply.forget::<Session>());
        let caret = kept.as_ref().map_or(0, |it| selection_in(text, &it.editor).caret);
        let reveals = kept.as_ref().map_or(0, |it| it.reveals);
        kept.filter(|it| it.editor.text == *text).unwrap_or_else(|| {
            let mut editor = Editor::new(text, Form::Code);
            editor.place_caret(caret, false);
            Session {
                editor,
                has_focus: true,
                is_leaving: false,
                reveals,
                gesture: reply.gesture(),
            }
        })
    }

    /// Hands over a changed text, and tells the input method where the caret is.
    fn suspend(&self, mut session: Session, reply: &mut Reply<Edit<String>>) {
        let Editor { text, selection, .. } = &session.editor;
        let changed = (*text != self.code.text).then(|| rows_of(text, self.view.rows.style));
        if changed.is_some() {
            reply.send(Edit { value: text.clone(), gesture: session.gesture });
        }
        let rows = changed.as_ref().unwrap_or(&self.view.rows);
        let caret = rows.caret(reply.call.shaper, text, selection) + self.view.origin();
        if let Some(sight) = reply.sight(self.sheet) {
            let caret = (caret - sight.visible.origin().to_vec2()).scale_from_origin(sight.zoom);
            // A caret beyond an edge is about to be scrolled to that edge.
            let most = reply.size() - caret.size();
            let corner = (caret.x0.min(most.width).max(0.0), caret.y0.min(most.height).max(0.0));
            reply.set_caret(caret.with_origin(corner) + Vec2::new(FRAME, FRAME));
        }
        session.has_focus = reply.has_focus();
        reply.remember(session);
        reply.call.memory.make_lasting(reply.call.id);
        reply.lay_out();
    }

    fn drag(&self, drag: &Drag, reply: &mut Reply<Edit<String>>) {
        let Some(sight) = reply.sight(self.sheet) else { return };
        let mut session = self.resume(reply);
        let from_corner = (drag.position.to_vec2() - Vec2::new(FRAME, FRAME)) / sight.zoom;
        let position = sight.visible.origin() + from_corner - self.view.origin();
        // A click on a number takes its line, as a triple click does.
        let takes_line = !drag.moved && from_corner.x < self.view.gutter;
        let drag = Drag { clicks: if takes_line { 3 } else { drag.clicks }, ..*drag };
        self.view.rows.drag(reply.call.shaper, &mut session.editor, &drag, position);
        session.reveals += u64::from(drag.moved);
        session.is_leaving = false;
        self.suspend(session, reply);
    }

    fn hear(&self, event: &KeyEvent, reply: &mut Reply<Edit<String>>) -> bool {
        let mut session = self.resume(reply);
        let (step, is_leaving) = (session.editor.history.step(), session.is_leaving);
        session.is_leaving = false;
        let claimed = match event {
            KeyEvent::Press(press) if is_leaving && matches!(press.key, Key::Tab | Key::Escape) => {
                false
            }
            KeyEvent::Press(press) if opens_menu(press) => false,
            KeyEvent::Press(press) if !self.code.has_undo && is_undo_or_redo(press) => {
                session.editor.history.close();
                false
            }
            KeyEvent::Press(press) if self.code.comment.is_some() && toggles_comment(press) => {
                session.editor.toggle_comment(self.code.comment.unwrap_or_default());
                session.reveals += 1;
                true
            }
            KeyEvent::Press(press) => {
                let page = reply.sight(self.sheet).map_or(0.0, |sight| sight.visible.height());
                let (call, editor) = (&mut *reply.call, &mut session.editor);
                let edited = self.view.rows.press(call.shaper, editor, press, call.clipboard, page);
                session.reveals += u64::from(edited);
                session.is_leaving = press.key == Key::Escape;
                edited || !(is_shortcut(press) || matches!(press.key, Key::Tab | Key::Enter))
            }
            KeyEvent::Compose(text) => {
                session.editor.compose(text);
                session.reveals += u64::from(!text.is_empty());
                true
            }
            KeyEvent::FocusGained | KeyEvent::FocusLost => {
                session.editor.compose("");
                session.editor.history.close();
                if let Some(Destination(byte)) = reply.has_focus().then(|| reply.forget()).flatten()
                {
                    session.editor.place_caret(self.code.text.floor_char_boundary(byte), false);
                    session.reveals += 1;
                }
                true
            }
        };
        if session.editor.history.step() != step {
            session.gesture = reply.gesture();
        }
        self.suspend(session, reply);
        claimed
    }
}
