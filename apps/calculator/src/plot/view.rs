//! Which part of the plane is on screen.

use werkbank_gui::{Point, Sight, Size, Vec2};

use super::Graph;

/// The first view has this many units of the screen for a step of 1 along both axes.
const FIRST_SCALE: f64 = 48.0;
/// A view stays where floats can tell its values apart.
const UNITS: [f64; 2] = [1e-36, 1e36];
/// The share of the height that a fitted curve takes.
const FILL: f64 = 0.86;
const SAMPLES: usize = 2001;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    /// The values in the middle.
    pub center: Point,
    /// How much x and y grow over one unit of the screen.
    pub unit: Vec2,
}

impl View {
    pub const FIRST: View =
        View { center: Point::ZERO, unit: Vec2::new(1.0 / FIRST_SCALE, 1.0 / FIRST_SCALE) };

    /// What is left of it when a space whose origin was in the middle has moved to `sight`.
    pub fn moved(self, sight: Option<Sight>) -> View {
        let Some(Sight { zoom, visible, .. }) = sight else { return self };
        View { center: self.value_at(visible.center(), Size::ZERO), unit: self.unit / zoom }
    }

    /// Magnifies each axis by its own factor.
    pub fn stretched(self, factor: Vec2) -> View {
        let along = |unit: f64, factor: f64| (unit / factor).clamp(UNITS[0], UNITS[1]);
        View { unit: Vec2::new(along(self.unit.x, factor.x), along(self.unit.y, factor.y)), ..self }
    }

    /// Moving in step with the scale holds still the point that both views share.
    pub fn towards(self, other: View, progress: f64) -> View {
        if progress >= 1.0 {
            return other;
        }
        let along = |from: f64, to: f64| {
            let unit = from * (to / from).powf(progress);
            let zooms = (to / from - 1.0).abs() > 1e-6;
            (unit, if zooms { (unit - from) / (to - from) } else { progress })
        };
        let (x, y) = (along(self.unit.x, other.unit.x), along(self.unit.y, other.unit.y));
        let way = other.center - self.center;
        View { center: self.center + (way.x * x.1, way.y * y.1), unit: Vec2::new(x.0, y.0) }
    }

    /// The values at a position in a plot of this size.
    pub fn value_at(self, position: Point, size: Size) -> Point {
        let offset = position - size.to_rect().center();
        self.center + (offset.x * self.unit.x, -offset.y * self.unit.y)
    }

    /// Where values are in a plot of this size.
    pub fn position_of(self, value: Point, size: Size) -> Point {
        let offset = value - self.center;
        size.to_rect().center() + (offset.x / self.unit.x, -offset.y / self.unit.y)
    }

    /// The same range of x, and the range of y that the curves have there.
    pub fn fitted(self, size: Size, graphs: &[Graph]) -> View {
        let [left, right] = [0.0, size.width].map(|x| self.value_at(Point::new(x, 0.0), size).x);
        let ranges = graphs.iter().flat_map(|graph| {
            (0..graph.components)
                .filter_map(move |at| range_of(&|xs| graph.sample(at, xs), left, right))
        });
        let Some([low, high]) = ranges.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else {
            return self;
        };
        let height = if high > low { high - low } else { high.abs().max(1.0) };
        let unit = Vec2::new(self.unit.x, height / size.height.max(1.0));
        View { center: Point::new(self.center.x, low.midpoint(high)), unit }
            .stretched(Vec2::new(1.0, FILL))
    }
}

/// The lowest and the highest value that are worth showing. Towards a pole there is no highest, so
/// there the outer twentieth of the samples is left out.
fn range_of(function: &dyn Fn(&[f32]) -> Vec<f32>, left: f64, right: f64) -> Option<[f64; 2]> {
    let sorted = |left: f64, right: f64| {
        let at = |index| (left + (right - left) * index as f64 / (SAMPLES - 1) as f64) as f32;
        let xs: Vec<f32> = (0..SAMPLES).map(at).collect();
        let points = xs.iter().zip(function(&xs)).map(|(&x, y)| Point::new(x.into(), y.into()));
        let mut points: Vec<Point> = points.filter(|point| point.is_finite()).collect();
        points.sort_by(|a, b| a.y.total_cmp(&b.y));
        points
    };
    let points = sorted(left, right);
    let (last, step) = (points.len().checked_sub(1)?, (right - left) / (SAMPLES - 1) as f64);
    let median = points[last / 2].y;
    let bound = |extreme: usize, nearly: usize| {
        let Point { x, y } = points[extreme];
        let closer = sorted(x - step, x + step);
        let is_pole = closer.iter().any(|it| (it.y - median).abs() > 8.0 * (y - median).abs());
        if is_pole { points[nearly].y } else { y }
    };
    Some([bound(0, last / 20), bound(last, last - last / 20)])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range(function: fn(f32) -> f32) -> Option<[f64; 2]> {
        range_of(&|xs| xs.iter().copied().map(function).collect(), -10.0, 10.0)
    }

    #[test]
    fn a_fit_keeps_narrow_peaks_and_leaves_out_poles() {
        assert_eq!(range(|x| x * x), Some([0.0, 100.0]));
        assert_eq!(range(|x| (-50.0 * x * x).exp()), Some([0.0, 1.0]));
        assert_eq!(range(|x| (-1.0 - x * x).sqrt()), None);
        let [low, high] = range(f32::tan).unwrap();
        assert!((-8.0..-5.0).contains(&low) && (5.0..8.0).contains(&high), "{low} {high}");
        let [low, high] = range(|x| 1.0 / (x * x)).unwrap();
        assert!((low - 0.01).abs() < 1e-6 && (high - 4.0).abs() < 0.2, "{low} {high}");
    }

    #[test]
    fn positions_and_values_are_inverse() {
        let (view, size) = (View::FIRST.stretched(Vec2::new(2.0, 0.5)), Size::new(200.0, 100.0));
        assert_eq!(view.position_of(Point::new(1.0, 1.0), size), Point::new(196.0, 26.0));
        assert_eq!(view.value_at(Point::new(196.0, 26.0), size), Point::new(1.0, 1.0));
    }
}
