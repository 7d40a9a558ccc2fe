//! The Painter app: a canvas with layers, beside the documents that use it.
//!
//! A drag changes only a copy of its layer, which is drawn tile by tile on the UI thread. When it
//! ends, the tiles that differ go to the host as one step. Reading files happens in the background.

#![forbid(unsafe_code)]

mod clipboard;
mod deeds;
mod display;
mod draft;
mod drawing;
mod editor;
mod keys;
mod panes;
mod pointer;
mod selection;
mod state;
mod studio;
mod tools;

use werkbank_app::App;
use werkbank_app::windows::Plan;

/// Its entry in the host's list.
pub const APP: App = App {
    id: werkbank_painting::APP,
    open: || Box::new(editor::PainterApp::default()),
    // Its letters mean other things in other apps, so they are in a map of its own.
    bind_keys: |keys| keys,
    outline: None,
    windows: &Plan { kinds: panes::KINDS, default: include_str!("../windows.toml") },
    parts: None,
};
