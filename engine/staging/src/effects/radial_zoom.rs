//! Streaks away from a point.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::glam::{UVec2, Vec2};
use werkbank_scene::{ALL_LIGHT, Chain, Plan, Scene};

use super::{planned, program, step};

/// Each step fills the gaps between the taps of the one before, so their numbers multiply.
const TAPS: f32 = 5.0;
const MOST_STEPS: usize = 6;
/// In pixels. Taps that are no further apart run together.
const WIDEST_GAP: f32 = 1.5;

operator! {
    /// Smears the picture outwards from a point, as zooming during an exposure does.
    ///
    /// Added to the picture, that of its bright parts makes shafts of light.
    RadialZoom = "effect.radial_zoom", (source: Scene) -> Scene {
        /// Each pixel mixes what lies on this share of its way to the centre.
        amount: f32 = 0.15, limit 0.0..=0.95, slider 0.0..=0.95;
        /// The point that stays sharp, from 0, 0 at the top left to 1, 1.
        center: [f32; 2] = [0.5, 0.5], limit -10.0..=10.0, slider 0.0..=1.0;
    }
}

impl RadialZoom {
    fn steps(&self, source: &Chain, size: [u32; 2]) -> Result<Chain, Failure> {
        let (center, size) = (Vec2::from(self.center), UVec2::from(source.size.of(size)));
        let farthest = (center.max(1.0 - center) * size.as_vec2()).length();
        // In the logarithm of the scale, where zooms add up.
        let (mut chain, mut gap) = (source.raised(ALL_LIGHT)?, -libm::logf(1.0 - self.amount));
        for _ in 0..MOST_STEPS {
            let is_last = gap / TAPS * farthest <= WIDEST_GAP;
            gap /= TAPS;
            // The last taps lie in the middles of their stretches, so no size shifts the streaks.
            let first = libm::expf(if is_last { -gap / 2.0 } else { 0.0 });
            let values = [center.x, center.y, first, libm::expf(-gap), TAPS];
            let program = program(&[include_str!("radial_zoom.wgsl")], &values);
            chain = step(program, &[&chain], chain.size)?;
            if is_last {
                break;
            }
        }
        Ok(chain)
    }
}

impl Operator for RadialZoom {
    fn evaluate(&self, source: Scene, _: &Context) -> Result<Scene, Failure> {
        if self.amount == 0.0 {
            return Ok(source);
        }
        planned(source, Plan::new(self.clone(), MOST_STEPS, Self::steps))
    }

    fn summary(&self) -> String {
        format!("{:.0} %", 100.0 * self.amount)
    }
}
