//! Particles with consecutive numbers, which stay in the processor's cache through all their steps.

use std::ops::Range;

use werkbank_graph::{Context, Failure};
use werkbank_scene::glam::Vec3;

use crate::births::Clock;
use crate::motion::{Motion, Planes};

/// A block ends at each multiple of this.
pub(crate) const BLOCK: u64 = 1024;

/// In metres along any axis.
const REACH: f32 = 1e9;

/// One particle at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// In the system's space.
    pub position: Vec3,
    /// In metres a second.
    pub speed: Vec3,
    /// In seconds.
    pub age: f32,
    /// The age at which it ends.
    pub lifetime: f32,
    /// Its own, from 0 up to 1.
    pub random: f32,
}

impl Particle {
    /// What it has in each of the [`Planes`].
    pub(crate) fn numbers(self) -> [f32; 7] {
        let (Vec3 { x, y, z }, speed) = (self.position, self.speed);
        [x, y, z, speed.x, speed.y, speed.z, self.age]
    }

    /// Whether it has not been lost to the forces.
    pub(crate) fn is_sound(self) -> bool {
        self.position.abs().cmple([REACH; 3].into()).all() && self.speed.is_finite()
    }
}

pub(crate) struct Block {
    first: u64,
    times_of_birth: Vec<f64>,
    lifetimes: Vec<f32>,
    randoms: Vec<f32>,
    planes: Planes,
}

impl Block {
    /// What each particle takes.
    pub const BYTES: usize = size_of::<f64>() + 9 * size_of::<f32>();

    /// Takes the first of `numbers` from `earlier`, as far as that has them. `bear` gives each of
    /// the others with its time of birth.
    pub fn new(
        numbers: Range<u64>,
        earlier: Option<&Self>,
        bear: impl Fn(u64) -> (f64, Particle),
    ) -> Self {
        let count = (numbers.end - numbers.start) as usize;
        let mut block = Self {
            first: numbers.start,
            times_of_birth: Vec::with_capacity(count),
            lifetimes: Vec::with_capacity(count),
            randoms: Vec::with_capacity(count),
            planes: std::array::from_fn(|_| Vec::with_capacity(count)),
        };
        if let Some(earlier) = earlier {
            let at = |number: u64| ((number - earlier.first) as usize).min(earlier.len());
            let kept = at(numbers.start)..at(numbers.end);
            block.times_of_birth.extend_from_slice(&earlier.times_of_birth[kept.clone()]);
            block.lifetimes.extend_from_slice(&earlier.lifetimes[kept.clone()]);
            block.randoms.extend_from_slice(&earlier.randoms[kept.clone()]);
            for (plane, old) in block.planes.iter_mut().zip(&earlier.planes) {
                plane.extend_from_slice(&old[kept.clone()]);
            }
        }
        for (time, it) in numbers.skip(block.len()).map(bear) {
            block.planes.iter_mut().zip(it.numbers()).for_each(|(plane, value)| plane.push(value));
            block.times_of_birth.push(time);
            block.lifetimes.push(it.lifetime);
            block.randoms.push(it.random);
        }
        block
    }

    pub fn len(&self) -> usize {
        self.times_of_birth.len()
    }

    /// Takes all steps but the last, which start with `first_step`, and gives what the last makes.
    pub fn advance(
        &mut self,
        (first_step, motions): (i64, &[Motion]),
        clock: Clock,
        context: &Context,
    ) -> Result<Planes, Failure> {
        // Those that are not yet born wait in both.
        let mut next = self.planes.clone();
        let idle = (clock.step_at(self.times_of_birth[0]) - first_step).max(0) as usize;
        for (at, motion) in motions.iter().enumerate().skip(idle) {
            context.check()?;
            let step = first_step + at as i64;
            let born = self.times_of_birth.partition_point(|&it| clock.step_at(it) <= step);
            motion.run(&self.planes, [&self.lifetimes[..born], &self.randoms[..born]], &mut next);
            if at + 1 < motions.len() {
                std::mem::swap(&mut self.planes, &mut next);
            }
        }
        Ok(next)
    }

    /// Those that are alive at `time`, with their numbers, when `planes` say where they are.
    pub fn living<'a>(
        &'a self,
        planes: &'a Planes,
        time: f64,
    ) -> impl Iterator<Item = (u64, Particle)> + 'a {
        (0..self.len()).filter_map(move |at| {
            let (age, lifetime) = (time - self.times_of_birth[at], self.lifetimes[at]);
            let vector = |first: usize| Vec3::from([0, 1, 2].map(|axis| planes[first + axis][at]));
            let particle = || Particle {
                position: vector(0),
                speed: vector(3),
                age: age as f32,
                lifetime,
                random: self.randoms[at],
            };
            (age < f64::from(lifetime)).then(|| (self.first + at as u64, particle()))
        })
    }
}
