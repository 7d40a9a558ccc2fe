//! The sheet of glass over the canvas: it takes the pointer, and shows the ring and the selection.

use werkbank_app::DraggedDocument;
use werkbank_gui::draw::Stroke;
use werkbank_gui::kurbo::{Affine, BezPath, Line};
use werkbank_gui::{Color, Cursor, Flags, Id, Layout, Painter, Rect, Role, Sight, Vec2};

use super::canvas::copies;
use crate::editor::Action;
use crate::pointer::Touch;
use crate::state::{Grip, State};
use crate::studio::Canvas;
use crate::tools::Tool;

/// Goes under white marks, so that they show on any colour.
const SHADE: Color = Color::BLACK.with_alpha(0.6);

/// From pixels of the painting to units of the pane.
fn to_pane(sight: Sight) -> Affine {
    Affine::scale(sight.zoom) * Affine::translate(-sight.visible.origin().to_vec2())
}

fn paint_outline(painter: &mut Painter, outline: &[Line], placing: Affine) {
    let pane = painter.bounds.inflate(2.0, 2.0);
    let placed = outline.iter().map(|&line| placing * line);
    let seen: Vec<Rect> =
        placed.map(|it| Rect::from_points(it.p0, it.p1)).filter(|it| it.overlaps(pane)).collect();
    for (reach, color) in [(1.5, Color::BLACK), (0.6, painter.theme.accent)] {
        seen.iter()
            .for_each(|line| painter.rect(line.inflate(reach, reach).intersect(pane), color));
    }
}

fn paint_enclosure(painter: &mut Painter, path: &BezPath) {
    painter.stroke_path(path, Stroke { width: 3.0, dash: None }, SHADE);
    painter.stroke_path(path, Stroke { width: 1.0, dash: Some([4.0, 4.0]) }, Color::WHITE);
}

fn paint_ring(painter: &mut Painter, ring: Rect) {
    let radius = ring.width() / 2.0;
    painter.bordered(ring.inflate(1.5, 1.5), radius + 1.5, Color::TRANSPARENT, 3.0, SHADE);
    painter.bordered(ring.inflate(0.5, 0.5), radius + 0.5, Color::TRANSPARENT, 1.0, Color::WHITE);
}

pub(super) fn show(
    layout: &mut Layout<Action>,
    (pane, space): (Rect, Id),
    state: &State,
    canvas: &Canvas,
) {
    let (kit, bounds, wraps) = (state.shown_kit(), canvas.bounds(), canvas.body.wraps());
    let outline = state.selection.as_ref().map(|selection| selection.outline.clone());
    let preview = state.task.as_ref().and_then(|task| task.preview.as_ref());
    let (carried, enclosure) = match &state.grip {
        Some(Grip::Drawing(drawing, _)) => (drawing.offset(), None),
        Some(Grip::Selecting(trail)) => ([0; 2], Some(trail.enclosure(kit.tool))),
        _ => (preview.map_or([0; 2], |preview| preview.offset), None),
    };
    layout.add("marks", pane).paint(move |painter| {
        let Some(placing) = painter.sight(space).map(to_pane) else { return };
        painter.set_clip(Some(painter.bounds));
        let frame = placing.transform_rect_bbox(bounds).inflate(1.0, 1.0);
        painter.bordered(frame, 0.0, Color::TRANSPARENT, 1.0, painter.theme.muted.with_alpha(0.45));
        if let Some(outline) = &outline {
            paint_outline(
                painter,
                outline,
                placing * Affine::translate(Vec2::new(carried[0] as f64, carried[1] as f64)),
            );
        }
        enclosure.iter().for_each(|path| paint_enclosure(painter, &(placing * path)));
    });

    let pans = kit.tool == Tool::Pan || layout.held_letter() == Some(' ');
    let glass = layout.add("glass", pane).label(Role::Image, "Canvas");
    glass.on_drop(|DraggedDocument(document), _| Some(Action::Underlay(*document)));
    if !pans {
        glass.flags(Flags::FINE_DRAG).cursor(Cursor::Crosshair).on_drag(move |drag, reply| {
            let Some(sight) = reply.sight(space) else { return };
            let position = to_pane(sight).inverse() * drag.position;
            reply.send(Action::Touch(Touch {
                phase: drag.phase,
                position,
                held: drag.modifiers,
                zoom: sight.zoom,
            }));
        });
    }
    glass.flags_if(kit.tool.has_tip() && !pans, Flags::TRACK_POINTER).paint(move |painter| {
        let (standing, pane) = (painter.standing(), painter.bounds);
        if standing.drop_at.is_some() {
            painter.bordered(
                pane.inflate(-2.0, -2.0),
                6.0,
                Color::TRANSPARENT,
                2.0,
                painter.theme.accent,
            );
        }
        let (Some(pointer), Some(sight)) = (standing.pointer, painter.sight(space)) else { return };
        painter.set_clip(Some(pane));
        let side = (kit.brush.size * sight.zoom).max(3.0);
        for offset in copies(bounds, wraps) {
            paint_ring(
                painter,
                Rect::from_center_size(pointer + offset * sight.zoom, (side, side)),
            );
        }
    });
}
