//! The smooth curve through a number's keys.

use werkbank_document::Value;

/// A cubic through every key that never leaves the range between two neighbours, and holds
/// the first and last values beyond the ends.
#[derive(Clone, Debug)]
pub(crate) struct Curve(Vec<CurveKey>);

#[derive(Clone, Copy, Debug)]
struct CurveKey {
    time: f64,
    value: f64,
    slope: f64,
}

impl Curve {
    /// Reads `[[time, value], ...]`, in any order.
    pub fn read(keys: &Value) -> Result<Self, String> {
        let finite = |value: &Value| value.as_number().filter(|&n| (n as f32).is_finite());
        let read_key = |key: &Value| match key.as_list()? {
            [time, value] => {
                Some(CurveKey { time: finite(time)?, value: finite(value)?, slope: 0.0 })
            }
            _ => None,
        };
        let keys = keys.as_list().and_then(|keys| keys.iter().map(read_key).collect());
        let mut keys: Vec<_> = keys
            .filter(|keys: &Vec<_>| !keys.is_empty())
            .ok_or("needs one or more keys, written as `keys = [[time, value], ...]`")?;
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        if let Some(twins) = keys.windows(2).find(|pair| pair[0].time == pair[1].time) {
            return Err(format!("has two keys at time {}", twins[0].time));
        }
        for index in 0..keys.len() {
            let before = index.checked_sub(1).map(|previous| span(keys[previous], keys[index]));
            let after = keys.get(index + 1).map(|&next| span(keys[index], next));
            keys[index].slope = slope_between(before, after);
        }
        Ok(Self(keys))
    }

    /// The values of the keys, between which the whole curve lies.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|key| key.value)
    }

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
    (b.time - a.time, (b.value - a.value) / (b.time - a.time))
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
