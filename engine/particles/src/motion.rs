//! The program that takes particles through one step.
//!
//! It drifts for half of the step, applies the forces there, and drifts for the other half. That is
//! exact under gravity alone, and keeps orbits closed.

use std::array::from_fn;
use std::fmt::Debug;
use std::sync::Arc;

use werkbank_graph::{Course, Declared, Failure, Key};
use werkbank_jit::{Builder, Float, Kernel, Slot, Uniforms};

use crate::vector::Vector;

/// The position, the speed and the age of some particles, in a plane for each number. One that is
/// born within a step starts it with a negative age.
pub(crate) type Planes = [Vec<f32>; 7];

/// What a force knows of a particle in the middle of a step.
pub(crate) struct Lane<'b> {
    pub builder: &'b Builder,
    pub time: f64,
    pub position: Vector<'b>,
    /// At the step's start.
    pub speed: Vector<'b>,
    pub age: Float<'b>,
    pub lifetime: Float<'b>,
    pub random: Float<'b>,
}

/// A level plane that particles bounce off from above.
pub(crate) struct Mirror<'b> {
    pub height: Float<'b>,
    pub bounce: Float<'b>,
    pub friction: Float<'b>,
}

/// The sum of all forces.
pub(crate) struct Pull<'b> {
    pub acceleration: Vector<'b>,
    pub damping: Float<'b>,
    pub mirrors: Vec<Mirror<'b>>,
}

/// An operator that moves particles.
pub(crate) trait Act {
    fn act<'b>(&self, lane: &Lane<'b>, pull: &mut Pull<'b>) -> Result<(), Failure>;
}

/// Such an operator as it is at each time.
#[derive(Clone)]
pub(crate) struct Influence {
    pub key: Key,
    course: Arc<dyn Act + Send + Sync>,
}

impl<T: Act + Declared + Clone + Debug> Act for Course<T> {
    fn act<'b>(&self, lane: &Lane<'b>, pull: &mut Pull<'b>) -> Result<(), Failure> {
        self.at(lane.time as f32).act(lane, pull)
    }
}

impl Influence {
    pub fn of<T: Act + Declared + Clone + Debug + Send + Sync>(course: Course<T>) -> Self {
        Self { key: course.key(), course: Arc::new(course) }
    }
}

/// One step, ready to run.
pub(crate) struct Motion {
    kernel: Arc<Kernel>,
    uniforms: Uniforms,
    duration: Slot,
}

impl Motion {
    /// Under the forces as they are at `time`.
    pub fn new(influences: &[Influence], time: f64) -> Result<Self, Failure> {
        let builder = &Builder::new();
        let (whole, duration) = builder.uniform_slot();
        let [position, speed] = [(); 2].map(|()| Vector(from_fn(|_| builder.input())));
        let [age, lifetime, random] = from_fn(|_| builder.input());
        let step = (age + whole).clamp(0.0, whole);
        let (half, zero) = (step * 0.5, builder.float(0.0));
        let (position, midway) = (position + speed * half, age.max(0.0) + half);

        let lane = Lane { builder, time, position, speed, age: midway, lifetime, random };
        let mut pull = Pull { acceleration: Vector([zero; 3]), damping: zero, mirrors: Vec::new() };
        influences.iter().try_for_each(|it| it.course.act(&lane, &mut pull))?;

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
        Ok(Self { kernel: Kernel::cached(&program), uniforms: builder.uniforms(), duration })
    }

    /// Sets how many seconds it lasts.
    pub fn lasting(mut self, seconds: f64) -> Self {
        self.uniforms.set(self.duration, seconds as f32);
        self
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
