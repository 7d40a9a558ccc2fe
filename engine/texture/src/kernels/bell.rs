//! The weights of a Gaussian blur along an axis that wraps around.

/// The bell ends at so many deviations. It is lowered to end at 0, since a step would show in normals.
const REACH: f64 = 4.0;
/// How much narrower that makes it.
const NARROWING: f64 = 0.997_13;

/// A Gaussian, before its weights are scaled to a sum of 1.
#[derive(Clone, Copy)]
pub(super) struct Bell {
    width: f64,
}

impl Bell {
    /// For distances that are any fraction of a pixel. The deviation must not be much below 1.
    pub fn new(deviation: f64) -> Self {
        Self { width: deviation / NARROWING }
    }

    /// For distances of whole pixels, of which a narrow bell has too few to keep its variance.
    pub fn on_pixels(deviation: f64) -> Self {
        if deviation >= 2.0 {
            return Self::new(deviation);
        }
        let (mut narrow, mut wide) = (1.0 / REACH, 2.5);
        for _ in 0..40 {
            let width = (narrow + wide) / 2.0;
            let weights = Self { width }.around(0.0);
            let variance: f64 = weights.map(|(at, weight)| (at * at) as f64 * weight).sum();
            *if variance < deviation * deviation { &mut narrow } else { &mut wide } = width;
        }
        Self { width: narrow }
    }

    /// The pixels that it reaches from `centre`, with weights whose sum is 1.
    pub fn around(self, centre: f64) -> impl Iterator<Item = (isize, f64)> {
        let height = |distance: f64| libm::exp(-0.5 * distance * distance);
        let (reach, floor) = (REACH * self.width, height(REACH));
        let pixels = (centre - reach).floor() as isize + 1..(centre + reach).ceil() as isize;
        let weight = |at: isize| (height((at as f64 - centre) / self.width) - floor).max(0.0);
        let weights: Vec<f64> = pixels.clone().map(weight).collect();
        let total: f64 = weights.iter().sum();
        pixels.zip(weights).map(move |(at, weight)| (at, weight / total))
    }

    /// As [`Self::around`] on an axis of `length` pixels, each of which comes once at most.
    pub fn wrapped(self, centre: f64, length: usize) -> Vec<(usize, f32)> {
        let mut taps: Vec<(usize, f64)> = Vec::new();
        for (index, (at, weight)) in self.around(centre).enumerate() {
            match taps.get_mut(index % length) {
                Some((_, sum)) => *sum += weight,
                None => taps.push((at.rem_euclid(length as isize) as usize, weight)),
            }
        }
        taps.into_iter().map(|(at, weight)| (at, weight as f32)).collect()
    }

    /// For each distance from 0 on, the weight of both pixels there, on an axis of `length` pixels.
    pub fn halved(self, length: usize) -> Vec<f32> {
        let mut sums = Vec::new();
        for (at, weight) in self.around(0.0) {
            let at = at.unsigned_abs() % length;
            let distance = at.min(length - at);
            sums.resize(sums.len().max(distance + 1), 0.0);
            sums[distance] += weight / 2.0;
        }
        sums.into_iter().map(|sum| sum as f32).collect()
    }
}

/// The cubic B-spline, which has a variance of a third and ends at a distance of 2.
pub(super) fn spline(distance: f64) -> f64 {
    match distance.abs() {
        x @ ..1.0 => x * x * (0.5 * x - 1.0) + 2.0 / 3.0,
        x @ ..2.0 => (2.0 - x) * (2.0 - x) * (2.0 - x) / 6.0,
        _ => 0.0,
    }
}
