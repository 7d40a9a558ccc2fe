//! The pane with the stacks of boxes.

use werkbank_app::{Frame, Workspace, chrome};
use werkbank_graph::{Fault, Node, Wire};
use werkbank_gui::widgets;
use werkbank_gui::{
    Align, Cut, Flags, Id, KeyEvent, Layout, Movement, Painter, Rect, Role, Size, TextStyle,
    ViewChange,
};

use crate::arrangement::{Arrangement, Inlet, Part};
use crate::boxes::{self, BoxLook, ChipLook, THUMBNAIL};
use crate::change::InputName;
use crate::editor::{Action, Model};
use crate::keys;
use crate::naming::{blame, operator_name, output_name, wire_name};
use crate::search::Search;

const MOVEMENT_PADDING: f64 = 24.0;
/// Of more parts than this, only those near the view get rectangles.
const ALWAYS_LAID_OUT: usize = 500;
const DOT_SPACING: f64 = 24.0;

pub(crate) fn show(
    layout: &mut Layout<Action>,
    mut pane: Rect,
    model: &Model,
    workspace: &mut Workspace,
) {
    let space = layout.id("stack");
    let mut tools =
        chrome::pane_header(layout, &mut pane, "stack", &model.graph.document().header().name);
    chrome::zoom_button(layout, &mut tools, "Stack zoom", space);
    let add = Action::OpenSearch(Search::Addition);
    chrome::tool(layout, &mut tools, "Add operator", add).tooltip("Below the selection");

    let bound = workspace.keys.clone();
    (layout.add("canvas", pane).label(Role::Group, "Stack").flags(Flags::SHORTCUTS))
        .on_key(move |event, reply| {
            let fits =
                matches!(event, KeyEvent::Press(press) if bound.action(press) == Some(keys::FIT));
            if fits {
                reply.change_view(space, ViewChange::Fit);
            }
            fits
        })
        .paint(move |painter| paint_dots(painter, space));
    let movement = Movement::DIAGRAM.zoom_limits(1e-4, 16.0).padding(MOVEMENT_PADDING);
    layout.movable("stack", pane, movement, |layout| {
        let Arrangement { parts, extent, .. } = &model.arrangement;
        let visible =
            if parts.len() > ALWAYS_LAID_OUT { layout.visible_part(*extent) } else { *extent };
        let is_selected =
            |part: &Part| matches!(part, Part::Box(wire) if model.selected == Some(wire.node));
        for &(part, bounds) in
            parts.iter().filter(|(part, it)| it.overlaps(visible) || is_selected(part))
        {
            match part {
                Part::Box(wire) => show_box(layout, bounds, wire, model, workspace),
                Part::Chip(wire, inlet) => {
                    show_chip(layout, bounds, (wire, inlet), model, workspace)
                }
                Part::Slot(inlet) => show_slot(layout, bounds, inlet, model),
                Part::Title(node) => show_title(layout, bounds, &model.graph[node]),
            }
        }
        show_users(layout, extent.y1 + 16.0, model);
    });
    let mut room = pane.shrink(16.0, 12.0);
    if model.arrangement.parts.is_empty() {
        let style = TextStyle::body(layout.theme().muted).align(Align::Center);
        widgets::label(
            layout,
            &format!("Press {} to add the first operator", workspace.keys.hint(keys::ADD)),
            room,
            style,
        );
    } else if let Some(problem) = model.graph.problems().next().filter(|it| it.operator.is_none()) {
        chrome::alert(layout, &mut room, &problem.to_string());
    }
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

fn show_box(
    layout: &mut Layout<Action>,
    bounds: Rect,
    wire: Wire,
    model: &Model,
    workspace: &mut Workspace,
) {
    let (graph, node) = (&model.graph, &model.graph[wire.node]);
    let item = layout.add(("box", &node.id), bounds);
    let picture =
        workspace.pictures.show(item.id(), model.target_of(wire), Frame::Thumbnail, THUMBNAIL);
    let is_waiting = node.problems.first().is_some_and(|it| it.fault == Fault::Unconnected);
    let problem = node.problems.first().or(picture.problem.as_ref()).filter(|_| !is_waiting);
    let problem = problem.and_then(|it| blame(graph, node, it)).map(|it| chrome::prose(&it));
    let summary = if is_waiting { "needs an input".into() } else { graph.summary(wire.node, 0.0) };
    let output = output_name(graph, wire).filter(|_| node.users.len() < 2);
    let is_selected = model.selected == Some(wire.node);
    let (id, link) = (node.id.clone(), node.link);
    item.label(Role::Item, node.title())
        .value(problem.as_ref().unwrap_or(&summary))
        .tooltip(problem.clone().unwrap_or_default())
        .flags(Flags::YIELD_DRAG)
        .flags_if(is_selected, Flags::REVEAL | Flags::SELECTED)
        .watch()
        .on_drag(move |drag, reply| match drag.clicks {
            _ if !drag.is_click() => {}
            1 => reply.send(Action::Select(id.clone())),
            _ => reply.send(link.map_or_else(|| Action::Show(id.clone()), Action::Open)),
        });
    let look = BoxLook {
        title: node.title().to_owned(),
        output,
        summary,
        declaration: node.declaration.clone(),
        problem,
        picture,
        color: chrome::object_color(graph.object_type(wire).unwrap_or_default()),
        is_selected,
        is_shown: model.shown == Some(wire.node),
    };
    item.paint(move |painter| look.paint(painter));
}

fn show_chip(
    layout: &mut Layout<Action>,
    bounds: Rect,
    (wire, inlet): (Wire, Inlet),
    model: &Model,
    workspace: &mut Workspace,
) {
    let graph = &model.graph;
    let item = layout.add(("input", &graph[inlet.node].id, inlet.input), bounds);
    let look = ChipLook {
        name: wire_name(graph, wire),
        picture: workspace.pictures.show(
            item.id(),
            model.target_of(wire),
            Frame::Thumbnail,
            THUMBNAIL / 2.0,
        ),
        color: chrome::object_color(graph.object_type(wire).unwrap_or_default()),
        is_lit: model.selected == Some(wire.node),
    };
    let source = graph[wire.node].id.clone();
    item.label(Role::Option, &look.name)
        .flags(Flags::YIELD_DRAG)
        .watch()
        .on_drag(move |drag, reply| {
            if drag.is_click() {
                reply.send(Action::Select(source.clone()));
            }
        })
        .paint(move |painter| look.paint(painter));
}

fn show_slot(layout: &mut Layout<Action>, bounds: Rect, inlet: Inlet, model: &Model) {
    let name = InputName::of(&model.graph, inlet.node, inlet.input);
    let input = name.input.clone();
    (layout.add(("input", &name.operator, inlet.input), bounds))
        .label(Role::Button, format!("Fill {input}"))
        .on_click(Action::OpenSearch(Search::Input(name)))
        .paint(move |painter| boxes::paint_slot(painter, &input));
}

fn show_title(layout: &mut Layout<Action>, bounds: Rect, node: &Node) {
    let name = operator_name(node).to_owned();
    let uses = match node.users.len() {
        0 => "not used".to_owned(),
        1 => "1 use".to_owned(),
        count => format!("{count} uses"),
    };
    layout.add(("title", &node.id), bounds).label(Role::Text, &name).value(&uses).paint(
        move |painter| {
            let opacity = boxes::text_opacity(painter);
            let (mut bounds, theme) = (painter.bounds.shrink(2.0, 0.0), painter.theme);
            let name_room = Rect { x1: bounds.x1 - 64.0, ..bounds };
            bounds.x0 += painter.label(
                &name,
                name_room,
                TextStyle::bold(theme.text.with_alpha(opacity)).size(14.0),
            );
            bounds.cut_left(10.0);
            painter.label(
                &uses,
                bounds,
                TextStyle::body(theme.muted.with_alpha(opacity)).size(12.0),
            );
        },
    );
}

/// A row of the documents that link to this one.
fn show_users(layout: &mut Layout<Action>, top: f64, model: &Model) {
    if model.users.is_empty() {
        return;
    }
    let users = model
        .users
        .iter()
        .filter_map(|&user| Some(model.graph.snapshot().get(user)?.document.header()));
    let theme = layout.theme();
    let style = TextStyle::medium(theme.text).size(12.0);
    let mut place = Rect::from_origin_size((0.0, top), (56.0, 26.0));
    widgets::label(layout, "Used by", place, TextStyle::body(theme.muted).size(12.0));
    for user in users {
        let width = layout.text_width(&user.name, style).min(200.0) + 44.0;
        let corner = if place.x1 + width > 800.0 {
            (62.0, place.y1 + 6.0)
        } else {
            (place.x1 + 6.0, place.y0)
        };
        place = Rect::from_origin_size(corner, Size::new(width, 26.0));
        let (name, color) = (user.name.clone(), chrome::object_color(&user.object));
        (layout.add(("user", user.guid), place).label(Role::Button, &name))
            .on_click(Action::Open(user.guid))
            .paint(move |painter| {
                let mut bounds = painter.bounds;
                let fill = if painter.standing().hovered { theme.hovered } else { theme.panel };
                painter.rounded(bounds, 13.0, fill);
                chrome::paint_type_mark(
                    painter,
                    bounds.cut_left(30.0).center() + (1.0, 0.0),
                    color,
                );
                painter.label(&name, bounds, style);
            });
    }
}
