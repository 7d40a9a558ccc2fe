//! The calculator: expressions with a history, variables, and a plot of curves.
//!
//! All that the user has entered is a [`Sheet`]. The [`Calculator`] shows and changes one, and
//! has no disk: its host reads the sheet from text, and stores what [`Calculator::update`] returns.

#![forbid(unsafe_code)]

mod calculator;
mod entry;
mod file;
mod ink;
mod panes;
mod plot;
mod scope;
mod sheet;

pub use calculator::{Calculator, Command};
pub use file::FileError;
pub use sheet::Sheet;
