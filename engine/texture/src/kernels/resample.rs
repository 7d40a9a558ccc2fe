//! Scales a raster with the Catmull-Rom filter, which is widened to average when shrinking.

use rayon::prelude::*;
use werkbank_graph::{Context, Failure};
use werkbank_image::Raster;

use super::{max, min};
use crate::{
    Edges,
    page::{Page, Size},
};

/// Below this alpha, dividing by it would give noise, so colours are mixed without weighting.
const FAINTEST: f32 = 1.0 / 1024.0;

/// How a raster is scaled.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Resampling {
    pub edges: Edges,
    /// Whether colour counts only as much as its alpha.
    pub has_coverage: bool,
}

/// The pixels along one axis that make one new pixel, each with its weight.
type Taps = Vec<(usize, f32)>;

impl Resampling {
    /// At the raster's own size, the page has exactly its numbers.
    pub fn run(self, raster: &Raster, size: Size, context: &Context) -> Result<Page, Failure> {
        let (shape, [lowest, highest]) = (raster.shape(), raster.range());
        let [width, height] = shape.size;
        let columns = self.taps(width, size.width);
        let rows = self.taps(height, size.height);
        let (channels, alpha) = (shape.channels, shape.channels - 1);
        let is_weighted = self.has_coverage && size != Size { width, height };

        let mut page = Page::black(size, shape.planes());
        let lines = page.bands_mut(1);
        let scratch = || [(); 3].map(|()| vec![0.0; width * channels]);
        lines.into_par_iter().zip(&rows).try_for_each_init(
            scratch,
            |scratch, (mut line, taps)| {
                context.check()?;
                let [row, plain, weighted] = scratch;
                plain.fill(0.0);
                weighted.fill(0.0);
                for &(y, weight) in taps {
                    raster.read_row(y, row);
                    add(plain, row, weight);
                    if is_weighted {
                        premultiply(row, channels);
                        add(weighted, row, weight);
                    }
                }
                for (x, taps) in columns.iter().enumerate() {
                    let mix = |row: &[f32], channel: usize| {
                        taps.iter().fold(0.0, |sum, &(x, weight)| {
                            sum + weight * row[x * channels + channel]
                        })
                    };
                    let coverage = if is_weighted { mix(plain, alpha) } else { 0.0 };
                    for (plane, out) in line.iter_mut().enumerate() {
                        let value = match shape.channel_of(plane) {
                            color if color != alpha && coverage >= FAINTEST => {
                                mix(weighted, color) / coverage
                            }
                            channel => mix(plain, channel),
                        };
                        // The filter overshoots, which must not leave the range of the file.
                        let is_share = plane == 3 && self.has_coverage;
                        let [low, high] = if is_share { [0.0, 1.0] } else { [lowest, highest] };
                        out[x] = min(max(value, low), high);
                    }
                }
                Ok::<_, Failure>(())
            },
        )?;
        Ok(page)
    }

    pub(super) fn taps(self, from: usize, to: usize) -> Vec<Taps> {
        let step = from as f64 / to as f64;
        let width = step.max(1.0);
        let taps_of = |index: usize| {
            let centre = (index as f64 + 0.5) * step - 0.5;
            let reach =
                (centre - 2.0 * width).ceil() as i64..=(centre + 2.0 * width).floor() as i64;
            let weights = reach.map(|at| (at, catmull_rom((at as f64 - centre) / width)));
            let total: f64 = weights.clone().map(|(_, weight)| weight).sum();
            (weights.filter(|&(_, weight)| weight != 0.0))
                .map(|(at, weight)| (self.edges.inside(at, from), (weight / total) as f32))
                .collect()
        };
        (0..to).map(taps_of).collect()
    }
}

impl Edges {
    /// The pixel that stands for one that may lie beyond the ends of a line.
    pub(super) fn inside(self, at: i64, length: usize) -> usize {
        let length = length as i64;
        let inside = match self {
            Self::Wrap => at.rem_euclid(length),
            Self::Clamp => at.clamp(0, length - 1),
            Self::Mirror => at.rem_euclid(2 * length).min((-1 - at).rem_euclid(2 * length)),
        };
        inside as usize
    }
}

fn catmull_rom(distance: f64) -> f64 {
    match distance.abs() {
        x @ ..1.0 => (1.5 * x - 2.5) * x * x + 1.0,
        x @ ..2.0 => ((2.5 - 0.5 * x) * x - 4.0) * x + 2.0,
        _ => 0.0,
    }
}

fn add(sums: &mut [f32], row: &[f32], weight: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += weight * value);
}

fn premultiply(row: &mut [f32], channels: usize) {
    for (alpha, color) in row.chunks_exact_mut(channels).filter_map(<[f32]>::split_last_mut) {
        color.iter_mut().for_each(|value| *value *= *alpha);
    }
}
