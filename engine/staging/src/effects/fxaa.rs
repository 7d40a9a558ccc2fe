//! Smooths stairs in a finished picture.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::Scene;

use super::{filtered, toned};

operator! {
    /// Finds jagged edges and smooths them, also those of shaders and of very bright things.
    Fxaa = "effect.fxaa", (source: Scene) -> Scene {
        /// How much they are smoothed.
        amount: f32 = 1.0, limit 0.0..=1.0;
        /// How much contrast an edge needs, as a share of its brighter side.
        threshold: f32 = 0.125, limit 0.01..=1.0, slider 0.05..=0.35;
    }
}

impl Operator for Fxaa {
    const TITLE: Option<&'static str> = Some("FXAA");

    fn evaluate(&self, source: Scene, _: &Context) -> Result<Scene, Failure> {
        if self.amount == 0.0 {
            return Ok(source);
        }
        filtered(toned(source), include_str!("fxaa.wgsl"), &[self.amount, self.threshold])
    }

    fn summary(&self) -> String {
        format!("{:.0} %", 100.0 * self.amount)
    }
}
