//! The cards of the sheet, in their order.

pub mod code;
pub mod commands;
pub mod controls;
pub mod curves;
pub mod docking;
pub mod drawing;
pub mod lists;
pub mod table;
pub mod tabs;
pub mod tiles;

use crate::card::AnyCard;

pub fn all() -> Vec<Box<dyn AnyCard>> {
    vec![
        Box::<controls::Controls>::default(),
        Box::<commands::Commands>::default(),
        Box::<drawing::Drawing>::default(),
        Box::<code::Code>::default(),
        Box::<curves::Curves>::default(),
        Box::<lists::Lists>::default(),
        Box::<table::Table>::default(),
        Box::<tiles::Tiles>::default(),
        Box::<tabs::Tabs>::default(),
        Box::<docking::Docking>::default(),
    ]
}
