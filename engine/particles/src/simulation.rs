//! Finds the particles of any moment.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use werkbank_graph::{Context, Course, Failure, Key, lacking_memory};
use werkbank_texture::Random;

use crate::births::{Birth, Births, Clock};
use crate::blame::blame;
use crate::block::{BLOCK, Block, Particle};
use crate::cloud::{Checkpoint, Cloud};
use crate::motion::{Motion, Motions, Planes};
use crate::operators::Nozzle;
use crate::{Particles, System};

/// In seconds, before time 0 or after it.
const TIME_LIMIT: f64 = 1e6;

/// The cache holds the last state of each of so many seconds, which take turns.
const CHECKPOINTS: i64 = 4;

/// What a particle takes while it is stepped and drawn.
const WORKING_BYTES: u64 = 200;

/// The most operations that it may take to reach a moment without a checkpoint.
const WORK_LIMIT: u64 = 100_000_000_000;

/// Preparing a step takes about as long as moving so many particles.
const STEP_OVERHEAD: u64 = 256;

/// The most steps that are prepared at once, since each holds all its uniforms.
const LEG: i64 = 1024;

const STREAM: u32 = 0x7061_7274;

/// A particle system at all times.
///
/// ```
/// use werkbank_graph::{Cache, Context, Job, Operator};
/// use werkbank_particles::{Force, Source, System};
///
/// let (cache, job) = (Cache::default(), Job::default());
/// let context = &Context::new(&cache, &job);
/// let particles = Force::default().evaluate(Source::default().evaluate(None, context)?, context)?;
/// let system = System { rate: 100.0, lifetime: 2.0, life_random: 0.0, ..System::default() };
/// assert_eq!(system.simulation(particles).at(3600.005, context)?.count(), 200);
/// # Ok::<(), werkbank_graph::Failure>(())
/// ```
pub struct Simulation {
    pub(crate) particles: Particles,
    /// Equal for those whose particles move alike.
    pub(crate) key: Key,
    system: Course<System>,
    clock: Clock,
    random: Random,
}

impl Simulation {
    pub(crate) fn new(system: Course<System>, particles: Particles) -> Self {
        let (first, key) = (system.at(0.0), particles.motion_key().with(system.key()));
        let clock = Clock { steps_per_second: first.steps.into() };
        Self { particles, key, system, clock, random: Random::new(first.seed, STREAM) }
    }

    /// The particles at a time in seconds. It takes the steps since the nearest checkpoint before
    /// that, and at most those of one lifetime.
    pub fn at(&self, time: f64, context: &Context) -> Result<Cloud, Failure> {
        self.cloud(time, context).map_err(|failure| self.system.blame(failure))
    }

    fn cloud(&self, time: f64, context: &Context) -> Result<Cloud, Failure> {
        if !(-TIME_LIMIT..=TIME_LIMIT).contains(&time) {
            return Err(Failure::new(
                "the time is past the limit of a million seconds for particles",
            ));
        }
        let births = Births::until(time, (&self.system, self.clock), context)?;
        let (numbers, step) = (births.candidates(time), self.clock.step_at(time));
        if numbers.is_empty() {
            return Ok(Cloud::default());
        }
        let count = numbers.end - numbers.start;
        if let Some(left) = lacking_memory(count * WORKING_BYTES) {
            let cause = format!("{count} particles do not fit into {} MiB of memory", left >> 20);
            return Err(Failure::new(cause));
        }
        let motions = &mut Motions::under(&self.particles.influences);
        let operations = self.motion(step, time, motions)?.operations;
        let born_in = |number| self.clock.step_at(births.of(number).time);
        let oldest_step = born_in(numbers.start);
        let [most, usual] =
            [oldest_step, born_in(numbers.start + count / 2)].map(|it| (step - it) as u64 + 1);
        let work = (count * usual + STEP_OVERHEAD * most).saturating_mul(operations);
        if work > WORK_LIMIT {
            return Err(Failure::new(format!(
                "moving {count} particles through up to {most} steps takes {} billion operations, \
                 and the limit is 100 billion; lower `steps`, `lifetime` or `rate`",
                work.div_ceil(1_000_000_000)
            )));
        }

        let mut earlier = self.latest_checkpoint(oldest_step..step + 1, context);
        let (checkpoint, planes) = loop {
            let first_step = earlier.as_ref().map_or(oldest_step, |it| it.step);
            let is_last = step - first_step <= LEG;
            let until = if is_last { time } else { self.clock.middle_of(first_step + LEG) };
            let born =
                numbers.start..if is_last { numbers.end } else { births.candidates(until).end };
            let start = (first_step, earlier.as_deref());
            let (checkpoint, planes) = self.leg((&births, born), start, until, motions, context)?;
            if is_last {
                break (checkpoint, planes);
            }
            earlier = Some(checkpoint);
        };
        let key = self.key.with((time.floor() as i64).rem_euclid(CHECKPOINTS));
        context.cache().insert(key, checkpoint.clone(), count as usize * Block::BYTES);
        Cloud::new(time, checkpoint, planes)
            .or_else(|lost| Err(self.loss((lost, births.of(lost)), time, motions, context)?))
    }

    /// Takes some particles from a step up to `time`. Those that `earlier` lacks are born on the way.
    fn leg(
        &self,
        (births, numbers): (&Births, Range<u64>),
        (first_step, earlier): (i64, Option<&Checkpoint>),
        time: f64,
        motions: &mut Motions,
        context: &Context,
    ) -> Result<(Arc<Checkpoint>, Vec<Planes>), Failure> {
        let step = self.clock.step_at(time);
        let motion = |it| context.check().and_then(|()| self.motion(it, time, motions));
        let motions = (first_step..=step).map(motion).collect::<Result<Vec<_>, _>>()?;
        let nozzles = Vec::from_iter((first_step..=step + 1).map(|it| self.nozzle(it)));

        let first_block = numbers.start / BLOCK;
        let block_count = (numbers.end.div_ceil(BLOCK) - first_block) as usize;
        let advanced = (0..block_count).into_par_iter().map(|at| {
            let index = first_block + at as u64;
            let own = numbers.start.max(index * BLOCK)..numbers.end.min((index + 1) * BLOCK);
            let before = earlier.and_then(|it| it.block(index));
            let mut block = Block::new(own, before, |number| {
                let birth = births.of(number);
                let at = (self.clock.step_at(birth.time) - first_step) as usize;
                (birth.time, self.newborn(number, birth, [&nozzles[at], &nozzles[at + 1]]))
            });
            let planes = block.advance((first_step, &motions), self.clock, context)?;
            Ok((block, planes))
        });
        let (blocks, planes) = advanced.collect::<Result<Vec<_>, Failure>>()?.into_iter().unzip();
        Ok((Arc::new(Checkpoint { step, first_block, blocks }), planes))
    }

    /// Follows a particle that is lost by `time` from its birth, to find out why.
    fn loss(
        &self,
        (number, birth): (u64, Birth),
        time: f64,
        motions: &mut Motions,
        context: &Context,
    ) -> Result<Failure, Failure> {
        let (first, last) = (self.clock.step_at(birth.time), self.clock.step_at(time));
        let mut particle =
            self.newborn(number, birth, [first, first + 1].map(|it| self.nozzle(it)).each_ref());
        let mut step = first;
        while step < last {
            context.check()?;
            let next = self.motion(step, time, motions)?.moved(particle);
            if !next.is_sound() {
                break;
            }
            (particle, step) = (next, step + 1);
        }
        blame(&self.particles.influences, particle, self.span(step, time))
    }

    fn latest_checkpoint(&self, steps: Range<i64>, context: &Context) -> Option<Arc<Checkpoint>> {
        let all = (0..CHECKPOINTS).map(|it| context.cache().get::<Checkpoint>(self.key.with(it)));
        all.flatten().filter(|it| steps.contains(&it.step)).max_by_key(|it| it.step)
    }

    /// When the forces of a step are read, and how many of its seconds lie before `time`.
    fn span(&self, step: i64, time: f64) -> (f64, f64) {
        let rest = (time - self.clock.start_of(step)).max(0.0);
        let is_whole = step < self.clock.step_at(time);
        (self.clock.middle_of(step), if is_whole { self.clock.start_of(1) } else { rest })
    }

    fn motion(&self, step: i64, time: f64, motions: &mut Motions) -> Result<Motion, Failure> {
        let (middle, seconds) = self.span(step, time);
        motions.at(middle, seconds)
    }

    /// The source at the start of a step.
    fn nozzle(&self, step: i64) -> Nozzle {
        Nozzle::of(self.particles.source.at(self.clock.start_of(step) as f32))
    }

    /// A particle as its step finds it, between the source at that step's start and at its end.
    fn newborn(&self, number: u64, Birth { time, terms }: Birth, ends: [&Nozzle; 2]) -> Particle {
        let random = self.random.at((number >> 32) as usize).at(number as u32 as usize);
        let wait = (time - self.clock.start_of(self.clock.step_at(time))).max(0.0) as f32;
        let surface = self.particles.surface.as_deref();
        let (mut position, mut speed) = ends[0].emit(random.at(0), surface);
        if !self.particles.source.is_steady() {
            let steps = self.clock.steps_per_second as f32;
            let (later, later_speed) = ends[1].emit(random.at(0), surface);
            let drift = (later - position) * steps;
            position += drift * wait;
            speed += (later_speed - speed) * (wait * steps) + drift * ends[0].inherit();
        }
        let interval = terms.rate.recip().min(terms.lifetime);
        Particle {
            position: position + speed * (interval * terms.rate_random * random.at(1).unit()),
            speed,
            age: -wait,
            lifetime: terms.lifetime * (1.0 - terms.life_random * random.at(2).unit()),
            random: random.at(3).unit(),
        }
    }
}
