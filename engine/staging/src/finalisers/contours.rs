//! Draws the silhouette of a mesh.

use werkbank_graph::{Color, Context, Failure, Operator, operator};
use werkbank_scene::{Blend, Finaliser};
use werkbank_texture::Material;

use super::finishing::{Finish, Finishing, Measure, in_words};

operator! {
    /// Draws a line wherever a mesh turns away from the eye, as in a comic.
    Outlines = "material.outlines", (source: Option<Material>) -> Material {
        /// Which of the next two counts.
        measure: Measure = Measure::Pixels;
        /// How wide it is on the screen.
        pixels: f32 = 2.5, limit 0.0..=4096.0, slider 0.5..=16.0, unit Pixels;
        /// How wide it is on the mesh.
        metres: f32 = 0.015, limit 0.0..=10000.0, slider 0.001..=0.1, unit Metres;
        /// Hard edges that turn by more than this get a line too. At 180 none does.
        crease: f32 = 40.0, limit 0.0..=180.0, unit Degrees;
        /// Whether the rims of an open mesh get a line too.
        borders: bool = true;
        /// Multiplies the colours of the vertices.
        color: Color = Color([0.04, 0.04, 0.06, 1.0]);
        /// How many times brighter it is.
        intensity: f32 = 1.0, limit 0.0..=10000.0, slider 0.0..=8.0;
        /// How it joins what is there already.
        blend: Blend = Blend::Alpha;
        /// Whether it is a further pass, or takes the place of the last one.
        mode: Finishing = Finishing::Add;
    }
}

impl Operator for Outlines {
    fn evaluate(&self, source: Option<Material>, context: &Context) -> Result<Material, Failure> {
        let Self { mode, blend, color, intensity, .. } = *self;
        let crease = (self.crease < 180.0).then_some(self.crease);
        let finaliser = Finaliser::Outlines {
            width: self.measure.of(self.pixels, self.metres),
            crease,
            borders: self.borders,
        };
        Finish { finaliser, mode, blend, color, intensity, texture: None }.on(source, context)
    }

    fn summary(&self) -> String {
        in_words(self.measure.of(self.pixels, self.metres))
    }
}

operator! {
    /// Draws a halo that fades outwards from the silhouette of a mesh.
    FormGlow = "material.form_glow", (source: Option<Material>) -> Material {
        /// Which of the next two counts.
        measure: Measure = Measure::Metres;
        /// How far it reaches on the screen.
        pixels: f32 = 40.0, limit 0.0..=4096.0, slider 0.5..=200.0, unit Pixels;
        /// How far it reaches on the mesh.
        metres: f32 = 0.3, limit 0.0..=10000.0, slider 0.001..=2.0, unit Metres;
        /// At 1 it fades evenly. More keeps it closer to the silhouette.
        falloff: f32 = 4.0, limit 0.1..=32.0, slider 1.0..=8.0;
        /// Multiplies the colours of the vertices.
        color: Color = Color([1.0, 0.6, 0.25, 1.0]);
        /// How many times brighter it is.
        intensity: f32 = 1.0, limit 0.0..=10000.0, slider 0.0..=8.0;
        /// How it joins what is there already.
        blend: Blend = Blend::Add;
        /// Whether it is a further pass, or takes the place of the last one.
        mode: Finishing = Finishing::Add;
    }
}

impl Operator for FormGlow {
    fn evaluate(&self, source: Option<Material>, context: &Context) -> Result<Material, Failure> {
        let Self { mode, blend, color, intensity, .. } = *self;
        let finaliser = Finaliser::FormGlow {
            width: self.measure.of(self.pixels, self.metres),
            falloff: self.falloff,
        };
        Finish { finaliser, mode, blend, color, intensity, texture: None }.on(source, context)
    }

    fn summary(&self) -> String {
        in_words(self.measure.of(self.pixels, self.metres))
    }
}
