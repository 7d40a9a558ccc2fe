//! The Painter app: a canvas with layers, beside the documents that use it.
//!
//! A drag changes only a copy of its layer, which is drawn tile by tile. When it ends, the tiles
//! that differ go to the host as one step. Reading and writing files, and work that may be slow,
//! happen in the background, and the host keeps further commands until that is done.

#![forbid(unsafe_code)]

mod clipboard;
mod deeds;
mod display;
mod draft;
mod drawing;
mod editor;
mod freehand;
mod keys;
mod moving;
mod panes;
mod plan;
mod pointer;
mod refusal;
mod selection;
mod state;
mod studio;
mod task;
mod tools;

use werkbank_app::App;
use werkbank_app::windows::Plan;

/// Its entry in the host's list.
pub const APP: App = App {
    id: werkbank_painting::APP,
    open: || Box::new(editor::PainterApp::default()),
    bind_keys: keys::bind_keys,
    outline: None,
    windows: &Plan { kinds: panes::KINDS, default: include_str!("../windows.toml") },
    parts: None,
};
