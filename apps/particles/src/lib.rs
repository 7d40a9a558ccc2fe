//! The particles app: the operator editor with a view of scenes, and room for many parameters.

#![forbid(unsafe_code)]

use werkbank_app::App;
use werkbank_app::windows::Plan;
use werkbank_operator_editor::{OperatorEditor, WINDOW_KINDS, bind_keys, operators_of};
use werkbank_scene_view::SceneView;

/// Its entry in the host's list.
pub const APP: App = App {
    id: "particles",
    open: || Box::new(OperatorEditor::<SceneView>::default()),
    bind_keys: |keys| werkbank_scene_view::bind_keys(bind_keys(keys)),
    outline: None,
    windows: &Plan { kinds: WINDOW_KINDS, default: include_str!("../windows.toml") },
    parts: Some(operators_of),
};
