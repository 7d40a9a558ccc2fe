//! Reads a page at the places that a second one names. Every mapping of space ends here.
//!
//! Where the places lie further apart than pixels do, it reads smaller copies of the page. How
//! they lie to each other also says how the vectors of a normal map must turn.

use std::{array::from_fn, borrow::Cow};

use rayon::prelude::*;
use werkbank_graph::Failure;

use super::{
    Number, PageKernel, PageTask, Row, TILE_WIDTH, max, min,
    neighbours::{Taps, interpolate},
    saturate,
    scale::Scaling,
};
use crate::{
    Edges,
    page::{Page, Size},
};

/// A footprint of up to this many pixels is left to the bilinear filter alone.
const SLACK: f32 = 1.2;
/// How many times as long as wide a footprint can be before it is widened.
const LONGEST: f32 = 2.5;

/// Its inputs are a picture, and for each pixel the `u` and `v` at which to read that.
#[derive(Hash)]
pub(crate) struct Lookup {
    /// What lies beyond the picture, across and down. With `None`, it is zero.
    pub edges: [Option<Edges>; 2],
    /// How much smaller the picture gets along its two axes, if that is the same everywhere.
    pub shrinking: Option<[Number; 2]>,
    /// Whether the first two planes are a vector, right and up.
    pub has_vectors: bool,
}

/// For some pixels of a row, how many pixels their place moves with a step to the next pixel.
struct Steps {
    /// Across and down in the source, for a step to the right.
    right: [Row; 2],
    /// The same for a step down.
    down: [Row; 2],
}

impl Steps {
    #[inline(always)]
    fn new(places: &Page, [x, y]: [usize; 2]) -> Self {
        let Size { width, height } = places.size;
        let mut steps = Self { right: [[0.0; TILE_WIDTH]; 2], down: [[0.0; TILE_WIDTH]; 2] };
        for (plane, side) in [width, height].into_iter().enumerate() {
            let (mut row, mut rows) = ([0.0; TILE_WIDTH + 4], [[0.0; TILE_WIDTH]; 5]);
            places.read(plane, [x + 2 * width - 2, y], &mut row);
            for (index, row) in rows.iter_mut().enumerate() {
                places.read(plane, [x, y + 2 * height - 2 + index], row);
            }
            for x in 0..TILE_WIDTH {
                let along = [row[x], row[x + 1], row[x + 2], row[x + 3], row[x + 4]];
                steps.right[plane][x] = smoother_step(along) * side as f32;
                let along = [rows[0][x], rows[1][x], rows[2][x], rows[3][x], rows[4][x]];
                steps.down[plane][x] = smoother_step(along) * side as f32;
            }
        }
        steps
    }

    /// Which of the ever smaller copies each pixel reads, and how far to each side of its place.
    #[inline(always)]
    fn footprints(&self, size: Size) -> (Row, [Row; 2]) {
        let (mut levels, mut reach) = ([0.0; TILE_WIDTH], [[0.0; TILE_WIDTH]; 2]);
        for x in 0..TILE_WIDTH {
            let ([a, c], [b, d]) = self.at(x);
            let (right, down) = (a * a + c * c, b * b + d * d);
            let (across, along) = if right > down { (a, c) } else { (b, d) };
            let long = max(max(right, down).sqrt(), 1e-6);
            let short = min((a * d - b * c).abs() / long, long);
            let width = max(max(short, long / LONGEST), SLACK);
            // The bits of a float are its logarithm, with straight lines between powers of two.
            let above_one = (width / SLACK).to_bits() as i32 - 1.0_f32.to_bits() as i32;
            levels[x] = above_one as f32 / (1 << 23) as f32;
            let share = max(1.0 - width / long, 0.0) * 0.45;
            reach[0][x] = across * share / size.width as f32;
            reach[1][x] = along * share / size.height as f32;
        }
        (levels, reach)
    }

    #[inline(always)]
    fn at(&self, x: usize) -> ([f32; 2], [f32; 2]) {
        ([self.right[0][x], self.right[1][x]], [self.down[0][x], self.down[1][x]])
    }

    /// Turns and mirrors vectors as the picture is turned and mirrored. Stretching leaves them.
    #[inline(always)]
    fn turn(&self, rights: &mut Row, ups: &mut Row) {
        for x in 0..TILE_WIDTH {
            let ([a, c], [b, d]) = self.at(x);
            let hand = if a * d < b * c { -1.0 } else { 1.0 };
            let (cosine, sine) = (a + hand * d + 1e-12, c - hand * b);
            let length = max((cosine * cosine + sine * sine).sqrt(), 1e-12);
            let (right, up) = (rights[x] / length, ups[x] / length);
            (rights[x], ups[x]) = (cosine * right - sine * up, hand * (sine * right + cosine * up));
        }
    }
}

/// The step at the middle of five values, from the side on which they neither jump nor fold.
#[inline(always)]
fn smoother_step([first, before, here, after, last]: [f32; 5]) -> f32 {
    let (behind, ahead) = (here - before, after - here);
    if (behind - (before - first)).abs() < (ahead - (last - after)).abs() { behind } else { ahead }
}

impl Lookup {
    /// The picture as large as it is needed at most, then halved again and again.
    fn copies<'a>(&self, task: &PageTask<'a>) -> Result<Vec<Cow<'a, Page>>, Failure> {
        let mut copies = vec![Cow::Borrowed(task.sources[0])];
        loop {
            let last = &copies[copies.len() - 1];
            let [across, down] = self.shrinking.map_or([2.0; 2], |it| it.map(|it| it.0.max(1.0)));
            let shrunk = |side: usize, by: f32| ((side as f32 / by).round() as usize).max(1);
            let (width, height) = (shrunk(last.size.width, across), shrunk(last.size.height, down));
            if last.size == (Size { width, height }) {
                return Ok(copies);
            }
            let copy = Cow::Owned(Scaling::Area.run(last, Size { width, height }, task.context)?);
            if self.shrinking.is_some() {
                return Ok(vec![copy]);
            }
            copies.push(copy);
        }
    }

    /// Adds a copy's values at some places to the sums.
    #[inline(always)]
    fn add(&self, copy: &Page, places: &[Row; 2], weights: &Row, sums: &mut [Row]) {
        let across = self.taps(0, copy.size.width, &places[0]);
        let down = self.taps(1, copy.size.height, &places[1]);
        for (plane, sums) in copy.planes.iter().zip(sums) {
            let mut values = [0.0; TILE_WIDTH];
            interpolate(plane, copy.size.width, [&across, &down], &mut values);
            for x in 0..TILE_WIDTH {
                sums[x] += values[x] * weights[x];
            }
        }
    }

    #[inline(always)]
    fn taps(&self, axis: usize, side: usize, places: &Row) -> Taps {
        let pixels = from_fn(|x| places[x] * side as f32 - 0.5);
        Taps::new(self.edges[axis].unwrap_or(Edges::Clamp), side, &[0.0; TILE_WIDTH], &pixels, 1.0)
    }

    /// Blends the two copies nearest in size, at two places along each footprint.
    #[inline(always)]
    fn add_filtered(&self, copies: &[Cow<Page>], at: &[Row; 2], steps: &Steps, sums: &mut [Row]) {
        let (mut levels, reach) = steps.footprints(copies[0].size);
        levels.iter_mut().for_each(|level| *level = min(*level, copies.len() as f32 - 1.0));
        let is_round = reach.as_flattened().iter().all(|&it| it == 0.0);
        let sides: &[f32] = if is_round { &[0.0] } else { &[-1.0, 1.0] };
        let (lowest, highest) =
            levels.iter().fold((f32::MAX, 0.0), |(low, high), &it| (min(low, it), max(high, it)));
        let wanted = copies.iter().enumerate().take(highest.ceil() as usize + 1);
        for (level, copy) in wanted.skip(lowest as usize) {
            let weights =
                from_fn(|x| saturate(1.0 - (levels[x] - level as f32).abs()) / sides.len() as f32);
            for side in sides {
                let places = from_fn(|axis| from_fn(|x| at[axis][x] + reach[axis][x] * side));
                self.add(copy, &places, &weights, sums);
            }
        }
    }

    /// Computes the pixels from `start` rightwards.
    #[inline(always)]
    fn fill(&self, copies: &[Cow<Page>], map: &Page, start: [usize; 2], sums: &mut [Row]) {
        let mut places = [[0.0; TILE_WIDTH]; 2];
        places.iter_mut().enumerate().for_each(|(axis, row)| map.read(axis, start, row));
        sums.fill([0.0; TILE_WIDTH]);
        if self.shrinking.is_some() {
            self.add(&copies[0], &places, &[1.0; TILE_WIDTH], sums);
            if !self.has_vectors && !self.edges.contains(&None) {
                return;
            }
        }
        let steps = Steps::new(map, start);
        if self.shrinking.is_none() {
            self.add_filtered(copies, &places, &steps, sums);
        }
        for (axis, side) in [map.size.width, map.size.height].into_iter().enumerate() {
            if self.edges[axis].is_none() {
                fade_outside(&places[axis], side, [&steps.right[axis], &steps.down[axis]], sums);
            }
        }
        if let (true, [rights, ups, ..]) = (self.has_vectors, sums) {
            self.mirror(0, &places[0], rights);
            self.mirror(1, &places[1], ups);
            steps.turn(rights, ups);
        }
    }

    /// Turns round one part of the vectors that come from a mirror image beyond the edges.
    #[inline(always)]
    fn mirror(&self, axis: usize, places: &Row, parts: &mut Row) {
        if self.edges[axis] == Some(Edges::Mirror) {
            for (part, place) in parts.iter_mut().zip(places) {
                *part *= if place - (place / 2.0).floor() * 2.0 < 1.0 { 1.0 } else { -1.0 };
            }
        }
    }
}

/// Leaves of each pixel the share that lies between the picture's two edges along one axis.
#[inline(always)]
fn fade_outside(places: &Row, side: usize, [right, down]: [&Row; 2], sums: &mut [Row]) {
    let shares: Row = from_fn(|x| {
        let pixel = max((right[x] * right[x] + down[x] * down[x]).sqrt() / side as f32, 1e-9);
        saturate(0.5 + places[x] / pixel) - saturate(0.5 + (places[x] - 1.0) / pixel)
    });
    for sums in sums {
        sums.iter_mut().zip(&shares).for_each(|(sum, share)| *sum *= share);
    }
}

impl PageKernel for Lookup {
    fn working_bytes(&self, size: Size) -> usize {
        // Four planes, of which the halved copies together take about a third.
        size.plane_bytes() * if self.shrinking.is_some() { 4 } else { 2 }
    }

    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let (copies, map) = (self.copies(task)?, task.sources[1]);
        let mut page = Page::black(task.size, copies[0].planes.len());
        page.bands_mut(1).into_par_iter().enumerate().try_for_each(|(y, mut planes)| {
            let sums = &mut [[0.0; TILE_WIDTH]; 4][..planes.len()];
            for x in (0..task.size.width).step_by(TILE_WIDTH) {
                task.simd.run(
                    #[inline(always)]
                    || self.fill(&copies, map, [x, y], sums),
                );
                let length = TILE_WIDTH.min(task.size.width - x);
                for (plane, sums) in planes.iter_mut().zip(&*sums) {
                    plane[x..][..length].copy_from_slice(&sums[..length]);
                }
            }
            task.context.check()
        })?;
        Ok(page)
    }
}
