//! Marks of wear.

use werkbank_graph::{Context, Failure, Handle, Operator, operator};

use crate::{
    Bitmap,
    kernels::{Number, scratches::ScratchKernel},
};

/// How many times over the scratches may cover the picture, which bounds the time per pixel.
const MOST_LAYERS: f32 = 64.0;

operator! {
    /// Thin curved lines that taper to both ends, for wear, brushed metal, hair and straw.
    ///
    /// The ground is 0, and each scratch has a brightness of its own, up to 1. Raising the count
    /// keeps those that are there. Count × length × width may be 64 at most.
    Scratches = "texture.scratches", () -> Bitmap {
        /// How many there are.
        count: i32 = 200, limit 0..=50_000, slider 0..=5000;
        /// The length of the longest.
        length: f32 = 0.3, limit 0.0..=2.0, slider 0.0..=1.0, unit Width,
            handle |it| Handle::Length {
                from: Handle::MIDDLE, degrees: it.angle, start: 0.0, scale: 0.5
            };
        /// The width of the widest.
        width: f32 = 0.004, limit 0.0..=0.05, slider 0.0..=0.01, unit Width;
        /// The direction that they gather around.
        angle: f32 = 30.0, limit -3600.0..=3600.0, slider -90.0..=90.0, unit Degrees,
            handle |_| Handle::Angle(Handle::MIDDLE);
        /// How far each may turn from that, to either side. At 90 they run every way.
        angle_jitter: f32 = 90.0, limit 0.0..=90.0, unit Degrees;
        /// How much they bend.
        curvature: f32 = 0.25, limit 0.0..=1.0;
        /// How much shorter, thinner and fainter some are.
        size_jitter: f32 = 0.8, limit 0.0..=1.0;
        /// Picks other scratches.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Operator for Scratches {
    fn evaluate(&self, (): (), _: &Context) -> Result<Bitmap, Failure> {
        let layers = self.count as f32 * self.length * self.width;
        if layers > MOST_LAYERS {
            let cause = format!(
                "count × length × width is {}, and the limit is {MOST_LAYERS}: \
                 make the scratches fewer, shorter or thinner",
                layers.ceil()
            );
            return Err(Failure::parameter("count", cause));
        }
        let kernel = ScratchKernel {
            count: self.count.max(0) as usize,
            length: Number(self.length),
            width: Number(self.width),
            angle: Number(self.angle),
            angle_jitter: Number(self.angle_jitter),
            curvature: Number(self.curvature),
            size_jitter: Number(self.size_jitter),
            seed: self.seed,
        };
        Ok(Bitmap::per_page(&[], 1, kernel))
    }

    fn summary(&self) -> String {
        self.count.to_string()
    }
}
