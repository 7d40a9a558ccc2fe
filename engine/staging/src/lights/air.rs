//! What happens to light on its way to the screen.

use werkbank_graph::{Color, Context, Failure, Operator, operator};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Content, Node, Scene, ToneCurve, light_of};

use crate::brief::brief;

operator! {
    /// Fills the air with fog, in a layer on the ground or everywhere.
    Fog = "scene.fog", (source: Option<Scene>) -> Scene {
        /// Its own colour.
        color: Color = Color([0.7, 0.75, 0.82, 1.0]);
        /// How much it takes the colours of the environment's horizon instead, if there is one.
        from_sky: f32 = 1.0, limit 0.0..=1.0;
        /// Half of what is this far away is hidden.
        distance: f32 = 25.0, limit 0.001..=1e7, slider 1.0..=200.0, unit Metres;
        /// It is half as thick this much further up. With 0 it is the same at every height.
        height: f32 = 2.0, limit 0.0..=1e6, slider 0.0..=20.0, unit Metres;
        /// With a height, where it is as thick as `distance` says.
        level: f32 = 0.0, limit -1e6..=1e6, slider -10.0..=10.0, unit Metres;
        /// Whether it lies over the background too. Without that, stars stay clear behind it.
        background: bool = true;
    }
}

impl Operator for Fog {
    fn evaluate(&self, source: Option<Scene>, context: &Context) -> Result<Scene, Failure> {
        let rate = |half: f32| std::f32::consts::LN_2 / half.max(0.001);
        let fog = werkbank_scene::Fog {
            color: light_of(self.color).truncate(),
            from_sky: self.from_sky,
            density: rate(self.distance),
            thinning: if self.height > 0.0 { rate(self.height) } else { 0.0 },
            level: self.level,
            up: Vec3::Y,
            covers_backdrop: self.background,
        };
        Scene::beside(source, Node::holding(Content::Fog(fog)), context)
    }

    fn summary(&self) -> String {
        format!("half at {} m", brief(self.distance))
    }
}

operator! {
    /// Says how the light of a scene becomes the colours of its picture.
    Tone = "scene.tone", (source: Option<Scene>) -> Scene {
        /// Each step doubles the light.
        exposure: f32 = 0.0, limit -20.0..=20.0, slider -4.0..=4.0;
        /// How light that is too bright for a screen is squeezed.
        curve: ToneCurve = ToneCurve::Filmic;
    }
}

impl Operator for Tone {
    fn evaluate(&self, source: Option<Scene>, context: &Context) -> Result<Scene, Failure> {
        // glam's power is the same on every machine.
        let gain = Vec3::splat(2.0).powf(self.exposure).x;
        let tone = werkbank_scene::Tone { gain, curve: self.curve };
        Scene::beside(source, Node::holding(Content::Tone(tone)), context)
    }

    fn summary(&self) -> String {
        format!("{}, {:+}", self.curve.name(), brief(self.exposure))
    }
}
