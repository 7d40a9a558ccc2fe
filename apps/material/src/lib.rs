//! The material app: the operator editor with a view that lights materials and shows their maps.

#![forbid(unsafe_code)]

use werkbank_app::App;
use werkbank_app::windows::Plan;
use werkbank_material_view::{MaterialView, bind_keys};
use werkbank_operator_editor::{OperatorEditor, WINDOW_KINDS, operators_of};

/// Its entry in the host's list.
pub const APP: App = App {
    id: "material",
    open: || Box::new(OperatorEditor::<MaterialView>::default()),
    bind_keys: |keys| bind_keys(werkbank_operator_editor::bind_keys(keys)),
    outline: None,
    windows: &Plan { kinds: WINDOW_KINDS, default: include_str!("../windows.toml") },
    parts: Some(operators_of),
};
