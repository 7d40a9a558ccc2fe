//! The stacks from afar: each box is a patch of its type's colour, and no rectangle of its own.

use std::rc::Rc;

use werkbank_app::chrome;
use werkbank_graph::NodeId;
use werkbank_gui::{Flags, Id, Layout, Painter, Point, Rect, Role, ViewChange};

use super::arrangement::{Arrangement, Cell, Part};
use super::{Scene, looks};
use crate::action::{Action, Spot};

/// The cells that are drawn together, and left out together when they are off screen.
const BATCH: usize = 256;

pub(super) fn show(layout: &mut Layout<Action>, scene: &Scene, space: Id) {
    let Scene { model, arrangement, .. } = scene;
    let chosen: Rc<[_]> = model.chosen.as_slice().into();
    for (number, cells) in arrangement.cells.chunks(BATCH).enumerate() {
        let bounds = cells.iter().fold(cells[0].bounds, |all, cell| all.union(cell.bounds));
        let (arrangement, chosen, count) =
            (Rc::clone(arrangement), Rc::clone(&chosen), cells.len());
        layout.add(("batch", number), bounds).paint(move |painter| {
            for cell in &arrangement.cells[number * BATCH..][..count] {
                let is_chosen =
                    matches!(cell.part, Part::Box(wire) if chosen.binary_search(&wire.node).is_ok());
                paint_cell(painter, &arrangement, cell, (bounds, is_chosen));
            }
        });
    }

    let (extent, arrangement) = (arrangement.extent, Rc::clone(arrangement));
    (layout.add("bird's eye", extent).label(Role::Image, "Bird's eye").flags(Flags::YIELD_DRAG))
        .tooltip("A double click zooms in")
        .on_drag(move |drag, reply| {
            let at = drag.position + extent.origin().to_vec2();
            let Some((node, bounds)) = drag.is_click().then(|| nearest(&arrangement, at)).flatten()
            else {
                return;
            };
            reply.send(Action::Select(Spot::Operator(arrangement.graph[node].id.clone())));
            if drag.clicks > 1 {
                reply.change_view(space, ViewChange::Center(bounds.center(), 1.0));
            }
        });
    if let Some(cursor) = scene.cursor {
        layout.add(scene.key(cursor), cursor.bounds).flags(Flags::REVEAL);
    }
}

fn nearest(arrangement: &Arrangement, to: Point) -> Option<(NodeId, Rect)> {
    let boxes = arrangement.cells.iter().filter_map(|cell| match cell.part {
        Part::Box(wire) => Some((wire.node, cell.bounds)),
        _ => None,
    });
    let distance = |it: &Rect| (it.x0 - to.x).max(to.x - it.x1).max(it.y0 - to.y).max(to.y - it.y1);
    boxes.min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)))
}

fn paint_cell(
    painter: &mut Painter,
    arrangement: &Arrangement,
    cell: &Cell,
    (batch, is_chosen): (Rect, bool),
) {
    let (graph, theme) = (&arrangement.graph, painter.theme);
    let (Part::Box(wire) | Part::Chip(wire, _)) = cell.part else { return };
    let color = match graph[wire.node].problems.is_empty() {
        _ if is_chosen => theme.accent,
        true => chrome::object_color(graph.object_type(wire).unwrap_or_default()),
        false => theme.error,
    };
    let is_faint =
        cell.is_spare || graph[wire.node].is_bypassed || matches!(cell.part, Part::Chip(..));
    let fill = looks::far_fill(color, is_faint, theme);
    let bounds = (cell.bounds - batch.origin().to_vec2()).inflate(-3.0, -3.0);
    // Corners that are smaller than a pixel are not worth their time.
    if painter.detail(0.08, 0.0801) > 0.0 {
        painter.rounded(bounds, 12.0, fill);
    } else {
        painter.rect(bounds, fill);
    }
}
