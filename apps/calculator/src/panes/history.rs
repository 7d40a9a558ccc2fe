//! The earlier entries, with the newest next to the entry line.

use std::rc::Rc;

use werkbank_app::{Keys, chrome};
use werkbank_gui::widgets::{self, Icon};
use werkbank_gui::{
    Cut, Flags, Layout, Movement, Painter, Rect, Reply, Role, SCROLL_BAR, TextStyle,
};

use super::{count, header_button, paint_row, row_button};
use crate::calculator::{Action, Calculator, Change};
use crate::ink::{paint_formula, paint_swatch};
use crate::sheet::{Answer, Record};

const ROW_HEIGHT: f64 = 56.0;
const MARGIN: f64 = 8.0;
/// The room at the right of a row for its two buttons.
const BUTTONS: f64 = 56.0;

/// What an empty history offers.
const EXAMPLES: [(&str, &str); 7] = [
    ("sqrt(2) * cos(radians(45))", "Numbers, with the functions of GLSL"),
    ("3 dup * 4 dup * + sqrt", "The same language in postfix form"),
    ("normalize([3, 4, 12])", "Vectors of up to four"),
    ("mix(#203040, #ffb454, 0.75)", "Colours"),
    ("speed = 1.5", "A variable, to use later and to drag"),
    ("4 * sin(3 * x) / (3 * x)", "What uses x is plotted"),
    ("ease(t) = t * t * (3 - 2 * t)", "A function, to plot and to call"),
];

impl Calculator {
    pub(super) fn show_history(&self, layout: &mut Layout<Action>, mut pane: Rect, keys: &Keys) {
        let history = &self.state.sheet.history;
        let census = count(history.len(), ["entry", "entries"]);
        let mut tools = chrome::pane_header(layout, &mut pane, "history", &census);
        let buttons = [
            ("Undo", !self.steps.done.is_empty(), Change::Undo, keys.hint("undo")),
            ("Redo", !self.steps.undone.is_empty(), Change::Redo, keys.hint("redo")),
            (
                "Clear",
                !history.is_empty(),
                Change::ClearHistory,
                "Keeps variables and curves".into(),
            ),
        ];
        for (label, is_enabled, change, tip) in buttons.into_iter().rev() {
            let action = Action::Change(change);
            header_button(layout, &mut tools, (label, is_enabled), move |it| {
                it.send(action.clone())
            })
            .tooltip(tip);
        }
        let Some(newest) = history.len().checked_sub(1) else { return show_examples(layout, pane) };

        let recalled = self.recalled.as_ref().map(|&(position, _)| position);
        let followed = recalled.unwrap_or(newest);
        layout.movable("history", pane, Movement::SHEET.padding(MARGIN), |layout| {
            let height = history.len() as f64 * ROW_HEIGHT;
            let top = (pane.height() - MARGIN - height).max(MARGIN);
            let all = Rect::new(MARGIN, top, pane.width() - SCROLL_BAR, top + height);
            let bounds_of = |position: usize| {
                let y0 = top + position as f64 * ROW_HEIGHT;
                Rect { y0, y1: y0 + ROW_HEIGHT, ..all }
            };
            let visible = layout.visible_part(all);
            layout.add((followed, self.replacements), bounds_of(followed)).flags(Flags::REVEAL);
            for (position, record) in history.iter().enumerate() {
                if bounds_of(position).overlaps(visible) {
                    let (bounds, is_current) = (bounds_of(position), recalled == Some(position));
                    layout.scope(position, |it| {
                        show_record(it, bounds, record, position, is_current)
                    });
                }
            }
        });
    }
}

fn show_record(
    layout: &mut Layout<Action>,
    mut bounds: Rect,
    record: &Rc<Record>,
    position: usize,
    is_current: bool,
) {
    let (shown, result) = (Rc::clone(record), record.answer.text());
    (layout.add("record", bounds).label(Role::Item, &record.entry).value(record.outcome()))
        .tooltip(record.warning.clone().unwrap_or_default())
        .flags_if(is_current, Flags::SELECTED)
        .on_click(Action::Use(record.entry.clone()))
        .paint(move |painter| {
            paint_row(painter, is_current);
            paint_record(painter, &shown);
        });
    bounds.cut_right(4.0);
    let remove = move |reply: &mut Reply<Action>| {
        reply.send(Action::Change(Change::RemoveRecord(position)));
    };
    row_button(layout, &mut bounds, (&format!("Remove {}", record.entry), Icon::Cross), remove)
        .tooltip("Removes it from the history");
    if record.answer.value().is_some() {
        row_button(layout, &mut bounds, (&format!("Copy {result}"), Icon::Copy), move |reply| {
            reply.clipboard().set(result.clone());
            reply.send(Action::Copied(result.clone()));
        })
        .tooltip("Copies the result");
    }
}

fn paint_record(painter: &mut Painter, record: &Record) {
    let (mut room, theme) = (painter.bounds.shrink(12.0, 7.0), painter.theme);
    room.cut_right(BUTTONS - 8.0);
    let mut first = room.cut_top(20.0);
    paint_swatch(painter, &mut first, record.answer.value().unwrap_or_default());
    paint_formula(painter, &record.entry, first, 12.0);
    if let Some(warning) = &record.warning {
        let style = TextStyle::body(theme.error).size(12.0);
        if record.answer.value().is_none() {
            // The entry already names the curve.
            painter.label(warning, room, style);
            return;
        }
        // The value keeps what it needs, up to half of the row.
        let answer = painter.text_width(&record.answer.text(), TextStyle::mono(theme.text)) + 24.0;
        let spare = room.width() - answer.min(room.width() / 2.0);
        let width = painter.text_width(warning, style).ceil().min(spare);
        painter.label(warning, room.cut_right(width), style);
    }
    paint_answer(painter, &record.answer, room, TextStyle::mono(theme.text).size(15.0));
}

/// Shrinks a long vector rather than cutting it.
pub(super) fn paint_answer(
    painter: &mut Painter,
    answer: &Answer,
    mut room: Rect,
    style: TextStyle,
) {
    let (text, muted) = (answer.text(), painter.theme.muted);
    if answer.value().is_none() {
        painter.label(&text, room, TextStyle::body(muted).size(12.0));
        return;
    }
    room.x0 += painter.label("= ", room, TextStyle { color: muted, ..style });
    let fitting = (style.size * room.width() / painter.text_width(&text, style)).floor();
    painter.label(&text, room, style.size(fitting.max(10.0).min(style.size)));
}

fn show_examples(layout: &mut Layout<Action>, pane: Rect) {
    const EXAMPLE_HEIGHT: f64 = 52.0;
    let theme = layout.theme();
    layout.movable("examples", pane, Movement::SHEET.padding(MARGIN), |layout| {
        let height = EXAMPLES.len() as f64 * EXAMPLE_HEIGHT + 36.0;
        let top = (pane.height() - MARGIN - height).max(MARGIN);
        let mut room = Rect::new(MARGIN, top, pane.width() - SCROLL_BAR, top + height);
        let heading = room.cut_top(36.0).shrink(12.0, 0.0);
        widgets::label(layout, "Try one of these", heading, TextStyle::bold(theme.text).size(15.0));
        for (entry, remark) in EXAMPLES {
            (layout
                .add(entry, room.cut_top(EXAMPLE_HEIGHT))
                .label(Role::Item, entry)
                .value(remark))
            .on_click(Action::Use(entry.into()))
            .paint(move |painter| {
                paint_row(painter, false);
                let mut room = painter.bounds.shrink(12.0, 7.0);
                paint_formula(painter, entry, room.cut_top(20.0), 13.0);
                painter.label(remark, room, TextStyle::body(theme.muted).size(12.0));
            });
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheet::Sheet;

    #[test]
    fn every_example_works_by_itself() {
        for (entry, _) in EXAMPLES {
            assert!(Sheet::default().after(entry).is_ok(), "{entry}");
        }
    }
}
