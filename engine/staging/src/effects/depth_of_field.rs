//! The blur of a lens, by how far each pixel is from the plane in focus.
//!
//! Each pixel spreads over a circle. What is behind the focus and what is in front of it are
//! gathered apart in a small target, and then joined with the sharp picture.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::{ALL_LIGHT, Chain, Plan, Scene, Work};

use super::{pixels, planned, program};
use crate::brief::brief;

/// The widest circle behind the focus, in texels. A wider one takes a smaller target.
const WIDEST: f32 = 7.0;
/// One that is no wider than this, in pixels, takes none.
const NARROW: f32 = 3.0;
/// How many times wider a circle in front of the focus may be.
const NEAR_FACTOR: f32 = 1.5;
const STEPS: usize = 8;

operator! {
    /// Blurs what is nearer or further than the focus, and turns highlights there into discs.
    ///
    /// Only solid things have a distance. Glass and particles take that of what is behind them.
    DepthOfField = "effect.depth_of_field", (source: Scene) -> Scene {
        /// How far from the camera things are sharp, along its line of sight.
        focus: f32 = 5.0, limit 0.001..=10000.0, slider 0.1..=30.0, unit Metres;
        /// The radius of the disc that a point on the horizon becomes, in heights of the picture.
        aperture: f32 = 0.015, limit 0.0..=0.2, slider 0.0..=0.05;
    }
}

impl DepthOfField {
    fn steps(&self, source: &Chain, size: [u32; 2]) -> Result<Chain, Failure> {
        let (mut small, mut radius) = (source.size, pixels(self.aperture, source, size));
        while let Some(half) = small.halved() {
            if radius <= if small == source.size { NARROW } else { WIDEST } {
                break;
            }
            (small, radius) = (half, radius / 2.0);
        }
        let (scale, stride) = (source.size.share_of(small), (radius / WIDEST).round().max(1.0));
        let values = [self.focus, radius, NEAR_FACTOR * radius, scale, stride];
        let step = |shader: &str, pictures: &[&Chain], guides: &[&Chain], size| {
            let program = program(&[include_str!("lens/lens.wgsl"), shader], &values);
            let [pictures, guides] =
                [pictures, guides].map(|it| it.iter().copied().cloned().collect());
            Chain::guided(Work::Screen(program, Vec::new()), pictures, guides, size)
        };
        let widen = |circles: &Chain, axis: &str| {
            let shader =
                format!("const AXIS = vec2i({axis});\n{}", include_str!("lens/reach.wgsl"));
            step(&shader, &[], &[circles], small)
        };

        let distances = source.distances(source.size);
        let circles = step(include_str!("lens/circles.wgsl"), &[], &[&distances], small)?;
        let reach = widen(&widen(&circles, "1, 0")?, "0, 1")?;
        let colors =
            step(include_str!("lens/colors.wgsl"), &[&source.raised(ALL_LIGHT)?], &[], small)?;
        let back = step(include_str!("lens/back.wgsl"), &[&colors], &[&circles], small)?;
        let front = step(include_str!("lens/front.wgsl"), &[&colors], &[&circles, &reach], small)?;
        step(include_str!("lens/join.wgsl"), &[source, &back, &front], &[&distances], source.size)
    }
}

impl Operator for DepthOfField {
    fn evaluate(&self, source: Scene, _: &Context) -> Result<Scene, Failure> {
        if self.aperture == 0.0 {
            return Ok(source);
        }
        planned(source, Plan::new(self.clone(), STEPS, Self::steps))
    }

    fn summary(&self) -> String {
        format!("{} m", brief(self.focus))
    }
}
