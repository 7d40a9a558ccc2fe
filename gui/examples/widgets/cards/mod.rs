//! The cards of the sheet, in their order.

pub mod commands;
pub mod controls;
pub mod drawing;

use crate::card::AnyCard;

pub fn all() -> Vec<Box<dyn AnyCard>> {
    vec![
        Box::<controls::Controls>::default(),
        Box::<commands::Commands>::default(),
        Box::<drawing::Drawing>::default(),
    ]
}
