//! The coloured fringes of a simple lens.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::Scene;

use super::filtered;
use crate::brief::brief;

operator! {
    /// Draws the colours apart towards the picture's edges, as a simple lens does.
    Aberration = "effect.aberration", (source: Scene) -> Scene {
        /// How far red lies outside blue at the top edge, in heights of the picture.
        amount: f32 = 0.004, limit -0.1..=0.1, slider 0.0..=0.03;
    }
}

impl Operator for Aberration {
    fn evaluate(&self, source: Scene, _: &Context) -> Result<Scene, Failure> {
        if self.amount == 0.0 {
            return Ok(source);
        }
        filtered(source, include_str!("aberration.wgsl"), &[self.amount])
    }

    fn summary(&self) -> String {
        brief(self.amount).to_string()
    }
}
