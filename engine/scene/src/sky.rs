//! The colours of the sky at each height of the sun.

use glam::{Quat, Vec3};

/// The sky at one time of day. Its sun stands above +Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// Of the sun above the horizon, in degrees.
    pub elevation: f32,
    /// From 0 for clear air to 1 for milky air.
    pub haze: f32,
    /// The share of it that clouds cover.
    pub clouds: f32,
    /// Which clouds those are, and where.
    pub cloudscape: Cloudscape,
}

/// The shapes and the place of a sky's clouds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cloudscape {
    /// Another number gives other shapes.
    pub seed: i32,
    /// How far they have moved, in about the width of one.
    pub drift: f32,
    /// How far the sky is turned beneath them, in degrees.
    pub turn: f32,
}

/// The linear light of a sky.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Daylight {
    /// Straight up.
    pub zenith: Vec3,
    /// At the horizon, away from the sun.
    pub horizon: Vec3,
    /// What is added towards the sun.
    pub glow: Vec3,
    /// The power of the sun, or at night of the moon.
    pub power: Vec3,
    /// Towards the sun, or at night towards the moon, which stands where the sun has gone under.
    pub direction: Vec3,
    /// From 0 by day to 1 when all stars are out.
    pub night: f32,
}

/// Below this elevation the moon takes over. Neither shines just then.
const DUSK: f32 = -3.0;

/// The zenith, the horizon, the glow and the power at some elevations.
const HOURS: [(f32, [[f32; 3]; 4]); 7] = [
    (-18.0, [[0.003, 0.006, 0.02], [0.018, 0.03, 0.06], [0.01, 0.015, 0.026], [0.13, 0.19, 0.32]]),
    (-8.0, [[0.008, 0.016, 0.06], [0.04, 0.045, 0.11], [0.16, 0.05, 0.04], [0.03, 0.045, 0.08]]),
    (DUSK, [[0.02, 0.04, 0.13], [0.14, 0.11, 0.21], [0.7, 0.16, 0.03], [0.0; 3]]),
    (1.0, [[0.035, 0.075, 0.22], [0.33, 0.21, 0.28], [1.1, 0.3, 0.03], [1.4, 0.42, 0.1]]),
    (6.0, [[0.05, 0.12, 0.32], [0.5, 0.35, 0.34], [1.1, 0.42, 0.07], [2.1, 1.05, 0.4]]),
    (18.0, [[0.06, 0.18, 0.45], [0.52, 0.57, 0.66], [0.55, 0.36, 0.15], [1.95, 1.5, 0.92]]),
    (45.0, [[0.06, 0.205, 0.54], [0.5, 0.64, 0.8], [0.25, 0.22, 0.16], [1.55, 1.42, 1.14]]),
];

impl Daylight {
    /// About what a face gets of the sky, its clouds and its ground.
    pub fn mean(&self) -> Vec3 {
        0.4 * self.zenith + 0.6 * self.horizon + 0.08 * self.glow + 0.06 * self.power
    }
}

impl Sky {
    /// The nearest sky of whole degrees and hundredths, with its clouds at rest. It stays for a while
    /// as this one changes.
    #[must_use]
    pub fn in_steps(self) -> Self {
        let [haze, clouds] = [self.haze, self.clouds].map(|it| (100.0 * it).round() / 100.0);
        let cloudscape = Cloudscape { seed: self.cloudscape.seed, ..Cloudscape::default() };
        Self { elevation: self.elevation.round(), haze, clouds, cloudscape }
    }

    /// The direction towards something so many degrees above the horizon, and so many from +Z to +X.
    pub fn direction(elevation: f32, azimuth: f32) -> Vec3 {
        let turn = Quat::from_rotation_y(azimuth.to_radians());
        turn * Quat::from_rotation_x(-elevation.to_radians()) * Vec3::Z
    }

    /// Its light.
    pub fn daylight(self) -> Daylight {
        let next = HOURS.partition_point(|it| it.0 < self.elevation).clamp(1, HOURS.len() - 1);
        let [(from, before), (to, after)] = [HOURS[next - 1], HOURS[next]];
        let share = ((self.elevation - from) / (to - from)).clamp(0.0, 1.0);
        let [zenith, horizon, glow, power] =
            std::array::from_fn(|at| Vec3::from(before[at]).lerp(after[at].into(), share));
        let milk = Vec3::splat(horizon.element_sum() / 3.0);
        let overcast = self.clouds * self.clouds * self.clouds;
        let height = if self.elevation < DUSK { DUSK - self.elevation } else { self.elevation };
        Daylight {
            zenith: zenith.lerp(milk, 0.6 * self.haze * self.haze),
            horizon: horizon.lerp(milk, 0.6 * self.haze),
            glow: glow * (0.8 + self.haze),
            power: power * (1.0 - 0.4 * self.haze) * (1.0 - 0.9 * overcast),
            direction: Self::direction(height, 0.0),
            night: ((DUSK - self.elevation) / 12.0).clamp(0.0, 1.0),
        }
    }
}
