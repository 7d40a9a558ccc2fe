//! The calculator: expressions with a history, variables, and a plot of curves.
//!
//! All that the user has entered is a sheet. The [`Calculator`] shows and changes one, and has no
//! disk: its host stores its [text](Calculator::to_text) and its [posture](Calculator::posture).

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
