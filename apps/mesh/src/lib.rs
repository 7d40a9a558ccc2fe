//! The mesh app: the operator editor with a 3D view and a view of UVs.

#![forbid(unsafe_code)]

use werkbank_app::App;
use werkbank_app::windows::{Kind, Plan};
use werkbank_mesh_view::{MeshView, UV_WINDOW};
use werkbank_operator_editor::{OperatorEditor, WINDOW_KINDS, bind_keys, operators_of};

const KINDS: [Kind; WINDOW_KINDS.len() + 1] = {
    let mut kinds = [UV_WINDOW; WINDOW_KINDS.len() + 1];
    kinds.split_at_mut(WINDOW_KINDS.len()).0.copy_from_slice(WINDOW_KINDS);
    kinds
};

/// Its entry in the host's list.
pub const APP: App = App {
    id: "mesh",
    open: || Box::new(OperatorEditor::<MeshView>::default()),
    bind_keys: |keys| werkbank_mesh_view::bind_keys(bind_keys(keys)),
    outline: None,
    windows: &Plan { kinds: &KINDS, default: include_str!("../windows.toml") },
    parts: Some(operators_of),
};
