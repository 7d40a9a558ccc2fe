//! The cards of the widget sheet: how they look, beside `screenshots/widgets`, and what they do.

#[path = "../../examples/widgets/card.rs"]
mod card;
#[path = "../../examples/widgets/cards/mod.rs"]
mod cards;
#[path = "../../examples/widgets/sheet.rs"]
mod sheet;

mod code;
mod collections;
mod commands;
mod controls;
mod curves;
mod docking;
mod screen_reader;
mod solo;
mod tabs;
mod typing;
mod whole_sheet;
