//! A dividing line that can be dragged.

use werkbank_draw::Axis;

use crate::{Cursor, Layout, Phase, Rect, Role};

const GRIP: f64 = 3.0;
/// Neither side can be dragged away completely.
const SMALLEST_SHARE: f64 = 0.12;

/// Divides `bounds` along `axis`, giving the first part `share` of it. `build` lays out the
/// two parts; dragging the line between them sends `resize` of the new share.
pub fn splitter<C: 'static>(
    layout: &mut Layout<C>,
    label: &str,
    bounds: Rect,
    (axis, share): (Axis, f64),
    resize: impl Fn(f64) -> C + 'static,
    build: impl FnOnce(&mut Layout<C>, [Rect; 2]),
) {
    let sideways = matches!(axis, Axis::Horizontal);
    let (start, length) =
        if sideways { (bounds.x0, bounds.width()) } else { (bounds.y0, bounds.height()) };
    let at = start + (length * share).floor();
    let between = |from: f64, to: f64| {
        let to = to.max(from);
        if sideways {
            Rect { x0: from, x1: to, ..bounds }
        } else {
            Rect { y0: from, y1: to, ..bounds }
        }
    };
    build(layout, [between(start, at), between(at + 1.0, start + length)]);
    (layout
        .add(("splitter", label), between(at - GRIP, at + 1.0 + GRIP))
        .label(Role::Splitter, label))
    .cursor(if sideways { Cursor::ResizeX } else { Cursor::ResizeY })
    .on_drag(move |drag, reply| {
        if drag.phase == Phase::Move {
            let past = if sideways { drag.position.x } else { drag.position.y } - GRIP;
            let share = (at - start + past) / length.max(1.0);
            reply.send(resize(share.clamp(SMALLEST_SHARE, 1.0 - SMALLEST_SHARE)));
        }
    })
    .paint(move |painter| {
        let (x, y) = if sideways { (GRIP, 0.0) } else { (0.0, GRIP) };
        let (line, theme) = (painter.bounds.inflate(-x, -y), painter.theme);
        painter.rect(line, if painter.standing().hovered { theme.muted } else { theme.line });
    });
}
