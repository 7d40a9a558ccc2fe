//! What tells the user how things stand: toasts and progress bars.

use std::time::Duration;

use super::Icon;
use crate::{Cut, Flags, Item, Layout, Rect, Role, Size, TextStyle, Vec2};

/// What a toast tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// Something went well. The toast leaves by itself.
    Success,
    /// Something went wrong. The toast stays until it is clicked.
    Problem,
}

/// A short message that floats above the bottom of `room`, which it cuts off so that the next
/// one stands on top. It sends `dismiss` when its time has come.
pub fn toast<C: Clone + 'static>(
    layout: &mut Layout<C>,
    room: &mut Rect,
    text: &str,
    severity: Severity,
    dismiss: C,
) {
    let theme = layout.theme();
    let style = TextStyle::body(theme.text);
    let width = (layout.text_width(text, style).ceil() + 58.0).min(720.0).min(room.width());
    let rows = layout.lines(text, style, width - 56.0).len().min(6);
    let size = Size::new(width, rows as f64 * style.line_height() + 20.0);
    let bounds = room.cut_bottom(size.height).centered(size).round();
    room.cut_bottom(8.0);
    let (icon, color) = match severity {
        Severity::Success => (Icon::Check, theme.accent),
        Severity::Problem => (Icon::Warning, theme.error),
    };
    let item = layout.add(("toast", text), bounds).label(Role::Alert, "Notice").value(text);
    if severity == Severity::Success {
        // Long enough to read it twice.
        item.on_timeout(
            Duration::from_millis(3000 + 50 * text.len().min(200) as u64),
            dismiss.clone(),
        );
    }
    let text = text.to_owned();
    item.flags(Flags::BLOCK_FOCUS).overflow(40.0).on_click(dismiss).paint(move |painter| {
        let mut bounds = painter.bounds;
        painter.shadow(bounds + Vec2::new(0.0, 4.0), 8.0, 10.0, theme.shadow);
        painter.bordered(bounds, 8.0, theme.panel, 1.0, theme.panel.mix(color, 0.55));
        super::paint_focus_ring(painter, bounds, 8.0);
        icon.paint(painter, bounds.cut_left(40.0).cut_top(39.0).center(), color);
        bounds.cut_right(15.0);
        painter.paragraph(&text, bounds.shrink(0.0, 10.0), style);
    });
}

/// A thin bar across the middle of `bounds` that glides to `fraction`, from 0 to 1.
pub fn progress_bar<'a, C: 'static>(
    layout: &'a mut Layout<C>,
    label: &str,
    bounds: Rect,
    fraction: f64,
) -> &'a mut Item<C> {
    let fraction = if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) };
    let shown = layout.transition(("progress", label), fraction);
    let item = layout.add(("progress", label), bounds).label(Role::Progress, label);
    item.value(format!("{:.0} %", fraction * 100.0)).paint(move |painter| {
        let track = painter.bounds.centered(Size::new(painter.bounds.width(), 6.0));
        painter.rounded(track, 3.0, painter.theme.hovered);
        painter.rounded(Rect { x1: track.width() * shown, ..track }, 3.0, painter.theme.accent);
    })
}
