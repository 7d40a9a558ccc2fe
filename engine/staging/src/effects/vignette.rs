//! Dark corners.

use werkbank_graph::{Color, Context, Failure, Operator, operator};
use werkbank_scene::{Scene, light_of};

use super::filtered;

operator! {
    /// Darkens the picture towards its corners, as a lens does.
    Vignette = "effect.vignette", (source: Scene) -> Scene {
        /// How much of the light the corners lose.
        amount: f32 = 0.7, limit 0.0..=1.0;
        /// Where it begins, as a share of the way from the middle to a corner.
        start: f32 = 0.3, limit 0.0..=2.0, slider 0.0..=1.0;
        /// How much further it is at its full strength.
        softness: f32 = 0.7, limit 0.001..=2.0, slider 0.001..=1.0;
        /// At 0 it has the picture's shape, and at 1 it is a circle.
        roundness: f32 = 0.5, limit 0.0..=1.0;
        /// What the corners turn into. With an alpha of 0 they become clear.
        color: Color = Color([0.0, 0.0, 0.0, 1.0]);
    }
}

impl Operator for Vignette {
    fn evaluate(&self, source: Scene, _: &Context) -> Result<Scene, Failure> {
        let Self { amount, start, softness, roundness, color } = *self;
        if amount == 0.0 {
            return Ok(source);
        }
        let values = [light_of(color).to_array(), [amount, start, softness, roundness]];
        filtered(source, include_str!("vignette.wgsl"), values.as_flattened())
    }

    fn summary(&self) -> String {
        format!("{:.0} %", 100.0 * self.amount)
    }
}
