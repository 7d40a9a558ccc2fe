//! A function that is given by points.

use crate::Point;
use crate::kurbo::{CubicBez, ParamCurve};

/// How a curve gets from one point to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interpolation {
    /// Without corners, and never higher or lower than the points on either side.
    #[default]
    Smooth,
    /// In a straight line.
    Linear,
}

/// The height at `x` of the curve through `points`, which are sorted by x. It is level before
/// the first and after the last, and 0 if there are none.
///
/// ```
/// use werkbank_gui::{Point, widgets::{Interpolation, evaluate_curve}};
///
/// let points = [Point::new(0.0, 0.0), Point::new(1.0, 1.0), Point::new(2.0, 1.0)];
/// assert_eq!(evaluate_curve(&points, Interpolation::Linear, 0.25), 0.25);
/// assert_eq!(evaluate_curve(&points, Interpolation::Smooth, 1.5), 1.0);
/// ```
pub fn evaluate_curve(points: &[Point], interpolation: Interpolation, x: f64) -> f64 {
    match points.partition_point(|point| point.x <= x) {
        0 => points.first().map_or(0.0, |first| first.y),
        after if after == points.len() => points[after - 1].y,
        after => {
            let piece = segment(points, interpolation, after - 1);
            piece.eval((x - piece.p0.x) / (piece.p3.x - piece.p0.x)).y
        }
    }
}

/// The piece from point `index` to the next. Its x grows evenly with its parameter.
pub(super) fn segment(points: &[Point], interpolation: Interpolation, index: usize) -> CubicBez {
    let (from, to) = (points[index], points[index + 1]);
    let [leaving, arriving] = match interpolation {
        Interpolation::Smooth => [slope_at(points, index), slope_at(points, index + 1)],
        Interpolation::Linear => [slope(from, to); 2],
    };
    let third = (to.x - from.x) / 3.0;
    CubicBez::new(from, from + (third, third * leaving), to - (third, third * arriving), to)
}

fn slope(from: Point, to: Point) -> f64 {
    if to.x > from.x { (to.y - from.y) / (to.x - from.x) } else { 0.0 }
}

/// Fritsch and Butland's weighted harmonic mean of the slopes on both sides. It is at most three
/// times the smaller one, which keeps a cubic from overshooting.
fn slope_at(points: &[Point], index: usize) -> f64 {
    let (before, here) = (points[index.saturating_sub(1)], points[index]);
    let Some(&after) = points.get(index + 1) else { return slope(before, here) };
    let (left, right) = (slope(before, here), slope(here, after));
    if index == 0 {
        return right;
    }
    if left * right <= 0.0 {
        return 0.0;
    }
    let weight = (1.0 + (after.x - here.x) / (after.x - before.x)) / 3.0;
    (weight / left + (1.0 - weight) / right).recip()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn smooth(points: &[Point], x: f64) -> f64 {
        evaluate_curve(points, Interpolation::Smooth, x)
    }

    #[test]
    fn points_on_a_line_give_that_line() {
        let points = [0.0, 1.0, 1.1, 5.0].map(|x| Point::new(x, x));
        for x in [0.3, 1.05, 2.0, 4.9] {
            assert!((smooth(&points, x) - x).abs() < 1e-12);
        }
        assert_eq!([-1.0, 9.0, f64::NAN].map(|x| smooth(&points, x)), [0.0, 5.0, 0.0]);
        assert_eq!(smooth(&[], 1.0), 0.0);
    }

    #[test]
    fn two_points_at_one_x_make_a_jump() {
        let points = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (2.0, 1.0)].map(Point::from);
        assert_eq!([0.5, 1.0].map(|x| smooth(&points, x)), [0.0, 1.0]);
    }

    proptest! {
        #[test]
        fn it_meets_its_points_without_a_corner_and_never_overshoots(
            steps in prop::collection::vec((0.05..1.0, -1.0..1.0), 2..8),
            share in 0.0..1.0,
        ) {
            let advance = |x: &mut f64, (step, y): (f64, f64)| {
                *x += step;
                Some(Point::new(*x, y))
            };
            let points: Vec<Point> = steps.into_iter().scan(0.0, advance).collect();
            for pair in points.windows(2) {
                prop_assert_eq!(smooth(&points, pair[0].x), pair[0].y);
                let y = smooth(&points, pair[0].lerp(pair[1], share).x);
                prop_assert!((y - pair[0].y) * (y - pair[1].y) <= 1e-12);
            }
            for point in &points[1..points.len() - 1] {
                let bend = smooth(&points, point.x - 1e-7) + smooth(&points, point.x + 1e-7);
                prop_assert!((bend - 2.0 * point.y).abs() < 1e-9);
            }
        }
    }
}
