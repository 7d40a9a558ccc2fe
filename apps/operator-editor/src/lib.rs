//! The editor of operator graphs, which apps are built from.
//!
//! It shows a document as stacks of boxes, the parameters of the selected operator, and a
//! [`View`](werkbank_app::View) of the shown one. The view is all that an app has to bring. Everything else comes
//! from the operators' declarations.

#![forbid(unsafe_code)]

mod action;
mod change;
mod commands;
mod controls;
mod cut;
mod direct;
mod drafts;
mod editor;
mod model;
mod naming;
mod offers;
mod overrides;
mod parameters;
mod prompt;
mod reuse;
mod search;
mod stack;
mod state;
mod view_pane;
mod walk;
mod windows;

pub use change::link_imported;
pub use commands::bind_keys;
pub use editor::{Command, OperatorEditor};
pub use offers::operators_of;
pub use windows::WINDOW_KINDS;
