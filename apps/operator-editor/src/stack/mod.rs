//! The window with the stacks of boxes.

mod arrangement;
mod birds_eye;
mod boxes;
mod close_up;
mod dropping;
mod framing;
mod header;
mod lettering;
mod looks;
mod order;
mod outlook;
mod outputs;
mod slot_list;
mod succession;
#[cfg(test)]
mod tests;
mod users;
mod view;

use std::rc::Rc;

use werkbank_app::{Workspace, chrome};
use werkbank_gui::kurbo::CubicBez;
use werkbank_gui::widgets::{self, PaneRooms};
use werkbank_gui::{Align, Cut, Id, Layout, Movement, Painter, Point, Rect, Role, TextStyle, Vec2};

use self::arrangement::{Arrangement, Cell, Part};
pub(crate) use self::header::offers;
pub(crate) use self::outlook::Root;
pub(crate) use self::view::{Look, StackView};
use crate::action::Action;
use crate::commands;
use crate::model::Model;
use crate::state::State;

const MOVEMENT_PADDING: f64 = 24.0;
/// Of more cells than this, only those near the view get rectangles.
const ALWAYS_LAID_OUT: usize = 200;
const DOT_SPACING: f64 = 24.0;
/// More connectors would hide the boxes.
const MOST_CONNECTORS: usize = 64;

/// What the parts of one window are laid out from.
struct Scene<'a> {
    model: &'a Model,
    arrangement: &'a Rc<Arrangement>,
    /// The cell under the cursor.
    cursor: Option<&'a Cell>,
    /// The space that they are in.
    space: Id,
}

/// `view` has been [arranged](StackView::arrange) for the state's model.
pub(crate) fn show(
    layout: &mut Layout<Action>,
    PaneRooms { tools, content: pane }: PaneRooms,
    view: &StackView,
    state: &State,
    workspace: &mut Workspace,
) {
    let (Some(model), Some(arrangement)) = (&state.model, &view.arrangement) else { return };
    let cursor = model.selected.and_then(|node| arrangement.cell_of(node, model.inlet));
    let space = layout.id("stack");
    let scene = Scene { model, arrangement, cursor, space };
    header::show(layout, tools, view, model, space);

    let canvas = layout.add("canvas", pane).label(Role::Group, "Stack");
    canvas.paint(move |painter| paint_dots(painter, space));
    dropping::on_canvas(canvas);
    let movement = Movement::DIAGRAM.zoom_limits(1e-5, 16.0).padding(MOVEMENT_PADDING).steady();
    let menu = header::context_menu(layout, pane, state, workspace.keys);
    layout.movable("stack", pane, movement, |layout| {
        layout.extend(arrangement.extent);
        if layout.zoom_reaches(looks::BOXES_FROM) {
            show_cells(layout, &scene, (menu, pane.width()), workspace);
        } else {
            birds_eye::show(layout, &scene, space);
        }
        show_connectors(layout, &scene);
        users::show(layout, &scene, view.root());
    });
    dropping::show_spare_zone(layout, pane, model);
    framing::follow(layout, &scene, view, (space, pane.size()));

    let mut room = pane.shrink(16.0, 12.0);
    if arrangement.cells.is_empty() {
        let text = match view.root() {
            Root::Document => {
                format!("Press {} to add the first operator", workspace.keys.hint(commands::ADD))
            }
            _ => format!("Nothing found. {} shows all again.", workspace.keys.hint("whole-stack")),
        };
        let style = TextStyle::body(layout.theme().muted).align(Align::Center);
        widgets::label(layout, &text, room, style);
    } else if let Some(problem) = model.graph.problems().next().filter(|it| it.operator.is_none()) {
        chrome::alert(layout, &mut room, &problem.to_string());
    }
}

fn show_cells(
    layout: &mut Layout<Action>,
    scene: &Scene,
    (menu, width): (Id, f64),
    workspace: &mut Workspace,
) {
    let Arrangement { cells, extent, .. } = &**scene.arrangement;
    let is_close = layout.zoom_reaches(close_up::FROM);
    let visible = match cells.len() > ALWAYS_LAID_OUT || is_close {
        true => layout.visible_part(*extent),
        false => *extent,
    };
    let shown = cells.iter().filter(|cell| cell.bounds.overlaps(visible) || scene.is_cursor(cell));
    let shown: Vec<_> = shown.map(|cell| (cell, gliding(layout, scene, cell))).collect();
    let in_sight = is_close.then(|| close_up::in_sight(layout, width, visible, *extent));
    for &(cell, bounds) in &shown {
        boxes::show(layout, scene, (cell, bounds), menu, workspace);
        if let Some(in_sight) = in_sight {
            close_up::show(layout, scene, (cell, bounds), in_sight, workspace);
        }
    }
    dropping::show_targets(layout, scene, &shown, workspace.registry);
}

impl Scene<'_> {
    fn is_cursor(&self, cell: &Cell) -> bool {
        self.cursor.is_some_and(|cursor| std::ptr::eq(cursor, cell))
    }

    /// Names a cell so that it keeps its rectangle when the graph changes.
    fn key(&self, cell: &Cell) -> impl std::hash::Hash + Copy {
        let id = |node| &*self.model.graph[node].id;
        let own = match cell.part {
            Part::Box(wire) => ("box", id(wire.node), 0),
            Part::Chip(_, inlet) | Part::Slot(inlet) => ("input", id(inlet.node), inlet.input),
            Part::Title(node) => ("title", id(node), 0),
        };
        (own, cell.copy_on.map(|chip| (id(chip.node), chip.input)))
    }
}

/// Where a cell is on its way to its place.
fn gliding(layout: &mut Layout<Action>, scene: &Scene, cell: &Cell) -> Rect {
    let (key, Rect { x0, x1, y1, .. }) = (layout.id(scene.key(cell)), cell.bounds);
    let [x0, x1, y1] =
        [(0, x0), (1, x1), (2, y1)].map(|(edge, to)| layout.transition((key, edge), to));
    Rect::new(x0, y1 - cell.bounds.height(), x1, y1)
}

/// Curves from a selected result to each of its chips. They are there only while it is selected.
fn show_connectors(layout: &mut Layout<Action>, scene: &Scene) {
    let Scene { model, arrangement, .. } = scene;
    let Some(node) = model.wire().map(|wire| wire.node) else { return };
    let Some(source) = arrangement.box_of(node) else { return };
    let chips = model.graph[node].users.iter().filter_map(|used| {
        let inlet = crate::model::Inlet { node: used.node, input: used.input };
        arrangement
            .cell_of(node, Some(inlet))
            .filter(|it| matches!(it.part, Part::Chip(..)) && it.above.is_empty())
    });
    let chips: Vec<_> = chips.take(MOST_CONNECTORS).collect();
    if chips.is_empty() {
        return;
    }
    let from = gliding(layout, scene, source);
    let from = Point::new(from.x1 - 20.0, from.y1);
    let ends = chips.into_iter().map(|chip| gliding(layout, scene, chip));
    let ends: Vec<_> = ends.map(|chip| Point::new(chip.x1 - 20.0, chip.y0)).collect();
    let bounds = ends.iter().fold(Rect::from_points(from, from), |all, &end| all.union_pt(end));
    let (corner, bend) = (bounds.origin().to_vec2(), Vec2::new(0.0, 56.0));
    (layout.add("connectors", bounds).label(Role::Image, "Connectors"))
        .value(ends.len().to_string())
        .overflow(bend.y)
        .paint(move |painter| {
            // From close up they would cross the controls.
            let opacity = 0.55 * (1.0 - painter.detail(close_up::FROM, close_up::FULLY));
            let color = painter.theme.accent.with_alpha(opacity);
            // They grow as the boxes shrink, to be seen from afar too.
            let width = 1.5 + 10.0 * (1.0 - painter.detail(0.1, 0.6));
            for &end in &ends {
                let (from, end) = (from - corner, end - corner);
                painter.spline(CubicBez::new(from, from + bend, end - bend, end), width, color);
            }
        });
}

/// A faint grid that moves with the stacks, so that panning can be felt on empty canvas too.
fn paint_dots(painter: &mut Painter, space: Id) {
    let Some(sight) = painter.sight(space) else { return };
    let step = DOT_SPACING * sight.zoom / sight.zoom.log2().floor().exp2();
    let color = painter.theme.line.with_alpha(0.45);
    let along = |start: f64, length: f64| {
        let first = (-start * sight.zoom).rem_euclid(step);
        (0_u32..)
            .map(move |dot| first + f64::from(dot) * step)
            .take_while(move |at| at + 1.0 < length)
    };
    let size = painter.bounds.size();
    for y in along(sight.visible.y0, size.height) {
        for x in along(sight.visible.x0, size.width) {
            painter.rect(Rect::new(x, y, x + 1.0, y + 1.0), color);
        }
    }
}
