//! The 3D view of a mesh, and the view of its UVs.

#![forbid(unsafe_code)]

mod space;
mod study;
mod uv;
mod view;

use werkbank_app::Keys;

pub use uv::WINDOW as UV_WINDOW;
pub use view::{MeshCommand, MeshView};

/// Adds its actions with their default keys, unless another app has done so.
pub fn bind_keys(keys: Keys) -> Keys {
    space::bind_keys(werkbank_material_view::bind_keys(keys))
}
