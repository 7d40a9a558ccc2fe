//! The texture app: the operator editor with a view of bitmaps.

#![forbid(unsafe_code)]

use werkbank_app::windows::Plan;
use werkbank_app::{App, PictureView};
use werkbank_operator_editor::{OperatorEditor, WINDOW_KINDS, bind_keys, operators_of};

/// Its entry in the host's list.
pub const APP: App = App {
    id: "texture",
    open: || Box::new(OperatorEditor::<PictureView>::default()),
    bind_keys,
    outline: None,
    windows: &Plan { kinds: WINDOW_KINDS, default: include_str!("../windows.toml") },
    parts: Some(operators_of),
};
