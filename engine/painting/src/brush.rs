//! The round brush, and the even trail of dabs that it leaves.

use kurbo::Point;

use crate::Coverage;

/// Dabs are never closer than this many pixels.
const LEAST_STEP: f64 = 0.25;

/// The shape of a dab, and how dabs follow each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    /// The diameter in pixels.
    pub size: f64,
    /// The share of the radius that is covered fully.
    pub hardness: f64,
    /// How much of what is still uncovered one dab covers.
    pub flow: f64,
    /// The distance between dabs, as a share of the size.
    pub spacing: f64,
}

/// The path of a brush so far.
pub struct Stroke {
    brush: Brush,
    wraps: bool,
    coverage: Coverage,
    end: Point,
    /// How far it has come since the last dab.
    travelled: f64,
}

impl Stroke {
    /// One dab, on a picture of `size`.
    pub fn new(size: [usize; 2], brush: Brush, wraps: bool, start: Point) -> Self {
        let coverage = Coverage::new(size, 0.0);
        let mut stroke = Self { brush, wraps, coverage, end: start, travelled: 0.0 };
        stroke.dab(start);
        stroke
    }

    /// Goes on in a straight line. The dabs do not depend on how a line is divided.
    pub fn extend(&mut self, to: Point) {
        let step = (self.brush.size * self.brush.spacing).max(LEAST_STEP);
        let (from, length) = (self.end, self.end.distance(to));
        let mut next = step - self.travelled;
        while next <= length {
            self.dab(from.lerp(to, next / length));
            next += step;
        }
        (self.end, self.travelled) = (to, step - (next - length));
    }

    /// What it has covered.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// The edge fades over at least one pixel, so that even the hardest is smooth.
    fn dab(&mut self, centre: Point) {
        let Brush { size, hardness, flow, .. } = self.brush;
        let reach = size / 2.0 + 0.5;
        let steepness = (1.0 / (size / 2.0 * (1.0 - hardness) + 1.0)) as f32;
        let [columns, rows] =
            [centre.x, centre.y].map(|at| (at - reach).floor() as i64..(at + reach).ceil() as i64);
        let squared = |pixel: i64, middle: f64| (pixel as f64 + 0.5 - middle).powi(2) as f32;
        let across: Vec<f32> = columns.clone().map(|x| squared(x, centre.x)).collect();
        let mut amounts = across.clone();
        for y in rows {
            if self.coverage.inside([0, y], self.wraps).is_none() {
                continue;
            }
            let down = squared(y, centre.y);
            for (amount, across) in amounts.iter_mut().zip(&across) {
                let depth = ((reach as f32 - (across + down).sqrt()) * steepness).clamp(0.0, 1.0);
                *amount = flow as f32 * depth * depth * (3.0 - 2.0 * depth);
            }
            let build_up = |old: f32, new: f32| old + (1.0 - old) * new;
            self.coverage.add_row([columns.start, y], &amounts, self.wraps, build_up);
        }
    }
}
