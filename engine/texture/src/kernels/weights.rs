//! Which old pixels make each new one when a line changes its length.

use crate::Edges;

/// The old pixels that make one new pixel, each with its weight.
pub(super) type Weights = Vec<(usize, f32)>;

/// For each new pixel, by how much of it each old one covers.
pub(super) fn by_area(from: usize, to: usize) -> Vec<Weights> {
    let covered = |index: usize| {
        let (start, end) = (index * from, (index + 1) * from);
        let overlap = |at: usize| end.min((at + 1) * to) - start.max(at * to);
        (start / to..end.div_ceil(to)).map(|at| (at, overlap(at) as f32 / from as f32)).collect()
    };
    (0..to).map(covered).collect()
}

/// For each new pixel, by the Catmull-Rom filter, which is widened to average when shrinking.
pub(super) fn cubic(edges: Edges, from: usize, to: usize) -> Vec<Weights> {
    let step = from as f64 / to as f64;
    let width = step.max(1.0);
    let weights_of = |index: usize| {
        let centre = (index as f64 + 0.5) * step - 0.5;
        let reach = (centre - 2.0 * width).ceil() as i64..=(centre + 2.0 * width).floor() as i64;
        let weights = reach.map(|at| (at, catmull_rom((at as f64 - centre) / width)));
        let total: f64 = weights.clone().map(|(_, weight)| weight).sum();
        (weights.filter(|&(_, weight)| weight != 0.0))
            .map(|(at, weight)| (edges.inside(at, from), (weight / total) as f32))
            .collect()
    };
    (0..to).map(weights_of).collect()
}

/// One new pixel, from the old ones that `read` gives.
#[inline(always)]
pub(super) fn weighted_sum(weights: &Weights, read: impl Fn(usize) -> f32) -> f32 {
    weights.iter().fold(0.0, |sum, &(at, weight)| sum + weight * read(at))
}

/// Adds an old row's part to a new one.
#[inline(always)]
pub(super) fn add_row(sums: &mut [f32], row: &[f32], weight: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += weight * value);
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
