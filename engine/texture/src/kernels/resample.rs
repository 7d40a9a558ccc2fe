//! Scales a raster with the Catmull-Rom filter, which is widened to average when shrinking.

use rayon::prelude::*;
use werkbank_graph::{Context, Failure};
use werkbank_image::Raster;

use super::{
    max, min,
    weights::{add_row, cubic, weighted_sum},
};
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

impl Resampling {
    /// At the raster's own size, the page has exactly its numbers.
    pub fn run(self, raster: &Raster, size: Size, context: &Context) -> Result<Page, Failure> {
        let (shape, [lowest, highest]) = (raster.shape(), raster.range());
        let [width, height] = shape.size;
        let columns = cubic(self.edges, width, size.width);
        let rows = cubic(self.edges, height, size.height);
        let (channels, alpha) = (shape.channels, shape.channels - 1);
        let is_weighted = self.has_coverage && size != Size { width, height };

        let mut page = Page::black(size, shape.planes());
        let lines = page.bands_mut(1);
        let scratch = || [(); 3].map(|()| vec![0.0; width * channels]);
        lines.into_par_iter().zip(&rows).try_for_each_init(
            scratch,
            |scratch, (mut line, weights)| {
                context.check()?;
                let [row, plain, weighted] = scratch;
                plain.fill(0.0);
                weighted.fill(0.0);
                for &(y, weight) in weights {
                    raster.read_row(y, row);
                    add_row(plain, row, weight);
                    if is_weighted {
                        premultiply(row, channels);
                        add_row(weighted, row, weight);
                    }
                }
                for (x, weights) in columns.iter().enumerate() {
                    let mix = |row: &[f32], channel: usize| {
                        weighted_sum(weights, |x| row[x * channels + channel])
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
}

fn premultiply(row: &mut [f32], channels: usize) {
    for (alpha, color) in row.chunks_exact_mut(channels).filter_map(<[f32]>::split_last_mut) {
        color.iter_mut().for_each(|value| *value *= *alpha);
    }
}
