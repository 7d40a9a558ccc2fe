//! The grain of film.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::Scene;

use super::{filtered, toned};
use crate::brief::brief;

operator! {
    /// Adds the grain of film, which is strongest in the middle tones.
    Grain = "effect.grain", (source: Scene) -> Scene {
        /// Its standard deviation at mid grey, where 1 is from black to white.
        amount: f32 = 0.02, limit 0.0..=1.0, slider 0.0..=0.2;
        /// How large a grain is, in heights of the picture.
        size: f32 = 0.002, limit 0.0001..=0.1, slider 0.0005..=0.01;
        /// At 0 it is grey, and at 1 red, green and blue each have their own.
        color: f32 = 0.2, limit 0.0..=1.0;
        /// Each number gives other grains. The expression `time * 24` makes them run.
        seed: i32 = 0, limit 0..=16_000_000, slider 0..=100;
    }
}

impl Operator for Grain {
    fn evaluate(&self, source: Scene, _: &Context) -> Result<Scene, Failure> {
        let Self { amount, size, color, seed } = *self;
        if amount == 0.0 {
            return Ok(source);
        }
        filtered(toned(source), include_str!("grain.wgsl"), &[amount, size, color, seed as f32])
    }

    fn summary(&self) -> String {
        brief(self.amount).to_string()
    }
}
