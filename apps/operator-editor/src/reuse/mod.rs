//! The window with what a document offers to its uses: parameters, inputs and variants.

mod breakage;
mod change;
mod own_value;
mod parameters;
mod per_use;
mod value;
mod variants;

use werkbank_app::{Offer, Workspace, chrome, fields};
use werkbank_graph::{INPUT, NodeId, Parameter, ValueType};
use werkbank_gui::widgets::{self, Button, Emphasis, Icon, MenuEntry, PaneRooms, TextField};
use werkbank_gui::{Cut, GAP, Layout, ROW, Rect, TextStyle};

pub(crate) use self::breakage::breakage;
pub(crate) use self::change::Reuse;
pub(crate) use self::own_value::OwnValue;
pub(crate) use self::per_use::show as show_own_values;
use crate::action::{Action, Spot};
use crate::change::{Change, Structure};
use crate::model::Model;
use crate::naming::{operator_name, wire_name};
use crate::offers::plain;

const ADD_INPUT: Change = Change::Add { kind: INPUT, into: None };
const INPUT_HELP: &str = "Puts an input below the selected operator, which becomes its stand-in";

/// What makes an operator's parameter one of the document, if it can become one.
pub(crate) fn expose(model: &Model, node: NodeId, parameter: &Parameter) -> Option<Action> {
    let node = &model.graph[node];
    let (_, setting) = node.parameters().find(|(it, _)| it.name == parameter.name)?;
    parameter.exposed_type().filter(|_| !setting.is_animated())?;
    Some(Reuse::Expose { operator: node.id.clone(), parameter: parameter.name }.into())
}

/// Whether all that there is to see of an action is in this window.
pub(crate) fn adds_a_row(action: &Action) -> bool {
    matches!(action, Action::Change(Change::Reuse(Reuse::Declare(_) | Reuse::StoreVariant(_))))
}

/// What the buttons of this window do, for the host's search.
pub(crate) fn offers(model: &Model, workspace: &Workspace) -> Vec<Offer<Action>> {
    let help = "In the document window";
    let declare = |it| {
        let title = format!("Add a parameter: {}", type_title(it).to_lowercase());
        plain(&title, help, Reuse::Declare(it).into())
    };
    let mut offers = Vec::from(ValueType::ALL.map(declare));
    if ADD_INPUT.is_possible(model, workspace.registry) {
        offers.push(plain("Add an input", INPUT_HELP, Action::Change(ADD_INPUT)));
    }
    offers.extend(variants::offers(model));
    for parameter in &model.graph.interface().parameters {
        let name = &parameter.knob.name;
        let die = value::new_seed((parameter, &parameter.knob.value), None);
        offers.extend(die.map(|it| plain(&format!("New seed: parameter {name}"), help, it)));
        let remove = Reuse::Remove(name.clone()).into();
        offers.push(plain(&format!("Remove: parameter {name}"), help, remove));
    }
    offers
}

pub(crate) fn show(
    layout: &mut Layout<Action>,
    rooms: PaneRooms,
    model: &Model,
    workspace: &mut Workspace,
) {
    let graph = &*model.graph;
    fields::sheet(layout, "document", rooms.content, |layout, mut room| {
        let mut tools = heading(layout, &mut room, "Parameters");
        chrome::tool_menu(layout, &mut tools, "Add a parameter", || {
            let entry = |it| MenuEntry::new(type_title(it), Reuse::Declare(it).into());
            ValueType::ALL.map(entry).into()
        });
        for parameter in &graph.interface().parameters {
            layout.scope(("parameter", &parameter.knob.name), |layout| {
                parameters::show(layout, &mut room, parameter);
            });
        }
        if graph.interface().parameters.is_empty() {
            let text = "Any expression here can read a parameter, and each link to this document \
                        can set it. To expose one of an operator, use its context menu.";
            note(layout, &mut room, text);
        }
        show_inputs(layout, &mut room, model, workspace);
        variants::show(layout, &mut room, model, workspace);
    });
}

fn type_title(value_type: ValueType) -> String {
    chrome::title_of(if value_type == ValueType::Color { "colour" } else { value_type.name() })
}

/// Cuts a section's title off `room`, and returns the place for its tools.
fn heading(layout: &mut Layout<Action>, room: &mut Rect, title: &str) -> Rect {
    let mut line = room.cut_top(ROW);
    line.x0 += widgets::label(layout, title, line, TextStyle::bold(layout.theme().text));
    (layout.add(("rule", title), room.cut_top(3.0 * GAP).shrink(0.0, GAP).cut_top(1.0)))
        .paint(|painter| painter.rect(painter.bounds, painter.theme.line));
    line
}

fn note(layout: &mut Layout<Action>, room: &mut Rect, text: &str) {
    widgets::paragraph(layout, text, room, TextStyle::body(layout.theme().muted).size(12.0));
    room.cut_top(2.0 * GAP);
}

fn next_row(room: &mut Rect) -> Rect {
    let row = room.cut_top(ROW);
    room.cut_top(GAP);
    row
}

/// Cuts the place of a name off the left of a row.
fn name_column(row: &mut Rect) -> Rect {
    let place = row.cut_left((row.width() * 0.3).min(150.0).round());
    row.cut_left(2.0 * GAP);
    place
}

/// Cuts a cross that removes `what` off the right of a row.
fn remove_button(layout: &mut Layout<Action>, row: &mut Rect, what: (&str, &str), action: Action) {
    let button = Button::new(format!("Remove {}", what.0)).icon(Icon::Cross);
    (button.emphasis(Emphasis::Quiet).color(layout.theme().muted))
        .show(layout, row.cut_right(ROW), action)
        .tooltip(what.1);
    row.cut_right(GAP);
}

fn show_inputs(layout: &mut Layout<Action>, room: &mut Rect, model: &Model, workspace: &Workspace) {
    let graph = &*model.graph;
    room.cut_top(3.0 * GAP);
    let mut tools = heading(layout, room, "Inputs");
    if ADD_INPUT.is_possible(model, workspace.registry) {
        chrome::tool(layout, &mut tools, "Add an input", Action::Change(ADD_INPUT))
            .tooltip(INPUT_HELP);
    }
    for input in &graph.interface().inputs {
        let Some(node) = graph.find(&input.id).map(|node| &graph[node]) else { continue };
        let (mut row, id, title) = (next_row(room), input.id.clone(), &input.title);
        layout.scope(("input", &input.id), |layout| {
            let select = Action::Select(Spot::Operator(id.clone()));
            let delete = Action::Change(Structure::Delete(vec![id.clone()]).into());
            let name = TextField::new(format!("Name of {title}"), &**title).selecting_all();
            name.show(layout, name_column(&mut row), move |edit| {
                Action::Change(Change::Name { operator: id.clone(), name: edit.value })
            });
            remove_button(layout, &mut row, (title, "Its stand-in takes its place"), delete);
            chrome::tool(layout, &mut row, "Select", select)
                .tooltip(format!("Selects {} in the stack", operator_name(node)));
            let stand_in = node.wires().next().map(|wire| wire_name(graph, wire));
            let stand_in = stand_in.map_or("no stand-in".into(), |it| format!("{it} stands in"));
            let text = format!("{}, {stand_in}", chrome::title_of(input.object));
            widgets::label(layout, &text, row, TextStyle::body(layout.theme().muted).size(12.0));
        });
    }
    if graph.interface().inputs.is_empty() {
        note(layout, room, "With an input, this document is a filter that others can insert.");
    }
}
