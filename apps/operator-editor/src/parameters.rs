//! The pane with the selected operator's parameters and inputs.

use werkbank_app::fields::{self, Rows};
use werkbank_app::{Frame, Workspace, chrome};
use werkbank_graph::{Fault, NodeId, Wire};
use werkbank_gui::widgets::{self, PaneRooms, TextField};
use werkbank_gui::{Cut, GAP, Layout, ROW, Rect, TextStyle};

use crate::action::Action;
use crate::change::{Change, InputName, Structure};
use crate::controls;
use crate::model::Model;
use crate::model::{main_output, offered_inputs};
use crate::naming::{blame, wire_name};
use crate::search::Search;

/// What the tab says.
pub(crate) fn subject(model: &Model, operator: Option<NodeId>) -> &str {
    operator.map_or("", |node| model.graph[node].title())
}

pub(crate) fn show(
    layout: &mut Layout<Action>,
    PaneRooms { tools, content: pane }: PaneRooms,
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
        let picture = workspace.pictures.peek(&model.target(id), Frame::Thumbnail);
        let found_later = picture.problem.filter(|_| node.problems.is_empty());
        let found_later = found_later.and_then(|it| blame(&model.graph, node, &it));
        let faults = node.problems.iter().filter(|it| it.fault != Fault::Unconnected);
        for cause in faults.map(|it| &it.cause).chain(&found_later).take(4) {
            chrome::alert(layout, &mut room, cause);
            room.cut_top(2.0 * GAP);
        }
        let mut rows = Rows { room };
        layout.focusing(takes_focus, |layout| {
            controls::show_parameters(layout, &mut rows, model, id);
            show_wiring(layout, &mut rows, model, id);
        });
    });
    show_tools(layout, tools, model, id);
}

fn show_heading(layout: &mut Layout<Action>, room: &mut Rect, model: &Model, id: NodeId) {
    let (theme, node) = (layout.theme(), &model.graph[id]);
    let mut line = room.cut_top(ROW + GAP);
    line.x0 +=
        widgets::label(layout, node.title(), line, TextStyle::bold(theme.text).size(15.0)) + 14.0;
    let help = node.declaration.as_ref().map_or("", |declaration| &declaration.help);
    let mut beside = Rect { y0: line.y0 + 6.0, y1: f64::MAX, ..line };
    widgets::paragraph(
        layout,
        &chrome::prose(help),
        &mut beside,
        TextStyle::body(theme.muted).size(12.0),
    );
    room.y0 = room.y0.max(beside.y0) + 3.0 * GAP;
}

fn show_tools(layout: &mut Layout<Action>, mut tools: Rect, model: &Model, id: NodeId) {
    let (graph, node) = (&model.graph, &model.graph[id]);
    let is_root = graph.root().is_some_and(|root| root.node == id);
    let is_shown = model.shown.is_some_and(|shown| shown.node == id);
    let mut tool = |label: &str, tip: &str, action: Action| {
        chrome::tool(layout, &mut tools, label, action).tooltip(tip);
    };
    let delete = Action::Change(Structure::Delete(vec![node.id.clone()]).into());
    tool("Delete", "What used it gets its first input", delete);
    tool(
        "Move",
        "Moves it into another document, and leaves a link here",
        Action::Move(node.id.clone()),
    );
    if !is_root {
        let (label, tip) = match is_shown {
            true => ("Show result", "Shows the document's result in the view again"),
            false => ("Show", "Shows this operator in the view"),
        };
        tool(
            label,
            tip,
            Action::Show(
                graph.wire_text(model.shown.filter(|_| is_shown).unwrap_or(main_output(graph, id))),
            ),
        );
    }
    if !is_root && (node.users.is_empty() || graph.root().is_none()) {
        let root = Change::Root(graph.wire_text(main_output(graph, id)));
        tool("Use as result", "Makes it what this document exports", Action::Change(root));
    }
    if !node.problems.is_empty() && graph.repair(&node.id).is_ok_and(|patch| !patch.is_empty()) {
        tool(
            "Repair",
            "Removes the keys that are unknown or wrong",
            Action::Change(Change::Repair(node.id.clone())),
        );
    }
    if let Some(document) = node.link.filter(|&document| graph.snapshot().get(document).is_some()) {
        tool("Open", "Opens the linked document", Action::Open(document));
    }
}

/// Which output is used, what feeds the inputs, and the name.
fn show_wiring(layout: &mut Layout<Action>, rows: &mut Rows, model: &Model, id: NodeId) {
    let (graph, node) = (&model.graph, &model.graph[id]);
    let outputs = node.declaration.as_ref().map_or(&[][..], |declaration| &declaration.outputs);
    let is_root = graph.root().is_some_and(|root| root.node == id);
    if outputs.len() > 1 && node.users.len() + usize::from(is_root) == 1 {
        let names: Vec<String> = outputs.iter().map(|port| chrome::title_of(port.name)).collect();
        let bounds = rows.next(layout, "Output", "Which of its results is passed on.", ROW);
        widgets::choice(
            layout,
            "Output",
            bounds,
            (&names, main_output(graph, id).output),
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
    for (input, (name, wire)) in node.inputs.iter().enumerate().take(offered_inputs(node)) {
        let label = format!("Input {}", name.replace('_', " "));
        let bounds = rows.next(layout, &label, "Click to choose what feeds it.", ROW);
        let source = wire.map(|wire| wire_name(graph, wire));
        controls::picker(
            layout,
            &label,
            bounds,
            source,
            Action::OpenSearch(Search::Input(InputName::of(graph, id, input))),
        );
    }
    let bounds = rows.next(layout, "Name", "A named operator ends a stack of its own.", ROW);
    let operator = node.id.clone();
    (TextField::new("Name", node.name.as_deref().unwrap_or_default()).placeholder("none"))
        .selecting_all()
        .show(layout, bounds, move |edit| {
            Action::Change(Change::Name { operator: operator.clone(), name: edit.value })
        });
}
