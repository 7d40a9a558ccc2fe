//! Times contestants in turns, and prints one row per goal.

use std::time::Instant;

/// Runs every contestant once per round and returns the median seconds of each.
///
/// Taking turns spreads a busy moment of the machine over all of them. Each is given the
/// round's number, so that all can do the same work in it. One round before those warms up.
pub fn race<const N: usize>(
    rounds: usize,
    mut contestants: [&mut dyn FnMut(usize); N],
) -> [f64; N] {
    let mut times: [Vec<f64>; N] = std::array::from_fn(|_| Vec::with_capacity(rounds));
    for round in 0..=rounds {
        for (contestant, times) in contestants.iter_mut().zip(&mut times) {
            let start = Instant::now();
            contestant(round);
            if round > 0 {
                times.push(start.elapsed().as_secs_f64());
            }
        }
    }
    times.map(median)
}

/// The middle one.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// What a ratio has to reach.
#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
}

/// One line of the report.
pub struct Row<'a> {
    pub work: &'a str,
    pub unit: &'a str,
    pub ours: f64,
    pub peer: &'a str,
    pub theirs: f64,
    pub ratio: f64,
    pub goal: Goal,
}

impl Row<'_> {
    /// Prints ours, the peer's, the ratio, the goal and the verdict.
    pub fn print(&self) {
        let Row { work, unit, ours, peer, theirs, ratio, goal } = *self;
        let (sign, bound, met) = match goal {
            Goal::AtLeast(bound) => (">=", bound, ratio >= bound),
            Goal::AtMost(bound) => ("<=", bound, ratio <= bound),
        };
        let verdict = if met { "met" } else { "missed" };
        println!(
            "{work:<34} ours {ours:>8.2} {unit:<5} {peer:>10} {theirs:>8.2} {unit:<5} \
             ratio {ratio:>6.2}  goal {sign} {bound:<5} {verdict}"
        );
    }
}
