//! Makes mip-maps from the bands of a picture. Each pixel is the mean of the area that it covers.

use std::{iter::successors, ops::Range, sync::LazyLock};

use crate::band::{Band, Meaning, Source, to_u16};
use crate::transfer::{linear_of, srgb_of};

/// What a transparent pixel's colour still weighs, so that it is kept where all are transparent.
const LEAST_WEIGHT: f32 = 1.0 / (1 << 20) as f32;

/// Fewer than a band has, so that the copies in between stay small.
const ROWS_AT_ONCE: usize = 32;

/// Linear light for each of 65,536 levels of sRGB.
static LINEAR: LazyLock<Vec<f32>> =
    LazyLock::new(|| (0..=u16::MAX).map(|it| linear_of(f32::from(it) / 65535.0)).collect());

/// The sizes of the levels below one of `size`, down to one pixel.
pub(crate) fn level_sizes(size: [usize; 2]) -> Vec<[usize; 2]> {
    successors(Some(size), |&size| (size != [1, 1]).then(|| size.map(half))).skip(1).collect()
}

fn half(side: usize) -> usize {
    (side / 2).max(1)
}

/// All levels below the largest.
pub(crate) struct MipMaps {
    meaning: Meaning,
    halvers: Vec<Halver>,
}

impl MipMaps {
    pub fn new(source: &Source) -> Self {
        let larger = [source.size].into_iter().chain(level_sizes(source.size));
        let halvers = larger.filter(|&size| size != [1, 1]).map(|size| Halver {
            size,
            waiting: Band::empty(size[0], source.planes),
            next_row: 0,
        });
        let is_vector = source.planes >= 3;
        let meaning = match source.meaning {
            Meaning::Normal if !is_vector => Meaning::Data,
            meaning => meaning,
        };
        Self { meaning, halvers: halvers.collect() }
    }

    /// Takes the next band, and gives the rows of each level that it completes.
    pub fn push(&mut self, band: &Band) -> Vec<Band> {
        let meaning = self.meaning;
        let empty = |halver: &Halver| Band::empty(half(halver.size[0]), band.planes.len());
        let mut levels = Vec::from_iter(self.halvers.iter().map(empty));
        for top in (0..band.height()).step_by(ROWS_AT_ONCE) {
            let rows = top..band.height().min(top + ROWS_AT_ONCE);
            let mut sums = map(band, rows, |pixel| to_summable(pixel, meaning));
            for (halver, level) in self.halvers.iter_mut().zip(&mut levels) {
                sums = halver.push(&sums);
                level.append(&map(&sums, 0..sums.height(), |mean| from_mean(mean, meaning)));
            }
        }
        levels
    }
}

fn map(band: &Band, rows: Range<usize>, change: impl Fn([f32; 4]) -> [f32; 4] + Sync) -> Band {
    let pixel = |x, y| change(band.rgba(x, rows.start + y));
    Band::from_fn([band.width, rows.len()], band.planes.len(), pixel)
}

fn weight(alpha: f32) -> f32 {
    alpha + (1.0 - alpha) * LEAST_WEIGHT
}

/// Colour is averaged as light, and counts as much as its alpha.
fn to_summable(pixel: [f32; 4], meaning: Meaning) -> [f32; 4] {
    let [red, green, blue, alpha] = pixel;
    if meaning != Meaning::Color {
        return pixel;
    }
    let light = |value| LINEAR[usize::from(to_u16(value))] * weight(alpha);
    [light(red), light(green), light(blue), alpha]
}

fn from_mean([red, green, blue, alpha]: [f32; 4], meaning: Meaning) -> [f32; 4] {
    let color = [red, green, blue];
    let [red, green, blue] = match meaning {
        Meaning::Data => color,
        Meaning::Color => color.map(|light| srgb_of(light / weight(alpha))),
        Meaning::Normal => {
            let vector @ [x, y, z] = color.map(|value| value * 2.0 - 1.0);
            match (x * x + y * y + z * z).sqrt() {
                ..1e-4 => [0.5, 0.5, 1.0],
                length => vector.map(|part| part / length * 0.5 + 0.5),
            }
        }
    };
    [red, green, blue, alpha]
}

/// Makes one level from the one above it.
struct Halver {
    /// Of the one above.
    size: [usize; 2],
    /// Its rows from twice `next_row` on.
    waiting: Band,
    next_row: usize,
}

impl Halver {
    fn push(&mut self, rows: &Band) -> Band {
        self.waiting.append(rows);
        let ([width, height], waiting) = (self.size, &self.waiting);
        let (across, down) = (taps(width), taps(height));
        let ready = (waiting.height() + 2).saturating_sub(down) / 2;
        let band = Band::from_fn([half(width), ready], waiting.planes.len(), |x, y| {
            let (columns, rows) = (mip_shares(width, x), mip_shares(height, self.next_row + y));
            let mut mean = [0.0; 4];
            for (plane, mean) in mean.iter_mut().enumerate().take(waiting.planes.len()) {
                for (row, share) in (2 * y..).zip(&rows[..down]) {
                    let values = waiting.row(plane, row)[2 * x..][..across].iter().zip(columns);
                    *mean += share * values.fold(0.0, |sum, (value, share)| sum + value * share);
                }
            }
            mean
        });
        self.waiting.take((2 * ready).min(self.waiting.height()));
        self.next_row += ready;
        band
    }
}

/// How many pixels of a side one pixel of half that side touches.
fn taps(side: usize) -> usize {
    if side == 1 { 1 } else { 2 + side % 2 }
}

/// The shares that the pixels from twice `index` on have in that pixel of half a side. Along an odd
/// side, neighbours split the one between them.
pub fn mip_shares(side: usize, index: usize) -> [f32; 3] {
    match taps(side) {
        1 => [1.0, 0.0, 0.0],
        2 => [0.5, 0.5, 0.0],
        _ => [side / 2 - index, side / 2, index + 1].map(|part| part as f32 / side as f32),
    }
}
