//! The pane with a control for each input.

use werkbank_app::chrome;
use werkbank_app::fields::{self, Rows};
use werkbank_code::{Body, Form, INPUT_LIMIT, Input, Role};
use werkbank_graph::{Knob, KnobKind};
use werkbank_gui::{Cut, GAP, Layout, ROW, Rect, TextStyle, widgets};
use werkbank_jit::assembler::Type;

use crate::analysis::Analysis;
use crate::change::Change;
use crate::editor::Action;

/// What a variable of an expression can be.
const SHAPES: [(&str, KnobKind, usize); 6] = [
    ("Number", KnobKind::Numbers, 1),
    ("2 numbers", KnobKind::Numbers, 2),
    ("3 numbers", KnobKind::Numbers, 3),
    ("4 numbers", KnobKind::Numbers, 4),
    ("RGB", KnobKind::Color, 3),
    ("RGBA", KnobKind::Color, 4),
];

/// The least width that one number of a control needs. A colour counts as three.
const NUMBER_WIDTH: f64 = 56.0;

pub(crate) fn show(layout: &mut Layout<Action>, mut pane: Rect, body: &Body, analysis: &Analysis) {
    let inputs = &analysis.inputs;
    chrome::pane_header(layout, &mut pane, "inputs", &inputs.len().to_string());
    fields::sheet(layout, "inputs", pane, |layout, room| {
        let mut rows = Rows { room };
        let (open, supplied): (Vec<_>, Vec<_>) =
            inputs.iter().partition(|it| it.role() == Role::Open);
        let is_wide = body.form == Form::Expression || inputs.iter().any(|it| it.is_buffer);
        let type_width = if is_wide { 100.0 } else { 52.0 };
        open.iter().for_each(|input| show_input(layout, &mut rows, input, type_width));
        if inputs.is_empty() && analysis.is_sound() {
            note(layout, &mut rows, "The program reads no inputs.");
        }
        if !supplied.is_empty() {
            note(
                layout,
                &mut rows,
                "A texture supplies these. Here they say which pixel the results are for.",
            );
            supplied.iter().for_each(|input| show_input(layout, &mut rows, input, type_width));
        }
        show_new(layout, &mut rows, body, &analysis.new_inputs, type_width);
        if analysis.is_sound() {
            show_unused(layout, &mut rows, body, inputs);
        }
    });
}

/// They come last, so that the rows above stay where they are while a name is being typed.
fn show_new(
    layout: &mut Layout<Action>,
    rows: &mut Rows,
    body: &Body,
    inputs: &[Input],
    type_width: f64,
) {
    if !inputs.is_empty() {
        note(layout, rows, "The text with the fault reads these.");
    }
    inputs.iter().for_each(|input| show_input(layout, rows, input, type_width));
    let knobs = inputs.iter().filter(|it| it.role() == Role::Open).map(|it| it.knob.clone());
    let unset: Vec<_> = knobs.filter(|knob| body.values.get(&knob.name).is_none()).collect();
    if !unset.is_empty() {
        let keep = Action::Change(Change::KeepInputs(unset));
        chrome::tool(layout, &mut rows.room.cut_top(ROW), "Keep as inputs", keep)
            .tooltip("Stores their values, which says that the names are meant");
    }
}

fn show_unused(layout: &mut Layout<Action>, rows: &mut Rows, body: &Body, inputs: &[Input]) {
    let is_unused = |name: &str| inputs.iter().all(|input| *input.knob.name != *name);
    let unused: Vec<_> = body.values.iter().filter(|(name, _)| is_unused(name)).collect();
    let remove = |names| Action::Change(Change::RemoveValues(names));
    if !unused.is_empty() {
        note(layout, rows, "The program does not read these.");
    }
    for &(name, value) in unused.iter().take(INPUT_LIMIT) {
        let mut bounds = rows.next(layout, name, "", ROW);
        layout.scope(("unused", name), |layout| {
            chrome::tool(layout, &mut bounds, "Remove", remove(vec![name.clone()]));
            let style = TextStyle::mono(layout.theme().muted);
            widgets::label(layout, &value.to_string(), bounds, style);
        });
    }
    if unused.len() > 1 {
        let all = remove(unused.iter().map(|&(name, _)| name.clone()).collect());
        chrome::tool(layout, &mut rows.room.cut_top(ROW), "Remove all", all);
    }
}

fn note(layout: &mut Layout<Action>, rows: &mut Rows, text: &str) {
    rows.room.cut_top(GAP);
    widgets::paragraph(
        layout,
        text,
        &mut rows.room,
        TextStyle::body(layout.theme().muted).size(12.0),
    );
    rows.room.cut_top(2.0 * GAP);
}

fn help(input: &Input) -> &'static str {
    match input.role() {
        _ if input.is_buffer => {
            "The whole picture of that input. Here it is one element with this value."
        }
        Role::Share(_) => "From 0 at the left or top edge to 1 at the other.",
        Role::Position(_) => "The pixel's column or row, from 0.",
        Role::Size(_) => "The size of the picture in pixels.",
        Role::Time => "In seconds. It also sets the moment that the view shows.",
        Role::Picture(_) => "The pixel of that input. The view has a test card in its place.",
        Role::Open => "Each operator that runs this code may set it for itself.",
    }
}

fn show_input(layout: &mut Layout<Action>, rows: &mut Rows, input: &Input, type_width: f64) {
    let knob = &input.knob;
    let mut bounds = rows.next(layout, &knob.name, help(input), ROW);
    let mut place = bounds.cut_right(type_width);
    bounds.cut_right(2.0 * GAP);
    let numbers = if knob.kind == KnobKind::Color { 3 } else { knob.value.len() };
    if bounds.width() < numbers as f64 * NUMBER_WIDTH {
        bounds = rows.room.cut_top(ROW);
        rows.room.cut_top(2.0 * GAP);
    }
    // Other inputs are colours only for as long as their value is written as `#rrggbb`.
    let is_always_color = input.declared == Some(Type::Color);
    fields::knob_field(layout, bounds, (knob, &[]), move |edit| {
        let knob = if is_always_color { edit.value } else { edit.value.with_hex_channels() };
        Action::Change(Change::Value(knob, Some(edit.gesture)))
    });
    if input.takes_any_size() {
        return show_shapes(layout, place, knob);
    }
    let kind = input.declared.map_or("number".into(), |kind| kind.to_string());
    let text = if input.is_buffer { format!("{kind} buffer") } else { kind };
    place.cut_left(2.0 * GAP);
    widgets::label(layout, &text, place, TextStyle::body(layout.theme().muted).size(12.0));
}

fn show_shapes(layout: &mut Layout<Action>, bounds: Rect, knob: &Knob) {
    let names = SHAPES.map(|(name, ..)| name.to_owned());
    let chosen = SHAPES.iter().position(|it| (it.1, it.2) == (knob.kind, knob.value.len()));
    let label = format!("Type of {}", knob.name);
    widgets::choice(layout, &label, bounds, (&names, chosen.unwrap_or(0)), |at| {
        let (_, kind, count) = SHAPES[at];
        // A single number goes on standing for all, and a new fourth is an opaque alpha.
        let fill = |at| if at == 3 { 1.0 } else { knob.value[knob.value.len() - 1] };
        let value = (0..count).map(|at| knob.value.get(at).copied().unwrap_or_else(|| fill(at)));
        let knob = Knob::new(&knob.name, kind, value.collect());
        Action::Change(Change::Value(knob.with_hex_channels(), None))
    });
}
