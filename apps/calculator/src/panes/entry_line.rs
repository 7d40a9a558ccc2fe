//! The line to type in, and below it what Enter would give.

use werkbank_app::{chrome, fields};
use werkbank_gui::widgets::{self, Edge, ErrorMark, Icon, TextField};
use werkbank_gui::{Cut, Id, Key, KeyEvent, Layout, Placement, Rect, Role, TextStyle};

use super::functions;
use super::history::paint_answer;
use crate::calculator::{Action, Calculator};
use crate::ink::{paint_formula, paint_swatch};
use crate::scope::Fault;
use crate::sheet::{Answer, Record};

pub(super) const HEIGHT: f64 = 108.0;
/// The field is this much larger than one in a form.
const MAGNIFICATION: f64 = 1.25;

impl Calculator {
    /// What Tab adds. An entry that is valid as it stands has no name to complete.
    pub(crate) fn completion(&self) -> Option<String> {
        functions::completion(&self.state.entry).filter(|_| matches!(self.preview, Some(Err(_))))
    }

    /// Returns the field's id.
    pub(super) fn show_entry_line(&self, layout: &mut Layout<Action>, pane: Rect) -> Id {
        widgets::panel(layout, "entry line", pane, Edge::Top);
        let mut room = pane.shrink(12.0, 12.0);
        let (entry, bounds) = (&self.state.entry, room.cut_top(40.0));
        let fault = self.preview.as_ref().and_then(|preview| preview.as_ref().err());
        let shown_fault = fault.filter(|fault| self.is_refused || !fault.is_unfinished);
        let mark = |fault: &Fault| ErrorMark {
            range: fault.span.clone(),
            message: chrome::prose(&fault.message),
        };
        let field = TextField::new("Entry", entry).monospaced().live();
        let field = (field.placeholder("An expression, a = 3 or f(x) = x * x"))
            .highlighter(|text, _| fields::expression_spans(text, 0..text.len()))
            .errors(shown_fault.map(mark));
        let placement = Placement { zoom: MAGNIFICATION, ..Placement::default() };
        // Under a new key it is a new field, which takes the focus and has no typing to undo.
        let id = layout.placed(("entry", self.replacements), bounds, placement, |layout| {
            let bounds = (bounds.size() / MAGNIFICATION).to_rect();
            let completion = self.completion();
            layout.focusing(true, |layout| {
                let field = field.show(layout, bounds, |edit| Action::Type(edit.value));
                let field = field.on_key(move |event, reply| match (event, &completion) {
                    (KeyEvent::Press(press), Some(rest)) if press.plain() == Some(Key::Tab) => {
                        reply.send(Action::Append(rest.clone()));
                        true
                    }
                    _ => false,
                });
                field.id()
            })
        });

        room.cut_top(8.0);
        let room = room.shrink(8.0, 0.0);
        let answer = self.preview.as_ref().and_then(|it| it.as_ref().ok()?.history.last());
        match (answer, shown_fault) {
            (Some(record), _) => show_answer(layout, room, record),
            (_, Some(fault)) => show_fault(layout, room, chrome::prose(&fault.message)),
            (None, None) => show_help(layout, room, entry),
        }
        id
    }
}

fn show_answer(layout: &mut Layout<Action>, bounds: Rect, record: &Record) {
    let (answer, warning) = (record.answer.clone(), record.warning.clone());
    let item = layout.add("result", bounds).label(Role::Text, "Result").value(record.outcome());
    item.paint(move |painter| {
        let (mut room, theme) = (painter.bounds, painter.theme);
        if let Some(warning) = &warning {
            let style = TextStyle::body(theme.error).size(12.0);
            painter.label(&format!("Enter {warning}"), room.cut_bottom(14.0), style);
        }
        if let Answer::Curve(name) = &answer {
            let advice = format!("Enter keeps this curve as {name}");
            painter.label(&advice, room, TextStyle::body(theme.muted));
        } else {
            paint_swatch(painter, &mut room, answer.value().unwrap_or_default());
            paint_answer(painter, &answer, room, TextStyle::mono(theme.accent).size(22.0));
        }
    });
}

fn show_fault(layout: &mut Layout<Action>, bounds: Rect, message: String) {
    let style = TextStyle::body(layout.theme().error).size(12.0);
    let rows = layout.lines(&message, style, bounds.width() - 24.0).len().min(2);
    layout.add("fault", bounds).label(Role::Alert, "Fault").value(&message).paint(move |painter| {
        let mut room = painter.bounds;
        Icon::Warning.paint(painter, room.cut_left(16.0).center(), style.color);
        room.cut_left(8.0);
        let spare = room.height() - rows as f64 * style.line_height();
        room.cut_top((spare / 2.0).max(0.0));
        painter.paragraph(&message, room, style);
    });
}

/// What the function that is being typed does.
fn show_help(layout: &mut Layout<Action>, bounds: Rect, entry: &str) {
    let Some(function) = functions::being_typed(entry) else { return };
    let signature = function.signature();
    layout.add("help", bounds).label(Role::Text, "Help").value(&signature).paint(move |painter| {
        let mut room = painter.bounds;
        room.x0 += paint_formula(painter, &signature, room, 13.0) + 12.0;
        painter.label(function.help(), room, TextStyle::body(painter.theme.muted).size(12.0));
    });
}
