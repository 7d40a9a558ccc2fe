//! The control that says which marked elements an operator takes.

use werkbank_graph::{Argument, Marking};
use werkbank_gui::widgets::{self, NumberField};
use werkbank_gui::{Cut, Flags, GAP, Layout, ROW, Rect, Role};

use super::Written;
use crate::action::Action;

/// "All" and "Selected" come first, and the marks have a row beneath.
pub(super) const HEIGHT: f64 = 2.0 * ROW + GAP;
const NUMBER_WIDTH: f64 = 52.0;

pub(super) fn show(layout: &mut Layout<Action>, mut bounds: Rect, written: &Written, now: Marking) {
    let (label, kept) = (written.title(), written.clone());
    let adds = written.parameter().default == Argument::Marking(Marking::NONE);
    let set = move |marking: Marking, gesture| {
        let is_none = adds && marking.is_blank();
        kept.set(Argument::Marking(Marking { is_none, ..marking }), gesture)
    };
    let with_switches = |switches| set(Marking { switches, ..now }, None);
    let is_narrowed = now.number != 0 || now.switches > Marking::SELECTED.switches;
    // Some operators give a marking, where others ask for one.
    let gives = written.parameter().name.starts_with("mark");
    let titles = match (gives, is_narrowed) {
        _ if adds && !is_narrowed => ["None", if gives { "Select" } else { "Selected" }],
        (true, _) => ["Mark", "Mark and select"],
        (false, true) => ["All marked", "Selected"],
        (false, false) => ["All", "Selected"],
    };
    let titles = titles.map(String::from);
    let chosen = usize::from(now.switches & 1);
    widgets::choice(layout, &label, bounds.cut_top(ROW), (&titles, chosen), |at| {
        with_switches(now.switches & !1 | at as u8)
    });

    let verb = if gives { "Marks them with" } else { "Takes only what is marked with" };
    let mut row = bounds.cut_bottom(ROW);
    let number = row.cut_right(NUMBER_WIDTH);
    row.cut_right(GAP);
    for (bit, place) in (1..8).zip(row.columns(7, 1.0)) {
        let (name, is_on) = (Marking::SWITCHES[bit], now.switches >> bit & 1 == 1);
        let button = werkbank_app::toggle_button(layout, name, is_on);
        let button = if is_on { button.color(layout.theme().accent) } else { button };
        (button.show(layout, place, with_switches(now.switches ^ 1 << bit)))
            .label(Role::Button, format!("{label} switch {name}"))
            .tooltip(format!("{verb} the switch {name}"))
            .flags_if(is_on, Flags::SELECTED);
    }
    let field = NumberField::new(format!("{label} number"), now.number.into(), 0.0..=16.0);
    (NumberField { limit: 0.0..=255.0, whole: true, ..field })
        .show(layout, number, move |edit| {
            set(Marking { number: edit.value as u8, ..now }, Some(edit.gesture))
        })
        .tooltip(format!("{verb} this number, unless it is 0"));
}
