//! Voronoi cells around one random point per grid cell.
//!
//! The search is exact. Instead of trying 25 neighbours for every pixel, it narrows the points
//! down for ever smaller squares of pixels, and most pixels then try two or three.

use super::{
    Number, TILE_HEIGHT, TILE_WIDTH, Tile, TileKernel, TileTask, max, min, random::Random,
    saturate, visibility,
};
use crate::operators::Metric;

const LANES: usize = 8;
/// Keeps rounding from dropping a point that ties.
const MARGIN: f32 = 0.01;

type Lanes = [f32; LANES];

/// What is measured at each pixel. Lengths are in grid cells.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum CellOutput {
    /// The distance to the nearest point, up to 1.
    Distance,
    /// Twice the distance to the nearest border, up to 1.
    Edge,
    /// The nearest point's random value.
    Id,
    /// The place along an axis, from 0 to 1 with the nearest point at 0.5.
    Place(usize),
}

#[derive(Hash)]
pub(crate) struct CellKernel {
    pub count: [usize; 2],
    pub jitter: Number,
    pub metric: Metric,
    pub seed: i32,
    pub output: CellOutput,
}

#[derive(Clone, Copy, Default)]
struct Point {
    x: f32,
    y: f32,
    id: f32,
}

/// A metric as a type, so that the inner loops do not branch on it.
trait Norm {
    /// Orders offsets as their length does, and is cheaper.
    fn rank(x: f32, y: f32) -> f32;

    #[inline(always)]
    fn length(rank: f32) -> f32 {
        rank
    }

    /// Twice the distance to the border with a rival: from how much worse it ranks than the
    /// nearest point, and the offset between the two.
    #[inline(always)]
    fn border(lead: f32, _x: f32, _y: f32) -> f32 {
        lead
    }
}

struct Euclidean;
struct Manhattan;
struct Chebyshev;

impl Norm for Euclidean {
    #[inline(always)]
    fn rank(x: f32, y: f32) -> f32 {
        x * x + y * y
    }

    #[inline(always)]
    fn length(rank: f32) -> f32 {
        rank.sqrt()
    }

    /// The true distance to the bisector, so that borders are equally wide all along.
    #[inline(always)]
    fn border(lead: f32, x: f32, y: f32) -> f32 {
        lead / Self::rank(x, y).sqrt()
    }
}

impl Norm for Manhattan {
    #[inline(always)]
    fn rank(x: f32, y: f32) -> f32 {
        x.abs() + y.abs()
    }
}

impl Norm for Chebyshev {
    #[inline(always)]
    fn rank(x: f32, y: f32) -> f32 {
        max(x.abs(), y.abs())
    }
}

impl TileKernel for CellKernel {
    #[inline(always)]
    fn fill(&self, task: &TileTask, out: &mut [Box<Tile>]) {
        let visible = visibility(task.size, self.count);
        let tile = &mut *out[0];
        if visible == 0.0 {
            return tile.0.fill([self.mean(); TILE_WIDTH]);
        }
        match self.metric {
            Metric::Euclidean => self.search::<Euclidean>(task, tile),
            Metric::Manhattan => self.search::<Manhattan>(task, tile),
            Metric::Chebyshev => self.search::<Chebyshev>(task, tile),
        }
        if visible < 1.0 {
            let mean = self.mean();
            for value in tile.0.as_flattened_mut() {
                *value = mean + (*value - mean) * visible;
            }
        }
    }
}

impl CellKernel {
    /// The average over many cells, between those of a regular and of a fully jittered grid.
    fn mean(&self) -> f32 {
        let [regular, jittered] = match (self.output, self.metric) {
            (CellOutput::Id | CellOutput::Place(_), _) => [0.5, 0.5],
            (CellOutput::Distance, Metric::Euclidean) => [0.383, 0.429],
            (CellOutput::Distance, Metric::Manhattan) => [0.5, 0.538],
            (CellOutput::Distance, Metric::Chebyshev) => [0.333, 0.382],
            (CellOutput::Edge, Metric::Euclidean) => [0.333, 0.332],
            (CellOutput::Edge, Metric::Manhattan) => [0.333, 0.336],
            (CellOutput::Edge, Metric::Chebyshev) => [0.333, 0.24],
        };
        regular + (jittered - regular) * self.jitter.0 * self.jitter.0
    }

    /// The point of a grid cell, which may lie outside the picture.
    #[inline(always)]
    fn point(&self, column: i32, row: i32) -> Point {
        let wrap = |index: i32, count: usize| index.rem_euclid(count as i32) as usize;
        let random = Random::new(self.seed, 2).at(wrap(row, self.count[1]));
        let random = random.at(wrap(column, self.count[0]));
        let place = |index: i32, random: Random| {
            index as f32 + (0.5 + (random.unit() - 0.5) * self.jitter.0)
        };
        Point { x: place(column, random.at(0)), y: place(row, random.at(1)), id: random.unit() }
    }

    /// Cells grow with the jitter, and so does what lies between 0 and 1.
    #[inline(always)]
    fn place<N: Norm>(&self, axis: usize, xs: &Lanes, y: f32, near: &[Point]) -> Lanes {
        let [own] = nearest::<N, 1>(xs, y, near, |it| [if axis == 0 { it.x } else { it.y }]).1;
        let here = if axis == 0 { *xs } else { [y; LANES] };
        std::array::from_fn(|lane| saturate(0.5 + (here[lane] - own[lane]) / (1.0 + self.jitter.0)))
    }

    #[inline(always)]
    fn search<N: Norm>(&self, task: &TileTask, tile: &mut Tile) {
        let xs: [f32; TILE_WIDTH] = centres(task.x, self.count[0], task.size.width);
        let ys: [f32; TILE_HEIGHT] = centres(task.y, self.count[1], task.size.height);
        // A rival more than a cell farther than the nearest point has its border out of range.
        let slack = if self.output == CellOutput::Edge { 1.0 } else { 0.0 };
        // The side of the smallest squares, in pixels. Small cells repay narrowing further.
        let side = if task.size.width < 24 * self.count[0] { LANES } else { 2 * LANES };
        let (mut grid, mut around, mut rivals, mut near) = (vec![], vec![], vec![], vec![]);

        for left in (0..TILE_WIDTH.min(task.size.width - task.x)).step_by(TILE_HEIGHT) {
            let square = Square::over(&xs[left..][..TILE_HEIGHT], &ys);
            let cells = |axis: usize| {
                let reach = square.half[axis] + N::length(N::rank(1.0, 1.0)) + slack;
                let centre = square.centre[axis];
                (centre - reach).floor() as i32..=(centre + reach).floor() as i32
            };
            grid.clear();
            for row in cells(1) {
                grid.extend(cells(0).map(|column| self.point(column, row)));
            }
            square.narrow::<N>(&grid, slack, &mut around);

            for top in (0..task.rows).step_by(side) {
                for left in (left..left + TILE_HEIGHT).step_by(side) {
                    let (xs, ys) = (&xs[left..][..side], &ys[top..][..side]);
                    let block = Square::over(xs, ys);
                    block.narrow::<N>(&around, 0.0, &mut near);
                    if self.output == CellOutput::Edge {
                        block.narrow::<N>(&around, slack, &mut rivals);
                    }
                    for (row, &y) in tile.0[top..].iter_mut().zip(ys) {
                        let out = row[left..][..side].as_chunks_mut::<LANES>().0;
                        for (out, xs) in out.iter_mut().zip(xs.as_chunks().0) {
                            *out = match self.output {
                                CellOutput::Distance => distance::<N>(xs, y, &near),
                                CellOutput::Edge => edge::<N>(xs, y, &near, &rivals),
                                CellOutput::Id => id::<N>(xs, y, &near),
                                CellOutput::Place(axis) => self.place::<N>(axis, xs, y, &near),
                            };
                        }
                    }
                }
            }
        }
    }
}

/// The centres of the pixels from `first` on, in grid cells.
#[inline(always)]
fn centres<const N: usize>(first: usize, cells: usize, pixels: usize) -> [f32; N] {
    let scale = cells as f64 / pixels as f64;
    let mut centres = [0.0; N];
    for (index, centre) in centres.iter_mut().enumerate() {
        *centre = ((f64::from((first + index) as i32) + 0.5) * scale) as f32;
    }
    centres
}

/// The box around some pixel centres, in grid cells.
struct Square {
    centre: [f32; 2],
    half: [f32; 2],
}

impl Square {
    #[inline(always)]
    fn over(xs: &[f32], ys: &[f32]) -> Self {
        let ends = [xs, ys].map(|axis| (axis[0], axis[axis.len() - 1]));
        Self { centre: ends.map(|(a, b)| (a + b) / 2.0), half: ends.map(|(a, b)| (b - a) / 2.0) }
    }

    /// Keeps, in order, the points that somewhere in the box are within `slack` of the nearest.
    #[inline(always)]
    fn narrow<N: Norm>(&self, points: &[Point], slack: f32, kept: &mut Vec<Point>) {
        let ([x, y], [half_x, half_y]) = (self.centre, self.half);
        // No pixel is farther from its own grid cell's point than that cell's diagonal.
        let mut worst = N::rank(1.0, 1.0);
        for point in points {
            worst = min(N::rank((point.x - x).abs() + half_x, (point.y - y).abs() + half_y), worst);
        }
        let reach = N::rank(N::length(worst) + slack + MARGIN, 0.0);
        kept.resize(points.len(), Point::default());
        let mut count = 0;
        for point in points {
            let gap_x = max((point.x - x).abs() - half_x, 0.0);
            let gap_y = max((point.y - y).abs() - half_y, 0.0);
            kept[count] = *point;
            count += usize::from(N::rank(gap_x, gap_y) <= reach);
        }
        kept.truncate(count);
    }
}

#[inline(always)]
fn distance<N: Norm>(xs: &Lanes, y: f32, near: &[Point]) -> Lanes {
    let mut best = [1.0; LANES];
    for point in near {
        for lane in 0..LANES {
            best[lane] = min(N::rank(xs[lane] - point.x, y - point.y), best[lane]);
        }
    }
    best.map(N::length)
}

/// The rank of the nearest point, and what `take` takes from it.
#[inline(always)]
fn nearest<N: Norm, const TAKEN: usize>(
    xs: &Lanes,
    y: f32,
    near: &[Point],
    take: impl Fn(&Point) -> [f32; TAKEN],
) -> (Lanes, [Lanes; TAKEN]) {
    let (mut best, mut taken) = ([f32::MAX; LANES], [[0.0; LANES]; TAKEN]);
    for point in near {
        let values = take(point);
        for lane in 0..LANES {
            let rank = N::rank(xs[lane] - point.x, y - point.y);
            for (taken, value) in taken.iter_mut().zip(values) {
                taken[lane] = if rank < best[lane] { value } else { taken[lane] };
            }
            best[lane] = min(rank, best[lane]);
        }
    }
    (best, taken)
}

#[inline(always)]
fn id<N: Norm>(xs: &Lanes, y: f32, near: &[Point]) -> Lanes {
    nearest::<N, 1>(xs, y, near, |point| [point.id]).1[0]
}

#[inline(always)]
fn edge<N: Norm>(xs: &Lanes, y: f32, near: &[Point], rivals: &[Point]) -> Lanes {
    let (best, [own_x, own_y]) = nearest::<N, 2>(xs, y, near, |point| [point.x, point.y]);
    let mut edge = [1.0; LANES];
    for rival in rivals {
        for lane in 0..LANES {
            let lead = N::rank(xs[lane] - rival.x, y - rival.y) - best[lane];
            let (apart_x, apart_y) = (rival.x - own_x[lane], rival.y - own_y[lane]);
            let border = min(N::border(lead, apart_x, apart_y), edge[lane]);
            edge[lane] = if apart_x.abs() + apart_y.abs() > 0.0 { border } else { edge[lane] };
        }
    }
    edge
}

#[cfg(test)]
mod tests;
