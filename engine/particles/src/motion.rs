//! The program that takes particles through one step.
//!
//! It drifts for half of the step, applies the forces there, and drifts for the other half. That is
//! exact under gravity alone, and keeps orbits closed.

use std::array::from_fn;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use werkbank_graph::Failure;
use werkbank_jit::{Builder, Float, Kernel, Slot, Uniforms};
use werkbank_scene::glam::Vec3;

use crate::block::Particle;
use crate::influence::{Influence, Lane, Mirror, Pull};
use crate::vector::Vector;

/// About what each operation takes of a program.
const OPERATION_BYTES: usize = 16;

/// The position, the speed and the age of some particles, in a plane for each number. One that is
/// born within a step starts it with a negative age.
pub(crate) type Planes = [Vec<f32>; 7];

/// Gives the steps under some forces. They share a program, and differ in its uniforms.
pub(crate) struct Motions<'a> {
    influences: &'a [Influence],
    /// By how many numbers each force has. The slots are the duration's and then those numbers'.
    written: HashMap<Vec<usize>, (Motion, Vec<Slot>)>,
}

impl<'a> Motions<'a> {
    pub fn under(influences: &'a [Influence]) -> Self {
        Self { influences, written: HashMap::new() }
    }

    /// One that lasts so many seconds, under the forces as they are at `time`.
    pub fn at(&mut self, time: f64, seconds: f64) -> Result<Motion, Failure> {
        let numbers = Vec::from_iter(self.influences.iter().map(|it| it.course.numbers(time)));
        let (blank, slots) = match self.written.entry(numbers.iter().map(Vec::len).collect()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let written = Motion::write(self.influences, new.key(), time)?;
                new.insert(written)
            }
        };
        let mut motion = blank.clone();
        let values = [seconds as f32].into_iter().chain(numbers.into_iter().flatten());
        slots.iter().zip(values).for_each(|(&slot, value)| motion.uniforms.set(slot, value));
        Ok(motion)
    }
}

/// One step, ready to run.
#[derive(Clone)]
pub(crate) struct Motion {
    kernel: Arc<Kernel>,
    uniforms: Uniforms,
    /// About how many it takes for each particle.
    pub operations: u64,
}

impl Motion {
    fn write(
        influences: &[Influence],
        counts: &[usize],
        time: f64,
    ) -> Result<(Self, Vec<Slot>), Failure> {
        let (builder, mut slots) = (&Builder::new(), Vec::new());
        let mut uniform = || {
            let (number, slot) = builder.uniform_slot();
            slots.push(slot);
            number
        };
        let whole = uniform();
        let [position, speed] = [(); 2].map(|()| Vector(from_fn(|_| builder.input())));
        let [age, lifetime, random] = from_fn(|_| builder.input());
        let step = (age + whole).clamp(0.0, whole);
        let (half, zero) = (step * 0.5, builder.float(0.0));
        let (position, midway) = (position + speed * half, age.max(0.0) + half);

        let lane = Lane { builder, position, speed, age: midway, lifetime, random };
        let mut pull = Pull { acceleration: Vector([zero; 3]), damping: zero, mirrors: Vec::new() };
        for (influence, &count) in influences.iter().zip(counts) {
            let numbers = Vec::from_iter((0..count).map(|_| uniform()));
            influence.course.act((time, &numbers), &lane, &mut pull)?;
        }

        // The series of exp(x) as a divisor is stable under any damping, and has the right final speed.
        let x = pull.damping * step;
        let tail = x * (x * (1.0 / 6.0) + 0.5) + 1.0;
        let kept = builder.float(1.0) / (x * tail + 1.0);
        let speed = (speed + pull.acceleration * (step * tail)) * kept;
        let mut state = [position + speed * half, speed];
        for mirror in &pull.mirrors {
            state = mirror.reflect(state, pull.acceleration.0[1], step);
        }
        let program = builder.finish(&[&state[0].0[..], &state[1].0, &[age + whole]].concat());
        let (kernel, uniforms) = (Kernel::cached(&program), builder.uniforms());
        let operations = (program.bytes() / OPERATION_BYTES) as u64;
        Ok((Self { kernel, uniforms, operations }, slots))
    }

    /// A single particle after it.
    pub fn moved(&self, it: Particle) -> Particle {
        let from = it.numbers().map(|number| vec![number]);
        let mut to = from.clone();
        self.run(&from, [&[it.lifetime], &[it.random]], &mut to);
        let [x, y, z, along_x, along_y, along_z, age] = to.map(|plane| plane[0]);
        let (position, speed) = (Vec3::new(x, y, z), Vec3::new(along_x, along_y, along_z));
        Particle { position, speed, age, ..it }
    }

    /// Moves as many particles as there are lifetimes and random numbers.
    pub fn run(&self, from: &Planes, [lifetimes, randoms]: [&[f32]; 2], to: &mut Planes) {
        let count = lifetimes.len();
        let [x, y, z, along_x, along_y, along_z, age] = from.each_ref().map(|it| &it[..count]);
        let inputs = [x, y, z, along_x, along_y, along_z, age, lifetimes, randoms];
        self.kernel.run(
            &self.uniforms,
            &inputs,
            &[],
            &mut to.each_mut().map(|it| &mut it[..count]),
        );
    }
}

impl<'b> Mirror<'b> {
    /// Goes back to the moment of impact, without which each bounce would gain height.
    fn reflect(&self, state: [Vector<'b>; 2], lift: Float<'b>, step: Float<'b>) -> [Vector<'b>; 2] {
        let [Vector([x, y, z]), Vector([along_x, rise, along_z])] = state;
        let (depth, fall) = (self.height - y, (-rise).max(0.0));
        let impact = (fall * fall + lift.min(0.0) * depth * 2.0).max(0.0).sqrt();
        let since = (depth * 2.0 / (fall + impact).max(1e-20)).min(step);
        let rebound = impact * self.bounce;
        let height = (rebound + lift * since * 0.5) * since;
        let new_rise = height.gt(0.0).select(rebound + lift * since, 0.0).max(rise);
        let sideways = (along_x * along_x + along_z * along_z).sqrt().max(1e-20);
        let sliding = (-(self.friction * (new_rise - rise) / sideways) + 1.0).max(0.0);

        let is_below = depth.gt(0.0);
        let sliding = is_below.select(sliding, 1.0);
        [
            Vector([x, is_below.select(self.height + height.max(0.0), y), z]),
            Vector([along_x * sliding, is_below.select(new_rise, rise), along_z * sliding]),
        ]
    }
}
