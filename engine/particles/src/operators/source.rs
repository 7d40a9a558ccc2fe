//! Where particles start, and how fast.

use werkbank_graph::{Context, Course, Failure, Operator, operator};
use werkbank_mesh::Mesh;
use werkbank_modelling::placement;
use werkbank_scene::glam::{Affine3A, Vec3};
use werkbank_texture::Random;

use crate::surface::Surface;
use crate::{Particles, chance};

operator! {
    /// Starts particles in a ball, or on the faces of a mesh. Each takes the source as it is at its
    /// birth, so one that moves leaves a trail.
    Source = "particles.source" key 'S', (mesh: Option<Mesh>) -> Particles {
        /// Of the ball. A mesh has its own size.
        radius: f32 = 0.1, limit 0.0..=1e6, slider 0.0..=2.0, unit Metres;
        /// Moves starting points from inside the ball, at 0, out to its surface.
        surface: f32 = 0.0, limit 0.0..=1.0;
        /// Whether only the upper half of the ball is used.
        hemisphere: bool = false;
        /// The direction: outwards at -1, at random at 0, and upwards at 1.
        scatter: f32 = 0.75, limit -1.0..=1.0;
        /// At birth, in metres a second.
        speed: f32 = 2.0, limit -1e6..=1e6, slider 0.0..=10.0;
        /// The most that a particle is slower by, as a share of the speed.
        speed_random: f32 = 0.25, limit 0.0..=1.0;
        /// The share of the source's own motion that a particle takes along.
        inherit: f32 = 0.0, limit -10.0..=10.0, slider 0.0..=1.0;
        /// The factor along each axis, for starting points and directions.
        scale: [f32; 3] = [1.0; 3], limit -10000.0..=10000.0, slider 0.0..=4.0;
        /// About X, then Y, then Z.
        rotate: [f32; 3] = [0.0; 3], limit -1e9..=1e9, slider -180.0..=180.0, unit Degrees;
        /// How far along each axis.
        translate: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -10.0..=10.0, unit Metres;
    }
}

impl Operator for Source {
    const FOLLOWS_TIME: bool = true;

    fn evaluate(&self, mesh: Option<Mesh>, context: &Context) -> Result<Particles, Failure> {
        let surface = mesh.map(|mesh| Surface::of(&mesh, context)).transpose()?;
        Ok(Particles::new(Course::of(self, context), surface))
    }

    fn summary(&self) -> String {
        format!("{} m/s", self.speed)
    }
}

/// A source at one moment.
pub(crate) struct Nozzle {
    source: Source,
    /// Without the scale.
    place: Affine3A,
}

impl Nozzle {
    pub fn of(source: Source) -> Self {
        Self { place: placement([1.0; 3], source.rotate, source.translate), source }
    }

    pub fn inherit(&self) -> f32 {
        self.source.inherit
    }

    /// The position and the speed of one particle.
    pub fn emit(&self, random: Random, surface: Option<&Surface>) -> (Vec3, Vec3) {
        let Source { scatter, speed, speed_random, scale, .. } = self.source;
        let (point, outwards) =
            surface.map_or_else(|| self.in_ball(random.at(0)), |it| it.spot(random.at(0)));
        let aim = if scatter < 0.0 { outwards } else { Vec3::Y };
        let way = chance::direction(random.at(1)).lerp(aim, scatter.abs());
        // A source that is flat across the direction has no say in it.
        let way =
            (way * Vec3::from(scale)).try_normalize().unwrap_or_else(|| way.normalize_or(aim));
        let speed = speed * (1.0 - speed_random * random.at(2).unit());
        let position = self.place.transform_point3(point * Vec3::from(scale));
        (position, self.place.transform_vector3(way) * speed)
    }

    fn in_ball(&self, random: Random) -> (Vec3, Vec3) {
        let point = chance::in_ball(random);
        let point = if self.source.hemisphere { point.with_y(point.y.abs()) } else { point };
        let outwards = point.normalize();
        (point.lerp(outwards, self.source.surface) * self.source.radius, outwards)
    }
}
