//! The smooth curve through some points: a number's keys, or a parameter of its own.

use std::sync::Arc;

use werkbank_document::Value;

/// A cubic through every key that never leaves the range between two neighbours, and holds
/// the first and last values beyond the ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve(Arc<[CurveKey]>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct CurveKey {
    time: f64,
    value: f64,
    slope: f64,
}

impl Curve {
    /// The most points that a parameter may have. The fewest is two.
    pub const POINT_LIMIT: usize = 32;

    /// The curve through one or more points `[x, y]`. Two at one x make a jump.
    pub fn new(points: impl IntoIterator<Item = [f32; 2]>) -> Self {
        let key = |[x, y]: [f32; 2]| CurveKey { time: x.into(), value: y.into(), slope: 0.0 };
        Self::through(points.into_iter().map(key).collect())
    }

    fn through(mut keys: Vec<CurveKey>) -> Self {
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        for index in 0..keys.len() {
            let before = index.checked_sub(1).map(|previous| span(keys[previous], keys[index]));
            let after = keys.get(index + 1).map(|&next| span(keys[index], next));
            keys[index].slope = slope_between(before, after);
        }
        Self(keys.into())
    }

    /// The points, from left to right.
    pub fn points(&self) -> impl ExactSizeIterator<Item = [f32; 2]> {
        self.0.iter().map(|key| [key.time as f32, key.value as f32])
    }

    /// The slope at each point. Between two points, it is the cubic with their values and slopes.
    pub fn slopes(&self) -> impl Iterator<Item = f32> {
        self.0.iter().map(|key| key.slope as f32)
    }

    /// Reads `[[time, value], ...]`, in any order.
    pub(crate) fn read(keys: &Value) -> Result<Self, String> {
        let finite = |value: &Value| value.as_number().filter(|&n| (n as f32).is_finite());
        let read_key = |key: &Value| match key.as_list()? {
            [time, value] => {
                Some(CurveKey { time: finite(time)?, value: finite(value)?, slope: 0.0 })
            }
            _ => None,
        };
        let keys = keys.as_list().and_then(|keys| keys.iter().map(read_key).collect());
        let keys = keys
            .filter(|keys: &Vec<_>| !keys.is_empty())
            .ok_or("needs one or more keys, written as `keys = [[time, value], ...]`")?;
        let curve = Self::through(keys);
        match curve.0.windows(2).find(|pair| pair[0].time == pair[1].time) {
            Some(twins) => Err(format!("has two keys at time {}", twins[0].time)),
            None => Ok(curve),
        }
    }

    /// The values of the keys, between which the whole curve lies.
    pub(crate) fn values(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|key| key.value)
    }

    /// Its height at one place.
    pub fn at(&self, time: f64) -> f64 {
        let next = self.0.partition_point(|key| key.time <= time);
        let (a, b) = (self.0[next.saturating_sub(1)], self.0[next.min(self.0.len() - 1)]);
        if a.time == b.time {
            return a.value;
        }
        let (duration, rise) = (b.time - a.time, b.value - a.value);
        let t = (time - a.time) / duration;
        let bend = (1.0 - t) * (a.slope * duration - rise) - t * (b.slope * duration - rise);
        a.value + t * (rise + (1.0 - t) * bend)
    }
}

/// The duration and the mean slope between two keys.
fn span(a: CurveKey, b: CurveKey) -> (f64, f64) {
    let duration = b.time - a.time;
    (duration, if duration > 0.0 { (b.value - a.value) / duration } else { 0.0 })
}

/// Fritsch and Butland's weighted harmonic mean: flat at a peak, exact on a straight line.
fn slope_between(before: Option<(f64, f64)>, after: Option<(f64, f64)>) -> f64 {
    match (before, after) {
        (Some((earlier, rising)), Some((later, leaving))) if rising * leaving > 0.0 => {
            let (first, second) = (2.0 * later + earlier, later + 2.0 * earlier);
            (first + second) / (first / rising + second / leaving)
        }
        (Some((_, slope)), None) | (None, Some((_, slope))) => slope,
        _ => 0.0,
    }
}
