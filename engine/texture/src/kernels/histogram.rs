//! Remaps a picture by how its own values are distributed.

use rayon::prelude::*;
use werkbank_graph::Failure;

use super::{Number, PageKernel, PageTask, random::even_point, saturate};
use crate::page::{Page, Size};

/// A larger picture is judged by this many evenly scattered pixels.
const SAMPLES: usize = 1 << 18;
/// Ranks are linear between this many quantiles, so that a smooth height stays smooth.
const QUANTILES: usize = 256;

/// Remaps the colour planes, all in the same way, and keeps alpha.
#[derive(Hash)]
pub(crate) struct Redistribute {
    pub spread: Spread,
    /// Whether transparent pixels are left out of the count.
    pub has_coverage: bool,
}

#[derive(Hash)]
pub(crate) enum Spread {
    /// Linear, so that this share of the values reaches 0 and as many reach 1.
    Stretch(Number),
    /// The share of the values that are lower, with equal ones counting half.
    Rank,
}

impl Redistribute {
    fn sorted_samples(&self, page: &Page) -> Vec<f32> {
        let Size { width, height } = page.size;
        let scattered = |index: usize| {
            let [across, down] = even_point(index);
            let at = |share: u32, side: usize| ((u64::from(share) * side as u64) >> 32) as usize;
            at(down, height) * width + at(across, width)
        };
        let pixels = page.size.pixels();
        let mut samples: Vec<f32> = (0..pixels.min(SAMPLES))
            .into_par_iter()
            .map(|index| if pixels > SAMPLES { scattered(index) } else { index })
            .filter(|&index| !self.has_coverage || page.planes[3][index] > 0.0)
            .flat_map_iter(|index| page.planes.iter().take(3).map(move |plane| plane[index]))
            .collect();
        samples.par_sort_unstable_by(f32::total_cmp);
        samples
    }
}

impl PageKernel for Redistribute {
    fn working_bytes(&self, size: Size) -> usize {
        6 * size_of::<f32>() * size.pixels().min(SAMPLES)
    }

    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let (samples, mut page) = (self.sorted_samples(task.sources[0]), task.sources[0].clone());
        let Some(last) = samples.len().checked_sub(1) else { return Ok(page) };
        match self.spread {
            Spread::Stretch(Number(share)) => {
                let ends = |skip: usize| [samples[skip], samples[last - skip]];
                // A few marks on an even ground are the picture, not outliers.
                let ranges = [ends((share * last as f32) as usize), ends(0)];
                if let Some([low, high]) = ranges.into_iter().find(|[low, high]| low < high) {
                    remap(&mut page, task, |value| saturate((value - low) / (high - low)))?;
                }
            }
            Spread::Rank => {
                let knots: [f32; QUANTILES + 1] =
                    std::array::from_fn(|index| samples[index * last / QUANTILES]);
                remap(&mut page, task, |value| rank(&knots, value) / QUANTILES as f32)?;
            }
        }
        Ok(page)
    }
}

fn rank(knots: &[f32; QUANTILES + 1], value: f32) -> f32 {
    let above = knots.partition_point(|&knot| knot < value);
    match knots.get(above) {
        None => QUANTILES as f32,
        Some(&high) if high == value => {
            (above + knots.partition_point(|&knot| knot <= value) - 1) as f32 / 2.0
        }
        Some(_) if above == 0 => 0.0,
        Some(&high) => above as f32 - (high - value) / (high - knots[above - 1]),
    }
}

fn remap(page: &mut Page, task: &PageTask, map: impl Fn(f32) -> f32 + Sync) -> Result<(), Failure> {
    page.planes.iter_mut().take(3).try_for_each(|plane| {
        plane.par_chunks_mut(1 << 14).try_for_each(|values| {
            values.iter_mut().for_each(|value| *value = map(*value));
            task.context.check()
        })
    })
}
