//! Finds materials by their names.

use std::sync::Arc;

use werkbank_graph::{Context, Failure, Operator, Text, operator};
use werkbank_mesh::glam::Vec2;
use werkbank_mesh::{Mesh, REACH};
use werkbank_texture::Material;

/// How many names an error lists.
const LISTED: usize = 8;

operator! {
    /// Gives a material to the faces whose present one has a certain name, as in an imported or linked mesh.
    ReplaceMaterial = "mesh.replace_material", (source: Mesh, material: Material) -> Mesh {
        /// The name, which stays. Empty means the faces that have none.
        label: Text = "".into();
        /// The factor on `u` and `v` of those faces.
        scale: [f32; 2] = [1.0; 2], limit -10000.0..=10000.0, slider 0.25..=8.0;
        /// What is then added to them.
        translate: [f32; 2] = [0.0; 2], limit -10000.0..=10000.0, slider -1.0..=1.0;
    }
}

impl Operator for ReplaceMaterial {
    fn evaluate(&self, (mut mesh, material): Self::Inputs, _: &Context) -> Result<Mesh, Failure> {
        let is_meant = Vec::from_iter(mesh.surfaces.iter().map(|it| it.name == self.label));
        if !self.label.is_empty() && !is_meant.contains(&true) {
            let names = mesh.surfaces.iter().map(|it| format!("`{}`", it.name)).take(LISTED);
            let (label, names) = (&self.label, Vec::from_iter(names).join(", "));
            let cause = format!("no material is called `{label}`; the mesh has {names}");
            return Err(Failure::parameter("label", cause));
        }
        let surfaces = Arc::make_mut(&mut mesh.surfaces).iter_mut().zip(&is_meant);
        surfaces.filter(|it| *it.1).for_each(|it| it.0.material = Some(material.clone()));

        let (scale, translate) = (Vec2::from(self.scale), Vec2::from(self.translate));
        let Some(old) =
            mesh.uvs[0].as_ref().filter(|_| (scale, translate) != (Vec2::ONE, Vec2::ZERO))
        else {
            return Ok(mesh);
        };
        let (topology, reach) = (mesh.topology(), Vec2::splat(REACH));
        let faces = topology.faces().filter(|&it| is_meant[mesh.structure.face_surfaces[it]]);
        mesh.uvs[0] = Some(old.edited(|uvs| {
            for corner in faces.flat_map(|face| topology.corners(face)) {
                uvs[corner] = (uvs[corner] * scale + translate).clamp(-reach, reach);
            }
        }));
        Ok(mesh)
    }

    fn summary(&self) -> String {
        self.label.to_string()
    }
}
