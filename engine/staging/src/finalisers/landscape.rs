//! Draws a height map as land.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::{Finaliser, Heights, Passes};
use werkbank_texture::Material;

operator! {
    /// Makes a material's last pass draw its height map as land, in place of the mesh.
    ///
    /// The land covers the mesh's extent along X and Z, so one square will do. Its grid is fine near
    /// the eye and coarse far away. Middle grey lies at the middle of the mesh.
    Landscape = "material.landscape", (source: Material) -> Material {
        /// How far white stands above black.
        height: f32 = 0.25, limit -100000.0..=100000.0, slider 0.0..=4.0, unit Metres;
        /// How many cells lie between the eye and where they become twice as large.
        detail: i32 = 64, limit 16..=512, slider 16..=256;
    }
}

impl Operator for Landscape {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Material, Failure> {
        Ok(Passes::change_last(&source, |pass| {
            pass.finaliser = Finaliser::Landscape { cells: self.detail as u32 };
            (pass.displacement, pass.heights) = (self.height, Heights::Drawn);
        }))
    }

    fn summary(&self) -> String {
        format!("{} m", self.height)
    }
}
