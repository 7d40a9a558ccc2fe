//! Patterns of straight bands.

use werkbank_graph::{Context, Failure, Handle, Operator, operator};
use werkbank_jit::Float;

use super::{
    generate::counts,
    pattern::{Dice, Grid, Profile, TINY, banded, faded, grey, length},
};
use crate::{Bitmap, pixel::Site};

operator! {
    /// A chessboard, white at the top left.
    Checker = "texture.checker", () -> Bitmap {
        /// How many pairs of squares fit across and down.
        count: [i32; 2] = [4, 4], limit 1..=2048, slider 1..=32, handle |_| Handle::Count;
    }
}

impl Operator for Checker {
    fn evaluate(&self, (): (), _: &Context) -> Result<Bitmap, Failure> {
        let count = counts(self.count);
        Ok(grey(move |site| {
            let (grid, half) = (Grid::new(site, count), site.builder.float(0.5));
            let [across, down] = [0, 1].map(|axis| {
                let (place, pixels) = (grid.place[axis] - 0.25, grid.cell[axis]);
                faded(banded((place - place.round()).abs(), half, pixels), half, pixels)
            });
            across * down + (1.0 - across) * (1.0 - down)
        }))
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.count[0], self.count[1])
    }
}

operator! {
    /// Parallel stripes, upright, level or slanted, that always tile.
    ///
    /// `shape` is 0 between the stripes and 1 along their middles. `id` is one random grey per
    /// stripe, up to the middle of the gaps; stripes that join around the edge share it. It is not
    /// anti-aliased.
    Stripes = "texture.stripes", () -> (shape: Bitmap, id: Bitmap) {
        /// How many stripes cross the top edge, and how many the left. With 0 they are upright or
        /// level, and a negative count slants them the other way.
        count: [i32; 2] = [6, 6], limit -2048..=2048, slider -32..=32;
        /// The share that a stripe takes of itself and its gap.
        width: f32 = 0.5, limit 0.0..=1.0;
        /// How the height rises across a stripe.
        profile: Profile = Profile::Flat;
        /// How far the edges blur, as a share of a stripe and its gap.
        softness: f32 = 0.0, limit 0.0..=1.0, slider 0.0..=0.5;
        /// Moves the pattern sideways, in stripes. At 0 the middle of a gap runs through the top
        /// left corner, and at 0.5 that of a stripe.
        shift: f32 = 0.0, limit -1000.0..=1000.0, slider 0.0..=1.0;
        /// Picks other ids.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Stripes {
    /// Where the pixel lies, in stripes, and how many pixels a stripe and its gap take.
    fn phase<'b>(&self, site: &Site<'b>) -> (Float<'b>, Float<'b>) {
        let [across, down] = self.count.map(|count| site.uniform(count as f32));
        let step = length([across / site.size[0], down / site.size[1]]);
        (site.u * across + site.v * down - site.uniform(self.shift), 1.0 / step.max(TINY))
    }

    fn shape<'b>(&self, site: &Site<'b>) -> Float<'b> {
        let (phase, pixels) = self.phase(site);
        let (distance, width) = ((phase.fract() - 0.5).abs(), site.uniform(self.width));
        let sharpness = pixels.min(site.uniform(1.0 / self.softness.max(TINY)));
        let height = self.profile.height(1.0 - distance * 2.0 / width.max(TINY));
        let mean = site.uniform(self.profile.mean_of_stripe());
        // A stripe too thin to show its profile keeps its weight.
        let height = faded(height, mean, width * pixels * 0.5);
        faded(banded(distance, width, sharpness) * height, width * mean, pixels)
    }

    fn id<'b>(&self, site: &Site<'b>) -> Float<'b> {
        let (phase, pixels) = self.phase(site);
        let [mut distinct, mut rest] = self.count.map(i32::unsigned_abs);
        while rest != 0 {
            (distinct, rest) = (rest, distinct % rest);
        }
        let distinct = site.uniform(distinct.max(1) as f32);
        let id = Dice::new(site, self.seed, 130).wrapped(phase.floor(), distinct).unit();
        faded(id, site.builder.float(0.5), pixels)
    }
}

impl Operator for Stripes {
    fn evaluate(&self, (): (), _: &Context) -> Result<Self::Outputs, Failure> {
        let (shape, id) = (self.clone(), self.clone());
        Ok((grey(move |site| shape.shape(site)), grey(move |site| id.id(site))))
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.count[0], self.count[1])
    }
}
