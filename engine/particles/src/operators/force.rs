//! Gravity, drag, centres that attract and swirl, and a floor.

use werkbank_graph::{Context, Course, Failure, Operator, choice, operator};
use werkbank_jit::Float;
use werkbank_scene::glam::Vec3;

use crate::Particles;
use crate::influence::{Act, Influence, Lane, Mirror, Pull};
use crate::vector::Vector;

choice! {
    /// How the force of a centre weakens with distance.
    Falloff {
        /// It is the same everywhere.
        None = "none",
        /// It is half as strong twice as far away.
        Linear = "linear",
        /// It is a quarter as strong twice as far away, as a planet's is.
        Square = "square",
    }
}

operator! {
    /// Pulls, brakes, swirls and bounces particles. Forces that are stacked add up.
    Force = "particles.force" key 'F', (source: Particles) -> Particles {
        /// The speed that is gained each second, in metres a second.
        gravity: [f32; 3] = [0.0, -2.0, 0.0], limit -1e6..=1e6, slider -10.0..=10.0;
        /// Brakes. At 1, a third of the speed is left after a second.
        damping: f32 = 0.0, limit 0.0..=1000.0, slider 0.0..=5.0;
        /// Whether particles bounce off a level plane.
        mirror: bool = false;
        /// Of that plane.
        mirror_height: f32 = 0.0, limit -1e6..=1e6, slider -5.0..=5.0, unit Metres;
        /// The share of its falling speed that a particle rises with again.
        bounce: f32 = 0.5, limit 0.0..=1.0;
        /// How much the plane brakes what slides along it.
        friction: f32 = 0.1, limit 0.0..=10.0, slider 0.0..=1.0;
        /// Where the first centre is.
        center_1: [f32; 3] = [0.0, 1.0, 0.0], limit -1e6..=1e6, slider -5.0..=5.0, unit Metres;
        /// Its pull at a distance of one metre. Below 0 it pushes away.
        attract_1: f32 = 0.0, limit -1e6..=1e6, slider -10.0..=10.0;
        /// Its push around the axis, anticlockwise as seen from above.
        tangent_1: f32 = 0.0, limit -1e6..=1e6, slider -10.0..=10.0;
        /// Where the second centre is.
        center_2: [f32; 3] = [1.0, 1.0, 0.0], limit -1e6..=1e6, slider -5.0..=5.0, unit Metres;
        /// Its pull at a distance of one metre. Below 0 it pushes away.
        attract_2: f32 = 0.0, limit -1e6..=1e6, slider -10.0..=10.0;
        /// Its push around the axis, anticlockwise as seen from above.
        tangent_2: f32 = 0.0, limit -1e6..=1e6, slider -10.0..=10.0;
        /// How both weaken with distance.
        falloff: Falloff = Falloff::None;
        /// Within about this distance a centre fades out, so that nothing is flung away.
        core: f32 = 0.1, limit 0.0001..=1e6, slider 0.01..=1.0, unit Metres;
        /// The direction that particles are pushed around.
        axis: [f32; 3] = [0.0, 1.0, 0.0], limit -1.0..=1.0;
    }
}

impl Operator for Force {
    const FOLLOWS_TIME: bool = true;

    fn evaluate(&self, source: Particles, context: &Context) -> Result<Particles, Failure> {
        source.under(Influence::of(Course::of(self, context)))
    }
}

impl Act for Force {
    /// Four, then eight for each centre that does something, and three for a mirror.
    fn numbers(&self, _: f64) -> Vec<f32> {
        let mut numbers = [&self.gravity[..], &[self.damping]].concat();
        let centers = [
            (self.center_1, self.attract_1, self.tangent_1),
            (self.center_2, self.attract_2, self.tangent_2),
        ];
        for (center, attract, tangent) in centers.into_iter().filter(|it| [it.1, it.2] != [0.0; 2])
        {
            let axis = Vec3::from(self.axis).normalize_or(Vec3::Y) * tangent;
            numbers.extend(
                [&center[..], &axis.to_array(), &[attract, self.core * self.core]].concat(),
            );
        }
        if self.mirror {
            numbers.extend([self.mirror_height, self.bounce, self.friction]);
        }
        numbers
    }

    fn act<'b>(
        &self,
        numbers: &[Float<'b>],
        lane: &Lane<'b>,
        pull: &mut Pull<'b>,
    ) -> Result<(), Failure> {
        pull.acceleration = pull.acceleration + Vector([numbers[0], numbers[1], numbers[2]]);
        pull.damping += numbers[3];
        let (centers, mirror) = numbers[4..].as_chunks::<8>();
        for &[x, y, z, axis_x, axis_y, axis_z, attract, core_squared] in centers {
            let inwards = Vector([x, y, z]) - lane.position;
            let square = inwards.dot(inwards) + core_squared;
            let divisor = match self.falloff {
                Falloff::None => square.sqrt(),
                Falloff::Linear => square,
                Falloff::Square => square * square.sqrt(),
            };
            let force = inwards * attract + inwards.cross(Vector([axis_x, axis_y, axis_z]));
            pull.acceleration = pull.acceleration + force * (lane.builder.float(1.0) / divisor);
        }
        if let &[height, bounce, friction] = mirror {
            pull.mirrors.push(Mirror { height, bounce, friction });
        }
        Ok(())
    }
}
