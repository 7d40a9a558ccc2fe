//! The texture app: the operator editor with a view of bitmaps.

#![forbid(unsafe_code)]

mod view;

use werkbank_app::App;
use werkbank_operator_editor::{OperatorEditor, bind_keys};

/// Its entry in the host's list.
pub const APP: App = App {
    id: "texture",
    open: || Box::new(OperatorEditor::<view::BitmapView>::default()),
    bind_keys,
};
