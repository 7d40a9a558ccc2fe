//! Lets bright pixels run one way and fade, in passes that each double the reach.

use rayon::prelude::*;
use werkbank_graph::Failure;

use super::{Number, PageKernel, PageTask, max};
use crate::page::{Page, Size};

/// How often a drip's brightness is halved over its length.
const HALVINGS: f32 = 4.0;
/// A drip is followed for at least this many lengths, by which it is too faint to see.
const REACH: f32 = 3.0;

/// The length and direction of a drip, as fractions of the width to the right and down.
#[derive(Hash)]
pub(crate) struct Drip(pub [Number; 2]);

impl PageKernel for Drip {
    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let (Size { width, height }, mut before) = (task.size, task.sources[0].clone());
        let line = self.0.map(|part| part.0 * width as f32);
        // Steps are whole pixels along the longer axis, so that only the other one is filtered.
        let (length, mut step) = (max(line[0].abs(), line[1].abs()), 1.0);
        let mut after = before.clone();
        while step < 2.0 * REACH * length {
            let kept = libm::exp2f(-HALVINGS * step / length);
            let back = line.map(|part| -(part / length) * step);
            let [across, down] = back.map(|by| by - by.floor());
            let wrapped =
                |by: f32, side: usize| (by.floor() as i64).rem_euclid(side as i64) as usize;
            let (left, top) = (wrapped(back[0], width), wrapped(back[1], height));
            for (plane, out) in after.planes.iter_mut().enumerate() {
                let scratch = || [(); 2].map(|()| vec![0.0; width + 1]);
                let rows = out.par_chunks_mut(width).enumerate();
                rows.try_for_each_init(scratch, |[upper, lower], (y, out)| {
                    before.read(plane, [left, top + y], upper);
                    before.read(plane, [left, top + y + 1], lower);
                    upper.iter_mut().zip(lower).for_each(|(it, low)| *it += (*low - *it) * down);
                    let pixels = before.row(plane, y).iter().zip(upper.iter().zip(&upper[1..]));
                    for (out, (&own, (first, second))) in out.iter_mut().zip(pixels) {
                        *out = max((first + (second - first) * across) * kept, own);
                    }
                    task.context.check()
                })?;
            }
            std::mem::swap(&mut before, &mut after);
            step *= 2.0;
        }
        Ok(before)
    }

    fn working_bytes(&self, size: Size) -> usize {
        4 * size.plane_bytes()
    }
}
