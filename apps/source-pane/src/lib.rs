//! What the apps share in which a program is written: the pane with its text and its faults, their
//! keys, the names of their edits, and the tile that shows its first lines.

#![forbid(unsafe_code)]

pub mod keys;
mod lines;
mod pane;
mod writing;

pub use lines::{outline, paint_line};
pub use pane::{Fault, REFERENCE_HELP, SourcePane};
pub use writing::{Writing, insertion, typing};
