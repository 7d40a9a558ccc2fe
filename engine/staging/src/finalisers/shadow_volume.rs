//! Shows or replaces the shadow volumes of a mesh.

use werkbank_graph::{Color, Context, Failure, Operator, operator};
use werkbank_scene::{Blend, Finaliser};
use werkbank_texture::Material;

use super::finishing::{Finish, Finishing};

operator! {
    /// Adds a pass that draws a mesh's shadow volumes, as shafts of light or only as a shadow.
    ///
    /// Solid passes need none of this to cast shadows.
    ShadowVolume = "material.shadow_volume", (source: Option<Material>) -> Material {
        /// Whether the volumes are seen. If not, this pass casts the shadows of lights with volumes
        /// in place of the others, so it can give glass a shadow, or stand in for a finer mesh.
        visible: bool = true;
        /// How far visible shafts reach.
        length: f32 = 1.5, limit 0.0..=100000.0, slider 0.1..=10.0, unit Metres;
        /// The colour of visible shafts.
        color: Color = Color([1.0, 0.85, 0.6, 1.0]);
        /// How bright they are. Below 0 they darken.
        intensity: f32 = 0.3, limit -10000.0..=10000.0, slider -1.0..=2.0;
    }
}

impl Operator for ShadowVolume {
    fn evaluate(&self, source: Option<Material>, context: &Context) -> Result<Material, Failure> {
        let Self { visible, length, color, intensity } = *self;
        let (finaliser, blend) = match visible {
            true if intensity < 0.0 => (Finaliser::Shafts { length }, Blend::Subtract),
            true => (Finaliser::Shafts { length }, Blend::Add),
            false => (Finaliser::ShadowVolume, Blend::Opaque),
        };
        let (mode, intensity) = (Finishing::Add, intensity.abs());
        Finish { finaliser, mode, blend, color, intensity, texture: None }.on(source, context)
    }
}
