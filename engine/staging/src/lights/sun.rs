//! The sun, alone or in its sky.

use werkbank_graph::{Color, Context, Failure, Operator, operator};
use werkbank_scene::glam::{Affine3A, Vec3};
use werkbank_scene::{
    Backdrop, Cloudscape, Content, Environment, Hidden, Light, LightKind, Node, Panorama, Scene,
    Shadow, Tree,
};

use super::{power_of, shining};
use crate::brief::brief;

operator! {
    /// Adds light that comes from one direction, and is the same everywhere.
    Sun = "scene.sun", (source: Option<Scene>) -> Scene {
        /// How high it stands above the horizon.
        elevation: f32 = 45.0, limit -90.0..=90.0, unit Degrees;
        /// Where it stands: at 0 towards +Z, and at 90 towards +X.
        azimuth: f32 = -35.0, limit -1e6..=1e6, slider -180.0..=180.0, unit Degrees;
        /// The colour of its light.
        color: Color = Color([1.0; 4]);
        /// How bright a white face is that faces it.
        intensity: f32 = 1.0, limit 0.0..=10000.0, slider 0.0..=4.0;
        /// How it casts shadows.
        shadow: Shadow = Shadow::Map;
        /// How quickly a map's shadow blurs with the distance from what casts it.
        softness: f32 = 0.3, limit 0.0..=1.0;
        /// How far a map's shadows go on behind the nearest thing in view. Less makes them finer.
        reach: f32 = 150.0, limit 0.01..=1e6, slider 5.0..=500.0, unit Metres;
        /// It lights the meshes and passes whose light mask shares a bit with this.
        mask: i32 = 1, limit 0..=255;
    }
}

impl Operator for Sun {
    fn evaluate(&self, source: Option<Scene>, context: &Context) -> Result<Scene, Failure> {
        let Self { shadow, softness, reach, .. } = *self;
        let (power, mask) = (power_of(self.color, self.intensity), self.mask as u8);
        let light = Light { power, shadow, softness, reach, mask, ..Light::default() };
        let towards = werkbank_scene::Sky::direction(self.elevation, self.azimuth);
        Scene::beside(source, sun(light, towards), context)
    }

    fn summary(&self) -> String {
        format!("{}° high, × {}", brief(self.elevation), brief(self.intensity))
    }
}

operator! {
    /// Adds a sky and its sun, which both light the scene. At night it has a moon and stars.
    ///
    /// It takes the place of the suns and the environment that its source has.
    Sky = "scene.sky", (source: Option<Scene>) -> Scene {
        /// How high the sun stands above the horizon. Below 0 night falls.
        elevation: f32 = 30.0, limit -90.0..=90.0, slider -30.0..=90.0, unit Degrees;
        /// Where the sun stands: at 0 towards +Z, and at 90 towards +X.
        azimuth: f32 = -35.0, limit -1e6..=1e6, slider -180.0..=180.0, unit Degrees;
        /// From clear air to milky air.
        haze: f32 = 0.2, limit 0.0..=1.0;
        /// How much of the sky clouds cover.
        clouds: f32 = 0.35, limit 0.0..=1.0;
        /// Multiplies the sky and the sun.
        intensity: f32 = 1.0, limit 0.0..=10000.0, slider 0.0..=4.0;
        /// How the sun casts shadows.
        shadow: Shadow = Shadow::Map;
        /// How quickly a map's shadow blurs with the distance from what casts it.
        softness: f32 = 0.2, limit 0.0..=1.0;
        /// How far a map's shadows go on behind the nearest thing in view. Less makes them finer.
        reach: f32 = 150.0, limit 0.01..=1e6, slider 5.0..=500.0, unit Metres;
        /// How far the clouds have moved, in about the width of one. `0.05 * time` is a breeze.
        drift: f32 = 0.0, limit -1000.0..=1000.0, slider 0.0..=10.0;
        /// Another number gives other clouds.
        seed: i32 = 0, limit 0..=16_000_000, slider 0..=100;
    }
}

impl Operator for Sky {
    fn evaluate(&self, source: Option<Scene>, context: &Context) -> Result<Scene, Failure> {
        let Self { elevation, haze, clouds, shadow, softness, reach, .. } = *self;
        // The sky turns with its sun, and the clouds stay.
        let turn = self.azimuth - Self::default().azimuth;
        let cloudscape = Cloudscape { seed: self.seed, drift: self.drift, turn };
        let sky = werkbank_scene::Sky { elevation, haze, clouds, cloudscape };
        let environment = Environment {
            power: Vec3::splat(self.intensity),
            backdrop: Backdrop::Sharp,
            ..Environment::of(Panorama::Sky(sky, false))
        };
        let daylight = sky.daylight();
        let (power, mask) = (daylight.power * self.intensity, u8::MAX);
        let light = Light { power, shadow, softness, reach, mask, ..Light::default() };
        let node = Node {
            matrix: Affine3A::from_rotation_y(self.azimuth.to_radians()),
            children: vec![Tree::new(sun(light, daylight.direction), context)?],
            ..Node::holding(Content::Environment(environment))
        };
        let sunless =
            Node { hidden: Hidden { suns: true, ..Hidden::default() }, ..Node::default() };
        let source = source.map(|it| Scene::under(sunless, [it], context)).transpose()?;
        Scene::beside(source, node, context)
    }

    fn summary(&self) -> String {
        format!("{}° high, {:.0} % clouds", brief(self.elevation), 100.0 * self.clouds)
    }
}

fn sun(light: Light, towards: Vec3) -> Node {
    shining(Light { kind: LightKind::Directional, ..light }, Vec3::ZERO, -towards)
}
