//! The rectangles of boxes, chips, slots and titles, and what the pointer does with them.

use werkbank_app::{Frame, Workspace, chrome};
use werkbank_graph::{Fault, Node, Wire};
use werkbank_gui::widgets::{self, Icon};
use werkbank_gui::{Flags, Id, Item, Layout, Modifiers, Phase, Rect, Role};

use super::arrangement::{Cell, Part};
use super::dropping::Dragged;
use super::looks::{self, BoxLook, ChipLook, SlotLook, THUMBNAIL};
use super::outputs::{OUTPUT_PICTURE, Outputs};
use super::succession::successor;
use super::{Look, Scene, close_up};
use crate::action::{Action, Spot};
use crate::change::InputName;
use crate::model::{Inlet, is_required};
use crate::naming::{blame, operator_name, output_name, wire_name};
use crate::search::Search;

pub(super) fn show(
    layout: &mut Layout<Action>,
    scene: &Scene,
    (cell, bounds): (&Cell, Rect),
    menu: Id,
    workspace: &mut Workspace,
) {
    let graph = &scene.model.graph;
    let item = layout.add(scene.key(cell), bounds);
    item.flags_if(scene.is_cursor(cell), Flags::SELECTED);
    let input = |inlet: Inlet| InputName::of(graph, inlet.node, inlet.input);
    let spot = match cell.part {
        Part::Box(wire) => {
            show_box(item, scene, (cell, bounds), wire, workspace);
            Spot::Operator(graph[wire.node].id.clone())
        }
        Part::Chip(wire, inlet) => {
            show_chip(item, scene, cell, (wire, input(inlet)), workspace);
            Spot::Input(input(inlet))
        }
        Part::Slot(inlet) => {
            let is_optional = !is_required(&graph[inlet.node], inlet.input);
            let name = graph[inlet.node].input_title(inlet.input).replace('_', " ");
            let name = (cell.is_listed || !is_optional).then_some(name);
            let (is_listed, is_selected) = (cell.is_listed, scene.is_cursor(cell));
            show_slot(item, input(inlet), SlotLook { name, is_optional, is_listed, is_selected });
            Spot::Input(input(inlet))
        }
        Part::Title(node) => return show_title(item, &graph[node]),
    };
    let is_chosen = matches!(cell.part, Part::Box(wire) if scene.is_lit(wire));
    item.on_context(move |drag, reply| {
        if drag.phase == Phase::Release {
            // The menu is for all that is selected, if this is part of it.
            (!is_chosen).then(|| reply.send(Action::Select(spot.clone())));
            widgets::open_context_menu(reply, menu, drag);
        }
    });
    if scene.is_cursor(cell) {
        // The view goes to where the cell will be, not to where it glides from.
        layout.add((scene.key(cell), "cursor"), cell.bounds).flags(Flags::REVEAL);
    }
    if let Part::Box(wire) = cell.part {
        layout.scope(scene.key(cell), |layout| {
            layout.detail("handles", close_up::FULLY, close_up::FROM, |layout| {
                show_pictures(layout, scene, cell, (wire, bounds), workspace);
                show_fold(layout, scene, cell, (wire, bounds));
            });
        });
    }
}

impl Scene<'_> {
    /// Whether a box is drawn as selected. With the cursor on an input, none is.
    fn is_lit(&self, wire: Wire) -> bool {
        self.model.inlet.is_none() && self.model.is_chosen(wire.node)
    }
}

/// A click selects, with Ctrl or Shift besides what is selected, and a double click does more.
fn on_clicks(item: &mut Item<Action>, node: &Node, twice: Action) {
    let id = node.id.clone();
    item.on_drag(move |drag, reply| {
        let adds = drag.modifiers.intersects(Modifiers::CTRL | Modifiers::SHIFT);
        match drag.clicks {
            _ if !drag.is_click() => {}
            _ if adds => reply.send(Action::Toggle(vec![id.clone()])),
            1 => reply.send(Action::Select(Spot::Operator(id.clone()))),
            _ => reply.send(twice.clone()),
        }
    });
}

fn show_box(
    item: &mut Item<Action>,
    scene: &Scene,
    (cell, bounds): (&Cell, Rect),
    wire: Wire,
    workspace: &mut Workspace,
) {
    let Scene { model, arrangement, .. } = scene;
    let (graph, node) = (&*model.graph, &model.graph[wire.node]);
    let picture =
        workspace.pictures.show(item.id(), model.target_of(wire), Frame::Thumbnail, THUMBNAIL);
    let is_waiting = node.problems.first().is_some_and(|it| it.fault == Fault::Unconnected);
    let problem = node.problems.first().or(picture.problem.as_ref()).filter(|_| !is_waiting);
    let problem = problem.and_then(|it| blame(graph, node, it)).map(|it| chrome::prose(&it));
    let successor = successor(graph, wire.node).map(|it| operator_name(&graph[it]));
    let summary = match successor {
        _ if node.is_bypassed => "bypassed".into(),
        _ if is_waiting => "needs an input".into(),
        _ if cell.is_spare => "spare".into(),
        Some(name) => format!("replaced by {name}"),
        None => graph.summary(wire.node, model.time),
    };
    let comment = node.comment.as_deref().unwrap_or_default();
    item.label(Role::Item, node.title())
        .value(problem.as_ref().unwrap_or(&summary))
        .tooltip(problem.as_deref().unwrap_or(comment))
        .flags_if(scene.is_lit(wire), Flags::SELECTED)
        .overflow(10.0)
        .watch();
    on_clicks(
        item,
        node,
        node.link.map_or_else(|| Action::Show(graph.wire_text(wire)), Action::Open),
    );
    item.draggable(operator_name(node), Dragged::part(graph, cell, wire));

    let labelled = arrangement.cells[cell.above.clone()].iter().filter(|_| cell.has_labels(graph));
    let labels = labelled.filter(|above| !above.is_listed).filter_map(|above| {
        let place = above.bounds.x0 - cell.bounds.x0..above.bounds.x1 - cell.bounds.x0;
        Some((node.input_title(above.inlet?.input).replace('_', " "), place))
    });
    let cost = workspace.pictures.cost(workspace.document, &node.id).filter(|_| problem.is_none());
    let look = BoxLook {
        cost: cost.map(looks::cost_text).unwrap_or_default(),
        title: node.title().to_owned(),
        output: output_name(graph, wire).filter(|_| node.users.len() < 2),
        summary,
        comment: comment.lines().next().unwrap_or_default().to_owned(),
        labels: labels.collect(),
        place: (scene.space, bounds.x0),
        outputs_width: Outputs::in_box(node, cell.bounds).width(node),
        problem,
        picture,
        color: chrome::object_color(graph.object_type(wire).unwrap_or_default()),
        is_selected: scene.is_lit(wire),
        is_source: model.inlet.is_some() && model.wire().is_some_and(|it| it.node == wire.node),
        is_shown: model.shown.is_some_and(|shown| shown.node == wire.node),
        is_spare: cell.is_spare,
        is_bypassed: node.is_bypassed,
        is_folded: cell.is_folded,
    };
    item.paint(move |painter| look.paint(painter));
}

/// The box's own picture and one for each of several outputs, from which the result is dragged.
fn show_pictures(
    layout: &mut Layout<Action>,
    scene: &Scene,
    cell: &Cell,
    (own, bounds): (Wire, Rect),
    workspace: &mut Workspace,
) {
    let (model, graph) = (scene.model, &*scene.model.graph);
    let node = &graph[own.node];
    let handle = |layout: &mut Layout<Action>, key: usize, place: Rect, wire: Wire| {
        let (name, output) = (wire_name(graph, wire), graph.wire_text(wire));
        let item = layout.add(key, place).label(Role::Image, format!("Result of {name}"));
        on_clicks(item, node, Action::Show(output.clone()));
        item.tooltip(format!("Drag {name} onto an input to use it there too"))
            .draggable(name, Dragged::Result(output));
    };
    handle(layout, usize::MAX, looks::thumbnail_in(bounds), own);
    let outputs = Outputs::in_box(node, cell.bounds);
    for (output, (name, place)) in outputs.places(node, bounds).enumerate() {
        let wire = Wire { node: own.node, output };
        handle(layout, output, place, wire);
        let item = layout.add(("picture", output), place).watch();
        let picture = workspace.pictures.show(
            item.id(),
            model.target_of(wire),
            Frame::Thumbnail,
            OUTPUT_PICTURE,
        );
        let (name, is_shown) =
            ((outputs == Outputs::Named).then_some(name), model.shown == Some(wire));
        item.paint(move |painter| looks::paint_output(painter, &picture, name, is_shown));
    }
}

/// The button that folds the branch. It is there on the selected box and on a folded one.
fn show_fold(
    layout: &mut Layout<Action>,
    scene: &Scene,
    cell: &Cell,
    (wire, bounds): (Wire, Rect),
) {
    let node = &scene.model.graph[wire.node];
    if !cell.is_folded && (!scene.is_cursor(cell) || node.wires().next().is_none()) {
        return;
    }
    let (verb, icon) =
        if cell.is_folded { ("Unfold", Icon::ChevronUp) } else { ("Fold", Icon::ChevronDown) };
    let right = bounds.x1 - Outputs::in_box(node, cell.bounds).width(node);
    let place = Rect::from_origin_size((right - 24.0, bounds.y1 - 17.0), (20.0, 14.0));
    (layout.add("fold", place).label(Role::Button, format!("{verb} {}", operator_name(node))))
        .tooltip(format!("{verb}s what stands on it"))
        .on_drag({
            let id = node.id.clone();
            move |drag, reply| {
                _ = drag.is_click().then(|| reply.send(Action::Look(Look::Fold(id.clone()))))
            }
        })
        .paint(move |painter| {
            let theme = painter.theme;
            let color = if painter.standing().hovered { theme.accent } else { theme.muted };
            let color = color.with_alpha(looks::text_opacity(painter));
            icon.paint(painter, painter.bounds.center(), color);
        });
}

fn show_chip(
    item: &mut Item<Action>,
    scene: &Scene,
    cell: &Cell,
    (wire, input): (Wire, InputName),
    workspace: &mut Workspace,
) {
    let (model, graph) = (scene.model, &*scene.model.graph);
    let target = model.target_of(wire);
    let look = ChipLook {
        name: wire_name(graph, wire),
        picture: workspace.pictures.show(item.id(), target, Frame::Thumbnail, THUMBNAIL / 2.0),
        color: chrome::object_color(graph.object_type(wire).unwrap_or_default()),
        is_lit: model.wire().is_some_and(|selected| selected.node == wire.node),
        is_selected: scene.is_cursor(cell),
    };
    let source = Spot::Operator(graph[wire.node].id.clone());
    (item.label(Role::Option, &look.name).watch())
        .on_drag(move |drag, reply| {
            let jumps =
                drag.clicks > 1 || drag.position.x > reply.size().width - looks::ARROW_WIDTH;
            if drag.is_click() {
                reply.send(if jumps {
                    Action::Visit(source.clone())
                } else {
                    Action::Select(Spot::Input(input.clone()))
                });
            }
        })
        .draggable(&look.name, Dragged::part(graph, cell, wire))
        .paint(move |painter| look.paint(painter));
}

fn show_slot(item: &mut Item<Action>, name: InputName, look: SlotLook) {
    let input = name.input.replace('_', " ");
    item.label(Role::Button, format!("Fill {input}"))
        .on_drag(move |drag, reply| {
            if drag.is_click() {
                reply.send(Action::Select(Spot::Input(name.clone())));
                reply.send(Action::OpenSearch(Search::Input(name.clone())));
            }
        })
        .flags(Flags::YIELD_DRAG)
        .paint(move |painter| look.paint(painter));
}

fn show_title(item: &mut Item<Action>, node: &Node) {
    let name = operator_name(node).to_owned();
    let uses = match node.users.len() {
        0 => "not used".to_owned(),
        1 => "1 use".to_owned(),
        count => format!("{count} uses"),
    };
    on_clicks(item, node, Action::Run("rename"));
    (item.label(Role::Text, &name).value(&uses).flags(Flags::YIELD_DRAG))
        .paint(move |painter| looks::paint_title(painter, &name, &uses));
}
