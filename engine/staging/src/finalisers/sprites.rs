//! Draws the vertices of a mesh.

use werkbank_graph::{Color, Context, Failure, Operator, operator};
use werkbank_scene::{Blend, Finaliser, Texture};
use werkbank_texture::Material;

use super::finishing::{Finish, Finishing, Measure, in_words};

operator! {
    /// Draws a soft dot at each vertex of a mesh or a cloud of points, or else `texture`.
    PointSprites = "material.point_sprites", (source: Option<Material>, texture: Option<Texture>) -> Material {
        /// Which of the next two counts.
        measure: Measure = Measure::Metres;
        /// How wide each is on the screen.
        pixels: f32 = 8.0, limit 0.0..=4096.0, slider 0.5..=64.0, unit Pixels;
        /// How wide each is on the mesh.
        metres: f32 = 0.04, limit 0.0..=10000.0, slider 0.001..=0.5, unit Metres;
        /// Without a texture, 0 is a sharp disc, and 1 fades from the middle.
        softness: f32 = 0.7, limit 0.0..=1.0;
        /// Multiplies the colours of the vertices.
        color: Color = Color([1.0; 4]);
        /// How many times brighter it is.
        intensity: f32 = 1.0, limit 0.0..=10000.0, slider 0.0..=8.0;
        /// How it joins what is there already. Opaque sprites in metres cast shadows.
        blend: Blend = Blend::Add;
        /// Whether it is a further pass, or takes the place of the last one.
        mode: Finishing = Finishing::Add;
    }
}

impl Operator for PointSprites {
    fn evaluate(
        &self,
        (source, texture): Self::Inputs,
        context: &Context,
    ) -> Result<Material, Failure> {
        let Self { mode, blend, color, intensity, .. } = *self;
        let finaliser = Finaliser::Sprites {
            size: self.measure.of(self.pixels, self.metres),
            softness: self.softness,
        };
        Finish { finaliser, mode, blend, color, intensity, texture }.on(source, context)
    }

    fn summary(&self) -> String {
        in_words(self.measure.of(self.pixels, self.metres))
    }
}
