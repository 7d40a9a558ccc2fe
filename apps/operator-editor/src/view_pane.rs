//! The window with the app's view of one output.

use werkbank_app::{Amendment, Editing, Frame, Subject, View, Viewed, Workspace, chrome};
use werkbank_graph::{Fault, Target, Wire, finishes};
use werkbank_gui::widgets::{Button, PaneRooms};
use werkbank_gui::{Cut, Layout, ROW};

use crate::action::Action;
use crate::controls::Written;
use crate::direct;
use crate::model::Model;
use crate::naming::{problem_text, wire_name};

/// What a view window sends.
#[derive(Clone)]
pub(crate) enum Sent<V> {
    Graph(Action),
    Amend(Amendment),
    View(V),
}

/// What the tab says. `shown` is `None` for the root.
pub(crate) fn subject(model: &Model, shown: Option<Wire>) -> String {
    shown.or(model.graph.root()).map(|wire| wire_name(&model.graph, wire)).unwrap_or_default()
}

/// The first input of an output's operator, if the output is a changed form of it.
fn changed_input(model: &Model, output: Wire) -> Option<Wire> {
    let (graph, node) = (&model.graph, &model.graph[output.node]);
    let input = node.inputs.first()?.1.filter(|_| !finishes(&node.kind))?;
    (graph.object_type(input) == graph.object_type(output)).then_some(input)
}

pub(crate) fn show<V: View>(
    layout: &mut Layout<Sent<V::Command>>,
    rooms: PaneRooms,
    (view, shown): (&mut V, Option<Wire>),
    model: &Model,
    workspace: &mut Workspace,
) {
    if model.graph.nodes().len() == 0 {
        return;
    }
    let (graph, wire) = (&model.graph, shown.or(model.graph.root()));
    let varied = |target| Target { variant: model.variant.clone(), ..target };
    let target = varied(shown.map_or(Target::root(workspace.document), |it| model.target_of(it)));
    let before = wire.and_then(|wire| changed_input(model, wire));
    let before = before.map(|input| (varied(model.target_of(input)), wire_name(graph, input)));
    let problem = workspace.pictures.peek(&target, Frame::View).problem;
    let (handles, drag) = direct::handles(model);
    let send = move |viewed| match viewed {
        Viewed::Own(command) => Sent::View(command),
        Viewed::Dragged(dragged) => Sent::Graph(drag(dragged)),
        Viewed::Amended(amendment) => Sent::Amend(amendment),
    };
    let places = (rooms.content, rooms.tools);
    let object = wire.and_then(|wire| graph.object_type(wire));
    // A variant's values are not those that a change would start from.
    let edited = model.selected.filter(|&id| !graph[id].is_bypassed && model.variant.is_none());
    let parameters = edited.into_iter().flat_map(|id| Written::all(model, &graph[id]));
    let draggable = parameters.filter(Written::can_be_dragged).map(|it| it.parameter().name);
    let draggable = &Vec::from_iter(draggable);
    let editing = wire.map(|viewed| Editing { graph, viewed, edited, draggable });
    let subject = Subject { target, object, before, handles: &handles, editing };
    layout.nest(send, |layout| view.layout(layout, places, subject, workspace));
    let room = view.picture_room(rooms.content);
    if room.is_zero_area() {
        return;
    }
    if let Some(problem) = problem {
        let tell = if problem.fault == Fault::Unconnected { chrome::advice } else { chrome::alert };
        let mut room = room.shrink(16.0, 12.0);
        tell(layout, &mut room, &problem_text(&model.graph, &problem));
    }
    if !view.takes_letters() {
        layout.nest(Sent::Graph, |layout| direct::show_held(layout, rooms.content, model));
    }
    if let Some(variant) = &model.variant {
        let button = Button::new(format!("Leave variant {variant}")).small();
        let mut line = rooms.content.shrink(12.0, 12.0).cut_bottom(ROW);
        let place = line.cut_right(button.width(layout));
        (button.color(layout.theme().accent))
            .show(layout, place, Sent::Graph(Action::ShowVariant(None)))
            .tooltip("Shows the default values again");
    }
}
