//! When each particle is born. Particles are numbered in that order, from 0.

use std::ops::Range;
use std::sync::Arc;

use werkbank_graph::{Context, Course, Failure, Key};

use crate::System;

/// The most steps over which a changing rate is summed.
const LEDGER_LIMIT: usize = 10_000_000;

/// A ledger grows by at least so many steps, since growing copies it.
const LEDGER_GROWTH: usize = 256;

/// The fixed steps. Step 0 starts at time 0.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub steps_per_second: f64,
}

impl Clock {
    pub fn step_at(self, time: f64) -> i64 {
        (time * self.steps_per_second).floor() as i64
    }

    pub fn start_of(self, step: i64) -> f64 {
        step as f64 / self.steps_per_second
    }

    pub fn middle_of(self, step: i64) -> f64 {
        self.start_of(step) + self.start_of(1) / 2.0
    }
}

/// The moment at which a particle is born, and what the system says then.
#[derive(Clone, Copy)]
pub(crate) struct Birth {
    pub time: f64,
    pub terms: Terms,
}

/// The parameters of a system that may change with time.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub rate: f32,
    pub rate_random: f32,
    pub lifetime: f32,
    pub life_random: f32,
    max: i32,
}

impl From<System> for Terms {
    fn from(System { rate, rate_random, lifetime, life_random, max, .. }: System) -> Self {
        Self { rate, rate_random, lifetime, life_random, max }
    }
}

/// One step of a system that changes.
#[derive(Clone, Copy)]
struct Row {
    terms: Terms,
    /// The sum of the rate at its start and at its end. A particle is born at each whole number.
    sums: [f64; 2],
    /// The first row that may have a living particle at its start.
    oldest: usize,
}

/// All births up to some time.
pub(crate) struct Births {
    clock: Clock,
    /// That of the first.
    start: f64,
    /// As they are at time 0.
    terms: Terms,
    /// Each step from the start on, unless the terms never change.
    ledger: Option<Arc<Vec<Row>>>,
}

impl Births {
    pub fn until(
        time: f64,
        (system, clock): (&Course<System>, Clock),
        context: &Context,
    ) -> Result<Self, Failure> {
        let first = system.at(0.0);
        let start = -f64::from(first.warm_up) * f64::from(first.lifetime);
        let mut births = Self { clock, start, terms: first.into(), ledger: None };
        if !system.is_steady() {
            births.ledger = Some(births.ledger_until(time, system, context)?);
        }
        Ok(births)
    }

    /// Those that are born by `time`, and may be alive at the start of its step.
    pub fn candidates(&self, time: f64) -> Range<u64> {
        let step = self.clock.step_at(time);
        let (oldest, most) = match &self.ledger {
            _ if time < self.start => return 0..0,
            Some(rows) => {
                let row = rows[(step - self.clock.step_at(self.start)) as usize];
                (rows[row.oldest].sums[0].ceil() as u64, row.sums[1].ceil() as u64)
            }
            None if self.terms.rate == 0.0 => return 0..0,
            None => {
                let (since, lifetime) = (self.clock.start_of(step), f64::from(self.terms.lifetime));
                let rounds = ((time - self.start) / lifetime) as u64 + 2;
                let most = rounds * self.terms.max as u64;
                (self.first_among(0..most, |born| born + lifetime > since), most)
            }
        };
        oldest..self.first_among(oldest..most, |born| born > time)
    }

    /// That of a particle among the candidates.
    pub fn of(&self, number: u64) -> Birth {
        if let Some(rows) = &self.ledger {
            let at = rows.partition_point(|row| row.sums[1] <= number as f64);
            let (Row { terms, sums, .. }, span) = (rows[at], self.span_of(at));
            let time = span.start + (number as f64 - sums[0]) / f64::from(terms.rate);
            return Birth { time: time.min(span.end), terms };
        }
        let (terms, max) = (self.terms, self.terms.max as u64);
        let [rate, lifetime] = [terms.rate, terms.lifetime].map(f64::from);
        // Past the most that may live, each waits for the place of the one so many before it.
        let delay = match rate * lifetime > max as f64 {
            true => (number / max) as f64 * lifetime + (number % max) as f64 / rate,
            false => number as f64 / rate,
        };
        Birth { time: self.start + delay, terms }
    }

    /// The first whose time of birth is late enough, or the end of the range.
    fn first_among(&self, mut numbers: Range<u64>, is_late: impl Fn(f64) -> bool) -> u64 {
        while !numbers.is_empty() {
            let middle = numbers.start.midpoint(numbers.end);
            match is_late(self.of(middle).time) {
                true => numbers.end = middle,
                false => numbers.start = middle + 1,
            }
        }
        numbers.start
    }

    fn span_of(&self, row: usize) -> Range<f64> {
        let step = self.clock.step_at(self.start) + row as i64;
        self.clock.start_of(step).max(self.start)..self.clock.start_of(step + 1)
    }

    fn ledger_until(
        &self,
        time: f64,
        system: &Course<System>,
        context: &Context,
    ) -> Result<Arc<Vec<Row>>, Failure> {
        let last = self.clock.step_at(time) - self.clock.step_at(self.start);
        let (needed, key) = (last.max(0) as usize + 1, Key::of(("births", system.key())));
        if needed > LEDGER_LIMIT {
            let cause = "an animated particle system is past the limit of 10 million steps";
            return Err(Failure::new(cause));
        }
        let known = context.cache().get::<Vec<Row>>(key).unwrap_or_default();
        if known.len() >= needed {
            return Ok(known);
        }
        let mut rows = known.to_vec();
        for at in rows.len()..needed + LEDGER_GROWTH {
            context.check()?;
            let span = self.span_of(at);
            let terms = Terms::from(system.at(span.start.midpoint(span.end) as f32));
            let (sum, mut oldest) = rows.last().map_or((0.0, 0), |it| (it.sums[1], it.oldest));
            let death = |row: usize| self.span_of(row).end + f64::from(rows[row].terms.lifetime);
            while oldest < at && death(oldest) <= span.start {
                oldest += 1;
            }
            let most = rows.get(oldest).map_or(sum, |it| it.sums[0]).ceil() + f64::from(terms.max);
            let wanted = sum + f64::from(terms.rate) * (span.end - span.start);
            rows.push(Row { terms, sums: [sum, wanted.min(most).max(sum)], oldest });
        }
        let (bytes, rows) = (size_of_val(&rows[..]), Arc::new(rows));
        context.cache().insert(key, rows.clone(), bytes);
        Ok(rows)
    }
}
