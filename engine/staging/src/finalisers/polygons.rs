//! Draws the faces of a mesh.

use werkbank_graph::{Color, Context, Failure, Operator, operator};
use werkbank_scene::{Blend, Finaliser};
use werkbank_texture::Material;

use super::finishing::{Finish, Finishing};

operator! {
    /// Draws a mesh's faces, for a veil over its lines or sprites.
    Polygons = "material.polygons", (source: Option<Material>) -> Material {
        /// Multiplies the colours of the vertices.
        color: Color = Color([0.35, 0.6, 1.0, 0.25]);
        /// How many times brighter it is.
        intensity: f32 = 1.0, limit 0.0..=10000.0, slider 0.0..=8.0;
        /// How it joins what is there already.
        blend: Blend = Blend::Alpha;
        /// Whether it is a further pass, or takes the place of the last one.
        mode: Finishing = Finishing::Add;
    }
}

impl Operator for Polygons {
    fn evaluate(&self, source: Option<Material>, context: &Context) -> Result<Material, Failure> {
        let Self { mode, blend, color, intensity, .. } = *self;
        let finaliser = Finaliser::Polygons;
        Finish { finaliser, mode, blend, color, intensity, texture: None }.on(source, context)
    }
}
