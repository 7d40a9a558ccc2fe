//! The contract between an app and its host.
//!
//! An app is an [`Editor`] of one document. It reads the project through a [`Workspace`] and
//! changes nothing itself: it returns [`Request`]s, and the host applies, journals and undoes
//! them. It has no disk, no devices and no other app to talk to. Pictures of objects come from
//! [`Pictures`], which computes them in the background, and any other slow answer from [`Latest`].

#![forbid(unsafe_code)]

mod background;
pub mod chrome;
mod editor;
pub mod fields;
pub mod handles;
mod offer;
mod pictures;
mod view;
pub mod windows;

pub use background::{Background, Latest, start_workers};
pub use editor::{
    AnyCommand, AnyEditor, App, Depot, DraggedDocument, Edit, Editor, Hint, Keys, Outline, Request,
    Turn, Workspace,
};
pub use offer::{Offer, Part, PartsOf, offer, offer_action, wrap_offer};
pub use pictures::{Frame, Pictures, Shown, Wants};
pub use view::{
    Amendment, Editing, PictureCommand, PictureView, Settings, Subject, View, Viewed,
    bind_view_keys, tip_with_key, toggle_button,
};
