//! What can be dragged in the stacks, and where it can go.
//!
//! A box or chip is moved. A picture stands for a result, which is used once more.

use werkbank_app::DraggedDocument;
use werkbank_graph::{Graph, NodeId, Placement, Registry, Wire};
use werkbank_gui::{Align, Color, Cut, Item, Layout, Rect, Role, TextStyle};

use super::Scene;
use super::arrangement::{Cell, Part};
use crate::action::Action;
use crate::change::{Change, InputName, Structure, finishes};
use crate::model::{Inlet, Model};
use crate::naming::{operator_name, wire_name};

/// How far the place between two boxes reaches into each.
const SEAM: f64 = 11.0;

/// Up to so many operators times cells in sight, every edit is tried before its place lights up.
/// Beyond, types and cycles decide, and the drop tells any other reason against it.
const TRIED_OUT: usize = 20_000;

/// What is being dragged, by names, since the graph may change meanwhile.
#[derive(Clone)]
pub(super) enum Dragged {
    /// A box with its branch, or a chip, and the input that it comes from.
    Part {
        output: String,
        from: Option<InputName>,
        is_chip: bool,
    },
    Result(String),
}

impl Dragged {
    pub fn part(graph: &Graph, cell: &Cell, wire: Wire) -> Dragged {
        let from = cell.inlet.map(|inlet| name(graph, inlet));
        Dragged::Part {
            output: graph.wire_text(wire),
            from,
            is_chip: matches!(cell.part, Part::Chip(..)),
        }
    }

    /// The operator whose box it is.
    fn operator(&self, graph: &Graph) -> Option<NodeId> {
        let Dragged::Part { is_chip: false, .. } = self else { return None };
        Some(self.wire(graph)?.node)
    }

    fn wire(&self, graph: &Graph) -> Option<Wire> {
        let (Dragged::Part { output, .. } | Dragged::Result(output)) = self;
        graph.wire(output).ok()
    }

    /// What dropping it on an input does, and what that is called.
    fn onto(&self, graph: &Graph, inlet: Inlet) -> Option<(&'static str, Change)> {
        let into = name(graph, inlet);
        let (verb, structure) = match self.clone() {
            Dragged::Result(output) => {
                let is_new = graph.wire(&output).ok() != inlet.wire(graph);
                return is_new.then_some(("Use as", Change::Connect { input: into, output }));
            }
            Dragged::Part { from: Some(from), .. } if from == into => return None,
            Dragged::Part { from: Some(from), .. } if from.operator == into.operator => {
                ("Swap with", Structure::Swap([from, into]))
            }
            Dragged::Part { output, from, .. } => {
                ("Move to", Structure::MoveBranch { output, from, into })
            }
        };
        Some((verb, structure.into()))
    }

    /// What dropping it on the lower edge of a cell does.
    fn below(&self, graph: &Graph, cell: &Cell) -> Option<Change> {
        let (Part::Box(wire) | Part::Chip(wire, _)) = cell.part else { return None };
        let node = self.operator(graph).filter(|&node| node != wire.node)?;
        let is_filter = !graph[node].inputs.is_empty() && !finishes(&graph[node].kind);
        if !is_filter || graph.object_type(wire) != graph.object_type(self.wire(graph)?) {
            return None;
        }
        let to = match cell.inlet {
            Some(inlet) if inlet.node == node && inlet.input == 0 => return None,
            Some(inlet) => name(graph, inlet).placement(),
            None => Placement::Below(graph.wire_text(wire)),
        };
        Some(Structure::Reorder { operator: graph[node].id.clone(), to }.into())
    }
}

fn name(graph: &Graph, inlet: Inlet) -> InputName {
    InputName::of(graph, inlet.node, inlet.input)
}

/// A document that is dropped anywhere else is linked near the selection.
pub(super) fn on_canvas(canvas: &mut Item<Action>) {
    canvas.on_drop(|&DraggedDocument(document), _| {
        Some(Action::Change(Change::Use { document, into: None }))
    });
}

/// Lights up the places where what is being dragged can go, and no others.
pub(super) fn show_targets(
    layout: &mut Layout<Action>,
    scene: &Scene,
    cells: &[(&Cell, Rect)],
    registry: &Registry,
) {
    let graph = &*scene.model.graph;
    let (dragged, document) = (layout.carried::<Dragged>().cloned(), layout.carried().copied());
    if dragged.is_none() && document.is_none() {
        return;
    }
    let tries = graph.nodes().len() * cells.len() <= TRIED_OUT;
    let is_possible = |change: &Change| !tries || change.is_possible(scene.model, registry);
    let source = dragged.as_ref().and_then(|dragged| dragged.wire(graph));
    let (upstream, object) =
        (upstream_of(graph, source), source.and_then(|it| graph.object_type(it)));
    for &(cell, bounds) in cells {
        if let (Some(Dragged::Part { from, .. }), Part::Box(wire) | Part::Chip(wire, _)) =
            (&dragged, cell.part)
            && Some(wire) == source
            && *from == cell.inlet.map(|inlet| name(graph, inlet))
        {
            layout.add("lifted", bounds.inflate(2.0, 2.0)).paint(|painter| {
                painter.rounded(painter.bounds, 8.0, painter.theme.canvas.with_alpha(0.6));
            });
        }
        let Some(inlet) = cell.inlet.filter(|inlet| !upstream[inlet.node.index()]) else {
            continue;
        };
        let port = graph[inlet.node].declaration.as_ref().and_then(|it| it.inputs.get(inlet.input));
        if port.zip(object).is_some_and(|(port, object)| !port.takes(object)) {
            continue;
        }
        let offer = match (&dragged, document) {
            (Some(dragged), _) => dragged.onto(graph, inlet),
            (None, Some(DraggedDocument(document))) => {
                Some(("Link as", Change::Use { document, into: Some(name(graph, inlet)) }))
            }
            (None, None) => None,
        };
        if let Some((verb, change)) = offer.filter(|(_, change)| is_possible(change)) {
            let (user, input) =
                (operator_name(&graph[inlet.node]), graph[inlet.node].input_title(inlet.input));
            let label = format!("{verb} {input} of {user}");
            target(layout, (scene.key(cell), "onto"), bounds, (label, change), false);
        }
    }
    let Some(dragged) = dragged else { return };
    for &(cell, bounds) in cells {
        if let (Some(change), Part::Box(wire) | Part::Chip(wire, _)) =
            (dragged.below(graph, cell).filter(is_possible), cell.part)
        {
            let seam = Rect { y0: bounds.y1 - SEAM + 2.0, y1: bounds.y1 + SEAM + 2.0, ..bounds };
            let label = format!("Below {}", wire_name(graph, wire));
            target(layout, (scene.key(cell), "below"), seam, (label, change), true);
        }
    }
}

/// For each operator, whether a result is made from it. Feeding such a one would be a cycle.
fn upstream_of(graph: &Graph, result: Option<Wire>) -> Vec<bool> {
    let (mut is_upstream, mut pending) = (vec![false; graph.nodes().len()], Vec::from_iter(result));
    while let Some(Wire { node, .. }) = pending.pop() {
        if !std::mem::replace(&mut is_upstream[node.index()], true) {
            pending.extend(graph[node].wires());
        }
    }
    is_upstream
}

/// While a box that is in use is dragged: the place where it becomes a spare.
pub(super) fn show_spare_zone(layout: &mut Layout<Action>, pane: Rect, model: &Model) {
    let node = layout.carried::<Dragged>().and_then(|dragged| dragged.operator(&model.graph));
    let Some(node) = node.map(|it| &model.graph[it]).filter(|it| !it.users.is_empty()) else {
        return;
    };
    let bounds = pane.shrink(12.0, 12.0).cut_top(36.0).cut_right(150.0);
    let change = Structure::SetAside(node.id.clone()).into();
    (layout.add("spare ground", bounds))
        .paint(|painter| painter.rounded(painter.bounds, 18.0, painter.theme.panel));
    target(layout, "spare", bounds, ("Set aside".into(), change), false);
    layout.add("spare label", bounds).paint(|painter| {
        let style = TextStyle::medium(painter.theme.text).size(12.0).align(Align::Center);
        painter.label("Set aside", painter.bounds, style);
    });
}

fn target(
    layout: &mut Layout<Action>,
    key: impl std::hash::Hash,
    bounds: Rect,
    (label, change): (String, Change),
    is_seam: bool,
) {
    let (action, text) = (Action::Change(change), label.clone());
    let also = action.clone();
    (layout.add(key, bounds).label(Role::Button, label))
        .on_drop(move |_: &Dragged, _| Some(action.clone()))
        .on_drop(move |_: &DraggedDocument, _| Some(also.clone()))
        .overflow(24.0)
        .paint(move |painter| {
            let (bounds, theme) = (painter.bounds, painter.theme);
            let is_aimed_at = painter.standing().drop_at.is_some();
            let radius = if bounds.height() < 40.0 { bounds.height() / 2.0 } else { 6.0 };
            // Only the place under the pointer has the accent at full strength.
            match (is_seam, is_aimed_at) {
                (true, true) => painter.rounded(bounds.shrink(6.0, SEAM - 3.0), 3.0, theme.accent),
                (true, false) => {
                    let dash = Rect::from_center_size(bounds.center(), (20.0, 2.0));
                    painter.rounded(dash, 1.0, theme.text.with_alpha(0.55));
                }
                (false, true) => {
                    let fill = theme.accent.with_alpha(0.25);
                    painter.bordered(bounds, radius, fill, 2.0, theme.accent);
                }
                (false, false) => {
                    let border = theme.muted.with_alpha(0.35);
                    painter.bordered(bounds, radius, Color::TRANSPARENT, 1.0, border);
                }
            }
            if is_aimed_at {
                let style = TextStyle::medium(Color::BLACK).size(11.0).align(Align::Center);
                let width = (painter.text_width(&text, style) + 16.0).min(bounds.width() + 44.0);
                let tag = Rect::from_center_size((bounds.center().x, -10.0), (width, 18.0));
                painter.rounded(tag, 9.0, theme.accent);
                painter.label(&text, tag, style);
            }
        });
}
