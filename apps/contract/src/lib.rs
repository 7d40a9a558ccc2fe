//! The contract between an app and its host.
//!
//! An app is an [`Editor`] of one document. It reads the project through a [`Workspace`] and
//! changes nothing itself: it returns [`Request`]s, and the host applies, journals and undoes
//! them. It has no disk, no devices and no other app to talk to. Pictures of objects come from
//! [`Pictures`], which computes them in the background.

#![forbid(unsafe_code)]

pub mod chrome;
mod editor;
mod pictures;

pub use editor::{AnyCommand, AnyEditor, App, Edit, Editor, Hint, Keys, Request, Workspace};
pub use pictures::{Frame, Pictures, Shown, Wants};
