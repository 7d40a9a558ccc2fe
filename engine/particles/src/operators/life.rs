//! How size, colour and rotation change with age.

use std::ops::{Add, Mul};

use werkbank_graph::{Color, Context, Failure, Operator, operator};
use werkbank_scene::glam::{Vec2, Vec4};
use werkbank_scene::light_of;
use werkbank_texture::Random;

use crate::{Particle, Particles, chance};

operator! {
    /// Says how particles grow, colour and turn. Times run from 0 at birth to 1 at death, and at
    /// both a particle has no size and no colour unless a time lies there.
    Life = "particles.life" key 'L', (source: Particles) -> Particles {
        /// The height at the first time and at the second.
        size: [f32; 2] = [0.08, 0.06], limit 0.0..=10000.0, slider 0.0..=1.0, unit Metres;
        /// When it has each size.
        size_time: [f32; 2] = [0.1, 0.8], limit 0.0..=1.0;
        /// The most that a particle is smaller by, as a share of its size.
        size_random: f32 = 0.3, limit 0.0..=1.0;
        /// The width for a height of 1, at birth and at death.
        aspect: [f32; 2] = [1.0; 2], limit 0.0..=1000.0, slider 0.1..=4.0;
        /// The first colour.
        color_1: Color = Color([1.0, 0.9, 0.65, 1.0]);
        /// When it has that.
        color_time_1: f32 = 0.05, limit 0.0..=1.0;
        /// The second colour.
        color_2: Color = Color([1.0, 0.55, 0.2, 1.0]);
        /// When it has that.
        color_time_2: f32 = 0.4, limit 0.0..=1.0;
        /// The third colour.
        color_3: Color = Color([0.8, 0.2, 0.15, 1.0]);
        /// When it has that.
        color_time_3: f32 = 0.8, limit 0.0..=1.0;
        /// Multiplies the light of the colours. Above 1 they can bloom.
        intensity: f32 = 1.0, limit 0.0..=10000.0, slider 0.0..=10.0;
        /// The most that a particle is darker by, as a share of its light.
        intensity_random: f32 = 0.0, limit 0.0..=1.0;
        /// Anticlockwise, at birth.
        rotation: f32 = 0.0, limit -1e6..=1e6, slider -180.0..=180.0, unit Degrees;
        /// The most that is added to that or taken from it.
        rotation_random: f32 = 0.0, limit 0.0..=180.0, unit Degrees;
        /// The turn in a second, at birth and at death.
        spin: [f32; 2] = [0.0; 2], limit -1e6..=1e6, slider -360.0..=360.0, unit Degrees;
        /// How much the spin varies. At 1, half of the particles turn the other way.
        spin_random: f32 = 0.0, limit 0.0..=1.0;
    }
}

impl Operator for Life {
    fn evaluate(&self, source: Particles, _: &Context) -> Result<Particles, Failure> {
        Ok(Particles { life: self.clone(), ..source })
    }
}

/// What a particle looks like at its age.
pub(crate) struct Appearance {
    /// In radians.
    pub angle: f32,
    pub size: Vec2,
    /// Linear, with straight alpha.
    pub color: Vec4,
}

/// A life with its curves laid out.
pub(crate) struct Ageing<'a> {
    life: &'a Life,
    sizes: Ramp<f32, 4>,
    colors: Ramp<Vec4, 5>,
}

impl Life {
    pub(crate) fn ageing(&self) -> Ageing<'_> {
        let [early, late] = self.size_time;
        let [a, b, c] = [self.color_1, self.color_2, self.color_3].map(light_of);
        Ageing {
            life: self,
            sizes: Ramp::new([0.0, early, late, 1.0], [0.0, self.size[0], self.size[1], 0.0]),
            // With straight alpha, fading to nothing keeps the hue.
            colors: Ramp::new(
                [0.0, self.color_time_1, self.color_time_2, self.color_time_3, 1.0],
                [a.with_w(0.0), a, b, c, c.with_w(0.0)],
            ),
        }
    }
}

impl Ageing<'_> {
    pub fn of(&self, particle: &Particle) -> Appearance {
        let (life, random) = (self.life, Random(particle.random.to_bits()));
        let share = (particle.age / particle.lifetime).min(1.0_f32.next_down());
        let lessened = |by: f32, purpose| 1.0 - by * random.at(purpose).unit();
        let between = |[start, end]: [f32; 2], share: f32| start + (end - start) * share;
        let height = self.sizes.at(share) * lessened(life.size_random, 0);
        let light = life.intensity * lessened(life.intensity_random, 1);
        let spin = between(life.spin, share / 2.0) * lessened(2.0 * life.spin_random, 2);
        let start = life.rotation + life.rotation_random * chance::signed(random.at(3));
        Appearance {
            angle: (start + spin * particle.age).to_radians(),
            size: Vec2::new(height * between(life.aspect, share), height),
            color: self.colors.at(share) * Vec4::new(light, light, light, 1.0),
        }
    }
}

/// Straight lines between values, from time 0 to time 1.
struct Ramp<T, const N: usize> {
    times: [f32; N],
    values: [T; N],
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>, const N: usize> Ramp<T, N> {
    /// A time that is earlier than the one before counts as that.
    fn new(mut times: [f32; N], values: [T; N]) -> Self {
        (1..N).for_each(|at| times[at] = times[at].max(times[at - 1]));
        Self { times, values }
    }

    /// For a time from 0 up to 1.
    fn at(&self, time: f32) -> T {
        let from = self.times[1..N - 1].iter().filter(|&&it| it <= time).count();
        let share = (time - self.times[from]) / (self.times[from + 1] - self.times[from]);
        self.values[from] * (1.0 - share) + self.values[from + 1] * share
    }
}
