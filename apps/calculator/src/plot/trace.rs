//! From a function to the lines that show it: none across a pole or a jump, or where it has no value.

use werkbank_gui::{Point, Size};

use super::View;

/// So often a suspect interval is halved, which takes it far below a pixel.
const HALVINGS: usize = 20;
/// A smaller step between neighbours, in units of the screen, is drawn without a closer look.
const STEEP: f64 = 2.0;
/// Lines are cut off this far outside the plot.
const OVERSHOOT: f64 = 8.0;

/// What is drawn in one stroke, in units of the screen.
pub(super) type Polyline = Vec<Point>;

/// An interval between two samples that may hold a break. Halving keeps the half that does.
struct Suspect {
    /// The position of its left sample.
    after: usize,
    ends: [Point; 2],
    first_rise: f64,
}

impl Suspect {
    fn halve(&mut self, middle: Point) {
        let [left, right] = self.ends;
        let is_in_left_half = match [left, middle, right].map(|point| point.y.is_finite()) {
            [true, true, true] => (middle.y - left.y).abs() > (right.y - middle.y).abs(),
            [left, middle, _] => left != middle,
        };
        self.ends[usize::from(is_in_left_half)] = middle;
    }

    /// The rise of a continuous function vanishes with the interval.
    fn is_break(&self) -> bool {
        let rise = (self.ends[1].y - self.ends[0].y).abs();
        !rise.is_finite() || rise > self.first_rise / 4.0
    }
}

/// Samples once per unit of the screen, and more closely where the function may break. If
/// `spare_samples` are too few for all such places, they go to the steepest.
pub(super) fn trace(
    function: &dyn Fn(&[f32]) -> Vec<f32>,
    spare_samples: usize,
    view: View,
    size: Size,
) -> Vec<Polyline> {
    let sample = |columns: Vec<f64>| -> Vec<Point> {
        let value = |&x: &f64| view.value_at(Point::new(x, 0.0), size).x as f32;
        let ys = function(&columns.iter().map(value).collect::<Vec<_>>());
        let row = |y: f32| view.position_of(Point::new(0.0, y.into()), size).y;
        columns.into_iter().zip(ys).map(|(x, y)| Point::new(x, row(y))).collect()
    };
    // Counting from the middle puts a sample on x = 0 in the first view.
    let (middle, reach) = (size.width / 2.0, (size.width / 2.0).ceil() as i32 + 1);
    let points = sample((-reach..=reach).map(|column| middle + f64::from(column)).collect());

    let suspect = |(after, pair): (usize, &[Point])| {
        let (ends, first_rise) = ([pair[0], pair[1]], (pair[1].y - pair[0].y).abs());
        let is_suspect = match ends.map(|end| end.y.is_finite()) {
            [true, true] => first_rise > STEEP,
            [left, right] => left != right,
        };
        is_suspect.then_some(Suspect { after, ends, first_rise })
    };
    let mut suspects: Vec<Suspect> = points.windows(2).enumerate().filter_map(suspect).collect();
    suspects.sort_by(|a, b| b.first_rise.total_cmp(&a.first_rise));
    suspects.truncate(spare_samples / HALVINGS);
    suspects.sort_by_key(|suspect| suspect.after);
    for _ in 0..HALVINGS {
        let middles =
            sample(suspects.iter().map(|it| it.ends[0].x.midpoint(it.ends[1].x)).collect());
        suspects.iter_mut().zip(middles).for_each(|(suspect, middle)| suspect.halve(middle));
    }

    let mut breaks = suspects.into_iter().filter(Suspect::is_break).peekable();
    let mut all = Vec::with_capacity(points.len());
    for (position, point) in points.into_iter().enumerate() {
        all.push(point);
        if let Some(Suspect { ends: [left, right], .. }) = breaks.next_if(|it| it.after == position)
        {
            all.extend([left, Point::new(left.x, f64::NAN), right]);
        }
    }
    let runs = all.split(|point| !point.y.is_finite());
    runs.flat_map(|run| clipped(run, -OVERSHOOT, size.height + OVERSHOOT)).collect()
}

/// The parts of a line that lie between two heights.
fn clipped(line: &[Point], top: f64, bottom: f64) -> Vec<Polyline> {
    let mut parts: Vec<Polyline> = Vec::new();
    let mut goes_on = false;
    for &[from, to] in line.array_windows() {
        if from.y.max(to.y) < top || from.y.min(to.y) > bottom {
            continue;
        }
        let inside = |point: Point| {
            let y = point.y.clamp(top, bottom);
            let share = (y - from.y) / (to.y - from.y);
            if y == point.y { point } else { Point::new(from.x + (to.x - from.x) * share, y) }
        };
        match parts.last_mut().filter(|_| goes_on) {
            Some(part) => part.push(inside(to)),
            None => parts.push(vec![inside(from), inside(to)]),
        }
        goes_on = inside(to) == to;
    }
    parts
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use fastrand::Rng;
    use werkbank_gui::Vec2;

    use super::*;

    const SIZE: Size = Size::new(960.0, 480.0);

    /// The lines in values, not in units of the screen.
    fn lines(function: fn(f32) -> f32, view: View) -> Vec<Polyline> {
        let lines = trace(&|xs| xs.iter().copied().map(function).collect(), usize::MAX, view, SIZE);
        let values = |line: Polyline| line.into_iter().map(|it| view.value_at(it, SIZE)).collect();
        lines.into_iter().map(values).collect()
    }

    fn ends(function: fn(f32) -> f32) -> Vec<[[f64; 2]; 2]> {
        let rounded = |point: Point| [point.x, point.y].map(|it| (it * 10.0).round() / 10.0);
        let ends = |line: &Polyline| [line[0], line[line.len() - 1]].map(rounded);
        lines(function, View::FIRST).iter().map(ends).collect()
    }

    #[test]
    fn no_line_crosses_a_pole_in_any_view() {
        let mut rng = Rng::with_seed(3);
        for _ in 0..200 {
            let center = Point::new(rng.f64() * 8.0 - 4.0, rng.f64() * 4.0 - 2.0);
            let stretch = Vec2::new(0.1 + rng.f64(), 0.1 + rng.f64() * 3.0);
            let view = View { center, ..View::FIRST }.stretched(stretch);
            let tangent = lines(f32::tan, view);
            assert!(tangent.len() >= 5);
            for line in tangent {
                let branch = |point: &Point| (point.x / PI).round();
                assert_eq!(branch(&line[0]), branch(&line[line.len() - 1]), "{view:?}");
            }
            let hyperbola = lines(|x| 1.0 / x, view);
            assert!(hyperbola.iter().all(|it| it[0].x * it[it.len() - 1].x > 0.0), "{view:?}");
        }
    }

    #[test]
    fn a_line_runs_up_to_where_the_function_ends() {
        let circle = |x: f32| (8.9 - x * x).sqrt();
        assert_eq!(ends(circle), [[[-3.0, 0.0], [3.0, 0.0]]]);
        assert_eq!(ends(f32::ln), [[[0.0, -5.2], [10.0, 2.3]]]);
        assert_eq!(ends(f32::signum), [[[-10.0, -1.0], [0.0, -1.0]], [[0.0, 1.0], [10.0, 1.0]]]);
        assert_eq!(ends(|_| f32::NAN), [[[0.0; 2]; 2]; 0]);
    }

    #[test]
    fn a_costly_function_gets_no_more_samples_than_are_spare_and_its_pole_gets_them() {
        let taken = std::cell::Cell::new(0);
        let function = |xs: &[f32]| {
            taken.set(taken.get() + xs.len());
            xs.iter().map(|x| (x * 30.0).sin() + 1.0 / (x - 0.01)).collect()
        };
        let lines = trace(&function, 200, View::FIRST, SIZE);
        assert_eq!(taken.get(), 963 + 200);
        let side = |point: &Point| View::FIRST.value_at(*point, SIZE).x > 0.01;
        assert!(lines.iter().all(|line| side(&line[0]) == side(&line[line.len() - 1])));
    }

    #[test]
    fn what_is_only_steep_stays_whole() {
        assert_eq!(ends(|x| (x * 5000.0 - 7.0).tanh()), [[[-10.0, -1.0], [10.0, 1.0]]]);
        assert_eq!(ends(|x| 1e6 * x - 99.0), [[[0.0, -5.2], [0.0, 5.2]]]);
        assert_eq!(ends(|x| (x - 0.01).cbrt()).len(), 1);
        assert_eq!(ends(|x| (x * 200.0).sin()).len(), 1);
    }
}
