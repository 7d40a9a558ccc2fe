//! Surrounds a scene with light.

use werkbank_graph::{Color, Context, Failure, Operator, choice, operator};
use werkbank_scene::glam::Mat3;
use werkbank_scene::{Backdrop, Content, Look, Node, Panorama, Scene, light_of};
use werkbank_texture::Bitmap;

use super::power_of;
use crate::brief::brief;

choice! {
    /// What is seen behind a scene.
    Background {
        /// The environment.
        Sky = "sky",
        /// The environment, out of focus.
        Blurred = "blurred",
        /// One colour.
        Color = "color",
        /// Nothing: the picture is clear there.
        None = "none",
    }
}

operator! {
    /// Lights a scene from all around, with a built-in look or a panorama such as an HDR file.
    Environment = "scene.environment" key 'E', (source: Option<Scene>, panorama: Option<Bitmap>) -> Scene {
        /// The surroundings, unless it is given a panorama.
        look: Look = Look::Studio;
        /// Multiplies its light.
        color: Color = Color([1.0; 4]);
        /// How bright it is.
        intensity: f32 = 1.0, limit 0.0..=10000.0, slider 0.0..=4.0;
        /// About the upright axis.
        turn: f32 = 0.0, limit -1e6..=1e6, slider -180.0..=180.0, unit Degrees;
        /// What is seen behind the scene.
        background: Background = Background::Blurred;
        /// The background, if that is one colour.
        background_color: Color = Color([0.1, 0.11, 0.13, 1.0]);
    }
}

/// The suns of the looks stand where that of `scene.sun` does at first.
const SUN_AZIMUTH: f32 = -35.0;

impl Operator for Environment {
    fn evaluate(
        &self,
        (source, picture): Self::Inputs,
        context: &Context,
    ) -> Result<Scene, Failure> {
        let panorama = picture.map_or_else(|| Panorama::of(self.look), Panorama::Picture);
        let start = if matches!(panorama, Panorama::Sky(..)) { SUN_AZIMUTH } else { 0.0 };
        let environment = werkbank_scene::Environment {
            panorama,
            power: power_of(self.color, self.intensity),
            turn: Mat3::from_rotation_y((start + self.turn).to_radians()),
            backdrop: match self.background {
                Background::Sky => Backdrop::Sharp,
                Background::Blurred => Backdrop::Blurred,
                Background::Color => Backdrop::Color(light_of(self.background_color).truncate()),
                Background::None => Backdrop::Clear,
            },
        };
        Scene::beside(source, Node::holding(Content::Environment(environment)), context)
    }

    fn summary(&self) -> String {
        format!("× {}, turned {}°", brief(self.intensity), brief(self.turn))
    }
}
