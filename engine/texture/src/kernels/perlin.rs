//! Gradient noise in octaves.
//!
//! Every lattice point holds a random gradient: it raises the surface on one side and lowers it on
//! the other. Perlin's own fade curve makes the result zero at each lattice point and stretches it
//! along the axes, which shows once it is lit or ridged. Here the gradients fall off by a cubic
//! B-spline, which is nearly round, over a lattice of two points per cell.
//!
//! The spline is separable. A lattice row is spread over the tile's columns once, and then a pixel
//! costs four multiplications per octave.

use super::{
    Number, Row, TILE_HEIGHT, TILE_WIDTH, Tile, TileKernel, TileTask,
    random::{Random, mix},
    saturate, to_integer, visibility,
};
use crate::operators::NoiseMode;

const LANES: usize = 8;
const POINTS_PER_CELL: usize = 2;
/// The lattice columns under a tile at a cell per pixel, with the spline's reach and some padding.
const MAX_POINTS: usize = TILE_WIDTH * POINTS_PER_CELL + 3 * LANES;
/// The standard deviation of one octave made from 16-bit gradients, by the spline's integrals.
const RAW_DEVIATION: f32 = 12_915.0;
/// The standard deviation of smooth noise. Less than one pixel in a thousand is clipped.
const CONTRAST: f32 = 0.15;
/// The height of folded noise at one standard deviation.
const FOLDED_CONTRAST: f32 = 0.4;
/// The mean absolute value of an octave, in standard deviations.
const FOLDED_MEAN: f32 = 0.81;

/// A row with room for a last vector to spill over.
type PaddedRow = [f32; TILE_WIDTH + LANES];

#[derive(Hash)]
pub(crate) struct PerlinKernel {
    pub count: [usize; 2],
    pub octaves: usize,
    pub gain: Number,
    pub mode: NoiseMode,
    pub seed: i32,
}

impl PerlinKernel {
    /// Each octave's share of the result, in deviations of its own. It ignores the picture's size,
    /// so that fading the fine octaves out leaves the coarse ones as they are.
    #[inline(always)]
    fn amplitudes(&self) -> impl Iterator<Item = f32> {
        let gain = self.gain.0;
        let falling = std::iter::successors(Some(1.0_f32), move |a| Some(a * gain));
        let falling = falling.take(self.octaves);
        let scale = match self.mode {
            NoiseMode::Smooth => CONTRAST / falling.clone().map(|a| a * a).sum::<f32>().sqrt(),
            NoiseMode::Billow => FOLDED_CONTRAST / falling.clone().sum::<f32>(),
            NoiseMode::Ridged => -FOLDED_CONTRAST / falling.clone().sum::<f32>(),
        };
        falling.map(move |amplitude| amplitude * scale)
    }
}

impl TileKernel for PerlinKernel {
    #[inline(always)]
    fn fill(&self, task: &TileTask, out: &mut [Box<Tile>]) {
        let rows = &mut out[0].0[..task.rows];
        rows.fill([0.0; TILE_WIDTH]);
        let (mut base, mean) = match self.mode {
            NoiseMode::Smooth => (0.5, 0.0),
            NoiseMode::Billow => (0.0, FOLDED_MEAN),
            NoiseMode::Ridged => (1.0, FOLDED_MEAN),
        };
        for (index, amplitude) in self.amplitudes().enumerate() {
            let count = self.count.map(|count| count << index);
            let visible = visibility(task.size, count);
            base += amplitude * mean * (1.0 - visible);
            // Below this an octave is lost in rounding, and subnormal numbers are slow.
            if (amplitude * visible).abs() > 1e-9 {
                let octave = Octave::new(task, count, Random::new(self.seed, 1).at(index));
                octave.add(rows, amplitude * visible / RAW_DEVIATION, self.mode);
            }
        }
        for value in rows.as_flattened_mut() {
            *value = saturate(*value + base);
        }
    }
}

/// Maps the pixels of one axis to the lattice.
struct Axis {
    points: usize,
    points_per_pixel: f64,
    /// Where the lattice stands. Octaves that shared their lines would show them.
    shift: f64,
}

impl Axis {
    #[inline(always)]
    fn new(cells: usize, pixels: usize, random: Random) -> Self {
        let points = cells * POINTS_PER_CELL;
        let points_per_pixel = points as f64 / pixels as f64;
        Self { points, points_per_pixel, shift: f64::from(random.unit()) }
    }

    /// The first of the four points that reach a pixel, not wrapped yet, and the way to the next.
    #[inline(always)]
    fn locate(&self, pixel: i32) -> (u32, f32) {
        let position = (f64::from(pixel) + 0.5) * self.points_per_pixel + self.shift;
        let point = position.floor();
        (to_integer(point as f32), (position - point) as f32)
    }
}

/// The weights of four neighbouring points at `t` between the middle two.
#[inline(always)]
fn spline(t: f32) -> [f32; 4] {
    let outer = |t: f32| t * t * t * (1.0 / 6.0);
    let inner = |t: f32| t * t * (0.5 * t - 1.0) + 2.0 / 3.0;
    [outer(1.0 - t), inner(t), inner(1.0 - t), outer(t)]
}

/// One octave over one tile.
struct Octave {
    top: usize,
    down: Axis,
    random: Random,
    /// Per pixel column, the weights of its four lattice columns.
    weights: [PaddedRow; 4],
    /// Up to a vector of pixel columns that share their lattice columns: the first of each.
    runs: [(u16, u16); TILE_WIDTH],
    run_count: usize,
    /// A random number per lattice column under the tile.
    columns: [u32; MAX_POINTS],
    column_count: usize,
}

impl Octave {
    #[inline(always)]
    fn new(task: &TileTask, count: [usize; 2], random: Random) -> Self {
        let across = Axis::new(count[0], task.size.width, random.at(0));
        let mut weights = [[0.0; TILE_WIDTH + LANES]; 4];
        let mut points = [0; TILE_WIDTH];
        for x in 0..TILE_WIDTH {
            let (point, t) = across.locate((task.x + x) as i32);
            points[x] = point;
            [weights[0][x], weights[1][x], weights[2][x], weights[3][x]] = spline(t);
        }

        let mut runs = [(0, 0); TILE_WIDTH];
        let (mut run_count, mut x) = (0, 0);
        while x < TILE_WIDTH {
            runs[run_count] = (x as u16, (points[x] - points[0]) as u16);
            run_count += 1;
            let next = &points[x..(x + LANES).min(TILE_WIDTH)];
            x += match next {
                [first, .., last] if first == last => next.len(),
                _ => next.iter().take_while(|&&point| point == next[0]).count(),
            };
        }

        let column_count = (points[TILE_WIDTH - 1] - points[0]) as usize + 5;
        let mut columns = [0; MAX_POINTS];
        let (mut column, column_random) = (points[0] as usize % across.points, random.at(2));
        for slot in &mut columns[..column_count] {
            *slot = column_random.at(column).0;
            column = if column + 1 == across.points { 0 } else { column + 1 };
        }

        let down = Axis::new(count[1], task.size.height, random.at(1));
        let random = random.at(3);
        Self { top: task.y, down, random, weights, runs, run_count, columns, column_count }
    }

    /// The gradients of a lattice row: x in the upper 16 bits and y in the lower.
    #[inline(always)]
    fn gradients(&self, row: u32, out: &mut [u32; MAX_POINTS]) {
        let row = self.random.at(row as usize % self.down.points).0;
        let columns = self.columns.as_chunks::<LANES>().0;
        let vectors = self.column_count.div_ceil(LANES);
        for (out, columns) in out.as_chunks_mut::<LANES>().0.iter_mut().zip(columns).take(vectors) {
            for lane in 0..LANES {
                out[lane] = mix(columns[lane].wrapping_add(row));
            }
        }
    }

    /// Spreads the heights that the gradients of two lattice rows leave over the pixel columns.
    #[inline(always)]
    fn spread(&self, [row, below]: [&[u32; MAX_POINTS]; 2], out: &mut PaddedRow) {
        let mut heights = [0.0; MAX_POINTS];
        for start in (0..self.column_count).step_by(LANES) {
            let (row, below) = (&row[start..][..=LANES], &below[start..][..LANES]);
            for (lane, height) in heights[start..][..LANES].iter_mut().enumerate() {
                let rise = (row[lane + 1] >> 16) + (below[lane] & 0xffff);
                let fall = (row[lane] >> 16) + (row[lane] & 0xffff);
                *height = (rise as i32).wrapping_sub(fall as i32) as f32;
            }
        }
        // A short run spills into the next one, which then overwrites it.
        for &(x, point) in &self.runs[..self.run_count] {
            let (x, h) = (usize::from(x) % TILE_WIDTH, &heights[usize::from(point)..][..4]);
            let w = &self.weights;
            let mut vector = [0.0; LANES];
            for (lane, value) in vector.iter_mut().enumerate() {
                let x = x + lane;
                *value = (h[0] * w[0][x] + h[1] * w[1][x]) + (h[2] * w[2][x] + h[3] * w[3][x]);
            }
            out[x..x + LANES].copy_from_slice(&vector);
        }
    }

    #[inline(always)]
    fn add(&self, rows: &mut [Row], amplitude: f32, mode: NoiseMode) {
        // The last four lattice rows, and the gradients of the last two, by row number.
        let mut spread = [[0.0; TILE_WIDTH + LANES]; 4];
        let mut gradients = [[0; MAX_POINTS]; 2];
        let (mut firsts, mut weights) = ([0; TILE_HEIGHT], [[0.0; TILE_HEIGHT]; 4]);
        for y in 0..TILE_HEIGHT {
            let (first, t) = self.down.locate((self.top + y) as i32);
            let [a, b, c, d] = spline(t);
            firsts[y] = first;
            [weights[0][y], weights[1][y]] = [a * amplitude, b * amplitude];
            [weights[2][y], weights[3][y]] = [c * amplitude, d * amplitude];
        }
        let mut next = firsts[0];
        self.gradients(next, &mut gradients[next as usize % 2]);

        for (y, (row, first)) in rows.iter_mut().zip(firsts).enumerate() {
            while next < first + 4 {
                let [this, below] = [next as usize, next as usize + 1];
                self.gradients(next + 1, &mut gradients[below % 2]);
                self.spread([&gradients[this % 2], &gradients[below % 2]], &mut spread[this % 4]);
                next += 1;
            }
            let lattice = |offset: usize| &spread[(first as usize + offset) % 4];
            let (a, b, c, d) = (lattice(0), lattice(1), lattice(2), lattice(3));
            let w = [weights[0][y], weights[1][y], weights[2][y], weights[3][y]];
            let noise = |x: usize| (a[x] * w[0] + b[x] * w[1]) + (c[x] * w[2] + d[x] * w[3]);
            let values = row.iter_mut().enumerate();
            match mode {
                NoiseMode::Smooth => values.for_each(|(x, value)| *value += noise(x)),
                NoiseMode::Billow => values.for_each(|(x, value)| *value += noise(x).abs()),
                NoiseMode::Ridged => values.for_each(|(x, value)| *value -= noise(x).abs()),
            }
        }
    }
}
