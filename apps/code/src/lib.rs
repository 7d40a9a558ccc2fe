//! The Code app: a program beside its picture, its inputs and results, and what each pass of the
//! compiler makes of it. Nothing is compiled on the UI thread.

#![forbid(unsafe_code)]

mod analysis;
mod change;
mod colors;
mod editor;
mod inputs;
mod listing;
mod reference;
mod results;
mod source;

use werkbank_app::App;
use werkbank_app::windows::Plan;
use werkbank_code::Body;
use werkbank_source_pane::{keys, outline};

/// Its entry in the host's list.
pub const APP: App = App {
    id: werkbank_code::APP,
    open: || Box::new(editor::CodeApp::default()),
    bind_keys: keys::bind_keys,
    outline: Some(|document| {
        let Body { form, text, .. } = Body::read(document);
        outline(&text, |text, part| colors::program_spans(form, text, part))
    }),
    windows: &Plan::NONE,
    parts: None,
};
