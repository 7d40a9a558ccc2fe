//! Patterns made from a seed.

use werkbank_graph::{Context, Failure, Handle, Operator, choice, operator};

use crate::{
    Bitmap,
    kernels::{
        Number,
        cells::{CellKernel, CellOutput},
        perlin::PerlinKernel,
    },
    pixel::Pixel,
};

/// A count as the kernels take it, even from a caller who ignores the declared limits.
pub(super) fn counts(count: [i32; 2]) -> [usize; 2] {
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
    Perlin = "texture.perlin" key 'P', () -> Bitmap {
        /// How many of the largest features fit across and down. Unequal counts make streaks.
        count: [i32; 2] = [4, 4], limit 1..=4096, slider 1..=64, handle |_| Handle::Count;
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
    /// cell inside. `id` is one random grey per cell. `uv` is the place within the cell, red to the
    /// right and green down, with its point at 0.5. These two are not anti-aliased.
    Cells = "texture.cells" key 'V', () -> (distance: Bitmap, edge: Bitmap, id: Bitmap, uv: Bitmap) {
        /// How many cells fit across and down.
        count: [i32; 2] = [8, 8], limit 1..=1024, slider 1..=64, handle |_| Handle::Count;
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
        let [u, v] = [0, 1].map(|axis| make(CellOutput::Place(axis)));
        let uv = Bitmap::per_pixel(&[&u, &v], |site, inputs| {
            Pixel::new([inputs[0].grey(), inputs[1].grey(), site.builder.float(0.0)])
        });
        Ok((make(CellOutput::Distance), make(CellOutput::Edge), make(CellOutput::Id), uv))
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.count[0], self.count[1])
    }
}
