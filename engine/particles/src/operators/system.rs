//! Brings particles to life.

use std::sync::Arc;

use werkbank_graph::{Context, Course, Failure, Operator, operator};
use werkbank_scene::{Content, Node, Scene};

use crate::playback::Playback;
use crate::{Particles, Simulation};

operator! {
    /// Makes a scene of particles, and says when they are born and how long they live.
    System = "particles.system" key 'Y', (source: Particles) -> Scene {
        /// How many are born in a second.
        rate: f32 = 500.0, limit 0.0..=1e9, slider 0.0..=5000.0;
        /// Spreads them along their way, so that they seem to be born at random.
        rate_random: f32 = 0.0, limit 0.0..=1.0;
        /// The most that are born within one lifetime. With a very high rate they come in bursts.
        max: i32 = 1_000_000, limit 1..=10_000_000, slider 1..=10_000;
        /// The longest that one lives, in seconds.
        lifetime: f32 = 2.0, limit 0.01..=600.0, slider 0.1..=10.0;
        /// The most that a life is shorter by, as a share of the lifetime.
        life_random: f32 = 0.25, limit 0.0..=1.0;
        /// How many lifetimes before time 0 it starts. At 1 it is full by then.
        warm_up: f32 = 1.0, limit 0.0..=10.0, slider 0.0..=1.0;
        /// How often in a second the forces are computed, whatever the frame rate is.
        steps: i32 = 60, limit 1..=480, slider 1..=240;
        /// Chooses other particles.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Operator for System {
    const FOLLOWS_TIME: bool = true;

    fn evaluate(&self, source: Particles, context: &Context) -> Result<Scene, Failure> {
        Self::scene(Course::of(self, context), source, context)
    }

    fn summary(&self) -> String {
        format!("{} a second", self.rate)
    }
}

impl System {
    /// What it makes of particles if it never changes, to be stepped without being drawn.
    pub fn simulation(self, particles: Particles) -> Simulation {
        Simulation::new(Course::steady(self, 0.0), particles)
    }

    /// Its scene at the moment of a course.
    pub fn scene(
        course: Course<Self>,
        particles: Particles,
        context: &Context,
    ) -> Result<Scene, Failure> {
        let playback =
            Playback { time: course.now, simulation: Simulation::new(course, particles) };
        Scene::new(Node::holding(Content::Player(Arc::new(playback))), context)
    }
}
