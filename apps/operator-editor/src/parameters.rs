//! The pane with the selected operator's parameters and inputs.

use werkbank_app::fields::{self, Rows};
use werkbank_app::{Frame, Workspace, chrome};
use werkbank_graph::{Fault, Graph, Node, NodeId, Wire};
use werkbank_gui::widgets::{self, Button, PaneRooms, TextField};
use werkbank_gui::{Cut, GAP, Layout, ROW, Rect, TextStyle};

use crate::action::Action;
use crate::change::{Change, InputName, Structure, Tuning, off_default};
use crate::controls::{self, MARKS_WIDTH};
use crate::model::{Model, offered_inputs};
use crate::naming::{blame, operator_name, wire_name};
use crate::search::Search;

/// With less room than this beside the title, the help goes under it.
const NARROWEST_HELP: f64 = 160.0;

/// What the tab says.
pub(crate) fn subject(model: &Model, operator: Option<NodeId>) -> &str {
    operator.map_or("", |node| model.graph[node].title())
}

pub(crate) fn show(
    layout: &mut Layout<Action>,
    PaneRooms { mut tools, content: pane }: PaneRooms,
    (model, operator): (&Model, Option<NodeId>),
    takes_focus: bool,
    workspace: &mut Workspace,
) {
    let Some(id) = operator else {
        return fields::sheet(layout, "parameters", pane, |_, _| {});
    };
    let node = &model.graph[id];
    fields::sheet(layout, ("parameters", &node.id), pane, |layout, mut room| {
        show_heading(layout, &mut room, model, id);
        if model.chosen.len() > 1 && model.selected == Some(id) {
            let (count, name) = (model.chosen.len(), operator_name(node));
            let text = format!("{count} operators are selected. This window edits only {name}.");
            widgets::paragraph(
                layout,
                &text,
                &mut room,
                TextStyle::body(layout.theme().accent).size(12.0),
            );
            room.cut_top(3.0 * GAP);
        }
        let picture = workspace.pictures.peek(&model.target(id), Frame::Thumbnail);
        let found_later = picture.problem.filter(|_| node.problems.is_empty());
        let found_later = found_later.and_then(|it| blame(&model.graph, node, &it));
        let faults = node.problems.iter().filter(|it| it.fault != Fault::Unconnected);
        for cause in faults.map(|it| &it.cause).chain(&found_later).take(4) {
            chrome::alert(layout, &mut room, cause);
            room.cut_top(2.0 * GAP);
        }
        if let Some(repair) = repair(&model.graph, node) {
            show_buttons(
                layout,
                &mut room,
                vec![("Repair", "Removes the keys that are unknown or wrong", repair)],
            );
        }
        let mut rows = Rows { room };
        layout.focusing(takes_focus, |layout| {
            controls::show_parameters(layout, &mut rows, model, id);
            show_wiring(layout, &mut rows, model, id);
            show_notes(layout, &mut rows, model, id);
        });
        rows.divide(layout);
        show_buttons(layout, &mut rows.room, buttons(model, id));
    });
    // Where the tabs leave no room for it, the context menus still have it.
    if let Some(reset) = reset_all(model, &node.id).filter(|_| tools.width() >= 80.0) {
        chrome::tool(layout, &mut tools, "Reset all", reset)
            .tooltip("Gives every parameter its default");
    }
}

/// What removes the keys that are wrong, if it has any.
pub(crate) fn repair(graph: &Graph, node: &Node) -> Option<Action> {
    let helps = || graph.repair(&node.id).is_ok_and(|patch| !patch.is_empty());
    (!node.problems.is_empty() && helps()).then(|| Action::Change(Change::Repair(node.id.clone())))
}

pub(crate) fn open_linked(graph: &Graph, node: &Node) -> Option<Action> {
    node.link.filter(|&document| graph.snapshot().get(document).is_some()).map(Action::Open)
}

/// What gives every parameter its default, unless all have it.
pub(crate) fn reset_all(model: &Model, operator: &str) -> Option<Action> {
    let node = &model.graph[model.graph.find(operator)?];
    off_default(model, node)
        .next()
        .map(|_| Action::Change(Tuning::ResetAll(node.id.clone()).into()))
}

/// The next row, for a control that lines up with those of the parameters.
fn next_row(
    layout: &mut Layout<Action>,
    rows: &mut Rows,
    label: &str,
    help: &str,
    height: f64,
) -> Rect {
    let mut bounds = rows.next(layout, label, help, height);
    bounds.cut_right(MARKS_WIDTH);
    bounds
}

fn show_heading(layout: &mut Layout<Action>, room: &mut Rect, model: &Model, id: NodeId) {
    let (theme, node) = (layout.theme(), &model.graph[id]);
    let mut line = room.cut_top(ROW + GAP);
    line.x0 +=
        widgets::label(layout, node.title(), line, TextStyle::bold(theme.text).size(15.0)) + 14.0;
    let help = node.declaration.as_ref().map_or("", |declaration| &declaration.help);
    let mut beside = match line.width() >= NARROWEST_HELP {
        true => Rect { y0: line.y0 + 6.0, y1: f64::MAX, ..line },
        false => Rect { y1: f64::MAX, ..*room },
    };
    widgets::paragraph(
        layout,
        &chrome::prose(help),
        &mut beside,
        TextStyle::body(theme.muted).size(12.0),
    );
    room.y0 = room.y0.max(beside.y0) + 3.0 * GAP;
}

/// A button's label, tooltip and action.
type Tool = (&'static str, &'static str, Action);

fn buttons(model: &Model, id: NodeId) -> Vec<Tool> {
    let (graph, node, mut tools) = (&model.graph, &model.graph[id], Vec::new());
    let is_root = graph.root().is_some_and(|root| root.node == id);
    let output = graph.wire_text(graph.main_output(id));
    if let Some(shown) = model.shown.filter(|shown| shown.node == id) {
        let tip = "Shows the document's result in the view again";
        tools.push(("Show result", tip, Action::Show(graph.wire_text(shown))));
    } else if !is_root {
        tools.push(("Show", "Shows this operator in the view", Action::Show(output.clone())));
    }
    if !is_root && node.gives_result() && (node.users.is_empty() || graph.root().is_none()) {
        let tip = "Makes it what this document exports";
        tools.push(("Use as result", tip, Action::Change(Change::Root(output))));
    }
    tools.extend(open_linked(graph, node).map(|open| ("Open", "Opens the linked document", open)));
    let tip = "Moves it into another document, and leaves a link here";
    if node.gives_result() {
        tools.push(("Move", tip, Action::Move(node.id.clone())));
    }
    let delete = Action::Change(Structure::Delete(vec![node.id.clone()]).into());
    tools.push(("Delete", "What used it gets its first input", delete));
    tools
}

/// Buttons side by side, in as many lines as they need.
fn show_buttons(layout: &mut Layout<Action>, room: &mut Rect, tools: Vec<Tool>) {
    let mut line = Rect::ZERO;
    for (label, tip, action) in tools {
        let button = Button::new(label).small();
        let width = button.width(layout);
        if width > line.width() {
            line = room.cut_top(ROW + 2.0 * GAP).cut_top(ROW);
        }
        button.show(layout, line.cut_left(width), action).tooltip(tip);
        line.cut_left(2.0 * GAP);
    }
}

/// Which output is used, and what feeds the inputs.
fn show_wiring(layout: &mut Layout<Action>, rows: &mut Rows, model: &Model, id: NodeId) {
    let (graph, node) = (&model.graph, &model.graph[id]);
    let outputs = node.declaration.as_ref().map_or(&[][..], |declaration| &declaration.outputs);
    let is_root = graph.root().is_some_and(|root| root.node == id);
    if outputs.len() > 1 && node.users.len() + usize::from(is_root) == 1 {
        let names: Vec<String> = outputs.iter().map(|port| chrome::title_of(port.name)).collect();
        let bounds = next_row(layout, rows, "Output", "Which of its results is passed on.", ROW);
        widgets::choice(
            layout,
            "Output",
            bounds,
            (&names, graph.main_output(id).output),
            |output| {
                let output = graph.wire_text(Wire { node: id, output });
                Action::Change(match node.users.first() {
                    Some(used) => Change::Connect {
                        input: InputName::of(graph, used.node, used.input),
                        output,
                    },
                    None => Change::Root(output),
                })
            },
        );
    }
    rows.divide(layout);
    for (input, (_, wire)) in node.inputs.iter().enumerate().take(offered_inputs(node)) {
        let label = format!("Input {}", node.input_title(input).replace('_', " "));
        let source = wire.map(|wire| wire_name(graph, wire));
        let search = Action::OpenSearch(Search::Input(InputName::of(graph, id, input)));
        // The inputs of a library all have one title.
        layout.scope(input, |layout| {
            let bounds = next_row(layout, rows, &label, "Click to choose what feeds it.", ROW);
            controls::picker(layout, &label, bounds, source, search);
        });
    }
}

/// What every operator has: a name, a comment, and perhaps a bypass.
fn show_notes(layout: &mut Layout<Action>, rows: &mut Rows, model: &Model, id: NodeId) {
    let node = &model.graph[id];
    let bounds = next_row(layout, rows, "Name", "A named operator ends a stack of its own.", ROW);
    let operator = node.id.clone();
    (TextField::new("Name", node.name.as_deref().unwrap_or_default()).placeholder("none"))
        .selecting_all()
        .show(layout, bounds, move |edit| {
            Action::Change(Change::Name { operator: operator.clone(), name: edit.value })
        });
    let field = TextField::new("Comment", node.comment.as_deref().unwrap_or_default());
    let (field, operator) = (field.placeholder("none").multiline(), node.id.clone());
    let height = field.height(layout, rows.room.width() - rows.label_width() - MARKS_WIDTH, 1);
    let bounds = next_row(layout, rows, "Comment", "A note that the box shows.", height);
    field.show(layout, bounds, move |edit| {
        Action::Change(Structure::Comment { operator: operator.clone(), text: edit.value }.into())
    });
    if node.is_bypassed || (!node.inputs.is_empty() && node.gives_result()) {
        let bounds = Rect { x0: bounds.x0, ..rows.room.cut_top(ROW) };
        let toggle = Structure::Bypass(vec![node.id.clone()], !node.is_bypassed);
        widgets::switch(layout, "Bypass", bounds, node.is_bypassed, Action::Change(toggle.into()))
            .tooltip("Passes its first input on unchanged");
        rows.room.cut_top(GAP);
    }
}
