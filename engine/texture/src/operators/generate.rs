//! Patterns made from a seed.

use werkbank_graph::{Context, Failure, Handle, Operator, choice, operator};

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
    /// cell inside. `id` is one random grey per cell.
    Cells = "texture.cells" key 'V', () -> (distance: Bitmap, edge: Bitmap, id: Bitmap) {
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
    Bricks = "texture.bricks" key 'K', () -> (shape: Bitmap, id: Bitmap) {
        /// How many bricks fit across, and how many courses down.
        count: [i32; 2] = [4, 10], limit 1..=1024, slider 1..=32, handle |_| Handle::Count;
        /// How far each course is shifted from the one above, in bricks.
        offset: f32 = 0.5, limit 0.0..=1.0, handle Bricks::shift_handle;
        /// How much the bricks differ in length.
        jitter: f32 = 0.0, limit 0.0..=1.0;
        /// The width of the joints.
        mortar: f32 = 0.01, limit 0.0..=0.5, slider 0.0..=0.05, unit Width,
            handle |it| it.edge_handle(2, 0.0, 0.5);
        /// The width of the slope from the joint up to the face.
        bevel: f32 = 0.006, limit 0.0..=0.5, slider 0.0..=0.05, unit Width,
            handle |it| it.edge_handle(3, it.mortar / 2.0, 1.0);
        /// The radius of the corners.
        corner: f32 = 0.006, limit 0.0..=0.5, slider 0.0..=0.05, unit Width,
            handle Bricks::corner_handle;
        /// Picks other ids and lengths.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Bricks {
    /// A point so many bricks from the first joint of a course, and so far down in that course.
    fn point(&self, course: i32, bricks: f32, down: f32) -> [f32; 2] {
        let course = (course % self.count[1].max(1)) as f32;
        let across = ((course * self.offset).fract() + bricks) / self.count[0] as f32;
        [across.fract(), (course + down) / self.count[1] as f32]
    }

    /// The first joint of the second course.
    fn shift_handle(&self) -> Handle {
        let from = [0.0, self.point(1, 0.0, 0.5)[1]];
        Handle::Length { from, degrees: 0.0, start: 0.0, scale: 1.0 / self.count[0] as f32 }
    }

    /// Downwards from the joint above a course, which no jitter moves.
    fn edge_handle(&self, course: i32, start: f32, scale: f32) -> Handle {
        Handle::Length { from: self.point(course, 0.5, 0.0), degrees: -90.0, start, scale }
    }

    /// Where the rounding ends on the left side of a brick.
    fn corner_handle(&self) -> Handle {
        let start = self.mortar / 2.0;
        Handle::Length { from: self.point(4, 1.0, 0.0), degrees: -90.0, start, scale: 1.0 }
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
