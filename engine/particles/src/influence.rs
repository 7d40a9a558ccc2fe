//! What an operator that moves particles adds to their step.

use std::fmt::Debug;
use std::sync::Arc;

use werkbank_graph::{Course, Declared, Failure, Key};
use werkbank_jit::{Builder, Float};

use crate::vector::Vector;

/// What a force knows of a particle in the middle of a step.
pub(crate) struct Lane<'b> {
    pub builder: &'b Builder,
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
    /// The parameter to blame when it loses a particle.
    const SUSPECT: Option<&'static str> = None;

    /// All that [`Self::act`] needs to know of the moment.
    fn numbers(&self, time: f64) -> Vec<f32>;

    /// What it writes serves all moments that have as many numbers.
    fn act<'b>(
        &self,
        numbers: &[Float<'b>],
        lane: &Lane<'b>,
        pull: &mut Pull<'b>,
    ) -> Result<(), Failure>;
}

/// An [`Act`] as it is at each time.
pub(crate) trait Acting {
    fn numbers(&self, time: f64) -> Vec<f32>;
    fn act<'b>(
        &self,
        moment: (f64, &[Float<'b>]),
        lane: &Lane<'b>,
        pull: &mut Pull<'b>,
    ) -> Result<(), Failure>;
    /// A failure at the operator's line.
    fn blame(&self, cause: String) -> Failure;
}

impl<T: Act + Declared + Clone + Debug> Acting for Course<T> {
    fn numbers(&self, time: f64) -> Vec<f32> {
        self.at(time as f32).numbers(time)
    }

    fn act<'b>(
        &self,
        (time, numbers): (f64, &[Float<'b>]),
        lane: &Lane<'b>,
        pull: &mut Pull<'b>,
    ) -> Result<(), Failure> {
        self.at(time as f32).act(numbers, lane, pull)
    }

    fn blame(&self, cause: String) -> Failure {
        Course::blame(self, Failure::Refused { parameter: T::SUSPECT, cause })
    }
}

/// An operator that moves particles, at all times.
#[derive(Clone)]
pub(crate) struct Influence {
    pub key: Key,
    pub course: Arc<dyn Acting + Send + Sync>,
}

impl Influence {
    pub fn of<T: Act + Declared + Clone + Debug + Send + Sync>(course: Course<T>) -> Self {
        Self { key: course.key(), course: Arc::new(course) }
    }
}
