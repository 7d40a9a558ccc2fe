//! Turns mesh operators into the effects of a pass.

use std::fmt::Debug;

use werkbank_graph::Operator;
use werkbank_mesh::Mesh;
use werkbank_scene::{MeshEffect, Passes};
use werkbank_texture::Material;

/// A material whose last pass has one more effect.
pub(super) fn asking(material: &Material, effect: MeshEffect) -> Material {
    Passes::change_last(material, |pass| pass.effects.push(effect))
}

/// An operator that makes one mesh of another.
pub(super) trait Change:
    Operator<Inputs = Mesh, Outputs = Mesh> + Clone + Debug + Send + Sync + 'static
{
}

impl<T> Change for T where
    T: Operator<Inputs = Mesh, Outputs = Mesh> + Clone + Debug + Send + Sync + 'static
{
}

/// Its work, which replays a recording when only numbers have changed.
pub(super) fn effect_of(change: impl Change) -> MeshEffect {
    MeshEffect::new(change.clone(), move |mesh, context| change.evaluate(mesh, context))
}

/// The same for one that works on single faces or vertices.
pub(super) fn effect_on_faces(change: impl Change) -> MeshEffect {
    MeshEffect { shows_faces: true, ..effect_of(change) }
}
