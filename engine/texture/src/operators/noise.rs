//! Noises of random values, on a grid or in every pixel.

use werkbank_graph::{Context, Failure, Handle, Operator, choice, operator};
use werkbank_jit::Float;

use super::{
    generate::counts,
    pattern::{Dice, Grid, covered, eased, grey},
};
use crate::{
    Bitmap, Meaning,
    pixel::{Pixel, Site},
};

choice! {
    /// How one cell's value passes into the next.
    Transition {
        /// In a soft curve.
        Smooth = "smooth",
        /// In a straight line.
        Linear = "linear",
        /// At once: a mosaic of flat blocks.
        Blocks = "blocks",
    }
}

operator! {
    /// Random greys on a grid, blended or as blocks, for blotches, streaks and mosaics.
    ///
    /// Values stay between 0 and 1, around 0.5. A count such as `[2, 512]` gives brushed metal.
    ValueNoise = "texture.value_noise", () -> Bitmap {
        /// How many cells fit across and down in the coarsest layer.
        count: [i32; 2] = [8, 8], limit 1..=4096, slider 1..=64, handle |_| Handle::Count;
        /// The number of layers, each twice as fine as the one before.
        octaves: i32 = 3, limit 1..=12, slider 1..=8;
        /// The strength of each layer relative to the one before. Higher is rougher.
        gain: f32 = 0.5, limit 0.0..=2.0, slider 0.0..=1.0;
        /// How one cell passes into the next.
        transition: Transition = Transition::Smooth;
        /// Picks another noise of the same kind.
        seed: i32 = 0, slider 0..=100;
    }
}

impl ValueNoise {
    fn octave<'b>(&self, site: &Site<'b>, octave: u32) -> Float<'b> {
        let grid = Grid::new(site, counts(self.count).map(|count| count << octave));
        let dice = Dice::new(site, self.seed, 100 + octave);
        let [(left, across), (top, down)] = [0, 1].map(|axis| {
            let place = grid.place[axis] - 0.5;
            let share = match self.transition {
                Transition::Smooth => eased(place.fract()),
                Transition::Linear => place.fract(),
                Transition::Blocks => covered((place.fract() - 0.5) * grid.cell[axis]),
            };
            (place.floor(), share)
        });
        let [upper, lower] = [top, top + 1.0].map(|row| {
            let value = |column| grid.throw(dice, [column, row]).unit();
            value(left).mix(value(left + 1.0), across)
        });
        grid.faded(upper.mix(lower, down), site.builder.float(0.5))
    }
}

impl Operator for ValueNoise {
    fn evaluate(&self, (): (), _: &Context) -> Result<Bitmap, Failure> {
        let noise = self.clone();
        let weights = std::iter::successors(Some(1.0), |weight| Some(weight * self.gain));
        let weights: Vec<f32> = weights.take(self.octaves.clamp(1, 12) as usize).collect();
        let total: f32 = weights.iter().sum();
        Ok(grey(move |site| {
            (0..).zip(&weights).fold(site.builder.float(0.0), |sum, (octave, weight)| {
                sum + noise.octave(site, octave) * site.uniform(weight / total)
            })
        }))
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.count[0], self.count[1])
    }
}

operator! {
    /// A random value in every pixel, for grain and dither.
    ///
    /// Values are spread evenly from 0 to 1. The grain is as fine as the picture's pixels; for one
    /// that keeps its size, take `value_noise`.
    WhiteNoise = "texture.white_noise" except [SameLook], () -> Bitmap {
        /// Gives red, green and blue each a value of its own.
        color: bool = false;
        /// Picks other values.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Operator for WhiteNoise {
    fn evaluate(&self, (): (), _: &Context) -> Result<Bitmap, Failure> {
        let Self { color, seed } = *self;
        let noise = Bitmap::per_pixel(&[], move |site, _| {
            let [column, row] = site.position;
            let value = |plane: u32| Dice::new(site, seed, 120 + plane).at(row).at(column).unit();
            Pixel::new((0..if color { 3 } else { 1 }).map(value))
        });
        Ok(noise.with_meaning(if color { Meaning::Color } else { Meaning::Data }))
    }

    fn summary(&self) -> String {
        format!("seed {}", self.seed)
    }
}
