//! The row under the stacks that says what uses their root.

use werkbank_app::chrome;
use werkbank_gui::{Color, Cut, Layout, Rect, Role, Size, TextStyle, widgets};

use super::outlook::type_of;
use super::{Look, Root, Scene};
use crate::action::Action;
use crate::naming::operator_name;

/// More would bury the stacks.
const MOST: usize = 200;
/// Of the first line, with the gap above it.
pub(super) const HEIGHT: f64 = 42.0;

/// The operators that use the root, which become the root on a click; for the document, the
/// documents that link to it.
pub(super) fn show(
    layout: &mut Layout<Action>,
    Scene { model, arrangement, .. }: &Scene,
    root: &Root,
) {
    let graph = &model.graph;
    let mut users: Vec<(&str, Color, Action)> = Vec::new();
    let root = match root {
        Root::Operator(id) => graph.find(id),
        Root::Document => graph.root().map(|root| root.node),
        Root::Type(_) | Root::Search(_) => return,
    };
    for uses in root.iter().flat_map(|&root| graph[root].users.chunk_by(|a, b| a.node == b.node)) {
        let user = &graph[uses[0].node];
        if arrangement.box_of(uses[0].node).is_none() {
            let go = Action::Look(Look::Go(Root::Operator(user.id.clone())));
            users.push((
                operator_name(user),
                chrome::object_color(type_of(graph, uses[0].node)),
                go,
            ));
        }
    }
    if root == graph.root().map(|root| root.node) {
        let headers = model.users.iter().filter_map(|&it| graph.snapshot().get(it));
        users.extend(headers.map(|source| source.document.header()).map(|header| {
            (&*header.name, chrome::object_color(&header.object), Action::Open(header.guid))
        }));
    }
    if users.is_empty() {
        return;
    }

    let theme = layout.theme();
    let style = TextStyle::medium(theme.text).size(12.0);
    let own = root.and_then(|root| arrangement.box_of(root));
    let left = own.map_or(arrangement.extent.x0, |cell| cell.bounds.x0);
    let top = arrangement.extent.y1 + HEIGHT - 26.0;
    let mut place = Rect::from_origin_size((left, top), (56.0, 26.0));
    widgets::label(layout, "Used by", place, TextStyle::body(theme.muted).size(12.0));
    for (name, color, action) in users.into_iter().take(MOST) {
        let width = layout.text_width(name, style).min(200.0) + 44.0;
        let corner = match place.x1 + width > left + 800.0 {
            true => (left + 62.0, place.y1 + 6.0),
            false => (place.x1 + 6.0, place.y0),
        };
        place = Rect::from_origin_size(corner, Size::new(width, 26.0));
        let name = name.to_owned();
        layout.add("user", place).label(Role::Button, &name).on_click(action).paint(
            move |painter| {
                let mut bounds = painter.bounds;
                let fill = if painter.standing().hovered { theme.hovered } else { theme.panel };
                painter.rounded(bounds, 13.0, fill);
                chrome::paint_type_mark(
                    painter,
                    bounds.cut_left(30.0).center() + (1.0, 0.0),
                    color,
                );
                painter.label(&name, bounds, style);
            },
        );
    }
}
