//! The two rows of one parameter in the document's window: its name and value, its range and help.

use std::ops::RangeInclusive;

use werkbank_app::{chrome, fields};
use werkbank_graph::DocumentParameter;
use werkbank_gui::widgets::{self, TextField};
use werkbank_gui::{Cut, GAP, Layout, ROW, Rect, TextStyle};

use super::{Reuse, name_column, next_row, remove_button, type_title, value};
use crate::action::Action;
use crate::controls::cut_die;

pub(super) fn show(layout: &mut Layout<Action>, room: &mut Rect, parameter: &DocumentParameter) {
    let (name, mut row) = (&parameter.knob.name, next_row(room));
    let (own, place) = (name.clone(), name_column(&mut row));
    (TextField::new(format!("Name of {name}"), &**name).monospaced().selecting_all()).show(
        layout,
        place,
        move |edit| Reuse::Rename { name: own.clone(), to: edit.value }.into(),
    );
    let cross = row.cut_right(ROW + GAP);
    let remove = |layout: &mut Layout<Action>| {
        let what = (&**name, "Writes its value into all that reads it");
        remove_button(layout, &mut { cross }, what, Reuse::Remove(name.clone()).into());
    };
    if let Some(problem) = &parameter.fault {
        remove(layout);
        chrome::alert(layout, room, &problem.cause);
        room.cut_top(3.0 * GAP);
        return;
    }
    let own = name.clone();
    let default = (parameter, &*parameter.knob.value);
    let show_die = cut_die(&mut row, value::new_seed(default, None));
    value::show(layout, row, default, move |value, gesture| {
        Reuse::Set { name: own.clone(), value, gesture }.into()
    });
    show_die(layout);
    remove(layout);

    let mut row = next_row(room);
    let place = name_column(&mut row);
    row.cut_right(ROW + GAP);
    if parameter.value_type.has_range() {
        show_range(layout, place, parameter);
    } else {
        let style = TextStyle::body(layout.theme().muted).size(12.0);
        widgets::label(layout, &type_title(parameter.value_type), place.shrink(8.0, 0.0), style);
    }
    let own = name.clone();
    (TextField::new(format!("Help for {name}"), &*parameter.knob.help).placeholder("What it does"))
        .show(layout, row, move |edit| Reuse::Help { name: own.clone(), text: edit.value }.into());
    room.cut_top(2.0 * GAP);
}

fn show_range(layout: &mut Layout<Action>, place: Rect, parameter: &DocumentParameter) {
    let name = parameter.knob.name.clone();
    let text = parameter.range.as_ref().map(|it| format!("{} to {}", it.start(), it.end()));
    let field = TextField::new(format!("Range of {name}"), text.unwrap_or_default());
    field.placeholder("No range").selecting_all().show(layout, place, move |edit| {
        match (parse_range(&edit.value), edit.value.trim()) {
            (None, typed) if !typed.is_empty() => {
                Action::Complain("Write the lowest and the highest value, such as 0 to 1.".into())
            }
            (range, _) => Reuse::Range { name: name.clone(), range }.into(),
        }
    });
}

/// Reads two numbers with anything usual between them.
fn parse_range(text: &str) -> Option<RangeInclusive<f64>> {
    let text = text.trim().trim_matches(['[', ']']);
    ["to", "..=", "...", "..", "…", "–", ", ", ";", " - ", " ", ",", "-"].iter().find_map(
        |between| {
            let (low, high) = text.split_once(between)?;
            Some(fields::parse_number(low)?..=fields::parse_number(high)?)
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_read_as_people_type_it() {
        for text in ["-1 to 2.5", "-1..2.5", "[-1, 2.5]", "-1 2.5", "-1 - 2,5", "-1…5/2"] {
            assert_eq!(parse_range(text), Some(-1.0..=2.5), "{text}");
        }
        assert_eq!(parse_range("0-8"), Some(0.0..=8.0));
        assert_eq!([parse_range("3"), parse_range("low to high")], [None, None]);
    }
}
