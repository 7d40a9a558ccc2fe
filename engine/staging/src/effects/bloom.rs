//! The glow around what is bright.

use werkbank_graph::{Color, Context, Failure, Operator, operator};
use werkbank_scene::{ALL_LIGHT, Chain, Plan, Scene, light_of};

use super::blur::{HALVING_REACH, HALVING_VARIANCE, small_blur};
use super::{pixels, planned, program, step};
use crate::brief::brief;

/// The deviations of its blurs as shares of the radius. Each has as much of the light, which
/// gives the tight core and the long tail of a real lens.
const SCALES: [f32; 5] = [1.0, 0.4, 0.16, 0.064, 0.0256];
/// A radius of fewer pixels has a core that a smaller target would blur.
const LEAST_HALVED: f32 = 16.0;
/// One that picks the light, three that halve, and for each scale two that blur and one that adds.
const BLOOM_STEPS: usize = 4 + 3 * SCALES.len();

operator! {
    /// Adds a glow around what is bright.
    Bloom = "effect.bloom", (source: Scene) -> Scene {
        /// The glow has this share of the light that is over the threshold.
        amount: f32 = 0.5, limit 0.0..=100.0, slider 0.0..=2.0;
        /// Only light above this glows. 1 is white.
        threshold: f32 = 0.8, limit 0.0..=1000.0, slider 0.0..=4.0;
        /// How gently the glow sets in around the threshold.
        softness: f32 = 0.5, limit 0.0..=1.0;
        /// The standard deviation of its widest part, in heights of the picture.
        radius: f32 = 0.12, limit 0.0..=0.5, slider 0.0..=0.3;
        /// Multiplies the glow.
        tint: Color = Color([1.0; 4]);
        /// No light counts as brighter than this, which keeps glints from flashing.
        ceiling: f32 = 32.0, limit 0.0..=16000.0, slider 1.0..=100.0;
    }
}

impl Bloom {
    fn steps(&self, source: &Chain, size: [u32; 2]) -> Result<Chain, Failure> {
        let is_wide = pixels(self.radius, source, size) > LEAST_HALVED;
        let half = source.size.halved().filter(|_| is_wide);
        let (reach, variance) = half.map_or((0.0, 0.0), |_| (HALVING_REACH, HALVING_VARIANCE));
        let half = half.unwrap_or(source.size);
        let share = half.share_of(source.size);
        let knee = (self.threshold * self.softness).max(1e-4);
        let values = [share, reach, self.threshold, knee, self.ceiling];
        let all = source.raised(ALL_LIGHT)?;
        let bright = step(program(&[include_str!("bright.wgsl")], &values), &[&all], half)?;
        let known = variance * share * share;
        let blur = |scale: f32| {
            small_blur(&bright, pixels(self.radius * scale, source, size) * share, known)
        };
        let add = |sharper: &Chain, wider: &Chain, [red, green, blue]: [f32; 3]| {
            let values = [red, green, blue, wider.size.share_of(sharper.size)];
            step(program(&[include_str!("glow.wgsl")], &values), &[sharper, wider], sharper.size)
        };
        let mut glow = blur(SCALES[0])?;
        for &scale in &SCALES[1..] {
            glow = add(&blur(scale)?, &glow, [1.0; 3])?;
        }
        let tint = light_of(self.tint);
        add(source, &glow, (tint.truncate() * tint.w * self.amount / SCALES.len() as f32).into())
    }
}

impl Operator for Bloom {
    fn evaluate(&self, source: Scene, _: &Context) -> Result<Scene, Failure> {
        if self.amount == 0.0 {
            return Ok(source);
        }
        planned(source, Plan::new(self.clone(), BLOOM_STEPS, Self::steps))
    }

    fn summary(&self) -> String {
        format!("{} above {}", brief(self.amount), brief(self.threshold))
    }
}
