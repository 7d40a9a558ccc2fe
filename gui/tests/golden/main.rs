//! The cards of the widget sheet: how they look, beside `screenshots/widgets`, and what they do.

#[path = "../../examples/widgets/card.rs"]
mod card;
#[path = "../../examples/widgets/cards/mod.rs"]
mod cards;
#[path = "../../examples/widgets/sheet.rs"]
mod sheet;

mod commands;
mod controls;
mod solo;
mod whole_sheet;
