//! What the probe and the histogram, which share a column, write alike.

use werkbank_gui::{Align, Cut, Layout, Rect, Role, TextStyle, widgets};

use crate::chrome;

/// The height of a line of numbers.
pub(super) const LINE: f64 = 16.0;

/// The letter of one of `count` channels. Grey has none.
pub(super) fn channel_name(at: usize, count: usize) -> &'static str {
    if count == 1 { "" } else { ["R", "G", "B", "A"][at.min(3)] }
}

/// Cuts a title, with a value at its right, off the top of `room`.
pub(super) fn heading<C: 'static>(
    layout: &mut Layout<C>,
    room: &mut Rect,
    title: &'static str,
    value: String,
) {
    let item = layout.add(("heading", title), room.cut_top(22.0));
    item.label(Role::Text, title).value(&value).paint(move |painter| {
        let (bounds, ink) = (painter.bounds, painter.theme.text);
        painter.label(title, bounds, TextStyle::bold(ink).size(12.0));
        painter.label(&value, bounds, TextStyle::mono(ink).size(11.0).align(Align::Right));
    });
}

pub(super) fn note<C: 'static>(layout: &mut Layout<C>, room: &mut Rect, text: &str) {
    let style = TextStyle::body(layout.theme().muted).size(11.0);
    widgets::paragraph(layout, &chrome::prose(text), room, style);
}
