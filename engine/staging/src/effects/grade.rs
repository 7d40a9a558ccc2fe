//! Corrects a picture's colours.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::Scene;

use super::{filtered, toned};
use crate::brief::brief;

operator! {
    /// Corrects colours. Exposure and white balance work on light, and the rest after the tone.
    Grade = "effect.grade", (source: Scene) -> Scene {
        /// In stops: each doubles the light.
        exposure: f32 = 0.0, limit -16.0..=16.0, slider -4.0..=4.0;
        /// Warmer above 0 and colder below.
        temperature: f32 = 0.0, limit -4.0..=4.0, slider -1.0..=1.0;
        /// More magenta above 0 and greener below.
        tint: f32 = 0.0, limit -4.0..=4.0, slider -1.0..=1.0;
        /// The slope at mid grey. Black and white stay as they are.
        contrast: f32 = 1.0, limit 0.05..=10.0, slider 0.5..=2.0;
        /// 0 is grey of the same brightness, and above 1 is more colourful.
        saturation: f32 = 1.0, limit 0.0..=10.0, slider 0.0..=2.0;
        /// What black becomes, in red, green and blue.
        lift: [f32; 3] = [0.0; 3], limit -1.0..=1.0, slider -0.2..=0.2;
        /// Above 1 brightens the middle tones of each.
        gamma: [f32; 3] = [1.0; 3], limit 0.05..=20.0, slider 0.5..=2.0;
        /// What white becomes.
        gain: [f32; 3] = [1.0; 3], limit 0.0..=16.0, slider 0.0..=2.0;
    }
}

impl Operator for Grade {
    fn evaluate(&self, mut scene: Scene, _: &Context) -> Result<Scene, Failure> {
        let Self { exposure, temperature, tint, contrast, saturation, lift, gamma, gain } = *self;
        if [exposure, temperature, tint] != [0.0; 3] {
            scene.chain = scene.chain.with_headroom(libm::exp2f(-exposure))?;
            scene = filtered(scene, include_str!("expose.wgsl"), &[exposure, temperature, tint])?;
        }
        if (Self { exposure, temperature, tint, ..Self::default() }) == *self {
            return Ok(scene);
        }
        let values = [&lift[..], &[contrast], &gamma, &[saturation], &gain].concat();
        filtered(toned(scene), include_str!("grade.wgsl"), &values)
    }

    fn summary(&self) -> String {
        format!("{:+}, contrast {}", brief(self.exposure), brief(self.contrast))
    }
}
