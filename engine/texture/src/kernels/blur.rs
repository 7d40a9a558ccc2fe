//! A Gaussian blur that wraps around the edges, and takes the same time at any radius.
//!
//! A blurred picture needs only about one row per standard deviation. So the rows are first gathered
//! into that few by a spline, each of those is blurred along its length, and the rest of the blur
//! spreads them out again. A wider bell thus meets fewer rows, and memory is only read in order.
//! No weight is negative: black stays black, and one huge pixel leaves no streak.

use std::ops::Range;

use rayon::prelude::*;
use werkbank_graph::Failure;

use super::{
    Number, PageKernel, PageTask,
    bell::{Bell, spline},
};
use crate::page::{Page, Size, filled};

/// How many gathered rows there are to a standard deviation. With these, a blurred dot is within
/// 1 % of the true bell wherever it lies between them.
const ROWS_PER_DEVIATION: f64 = 1.25;
/// Fewer would make each reach around the picture.
const FEWEST_ROWS: usize = 8;
/// So many sums are made side by side, which keeps the adders busy.
const BLOCK: usize = 32;
/// The result is made so many pixels at a time.
const PIECE: usize = 4 * BLOCK;

/// The standard deviation, as a fraction of the width.
#[derive(Hash)]
pub(crate) struct BlurKernel(pub Number);

impl PageKernel for BlurKernel {
    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let mut blur = Blurring::new(self.0, task);
        let planes = task.sources[0].planes.iter().map(|plane| blur.plane(plane, None));
        Ok(Page { size: task.size, planes: planes.collect::<Result<_, _>>()? })
    }
}

/// The same for RGBA whose colour counts only as much as its alpha.
#[derive(Hash)]
pub(crate) struct CoverageBlurKernel(pub Number);

impl PageKernel for CoverageBlurKernel {
    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let (mut blur, source) = (Blurring::new(self.0, task), &task.sources[0].planes);
        let alpha = blur.plane(&source[3], None)?;
        let weights = Alpha { before: &source[3], after: &alpha };
        let color = source[..3].iter().map(|plane| blur.plane(plane, Some(weights)));
        let mut planes: Vec<_> = color.collect::<Result<_, _>>()?;
        planes.push(alpha);
        Ok(Page { size: task.size, planes })
    }
}

/// What a plane is multiplied by, and the blurred plane that it is then divided by.
#[derive(Clone, Copy)]
struct Alpha<'a> {
    before: &'a [f32],
    after: &'a [f32],
}

struct Blurring<'a> {
    filter: Filter<'a>,
    /// The gathered rows, blurred along their length.
    gathered: Vec<f32>,
}

struct Filter<'a> {
    task: &'a PageTask<'a>,
    /// How many rows are gathered.
    count: usize,
    /// From one gathered row to the next. It is an odd number of blocks, so that rows share no cache sets.
    stride: usize,
    /// From two gathered rows before the first on. There are none if all rows are kept.
    gaps: Vec<Gap>,
    along: Vec<f32>,
    /// For each row of the result, where its gathered rows begin, with their weights.
    spreading: Vec<Vec<(usize, f32)>>,
}

/// The rows between the middles of two gathered ones, with their weights in the four around them.
type Gap = Vec<(usize, [f32; 4])>;

/// The rows of a plane, perhaps with the alpha that they count by.
#[derive(Clone, Copy)]
struct Source<'a> {
    values: &'a [f32],
    alpha: Option<&'a [f32]>,
}

impl<'a> Blurring<'a> {
    fn new(radius: Number, task: &'a PageTask) -> Self {
        let filter = Filter::new(f64::from(radius.0) * task.size.width as f64, task);
        Self { gathered: filled(0.0, filter.count * filter.stride), filter }
    }

    fn plane(&mut self, values: &[f32], alpha: Option<Alpha>) -> Result<Vec<f32>, Failure> {
        // Rounding must not ripple a flat picture or lift opaque alpha off 1.
        if values.iter().all(|&value| value == values[0]) {
            return Ok(values.to_vec());
        }
        let (filter, PageTask { simd, context, .. }) = (&self.filter, self.filter.task);
        let source = Source { values, alpha: alpha.map(|it| it.before) };
        // Neighbouring shares both read the rows between them, so they are few.
        let share = filter.count.div_ceil(rayon::current_num_threads()).max(4);
        let shares = self.gathered.par_chunks_mut(share * filter.stride).enumerate();
        shares.try_for_each(|(index, rows)| {
            simd.run(
                #[inline(always)]
                || filter.gather(source, index * share, rows),
            )
        })?;
        // Collecting writes the plane once, where filling one would have to clear it first.
        let (gathered, alpha) = (&self.gathered, alpha.map(|it| it.after));
        let pieces = (0..values.len().div_ceil(PIECE)).into_par_iter().with_min_len(64);
        let pieces = pieces.map(|index| {
            simd.run(
                #[inline(always)]
                || {
                    filter.spread(
                        gathered,
                        alpha,
                        index * PIECE..values.len().min((index + 1) * PIECE),
                    )
                },
            )
        });
        let mut plane = pieces.collect::<Vec<_>>().into_flattened();
        plane.truncate(values.len());
        context.check().map(|()| plane)
    }
}

fn gaps(height: usize, count: usize) -> Vec<Gap> {
    let step = height as f64 / count as f64;
    let middle = |gathered: isize| (gathered as f64 + 0.5) * step - 0.5;
    let rows_after =
        |gathered| middle(gathered).ceil() as isize..middle(gathered + 1).ceil() as isize;
    let weight = |y: isize, gathered| spline((y as f64 - middle(gathered)) / step);
    let total = |gathered: isize| -> f64 {
        (gathered - 2..gathered + 2).flat_map(rows_after).map(|y| weight(y, gathered)).sum()
    };
    let gap = |before: isize| {
        let around = [-1, 0, 1, 2].map(|offset| (before + offset, total(before + offset)));
        let weights = |y| around.map(|(gathered, total)| (weight(y, gathered) / total) as f32);
        rows_after(before).map(|y| (y.rem_euclid(height as isize) as usize, weights(y))).collect()
    };
    (-2..=count as isize).map(gap).collect()
}

impl<'a> Filter<'a> {
    fn new(deviation: f64, task: &'a PageTask) -> Self {
        let Size { width, height } = task.size;
        let (on_pixels, stride) = (Bell::on_pixels(deviation), (width.div_ceil(BLOCK) | 1) * BLOCK);
        let count =
            ((height as f64 * ROWS_PER_DEVIATION / deviation).ceil() as usize).max(FEWEST_ROWS);
        let step = height as f64 / count as f64;
        let (count, gaps, mut spreading): (_, _, Vec<Vec<_>>) = if step < 1.5 {
            let taps = on_pixels.wrapped(0.0, height);
            let moved = |y| taps.iter().map(|&(at, it)| ((at + y) % height, it)).collect();
            (height, Vec::new(), (0..height).map(moved).collect())
        } else {
            let rest = Bell::new((deviation * deviation / (step * step) - 1.0 / 3.0).sqrt());
            let spread = |y| rest.wrapped((y as f64 + 0.5) / step - 0.5, count);
            (count, gaps(height, count), (0..height).into_par_iter().map(spread).collect())
        };
        spreading.iter_mut().flatten().for_each(|(row, _)| *row *= stride);
        Self { task, count, stride, gaps, along: on_pixels.halved(width), spreading }
    }

    /// Fills `out` with the gathered rows from `first` on.
    #[inline(always)]
    fn gather(&self, source: Source, first: usize, out: &mut [f32]) -> Result<(), Failure> {
        let (width, reach) = (self.task.size.width, self.along.len() - 1);
        let ones = vec![1.0; width];
        let row = |y: usize| {
            let alpha = source.alpha.map_or(&ones[..], |alpha| &alpha[y * width..][..width]);
            source.values[y * width..][..width]
                .iter()
                .zip(alpha)
                .map(|(value, alpha)| value * alpha)
        };
        let mut open = [(); 4].map(|()| vec![0.0; self.stride + 2 * reach]);
        let mut gaps = self.gaps.iter().skip(first);
        for (index, out) in out.chunks_exact_mut(self.stride).enumerate() {
            if self.gaps.is_empty() {
                open[0][reach..]
                    .iter_mut()
                    .zip(row(first + index))
                    .for_each(|(it, value)| *it = value);
            }
            // The first row has to wait for all four of its gaps.
            for gap in gaps.by_ref().take(if index == 0 { 4 } else { 1 }) {
                open.rotate_left(1);
                open[3].fill(0.0);
                let [a, b, c, d] = open.each_mut().map(|sums| &mut sums[reach..][..width]);
                for &(y, weights) in gap {
                    add_to_four(row(y), weights, a, b, c, d);
                }
            }
            self.blur_along(&mut open[0], out);
            self.task.context.check()?;
        }
        Ok(())
    }

    /// `padded` is a row with room for its end before it, and for its beginning after it.
    #[inline(always)]
    fn blur_along(&self, padded: &mut [f32], out: &mut [f32]) {
        let (width, reach) = (self.task.size.width, self.along.len() - 1);
        padded.copy_within(width..width + reach, 0);
        padded.copy_within(reach..2 * reach, reach + width);
        for (index, out) in out.as_chunks_mut().0.iter_mut().enumerate() {
            let near = &padded[index * BLOCK..][..BLOCK + 2 * reach];
            let lefts = near[..BLOCK + reach].array_windows::<BLOCK>().rev();
            let rights = near[reach..].array_windows::<BLOCK>();
            let mut sums = [0.0; BLOCK];
            for ((left, right), weight) in lefts.zip(rights).zip(&self.along) {
                for lane in 0..BLOCK {
                    sums[lane] += (left[lane] + right[lane]) * weight;
                }
            }
            *out = sums;
        }
    }

    /// These pixels of the result, counted along its rows.
    #[inline(always)]
    fn spread(
        &self,
        gathered: &[f32],
        alpha: Option<&[f32]>,
        pixels: Range<usize>,
    ) -> [f32; PIECE] {
        let (width, mut piece) = (self.task.size.width, [0.0; PIECE]);
        let (mut x, mut y, mut done) = (pixels.start % width, pixels.start / width, 0);
        while done < pixels.len() {
            let (taps, rest) = (&self.spreading[y], &mut piece[done..]);
            let length = match rest.first_chunk_mut::<BLOCK>().filter(|_| x + BLOCK <= width) {
                Some(block) => weighted_sum(&gathered[x..], taps, block),
                None => weighted_sum(&gathered[x..], taps, std::array::from_mut(&mut rest[0])),
            };
            (done, x) = (done + length, x + length);
            if x == width {
                (x, y) = (0, y + 1);
            }
        }
        for (value, &alpha) in piece.iter_mut().zip(alpha.map_or(&[][..], |alpha| &alpha[pixels])) {
            *value = if alpha > 0.0 { *value / alpha } else { 0.0 };
        }
        piece
    }
}

/// The rows are apart in the signature, so that the compiler knows that they do not overlap.
#[inline(always)]
fn add_to_four(
    row: impl Iterator<Item = f32>,
    weights: [f32; 4],
    a: &mut [f32],
    b: &mut [f32],
    c: &mut [f32],
    d: &mut [f32],
) {
    for ((((value, a), b), c), d) in row.zip(a).zip(b).zip(c).zip(d) {
        *a += value * weights[0];
        *b += value * weights[1];
        *c += value * weights[2];
        *d += value * weights[3];
    }
}

/// Returns `N`.
#[inline(always)]
fn weighted_sum<const N: usize>(rows: &[f32], taps: &[(usize, f32)], out: &mut [f32; N]) -> usize {
    let mut sums = [0.0; N];
    for &(start, weight) in taps {
        let values = &rows[start..start + N];
        for lane in 0..N {
            sums[lane] += values[lane] * weight;
        }
    }
    *out = sums;
    N
}
