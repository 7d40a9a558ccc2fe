//! A field to type in.

use std::rc::Rc;

use super::highlight::{Markup, markup_methods};
use super::text_editor::{Editor, Form};
use super::text_menu::{opens_menu, text_menu};
use super::text_view::{PADDING, TextView};
use super::{Edit, RADIUS};
use crate::{
    Color, Cursor, Face, Flags, Item, Key, KeyEvent, KeyPress, Layout, Modifiers, Painter, Phase,
    ROW, Rect, Reply, Role, TextStyle,
};

/// A field grows no higher than this many rows, and scrolls with its caret from there.
const MOST_ROWS: usize = 40;

/// A line or block of text. Unless it is [live](Self::live), it hands its text over on Enter or
/// when the focus leaves, and Escape puts the old text back. Back in the field, Ctrl+Z then
/// returns what was typed.
pub struct TextField {
    label: String,
    text: String,
    placeholder: String,
    view: TextView,
    markup: Markup,
    live: bool,
    selects_all: bool,
    click_selects_all: bool,
    has_menu_open: bool,
}

/// The focus went to the field's own menu, which acts on the selection as it was.
struct InMenu;

/// Nothing has been done in the field since it got the focus.
struct Untouched;

/// Whether a key that no field uses is one that the app may act on, such as Ctrl+S or F1.
pub(super) fn is_shortcut(press: &KeyPress) -> bool {
    matches!(press.key, Key::Function(_) | Key::Super)
        || (press.modifiers.contains(Modifiers::CTRL) && matches!(press.key, Key::Char(_)))
}

impl TextField {
    /// One line of ordinary text.
    pub fn new(label: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            text: text.into(),
            placeholder: String::new(),
            view: TextView { style: TextStyle::body(Color::WHITE), form: Form::Line },
            markup: Markup::default(),
            live: false,
            selects_all: false,
            click_selects_all: false,
            has_menu_open: false,
        }
    }

    /// What it shows while it is empty.
    #[must_use]
    pub fn placeholder(self, placeholder: impl Into<String>) -> Self {
        Self { placeholder: placeholder.into(), ..self }
    }

    /// Sets it in the typeface for code.
    #[must_use]
    pub fn monospaced(mut self) -> Self {
        self.view.style = TextStyle::mono(Color::WHITE);
        self
    }

    /// Wraps its text, and takes Shift+Enter as a line end.
    #[must_use]
    pub fn multiline(mut self) -> Self {
        self.view.form = Form::Block;
        self
    }

    /// For a text of several lines: Enter ends one and hands the text over, and Ctrl+Enter leaves.
    #[must_use]
    pub fn in_lines(mut self) -> Self {
        self.view.form = Form::Lines;
        self
    }

    markup_methods!();

    /// Hands over every change at once, and leaves Enter, Escape, Up and Down to shortcuts.
    #[must_use]
    pub fn live(self) -> Self {
        Self { live: true, ..self }
    }

    /// Starts with all selected when the keyboard brings it the focus.
    #[must_use]
    pub fn selecting_all(self) -> Self {
        Self { selects_all: true, ..self }
    }

    /// The same also after the click that brings it the focus: for a text that is mostly replaced.
    #[must_use]
    pub fn replacing(self) -> Self {
        Self { click_selects_all: true, ..self.selecting_all() }
    }

    /// The height that shows its text at `width`: up to 40 rows, and at least `min_rows`.
    pub fn height<C: 'static>(&self, layout: &mut Layout<C>, width: f64, min_rows: usize) -> f64 {
        let style = self.view.style;
        let rows = layout.lines(&self.text, style, width - 2.0 * PADDING).len();
        let rows = rows.min(MOST_ROWS).max(min_rows);
        ROW + (rows - 1) as f64 * style.line_height()
    }

    /// Adds it to the layout.
    pub fn show<'a, C: 'static>(
        self,
        layout: &'a mut Layout<C>,
        bounds: Rect,
        change: impl Fn(Edit<String>) -> C + 'static,
    ) -> &'a mut Item<C> {
        self.show_with(layout, bounds, move |edit, reply| reply.send(change(edit)))
    }

    /// Adds it to the layout, with a handler in place of a command.
    pub fn show_with<'a, C: 'static>(
        mut self,
        layout: &'a mut Layout<C>,
        bounds: Rect,
        change: impl Fn(Edit<String>, &mut Reply<C>) + 'static,
    ) -> &'a mut Item<C> {
        self.view.style.color = layout.theme().text;
        self.has_menu_open = text_menu(layout, layout.id(("field", &self.label)), bounds);
        let field = Rc::new(self);
        let (on_drag, on_key) = (Rc::clone(&field), Rc::clone(&field));
        let key = ("field", &field.label);
        let message = field.markup.errors.first().map_or("", |error| &error.message);
        if !message.is_empty() {
            let label = format!("Error in {}", field.label);
            layout.add((key, "error"), bounds).label(Role::Alert, label).value(message);
        }
        (layout.add(key, bounds).label(Role::Field, &field.label))
            .value(&field.text)
            .tooltip(message)
            .flags(Flags::KEY_FOCUS | Flags::TAB_STOP)
            .cursor(Cursor::Text)
            .on_drag(move |drag, reply| {
                if let Some(mut editor) = reply.forget::<Editor>() {
                    on_drag.view.drag(&mut editor, drag, reply);
                    let is_end = drag.phase == Phase::Release;
                    if is_end && reply.forget::<Untouched>().is_some() && drag.is_click() {
                        editor.select_all();
                    }
                    on_drag.view.keep(editor, reply);
                }
            })
            .on_key(move |event, reply| reply.intercept(&change, |reply| on_key.hear(event, reply)))
            .paint(move |painter| field.paint(painter))
    }

    fn hear(&self, event: &KeyEvent, reply: &mut Reply<Edit<String>>) -> bool {
        let kept = reply.forget::<Editor>().filter(|it| !self.live || it.text == self.text);
        let mut editor = kept.unwrap_or_else(|| self.view.open(&self.text, reply));
        let press = match event {
            KeyEvent::Press(press) if opens_menu(press) => {
                self.view.keep(editor, reply);
                return false;
            }
            KeyEvent::Press(press) => press,
            KeyEvent::Compose(text) => {
                editor.compose(text);
                if self.live {
                    self.hand_over(&editor, reply);
                }
                self.view.keep(editor, reply);
                return true;
            }
            KeyEvent::FocusGained => {
                if reply.forget::<InMenu>().is_none() && self.selects_all {
                    editor.select_all();
                    if self.click_selects_all {
                        reply.remember(Untouched);
                    }
                }
                self.view.keep(editor, reply);
                return true;
            }
            KeyEvent::FocusLost => {
                self.hand_over(&editor, reply);
                if self.has_menu_open {
                    reply.remember(InMenu);
                }
                self.view.leave(editor, &self.text, reply);
                return true;
            }
        };
        reply.forget::<Untouched>();
        let edited = self.view.press(&mut editor, press, reply);
        if self.live || edited && press.key == Key::Enter && self.view.form == Form::Lines {
            self.hand_over(&editor, reply);
        }
        let ends = matches!(press.key, Key::Enter | Key::Escape);
        let leaves = if self.live { press.key == Key::Escape } else { ends || is_shortcut(press) };
        if !edited && leaves {
            reply.release_focus();
        }
        if press.key == Key::Escape {
            editor.revert(&self.text);
        }
        self.view.keep(editor, reply);
        edited || !(self.live || is_shortcut(press) || press.key == Key::Tab)
    }

    fn hand_over(&self, editor: &Editor, reply: &mut Reply<Edit<String>>) {
        if editor.text != self.text {
            reply.send(Edit::within(reply, editor.text.clone()));
        }
    }

    fn paint(&self, painter: &mut Painter) {
        let (bounds, theme) = (painter.bounds, painter.theme);
        let inner = self.view.inner(bounds.size());
        let editor = painter.recall::<Editor>();
        let (view, markup, errors) = (self.view, &self.markup, &self.markup.errors[..]);
        match editor {
            Some(editor) if editor.text == self.text => view.paint(painter, editor, markup, errors),
            Some(_) if self.live => {
                view.paint(painter, &Editor::new(&self.text, view.form), markup, errors);
            }
            Some(editor) => view.paint(painter, editor, markup, &[]),
            None => {
                let border = if painter.standing().hovered { theme.raised } else { theme.control };
                painter.bordered(bounds, RADIUS, theme.canvas, 1.0, border);
                if markup.highlighter.is_none() && errors.is_empty() {
                    painter.paragraph(&self.text, inner, view.style);
                } else {
                    view.paint_text(painter, &self.text, None, markup, errors);
                }
            }
        }
        let is_blank =
            |editor: &Editor| editor.text.is_empty() && editor.selection.composing.is_empty();
        if editor.map_or(self.text.is_empty(), is_blank) {
            let style = TextStyle { face: Face::Regular, color: theme.muted, ..self.view.style };
            painter.paragraph(&self.placeholder, inner, style);
        }
    }
}
