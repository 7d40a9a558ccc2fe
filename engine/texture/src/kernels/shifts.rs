//! Filters made of a few passes, each of which combines shifted copies of the one before.
//!
//! Each pass multiplies the length that is covered, so the time grows only with its logarithm.

use rayon::prelude::*;
use werkbank_graph::Failure;

use super::{Number, PageKernel, PageTask, max, min};
use crate::page::{Page, Size};

/// The offsets that a pass reads beside the pixel itself, in pixels right and down. Each is also
/// read the opposite way, so that the result is centred.
type Pass = Vec<[f32; 2]>;

/// How many copies a pass combines at most along a line.
const COPIES: u32 = 5;

/// The mean along a line, given as fractions of the width to the right and down.
#[derive(Hash)]
pub(crate) struct Streak(pub [Number; 2]);

impl PageKernel for Streak {
    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let line = self.0.map(|part| part.0 * task.size.width as f32);
        let pixels = max(line[0].abs(), line[1].abs());
        let (mut passes, mut parts) = (Vec::new(), 1.0);
        while parts < pixels || passes.is_empty() {
            let copies = if parts * 3.0 < pixels { COPIES } else { 3 };
            parts *= copies as f32;
            let offset = |step: u32| line.map(|part| part * step as f32 / parts);
            passes.push((1..=copies / 2).map(offset).collect());
        }
        // Summing differences leaves a flat picture exactly flat.
        run(task, &passes, |mean, own, other, weight| mean + (other - own) * weight)
    }
}

/// The brightest or darkest value within a circle or a square.
#[derive(Hash)]
pub(crate) struct Extreme {
    /// As a fraction of the width.
    pub radius: Number,
    pub is_round: bool,
    pub is_brightest: bool,
}

impl PageKernel for Extreme {
    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let radius = self.radius.0 * task.size.width as f32;
        let passes = if self.is_round { circle(radius) } else { square(radius) };
        if self.is_brightest {
            run(task, &passes, |best, _, other, _| max(other, best))
        } else {
            run(task, &passes, |best, _, other, _| min(other, best))
        }
    }
}

/// Passes that together reach every multiple of `step`, up to `count` each way.
fn line(step: [f32; 2], count: u32) -> Vec<Pass> {
    let (mut passes, mut reached) = (Vec::new(), 0);
    while reached < count {
        let (gap, rest) = (2 * reached + 1, count - reached);
        let offsets = (1..=rest.div_ceil(gap).min(COPIES / 2)).map(|copy| (copy * gap).min(rest));
        passes.push(offsets.map(|offset| step.map(|part| part * offset as f32)).collect());
        reached += (COPIES / 2 * gap).min(rest);
    }
    passes
}

fn square(radius: f32) -> Vec<Pass> {
    let side = |step: [f32; 2]| {
        let fraction = vec![step.map(|part| part * radius.fract())];
        line(step, radius as u32).into_iter().chain([fraction])
    };
    side([1.0, 0.0]).chain(side([0.0, 1.0])).collect()
}

/// The sides of a polygon with 24 corners, in groups that mirror each other. With each goes half of
/// its length, in radii, if the polygon is to be close to a circle.
const SIDES: [(&[[f32; 2]], f32); 4] = [
    (&[[1.0, 0.0], [0.0, 1.0]], 0.122),
    (&[[1.0, 1.0], [1.0, -1.0]], 0.161),
    (&[[2.0, 1.0], [2.0, -1.0], [1.0, 2.0], [1.0, -2.0]], 0.135),
    (&[[4.0, 1.0], [4.0, -1.0], [1.0, 4.0], [1.0, -4.0]], 0.116),
];

/// A polygon on whole pixels, rounded off by a small circle that supplies the fraction.
fn circle(radius: f32) -> Vec<Pass> {
    let (counts, rest) = if radius <= 3.0 { ([0; 4], radius) } else { polygon(radius) };
    let sides = SIDES.iter().zip(counts);
    let lines = sides.flat_map(|((steps, _), count)| steps.iter().map(move |&it| line(it, count)));
    let whole = (0..=3).flat_map(|y| (-3..=3).map(move |x| (y, x))).filter(|&at| at > (0, 0));
    let inside = whole.map(|(y, x)| [x as f32, y as f32]).filter(|&at| length(at) < rest);
    let rim = (0..8).map(|index| unit(22.5 * index as f32).map(|part| part * rest));
    lines.flatten().chain([inside.chain(rim).collect()]).collect()
}

/// How many steps each group of sides takes, and the radius that is then missing.
fn polygon(radius: f32) -> ([u32; 4], f32) {
    let ideal = SIDES.map(|(steps, half)| ((radius - 2.0) * half / length(steps[0])) as u32);
    // How far one step of each group reaches in directions that stand for all, by symmetry.
    let reaches: [_; 10] = std::array::from_fn(|index| {
        let [x, y] = unit(5.0 * index as f32);
        SIDES.map(|(steps, _)| steps.iter().map(|it| (it[0] * x + it[1] * y).abs()).sum::<f32>())
    });
    let fit = |choice: u32| {
        let counts: [u32; 4] = std::array::from_fn(|group| {
            (ideal[group] + (choice >> (2 * group) & 3)).saturating_sub(1)
        });
        let missing = reaches.map(|reach| {
            radius - reach.iter().zip(counts).map(|(far, count)| far * count as f32).sum::<f32>()
        });
        let [least, most] = [min, max].map(|pick| missing.into_iter().fold(missing[0], pick));
        let rest = ((least + most) / 2.0).clamp(1.5, 3.5);
        (max(most - rest, rest - least), counts, rest)
    };
    let best = (1..256).map(fit).fold(fit(0), |best, it| if it.0 < best.0 { it } else { best });
    (best.1, best.2)
}

fn length([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).sqrt()
}

fn unit(degrees: f32) -> [f32; 2] {
    crate::operators::direction(degrees)
}

/// Runs the passes on each plane. `combine` takes the result so far, the pixel's own value, a
/// shifted value, and one over the number of copies.
fn run(
    task: &PageTask,
    passes: &[Pass],
    combine: impl Fn(f32, f32, f32, f32) -> f32 + Sync,
) -> Result<Page, Failure> {
    let (size, mut page) = (task.size, task.sources[0].clone());
    let mut spare = vec![0.0; size.pixels()];
    for plane in &mut page.planes {
        for pass in passes {
            let weight = 1.0 / (2 * pass.len() + 1) as f32;
            spare.par_chunks_mut(size.width).enumerate().try_for_each_init(
                || vec![0.0; size.width + 1],
                |between, (y, out)| {
                    task.simd.run(
                        #[inline(always)]
                        || {
                            let own = &plane[y * size.width..][..size.width];
                            out.copy_from_slice(own);
                            for offset in pass.iter().flat_map(|&[x, y]| [[x, y], [-x, -y]]) {
                                let mut start = 0;
                                for part in shifted(plane, size, y, offset, between) {
                                    let pixels = out[start..].iter_mut().zip(&own[start..]);
                                    for ((out, &own), &other) in pixels.zip(part) {
                                        *out = combine(*out, own, other, weight);
                                    }
                                    start += part.len();
                                }
                            }
                        },
                    );
                    task.context.check()
                },
            )?;
            std::mem::swap(plane, &mut spare);
        }
    }
    Ok(page)
}

/// A row as seen at an offset, in two parts because it wraps. Fractions are filtered bilinearly.
#[inline(always)]
fn shifted<'a>(
    plane: &'a [f32],
    Size { width, height }: Size,
    y: usize,
    offset: [f32; 2],
    between: &'a mut [f32],
) -> [&'a [f32]; 2] {
    let wrap = |by: f32, side: usize| (by.floor() as i32).rem_euclid(side as i32) as usize;
    let row = |y: usize| &plane[y % height * width..][..width];
    let top = y + wrap(offset[1], height);
    let [across, down] = offset.map(|by| by - by.floor());
    let mut line = row(top);
    if across != 0.0 || down != 0.0 {
        for ((out, upper), lower) in between.iter_mut().zip(line).zip(row(top + 1)) {
            *out = upper + (lower - upper) * down;
        }
        between[width] = between[0];
        let between = &mut between[..=width];
        for x in 0..width {
            between[x] += (between[x + 1] - between[x]) * across;
        }
        line = &between[..width];
    }
    let (start, end) = line.split_at(wrap(offset[0], width));
    [end, start]
}
