//! Draws particles as copies of a mesh.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_mesh::Mesh;
use werkbank_scene::Model;

use crate::Particles;
use crate::look::Look;

operator! {
    /// Draws each particle as a mesh with its materials. Its size scales the mesh, and its colour
    /// tints it.
    AsMesh = "particles.mesh" key 'M', (source: Particles, mesh: Mesh) -> Particles {
        /// Whether the mesh points its Y along its way. Otherwise it turns about an axis of its own.
        aligned: bool = false;
        /// Whether it casts shadows.
        casts_shadow: bool = true;
    }
}

impl Operator for AsMesh {
    fn evaluate(&self, inputs: Self::Inputs, context: &Context) -> Result<Particles, Failure> {
        let (source, mesh) = inputs;
        let model = Model { casts_shadow: self.casts_shadow, ..Model::of(&mesh, context)? };
        Ok(Particles {
            look: Look::Mesh { model: model.into(), is_aligned: self.aligned },
            ..source
        })
    }
}
