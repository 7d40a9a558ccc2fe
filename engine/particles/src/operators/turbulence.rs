//! Eddies.

use werkbank_graph::{Context, Course, Failure, Operator, operator};
use werkbank_jit::Float;
use werkbank_texture::Random;

use crate::influence::{Act, Influence, Lane, Pull};
use crate::vector::Vector;
use crate::{Particles, chance};

const STREAM: u32 = 0x6564_6479;
const WAVES_PER_OCTAVE: usize = 6;
/// The root of the mean square of that many waves.
const USUAL_SUM: f32 = 1.79;
/// What each octave's waves have of the push of those before.
const GAIN: f32 = 0.65;

operator! {
    /// Stirs particles with eddies that neither gather nor thin them, as curl noise does. With
    /// damping they follow the flow closely.
    Turbulence = "particles.turbulence" key 'T', (source: Particles) -> Particles {
        /// The usual speed that is gained each second, in metres a second.
        strength: f32 = 3.0, limit -1e6..=1e6, slider 0.0..=20.0;
        /// Across the largest eddies.
        size: f32 = 0.8, limit 0.001..=1e6, slider 0.05..=4.0, unit Metres;
        /// How many sizes of eddies there are, each half of the one before.
        octaves: i32 = 2, limit 1..=6;
        /// About how often the largest change in a second.
        change: f32 = 0.3, limit 0.0..=1000.0, slider 0.0..=2.0;
        /// How fast the eddies themselves travel, in metres a second.
        drift: [f32; 3] = [0.0; 3], limit -1e4..=1e4, slider -4.0..=4.0;
        /// Chooses other eddies.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Operator for Turbulence {
    const FOLLOWS_TIME: bool = true;

    fn evaluate(&self, source: Particles, context: &Context) -> Result<Particles, Failure> {
        source.under(Influence::of(Course::of(self, context)))
    }

    fn summary(&self) -> String {
        format!("{} m", self.size)
    }
}

impl Act for Turbulence {
    /// For each wave, its turns to a metre, its peak and its phase.
    fn numbers(&self, time: f64) -> Vec<f32> {
        let (mut numbers, random) = (Vec::new(), Random::new(self.seed, STREAM));
        let (mut push, mut fineness) = (self.strength / USUAL_SUM, 1.0);
        for octave in 0..self.octaves as usize {
            for random in (0..WAVES_PER_OCTAVE).map(|wave| random.at(octave).at(wave)) {
                let along = chance::direction(random.at(0));
                let across = along.cross(chance::direction(random.at(1))).normalize_or_zero();
                let waves = along * ((0.35 + 0.35 * random.at(2).unit()) * fineness / self.size);
                let pace = self.change * fineness.sqrt() * (0.5 + random.at(3).unit());
                let pace = f64::from(pace - waves.dot(self.drift.into()));
                let phase = (f64::from(random.at(4).unit()) + pace * time).fract() as f32;
                let peak = across * (16.0 * push);
                numbers.extend([waves.x, waves.y, waves.z, peak.x, peak.y, peak.z, phase]);
            }
            (push, fineness) = (push * GAIN, fineness * 2.0);
        }
        numbers
    }

    /// A plane wave that pushes across its own direction has no divergence, and so has a sum of them.
    fn act<'b>(
        &self,
        numbers: &[Float<'b>],
        lane: &Lane<'b>,
        pull: &mut Pull<'b>,
    ) -> Result<(), Failure> {
        for &[x, y, z, peak_x, peak_y, peak_z, phase] in numbers.as_chunks::<7>().0 {
            let turns = lane.position.dot(Vector([x, y, z])) + phase;
            // Two parabolas are as good as a sine here, and take a tenth of its time.
            let offset = turns - turns.round();
            let wave = offset * (lane.builder.float(0.5) - offset.abs());
            pull.acceleration = pull.acceleration + Vector([peak_x, peak_y, peak_z]) * wave;
        }
        Ok(())
    }
}
