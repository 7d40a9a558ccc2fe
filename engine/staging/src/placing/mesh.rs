//! Puts a mesh into a scene.

use werkbank_graph::{Color, Context, Failure, Operator, Text, operator};
use werkbank_mesh::{Mesh, Surface};
use werkbank_modelling::{UvProject, placement};
use werkbank_scene::{Content, Model, Node, Scene, light_of};
use werkbank_texture::Material;

operator! {
    /// Places a mesh. Each of its materials is a cluster, which that material's passes draw.
    ///
    /// `material` covers all of it. Without UVs it then gets those of a box.
    PutMesh = "scene.mesh" key 'M', (mesh: Mesh, material: Option<Material>) -> Scene {
        /// The factor along each axis.
        scale: [f32; 3] = [1.0; 3], limit -10000.0..=10000.0, slider -4.0..=4.0;
        /// About X, then Y, then Z.
        rotate: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -180.0..=180.0, unit Degrees;
        /// How far along each axis.
        translate: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -10.0..=10.0, unit Metres;
        /// Multiplies the colours and the glow of its materials.
        tint: Color = Color([1.0; 4]);
        /// Whether its solid passes cast shadows.
        casts_shadow: bool = true;
        /// It takes the lights whose mask shares a bit with this.
        light_mask: i32 = 255, limit 0..=255;
        /// Added to the order of each of its passes.
        order: i32 = 0, limit -1000..=1000, slider -8..=8;
        /// What it is called in an export.
        label: Text = "".into();
    }
}

impl Operator for PutMesh {
    fn evaluate(
        &self,
        (mut mesh, material): Self::Inputs,
        context: &Context,
    ) -> Result<Scene, Failure> {
        if let Some(material) = material {
            if mesh.uvs[0].is_none() {
                let boxed = UvProject { size: [material.size; 2], ..UvProject::default() };
                mesh = boxed.evaluate(mesh, context)?;
            }
            let bare = Surface { material: Some(material), ..Surface::default() };
            let covered = |it: &Surface| Surface { tiling: it.tiling, ..bare.clone() };
            mesh.surfaces = mesh.surfaces.iter().map(covered).collect();
        }
        let model = Model {
            light_mask: self.light_mask as u8,
            casts_shadow: self.casts_shadow,
            order: self.order,
            tint: light_of(self.tint),
            ..Model::of(&mesh, context)?
        };
        let (label, matrix) =
            (self.label.clone(), placement(self.scale, self.rotate, self.translate));
        Scene::new(Node { label, matrix, ..Node::holding(Content::Model(model.into())) }, context)
    }

    fn summary(&self) -> String {
        self.label.to_string()
    }
}
