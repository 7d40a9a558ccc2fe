//! The editor of operator graphs, which apps are built from.
//!
//! It shows a document as stacks of boxes, the parameters of the selected operator, and a
//! [`View`](werkbank_app::View) of the shown one. The view is all that an app has to bring. Everything else comes
//! from the operators' declarations.

#![forbid(unsafe_code)]

mod arrangement;
mod boxes;
mod change;
mod controls;
mod editor;
mod keys;
mod naming;
mod overrides;
mod parameters;
mod search;
mod stack;

pub use editor::{Command, OperatorEditor};
pub use keys::bind_keys;
