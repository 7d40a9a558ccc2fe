//! Finds the particles of any moment.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use werkbank_graph::{Context, Course, Failure, Key, lacking_memory};
use werkbank_texture::Random;

use crate::births::{Birth, Births, Clock};
use crate::block::{BLOCK, Block, Particle};
use crate::cloud::{Checkpoint, Cloud};
use crate::motion::Motion;
use crate::operators::Nozzle;
use crate::{Particles, System};

/// In seconds, before time 0 or after it.
const TIME_LIMIT: f64 = 1e6;

/// The cache holds the last state of each of so many seconds, which take turns.
const CHECKPOINTS: i64 = 4;

/// What a particle takes while it is stepped and drawn.
const WORKING_BYTES: u64 = 200;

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
        let oldest_step = self.clock.step_at(births.of(numbers.start).time);
        let earlier = self.latest_checkpoint(oldest_step..step + 1, context);
        let first_step = earlier.as_ref().map_or(oldest_step, |it| it.step);
        let motions = self.motions(first_step, time, context)?;
        let source_at = |step| self.particles.source.at(self.clock.start_of(step) as f32);
        let nozzles = Vec::from_iter((first_step..=step + 1).map(|it| Nozzle::of(source_at(it))));

        let first_block = numbers.start / BLOCK;
        let block_count = (numbers.end.div_ceil(BLOCK) - first_block) as usize;
        let advanced = (0..block_count).into_par_iter().map(|at| {
            let index = first_block + at as u64;
            let own = numbers.start.max(index * BLOCK)..numbers.end.min((index + 1) * BLOCK);
            let before = earlier.as_ref().and_then(|it| it.block(index));
            let mut block = Block::new(own, before, |number| {
                let birth = births.of(number);
                let at = (self.clock.step_at(birth.time) - first_step) as usize;
                (birth.time, self.newborn(number, birth, [&nozzles[at], &nozzles[at + 1]]))
            });
            let planes = block.advance((first_step, &motions), self.clock, context)?;
            Ok((block, planes))
        });
        let (blocks, planes) = advanced.collect::<Result<Vec<_>, Failure>>()?.into_iter().unzip();

        let checkpoint = Arc::new(Checkpoint { step, first_block, blocks });
        let key = self.key.with((time.floor() as i64).rem_euclid(CHECKPOINTS));
        context.cache().insert(key, checkpoint.clone(), count as usize * Block::BYTES);
        Cloud::new(time, checkpoint, planes)
    }

    fn latest_checkpoint(&self, steps: Range<i64>, context: &Context) -> Option<Arc<Checkpoint>> {
        let all = (0..CHECKPOINTS).map(|it| context.cache().get::<Checkpoint>(self.key.with(it)));
        all.flatten().filter(|it| steps.contains(&it.step)).max_by_key(|it| it.step)
    }

    /// Whole steps from the first on, and then what is left until `time`.
    fn motions(&self, first: i64, time: f64, context: &Context) -> Result<Vec<Motion>, Failure> {
        let (last, whole) = (self.clock.step_at(time), self.clock.start_of(1));
        let motion = |step: i64| {
            context.check()?;
            let start = self.clock.start_of(step);
            let motion = Motion::new(&self.particles.influences, start + whole / 2.0)?;
            Ok(motion.lasting(if step < last { whole } else { (time - start).max(0.0) }))
        };
        (first..=last).map(motion).collect()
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
