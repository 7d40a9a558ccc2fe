//! An unsharp mask.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::{Chain, Plan, Scene};

use super::blur::{BLUR_STEPS, blurred};
use super::{pixels, planned, program, step, toned};
use crate::brief::brief;

operator! {
    /// Strengthens detail. With a large radius it adds local contrast.
    Sharpen = "effect.sharpen", (source: Scene) -> Scene {
        /// How much of the difference from a blurred picture is added.
        amount: f32 = 0.6, limit 0.0..=20.0, slider 0.0..=3.0;
        /// The standard deviation of that blur, in heights of the picture.
        radius: f32 = 0.0015, limit 0.0..=0.5, slider 0.0..=0.02;
    }
}

impl Sharpen {
    fn steps(&self, source: &Chain, size: [u32; 2]) -> Result<Chain, Failure> {
        let after = |function: &str, inputs: &[&Chain]| {
            let effect = format!("fn effect(uv: vec2f) -> vec4f {{ return {function}(uv); }}");
            let program = program(&[include_str!("sharpen.wgsl"), &effect], &[self.amount]);
            step(program, inputs, source.size)
        };
        let soft = blurred(&after("perceived", &[source])?, pixels(self.radius, source, size))?;
        after("sharpened", &[source, &soft])
    }
}

impl Operator for Sharpen {
    fn evaluate(&self, source: Scene, _: &Context) -> Result<Scene, Failure> {
        if self.amount == 0.0 || self.radius == 0.0 {
            return Ok(source);
        }
        planned(toned(source), Plan::new(self.clone(), BLUR_STEPS + 2, Self::steps))
    }

    fn summary(&self) -> String {
        brief(self.amount).to_string()
    }
}
