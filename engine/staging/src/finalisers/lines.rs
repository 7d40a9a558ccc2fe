//! Draws the edges of a mesh.

use werkbank_graph::{Color, Context, Failure, Operator, operator};
use werkbank_scene::{Blend, Finaliser};
use werkbank_texture::Material;

use super::finishing::{Finish, Finishing, Measure, in_words};

operator! {
    /// Draws a mesh's edges and wires one pixel wide, without the diagonals of its faces.
    Lines = "material.lines", (source: Option<Material>) -> Material {
        /// Multiplies the colours of the vertices.
        color: Color = Color([1.0; 4]);
        /// How many times brighter it is.
        intensity: f32 = 1.0, limit 0.0..=10000.0, slider 0.0..=8.0;
        /// How it joins what is there already.
        blend: Blend = Blend::Alpha;
        /// Whether it is a further pass, or takes the place of the last one.
        mode: Finishing = Finishing::Add;
    }
}

impl Operator for Lines {
    fn evaluate(&self, source: Option<Material>, context: &Context) -> Result<Material, Failure> {
        let Self { mode, blend, color, intensity, .. } = *self;
        let finaliser = Finaliser::Lines;
        Finish { finaliser, mode, blend, color, intensity, texture: None }.on(source, context)
    }
}

operator! {
    /// Draws a mesh's edges, wires and curves as lines with a width, and round ends and joins.
    ThickLines = "material.thick_lines", (source: Option<Material>) -> Material {
        /// Which of the next two counts.
        measure: Measure = Measure::Metres;
        /// How wide it is on the screen.
        pixels: f32 = 3.0, limit 0.0..=4096.0, slider 0.5..=32.0, unit Pixels;
        /// How wide it is on the mesh.
        metres: f32 = 0.015, limit 0.0..=10000.0, slider 0.001..=0.2, unit Metres;
        /// 0 has a sharp edge, and 1 fades from the middle like neon.
        softness: f32 = 0.0, limit 0.0..=1.0;
        /// Multiplies the colours of the vertices.
        color: Color = Color([1.0; 4]);
        /// How many times brighter it is.
        intensity: f32 = 1.0, limit 0.0..=10000.0, slider 0.0..=8.0;
        /// How it joins what is there already. Opaque lines in metres cast shadows.
        blend: Blend = Blend::Alpha;
        /// Whether it is a further pass, or takes the place of the last one.
        mode: Finishing = Finishing::Add;
    }
}

impl Operator for ThickLines {
    fn evaluate(&self, source: Option<Material>, context: &Context) -> Result<Material, Failure> {
        let Self { mode, blend, color, intensity, .. } = *self;
        let finaliser = Finaliser::ThickLines {
            width: self.measure.of(self.pixels, self.metres),
            softness: self.softness,
        };
        Finish { finaliser, mode, blend, color, intensity, texture: None }.on(source, context)
    }

    fn summary(&self) -> String {
        in_words(self.measure.of(self.pixels, self.metres))
    }
}
