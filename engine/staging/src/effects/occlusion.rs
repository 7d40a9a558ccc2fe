//! The shade in creases, worked out from the distances of a picture's pixels.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::{Chain, Plan, Scene, Work};

use super::{planned, program};

/// The distances, one that looks around, two that smooth and one that darkens.
const STEPS: usize = 5;

operator! {
    /// Darkens creases, and the ground around what stands on it. Put it before other effects.
    ///
    /// Only solid things that are in the picture give shade. What is brighter than white gets little.
    Occlusion = "effect.occlusion", (source: Scene) -> Scene {
        /// How near two things must be to shade each other.
        radius: f32 = 0.6, limit 0.001..=1000.0, slider 0.05..=3.0, unit Metres;
        /// How dark the shade is.
        amount: f32 = 1.0, limit 0.0..=10.0, slider 0.0..=3.0;
    }
}

impl Occlusion {
    fn steps(&self, source: &Chain, _: [u32; 2]) -> Result<Chain, Failure> {
        let small = source.size.halved().unwrap_or(source.size);
        let values = [self.radius, self.amount, source.size.share_of(small)];
        let step = |pieces: &[&str], pictures: &[&Chain], guides: &[&Chain], size| {
            let pieces = [&[include_str!("occlusion/surface.wgsl")], pieces].concat();
            let [pictures, guides] =
                [pictures, guides].map(|it| it.iter().copied().cloned().collect());
            Chain::guided(
                Work::Screen(program(&pieces, &values), Vec::new()),
                pictures,
                guides,
                size,
            )
        };
        let distances = source.distances(source.size);
        let mut shade = step(&[include_str!("occlusion/search.wgsl")], &[], &[&distances], small)?;
        for axis in ["const AXIS = vec2i(1, 0);", "const AXIS = vec2i(0, 1);"] {
            shade = step(&[axis, include_str!("occlusion/smooth.wgsl")], &[], &[&shade], small)?;
        }
        step(
            &[include_str!("occlusion/darken.wgsl")],
            &[source],
            &[&shade, &distances],
            source.size,
        )
    }
}

impl Operator for Occlusion {
    fn evaluate(&self, source: Scene, _: &Context) -> Result<Scene, Failure> {
        if self.amount == 0.0 {
            return Ok(source);
        }
        planned(source, Plan::new(self.clone(), STEPS, Self::steps))
    }

    fn summary(&self) -> String {
        format!("{} m", self.radius)
    }
}
