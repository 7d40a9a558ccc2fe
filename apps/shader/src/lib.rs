//! The Shader app: WGSL beside its live picture, its parameters and all that it can use. Nothing
//! is compiled on the UI thread.

#![forbid(unsafe_code)]

mod analysis;
mod colors;
mod editor;
mod parameters;
mod reference;
mod view;

use werkbank_app::App;
use werkbank_app::windows::Plan;
use werkbank_source_pane::{keys, outline};

/// Its entry in the host's list.
pub const APP: App = App {
    id: werkbank_shader::APP,
    open: || Box::new(editor::ShaderApp::default()),
    bind_keys: keys::bind_keys,
    outline: Some(|document| outline(&werkbank_shader::text_of(document), colors::spans)),
    windows: &Plan::NONE,
    parts: None,
};
