//! Patterns made from a seed.

use werkbank_graph::{Context, Failure, Operator, choice, operator};

use crate::{
    Bitmap,
    kernels::{
        Number,
        bricks::{BrickKernel, BrickOutput},
        cells::{CellKernel, CellOutput},
        perlin::PerlinKernel,
    },
};

/// A count as the kernels take it, even from a caller who ignores the declared limits.
fn counts(count: [i32; 2]) -> [usize; 2] {
    count.map(|count| count.max(1) as usize)
}

choice! {
    /// The shape of each octave of noise.
    NoiseMode {
        /// Soft hills and valleys around mid grey.
        Smooth = "smooth",
        /// Sharp white crests, for veins and mountains.
        Ridged = "ridged",
        /// Round puffs with sharp black creases.
        Billow = "billow",
    }
}

operator! {
    /// Cloudy noise in layers of ever finer detail.
    Perlin = "texture.perlin", () -> Bitmap {
        /// How many of the largest features fit across and down. Unequal counts make streaks.
        count: [i32; 2] = [4, 4], limit 1..=4096, slider 1..=64;
        /// The number of layers, each twice as fine as the one before.
        octaves: i32 = 6, limit 1..=14, slider 1..=10;
        /// The strength of each layer relative to the one before. Higher is rougher.
        gain: f32 = 0.5, limit 0.0..=2.0, slider 0.0..=1.0;
        /// The shape of each layer.
        mode: NoiseMode = NoiseMode::Smooth;
        /// Picks another noise of the same kind.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Operator for Perlin {
    fn evaluate(&self, (): (), _: &Context) -> Result<Bitmap, Failure> {
        let kernel = PerlinKernel {
            count: counts(self.count),
            octaves: self.octaves as usize,
            gain: Number(self.gain),
            mode: self.mode,
            seed: self.seed,
        };
        Ok(Bitmap::per_tile(&[], 1, kernel))
    }

    fn summary(&self) -> String {
        let octaves = if self.octaves == 1 { "octave" } else { "octaves" };
        format!("{} {octaves}", self.octaves)
    }
}

choice! {
    /// How distance is measured.
    Metric {
        /// In a straight line: round cells.
        Euclidean = "euclidean",
        /// Across plus down: diamonds.
        Manhattan = "manhattan",
        /// The larger of across and down: squares.
        Chebyshev = "chebyshev",
    }
}

operator! {
    /// Voronoi cells around scattered points, for stones, scales and cracks.
    ///
    /// `distance` is 0 at each point and 1 a cell away. `edge` is 0 on each border and 1 half a
    /// cell inside. `id` is one random grey per cell.
    Cells = "texture.cells", () -> (distance: Bitmap, edge: Bitmap, id: Bitmap) {
        /// How many cells fit across and down.
        count: [i32; 2] = [8, 8], limit 1..=1024, slider 1..=64;
        /// How far the points stray from a regular grid.
        jitter: f32 = 1.0, limit 0.0..=1.0;
        /// How distance is measured, which shapes the cells.
        metric: Metric = Metric::Euclidean;
        /// Picks other points.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Operator for Cells {
    fn evaluate(&self, (): (), _: &Context) -> Result<Self::Outputs, Failure> {
        let Self { count, jitter, metric, seed } = *self;
        let (count, jitter) = (counts(count), Number(jitter));
        let make =
            |output| Bitmap::per_tile(&[], 1, CellKernel { count, jitter, metric, seed, output });
        Ok((make(CellOutput::Distance), make(CellOutput::Edge), make(CellOutput::Id)))
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.count[0], self.count[1])
    }
}

operator! {
    /// Courses of bricks, tiles or planks.
    ///
    /// `shape` is 0 in the mortar and 1 on the faces. `id` is one random grey per brick.
    Bricks = "texture.bricks", () -> (shape: Bitmap, id: Bitmap) {
        /// How many bricks fit across, and how many courses down.
        count: [i32; 2] = [4, 10], limit 1..=1024, slider 1..=32;
        /// How far each course is shifted from the one above, in bricks.
        offset: f32 = 0.5, limit 0.0..=1.0;
        /// How much the bricks differ in length.
        jitter: f32 = 0.0, limit 0.0..=1.0;
        /// The width of the joints.
        mortar: f32 = 0.01, limit 0.0..=0.5, slider 0.0..=0.05, unit Width;
        /// The width of the slope from the joint up to the face.
        bevel: f32 = 0.006, limit 0.0..=0.5, slider 0.0..=0.05, unit Width;
        /// The radius of the corners.
        corner: f32 = 0.006, limit 0.0..=0.5, slider 0.0..=0.05, unit Width;
        /// Picks other ids and lengths.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Operator for Bricks {
    fn evaluate(&self, (): (), _: &Context) -> Result<Self::Outputs, Failure> {
        let kernel = |output, [mortar, bevel, corner]: [f32; 3]| BrickKernel {
            count: counts(self.count),
            offset: Number(self.offset),
            jitter: Number(self.jitter),
            mortar: Number(mortar),
            bevel: Number(bevel),
            corner: Number(corner),
            seed: self.seed,
            output,
        };
        let shape = kernel(BrickOutput::Shape, [self.mortar, self.bevel, self.corner]);
        // The ids ignore the edges, so what is made of them stays cached while those change.
        let id = kernel(BrickOutput::Id, [0.0; 3]);
        Ok((Bitmap::per_tile(&[], 1, shape), Bitmap::per_tile(&[], 1, id)))
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.count[0], self.count[1])
    }
}
