//! The bar at the right of a sheet. It sizes itself, and shows only when there is more to see.

use crate::{Cut, Id, Layout, Rect, Sight, Vec2, ViewChange};

const SHORTEST_THUMB: f64 = 24.0;

/// The thumb's length, and how far the sheet can scroll in its own units.
fn measure(sight: Sight, track: f64) -> Option<(f64, f64)> {
    let hidden = sight.content.height() - sight.visible.height();
    let thumb = (track * sight.visible.height() / sight.content.height()).max(SHORTEST_THUMB);
    (hidden > 0.5 && thumb < track).then_some((thumb, hidden))
}

pub(crate) fn scroll_bar<C: 'static>(layout: &mut Layout<C>, sheet: Id, bar: Rect) {
    (layout.add(("scroll bar", sheet), bar.shrink(0.0, 3.0)))
        .on_drag(move |drag, reply| {
            let track = reply.size().height;
            let Some(sight) = reply.sight(sheet) else { return };
            if let Some((thumb, hidden)) = measure(sight, track) {
                let distance = drag.delta.y / (track - thumb) * hidden * sight.zoom;
                reply.change_view(sheet, ViewChange::Pan(Vec2::new(0.0, -distance)));
            }
        })
        .paint(move |painter| {
            let (track, theme) = (painter.bounds.shrink(3.0, 0.0), painter.theme);
            let Some(sight) = painter.sight(sheet) else { return };
            let Some((thumb, hidden)) = measure(sight, track.height()) else { return };
            let y0 = (track.height() - thumb) * (sight.visible.y0 / hidden).clamp(0.0, 1.0);
            let color = if painter.standing().hovered { theme.muted } else { theme.raised };
            painter.rounded(Rect { y0, y1: y0 + thumb, ..track }, 2.0, color);
        });
}
