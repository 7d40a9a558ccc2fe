//! The bars of a sheet. They size themselves, and are there only when there is more to see.

use crate::{Axis, Cut, Id, Item, Layout, Phase, Rect, Role, Sight, Vec2, ViewChange};

const SHORTEST_THUMB: f64 = 24.0;

/// A bar's measures along its axis.
struct Thumb {
    start: f64,
    length: f64,
    /// How far the sheet moves for one unit that the thumb moves.
    gear: f64,
}

fn along(axis: Axis, vector: Vec2) -> f64 {
    if axis == Axis::Horizontal { vector.x } else { vector.y }
}

impl Thumb {
    fn of(sight: Sight, axis: Axis, track: f64) -> Self {
        let (hidden, visible) = (sight.hidden(axis), along(axis, sight.visible.size().to_vec2()));
        let length = (track * visible / (visible + hidden)).max(SHORTEST_THUMB).min(track * 0.98);
        let share = (along(axis, sight.visible.origin().to_vec2()) / hidden).clamp(0.0, 1.0);
        Self {
            start: (track - length) * share,
            length,
            gear: hidden * sight.zoom / (track - length),
        }
    }
}

pub(crate) fn scroll_bar<'a, C: 'static>(
    layout: &'a mut Layout<C>,
    sheet: Id,
    bar: Rect,
    axis: Axis,
) -> &'a mut Item<C> {
    let sideways = axis == Axis::Horizontal;
    let (label, bar) = if sideways {
        ("Scroll sideways", bar.shrink(3.0, 0.0))
    } else {
        ("Scroll", bar.shrink(0.0, 3.0))
    };
    (layout.add((label, sheet), bar).label(Role::ScrollBar, label))
        .on_drag(move |drag, reply| {
            let Some(sight) = reply.sight(sheet) else { return };
            let thumb = Thumb::of(sight, axis, along(axis, reply.size().to_vec2()));
            let from_middle =
                along(axis, drag.position.to_vec2()) - thumb.start - thumb.length / 2.0;
            let distance = match drag.phase {
                // A press beside the thumb brings it to the pointer.
                Phase::Press if from_middle.abs() > thumb.length / 2.0 => from_middle,
                _ => along(axis, drag.delta),
            } * -thumb.gear;
            let distance =
                if sideways { Vec2::new(distance, 0.0) } else { Vec2::new(0.0, distance) };
            reply.change_view(sheet, ViewChange::Pan(distance));
        })
        .paint(move |painter| {
            let (bounds, theme) = (painter.bounds, painter.theme);
            let Some(sight) = painter.sight(sheet) else { return };
            let Thumb { start, length, .. } =
                Thumb::of(sight, axis, along(axis, bounds.size().to_vec2()));
            let thumb = match sideways {
                true => Rect { x0: start, x1: start + length, ..bounds.shrink(0.0, 3.0) },
                false => Rect { y0: start, y1: start + length, ..bounds.shrink(3.0, 0.0) },
            };
            painter.rounded(
                thumb,
                2.0,
                if painter.standing().hovered { theme.muted } else { theme.raised },
            );
        })
}
