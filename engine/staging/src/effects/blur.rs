//! A Gaussian blur, which works in the smallest target that is fine enough for it.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::{ALL_LIGHT, Chain, Plan, Scene};

use super::{pixels, planned, program, step};
use crate::brief::brief;

/// A target is fine enough for a deviation of this many of its texels.
const LEAST_DEVIATION: f32 = 1.2;
/// Taps this far apart from the middle weigh four texels as 1 3 3 1.
pub(super) const HALVING_REACH: f32 = 0.75;
/// What halving adds to the variance, in the texels that it reads, and what enlarging does.
pub(super) const HALVING_VARIANCE: f32 = 0.75;
const ENLARGING_VARIANCE: f32 = 1.0 / 3.0;
/// Three that halve, two that blur and one that enlarges.
pub(super) const BLUR_STEPS: usize = 6;

operator! {
    /// Softens the picture. A wide blur costs no more than a narrow one.
    Blur = "effect.blur", (source: Scene) -> Scene {
        /// The standard deviation, in heights of the picture.
        radius: f32 = 0.01, limit 0.0..=0.5, slider 0.0..=0.1;
    }
}

/// The blur in a target that may be smaller, and is meant to be enlarged `smoothly`. `source`
/// has a variance of `known` already. That and `deviation` are in its pixels.
pub(super) fn small_blur(source: &Chain, deviation: f32, known: f32) -> Result<Chain, Failure> {
    let (mut chain, mut scale, mut variance) = (source.clone(), 1.0, deviation * deviation - known);
    while let Some(size) =
        chain.size.halved().filter(|_| deviation >= 2.0 * scale * LEAST_DEVIATION)
    {
        chain = step(program(&[include_str!("halve.wgsl")], &[HALVING_REACH]), &[&chain], size)?;
        variance -= HALVING_VARIANCE * scale * scale;
        scale *= 2.0;
    }
    let variance = variance / (scale * scale) - if scale > 1.0 { ENLARGING_VARIANCE } else { 0.0 };
    for [x, y] in [[1.0, 0.0], [0.0, 1.0]].into_iter().filter(|_| variance > 0.0) {
        let program = program(&[include_str!("blur.wgsl")], &[x, y, variance]);
        chain = step(program, &[&chain], chain.size)?;
    }
    Ok(chain)
}

/// The blur at the size of its source.
pub(super) fn blurred(source: &Chain, deviation: f32) -> Result<Chain, Failure> {
    let small = small_blur(source, deviation, 0.0)?;
    if small.size == source.size {
        return Ok(small);
    }
    let program = program(&[include_str!("enlarge.wgsl")], &[small.size.share_of(source.size)]);
    step(program, &[&small], source.size)
}

impl Operator for Blur {
    fn evaluate(&self, source: Scene, _: &Context) -> Result<Scene, Failure> {
        if self.radius == 0.0 {
            return Ok(source);
        }
        let steps = |it: &Self, source: &Chain, size| {
            blurred(&source.raised(ALL_LIGHT)?, pixels(it.radius, source, size))
        };
        planned(source, Plan::new(self.clone(), BLUR_STEPS, steps))
    }

    fn summary(&self) -> String {
        format!("radius {}", brief(self.radius))
    }
}
