//! Panels and plain text.

use std::hash::Hash;

use crate::{Cut, Flags, Item, Layout, Rect, Role, TextStyle};

/// The side of a panel that has a dividing line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Edge {
    Top,
    Bottom,
    Left,
}

/// A bar or side panel, which the pointer does not pass through.
pub fn panel<'a, C: 'static>(
    layout: &'a mut Layout<C>,
    key: impl Hash,
    bounds: Rect,
    divider: Edge,
) -> &'a mut Item<C> {
    layout.add(key, bounds).flags(Flags::BLOCK_FOCUS).paint(move |painter| {
        let (mut bounds, theme) = (painter.bounds, painter.theme);
        let line = match divider {
            Edge::Top => bounds.cut_top(1.0),
            Edge::Bottom => bounds.cut_bottom(1.0),
            Edge::Left => bounds.cut_left(1.0),
        };
        painter.rect(bounds, theme.panel);
        painter.rect(line, theme.line);
    })
}

/// One line of text. Returns its width.
pub fn label<C: 'static>(
    layout: &mut Layout<C>,
    text: &str,
    bounds: Rect,
    style: TextStyle,
) -> f64 {
    let shown = text.to_owned();
    layout.add(("label", text), bounds).label(Role::Text, text).paint(move |painter| {
        painter.label(&shown, painter.bounds, style);
    });
    layout.text_width(text, style).min(bounds.width())
}

/// Wrapped text, cut off the top of `room`.
pub fn paragraph<'a, C: 'static>(
    layout: &'a mut Layout<C>,
    text: &str,
    room: &mut Rect,
    style: TextStyle,
) -> &'a mut Item<C> {
    let height = layout.lines(text, style, room.width()).len() as f64 * style.line_height();
    let shown = text.to_owned();
    (layout.add(("paragraph", text), room.cut_top(height)).label(Role::Text, text))
        .paint(move |painter| painter.paragraph(&shown, painter.bounds, style))
}
