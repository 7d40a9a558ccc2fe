//! Lights that shine from a point.

use werkbank_graph::{Color, Context, Failure, Operator, operator};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Light, LightKind, Scene, Shadow};

use super::{power_of, shining};
use crate::brief::brief;

operator! {
    /// Adds a lamp that shines all around.
    PointLight = "scene.point_light" key 'L', (source: Option<Scene>) -> Scene {
        /// Where it is.
        position: [f32; 3] = [1.5, 2.5, 2.0], limit -1e6..=1e6, slider -10.0..=10.0, unit Metres;
        /// The colour of its light.
        color: Color = Color([1.0; 4]);
        /// How bright a white face is that faces it at one metre.
        intensity: f32 = 12.0, limit 0.0..=1e9, slider 0.0..=100.0;
        /// Its light is divided by the distance to this power. 2 is as in nature.
        falloff: f32 = 2.0, limit 0.0..=4.0;
        /// It fades to nothing at this distance, and costs nothing beyond. With 0 it has no end.
        range: f32 = 0.0, limit 0.0..=1e6, slider 0.0..=50.0, unit Metres;
        /// How it casts shadows.
        shadow: Shadow = Shadow::None;
        /// How quickly a map's shadow blurs with the distance from what casts it.
        softness: f32 = 0.3, limit 0.0..=1.0;
        /// It lights the meshes and passes whose light mask shares a bit with this.
        mask: i32 = 1, limit 0..=255;
    }
}

impl Operator for PointLight {
    fn evaluate(&self, source: Option<Scene>, context: &Context) -> Result<Scene, Failure> {
        Scene::beside(source, shining(self.light(), self.position.into(), Vec3::NEG_Z), context)
    }

    fn summary(&self) -> String {
        format!("× {}", brief(self.intensity))
    }
}

impl PointLight {
    fn light(&self) -> Light {
        let Self { falloff, shadow, softness, .. } = *self;
        Light {
            power: power_of(self.color, self.intensity),
            falloff,
            range: (self.range > 0.0).then_some(self.range),
            shadow,
            softness,
            mask: self.mask as u8,
            ..Light::default()
        }
    }
}

operator! {
    /// Adds a lamp that shines into a cone.
    SpotLight = "scene.spot_light", (source: Option<Scene>) -> Scene {
        /// Where it is.
        position: [f32; 3] = [-2.0, 4.0, 2.0], limit -1e6..=1e6, slider -10.0..=10.0, unit Metres;
        /// What it shines at.
        target: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -10.0..=10.0, unit Metres;
        /// From one edge of its cone to the other.
        angle: f32 = 50.0, limit 1.0..=180.0, unit Degrees;
        /// The share of the cone over which it fades towards the edge.
        blend: f32 = 0.3, limit 0.0..=1.0;
        /// The colour of its light.
        color: Color = Color([1.0; 4]);
        /// How bright a white face is that faces it at one metre.
        intensity: f32 = 25.0, limit 0.0..=1e9, slider 0.0..=200.0;
        /// Its light is divided by the distance to this power. 2 is as in nature.
        falloff: f32 = 2.0, limit 0.0..=4.0;
        /// It fades to nothing at this distance, and costs nothing beyond. With 0 it has no end.
        range: f32 = 0.0, limit 0.0..=1e6, slider 0.0..=50.0, unit Metres;
        /// How it casts shadows.
        shadow: Shadow = Shadow::Map;
        /// How quickly a map's shadow blurs with the distance from what casts it.
        softness: f32 = 0.3, limit 0.0..=1.0;
        /// It lights the meshes and passes whose light mask shares a bit with this.
        mask: i32 = 1, limit 0..=255;
    }
}

impl Operator for SpotLight {
    fn evaluate(&self, source: Option<Scene>, context: &Context) -> Result<Scene, Failure> {
        let Self { position, color, intensity, falloff, range, shadow, softness, mask, .. } = *self;
        let lamp =
            PointLight { position, color, intensity, falloff, range, shadow, softness, mask };
        let outer = self.angle / 2.0;
        let kind = LightKind::Spot { inner: outer * (1.0 - self.blend), outer };
        let [position, target] = [position, self.target].map(Vec3::from);
        let node = shining(Light { kind, ..lamp.light() }, position, target - position);
        Scene::beside(source, node, context)
    }

    fn summary(&self) -> String {
        format!("{}° wide, × {}", brief(self.angle), brief(self.intensity))
    }
}
