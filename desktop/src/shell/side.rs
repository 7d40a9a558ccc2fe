//! The parts of the side panel that tells about the selected tile.

use std::hash::Hash;
use std::time::SystemTime;

use werkbank_gui::widgets::{self, Button, Edge, Emphasis, MenuEntry};
use werkbank_gui::{Cut, Layout, Movement, Rect, Role, TextStyle};

use super::Command;

/// Something to do with a tile, as a button and in its context menu.
pub struct Offer {
    pub label: &'static str,
    pub help: String,
    /// `None` while it cannot be done.
    pub command: Option<Command>,
}

impl Offer {
    pub fn new(
        label: &'static str,
        help: impl Into<String>,
        is_possible: bool,
        command: Command,
    ) -> Self {
        Self { label, help: help.into(), command: is_possible.then_some(command) }
    }
}

pub fn menu(offers: Vec<Offer>) -> Vec<MenuEntry<Command>> {
    offers
        .into_iter()
        .filter_map(|offer| Some(MenuEntry::new(offer.label, offer.command?)))
        .collect()
}

/// Cuts the panel's place off the right of `room`.
pub fn cut(room: &mut Rect) -> Rect {
    room.cut_right((room.width() * 0.3).clamp(270.0, 328.0).round())
}

/// The panel, with a column of any length in it for `build` to fill from the top.
pub fn show(
    layout: &mut Layout<Command>,
    key: impl Hash,
    pane: Rect,
    build: impl FnOnce(&mut Layout<Command>, &mut Rect),
) {
    widgets::panel(layout, "side", pane, Edge::Left);
    layout.movable(("side", key), pane, Movement::SHEET.padding(20.0), |layout| {
        build(layout, &mut Rect::new(20.0, 20.0, (pane.width() - 20.0).max(20.0), f64::MAX));
    });
}

pub fn title(layout: &mut Layout<Command>, room: &mut Rect, text: &str) {
    widgets::label(
        layout,
        text,
        room.cut_top(32.0),
        TextStyle::bold(layout.theme().text).size(17.0),
    );
    room.cut_top(4.0);
}

pub fn fact(layout: &mut Layout<Command>, room: &mut Rect, fact: &'static str, text: String) {
    let theme = layout.theme();
    let item = layout.add(fact, room.cut_top(22.0)).label(Role::Text, fact).value(&text);
    item.tooltip(if text.len() > 24 { &text } else { "" }).paint(move |painter| {
        let mut bounds = painter.bounds;
        painter.label(fact, bounds.cut_left(98.0), TextStyle::body(theme.muted).size(12.0));
        painter.label(&text, bounds, TextStyle::body(theme.text).size(12.0));
    });
}

/// Buttons in rows of three. The first is the main one.
pub fn buttons(layout: &mut Layout<Command>, room: &mut Rect, offers: Vec<Offer>) {
    room.cut_top(10.0);
    let mut emphasis = Emphasis::Primary;
    for row in offers.chunks(3) {
        room.cut_top(6.0);
        for (bounds, offer) in room.cut_top(26.0).columns(3, 6.0).zip(row) {
            let button = Button::new(offer.label)
                .small()
                .emphasis(std::mem::replace(&mut emphasis, Emphasis::Normal));
            let command = offer.command.clone();
            (button.enabled(command.is_some()))
                .show_with(layout, bounds, move |reply| {
                    command.iter().for_each(|it| reply.send(it.clone()))
                })
                .tooltip(&offer.help);
        }
    }
    room.cut_top(10.0);
}

/// "A", "A and B", "A, B, C and 4 more".
pub fn listing(names: &[&str]) -> String {
    match names {
        [] => "nothing".into(),
        [only] => (*only).into(),
        [first @ .., last] if names.len() <= 4 => format!("{} and {last}", first.join(", ")),
        _ => format!("{} and {} more", names[..3].join(", "), names.len() - 3),
    }
}

/// "now", "5 min", "2 h", "12 days".
pub fn age(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "now".into(),
        minutes @ ..60 => format!("{minutes} min"),
        minutes @ ..2880 => format!("{} h", minutes / 60),
        minutes => format!("{} days", minutes / 1440),
    }
}
