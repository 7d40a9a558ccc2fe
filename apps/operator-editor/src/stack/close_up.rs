//! The box from very near: its picture, its help, and all its parameters to edit.

use werkbank_app::fields::Rows;
use werkbank_app::{Frame, Workspace, chrome};
use werkbank_graph::{Node, ParameterType};
use werkbank_gui::{Cut, Layout, Placement, Rect, TextStyle};

use super::Scene;
use super::arrangement::{BOX_HEIGHT, Cell, Part};
use crate::action::Action;
use crate::controls;

/// Between these zooms the parameters take the place of the usual face.
pub(super) const FROM: f64 = 2.4;
pub(super) const FULLY: f64 = 3.0;
/// At the zoom that undoes this, controls have their usual size.
const SCALE: f64 = 0.25;
const HEADING_WIDTH: f64 = 190.0;
const WIDEST: f64 = 192.0;
const MARGIN: f64 = 18.0;

/// About the height of the rows of an operator's parameters.
fn height_of_rows(node: &Node) -> f64 {
    let parameters = node.declaration.iter().flat_map(|declaration| &declaration.parameters);
    let rows =
        parameters.zip(&node.settings).map(|(parameter, setting)| match parameter.value_type {
            ParameterType::Overrides => 4.0,
            ParameterType::Gradient | ParameterType::Code => 3.0,
            _ if setting.is_animated() => 2.0,
            _ => 1.0,
        });
    32.0 * rows.sum::<f64>()
}

/// On a wide box they slide towards `middle`, that of the view.
pub(super) fn show(
    layout: &mut Layout<Action>,
    scene: &Scene,
    (cell, bounds): (&Cell, Rect),
    middle: f64,
    workspace: &mut Workspace,
) {
    let Part::Box(wire) = cell.part else { return };
    let (model, node) = (scene.model, &scene.model.graph[wire.node]);
    let width = WIDEST.min(bounds.width());
    let left = (middle - width / 2.0).min(bounds.x1 - width).max(bounds.x0);
    let left = bounds.x0 + layout.transition((scene.key(cell), "face"), left - bounds.x0);
    let face = Rect::new(left, bounds.y1 - BOX_HEIGHT + 2.0, left + width, bounds.y1);
    // Many parameters are smaller, so that all have room.
    let zoom = SCALE.min(face.height() / (height_of_rows(node) + 2.0 * MARGIN));
    let placement = Placement { zoom, snapped: false, ..Placement::default() };
    layout.detail((scene.key(cell), "close"), FROM, FULLY, |layout| {
        layout.placed("face", face, placement, |layout| {
            let mut room = (face.size() / zoom).to_rect().shrink(MARGIN, MARGIN);
            let heading = layout.add("heading", room.cut_left(HEADING_WIDTH)).watch();
            let side = HEADING_WIDTH - 2.0 * MARGIN;
            let picture = workspace.pictures.show(
                heading.id(),
                model.target_of(wire),
                Frame::Thumbnail,
                side,
            );
            let help =
                node.declaration.as_ref().map_or(String::new(), |it| chrome::prose(&it.help));
            let (title, help) =
                (node.title().to_owned(), node.comment.as_deref().map_or(help, Into::into));
            heading.paint(move |painter| {
                let (mut room, theme) = (painter.bounds, painter.theme);
                room.cut_right(MARGIN);
                chrome::paint_thumbnail(
                    painter,
                    &picture,
                    room.cut_top(side).cut_left(side),
                    8.0,
                    1.0,
                );
                painter.label(&title, room.cut_top(32.0), TextStyle::bold(theme.text).size(18.0));
                painter.paragraph(&help, room, TextStyle::body(theme.muted).size(11.0));
            });
            controls::show_parameters(layout, &mut Rows { room }, model, wire.node);
        });
    });
}
