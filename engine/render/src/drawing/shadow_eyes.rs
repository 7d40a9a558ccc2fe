//! Where the shadow maps of a light look.

use werkbank_scene::glam::{Vec2, Vec3, Vec3Swizzles};
use werkbank_scene::{Bounds, Camera, Eye, LightKind, PlacedLight, Projection};

/// A map is this much wider than what it is for, which leaves room for blurring.
const MARGIN: f32 = 1.1;
/// A wider spot looks all around, as a point does. In degrees from its axis.
const WIDEST_SPOT: f32 = 60.0;
/// For fine shadows, and for coarse ones.
const MOST_CASCADES: [i32; 2] = [4, 2];
/// Each cascade of a sun goes this many times as far as the one before.
const CASCADE_STEP: f32 = 3.5;

fn looking(projection: Projection, [near, far]: [f32; 2], from: Vec3, along: Vec3) -> Eye {
    let camera = Camera { projection, near, far, ..Camera::default() };
    Eye { camera, place: Eye::aim(from, along, Vec3::Y) }
}

/// One for a spot, or else one towards each of +X, -X, +Y, -Y, +Z and -Z.
pub(super) fn of_lamp(lamp: &PlacedLight, scene: Bounds) -> Vec<Eye> {
    let farthest =
        scene.corners().map(|it| it.distance(lamp.position)).into_iter().fold(1e-6, f32::max);
    // A power of two stays the same while things move.
    let far = lamp.light.range.unwrap_or_else(|| farthest.log2().ceil().exp2());
    let eye = |slope: f32, along| {
        let angle = 2.0 * (slope * MARGIN).atan().to_degrees();
        looking(Projection::Perspective { angle }, [far * 1e-5, far], lamp.position, along)
    };
    match lamp.light.kind {
        LightKind::Spot { outer, .. } if outer <= WIDEST_SPOT => {
            vec![eye(outer.to_radians().tan(), lamp.direction)]
        }
        _ => Vec3::AXES.into_iter().flat_map(|axis| [eye(1.0, axis), eye(1.0, -axis)]).collect(),
    }
}

/// What a viewer sees of a scene.
pub(super) struct Sight {
    pub eye: Eye,
    pub aspect: f32,
    /// Along its line of sight, to the nearest and the farthest thing.
    pub depths: [f32; 2],
}

impl Sight {
    /// The middle and the radius of a sphere around all that it sees between two depths.
    fn sphere(&self, [near, far]: [f32; 2]) -> (Vec3, f32) {
        let diagonal = self.aspect.hypot(1.0);
        let (depth, aside) = match self.eye.camera.projection {
            Projection::Perspective { angle } => {
                let slope = (angle / 2.0).to_radians().tan() * diagonal;
                (((near + far) / 2.0 * (1.0 + slope * slope)).min(far), slope * far)
            }
            Projection::Orthographic { height } => ((near + far) / 2.0, height / 2.0 * diagonal),
        };
        (self.eye.position() + self.eye.direction() * depth, aside.hypot(far - depth))
    }

    /// The depths that each cascade serves, from the nearest.
    fn slices(&self, reach: f32, most: i32) -> Vec<[f32; 2]> {
        let [near, farthest] = self.depths;
        // In coarse steps, so that the size of texels stays while the viewer moves.
        let stepped = |depth: f32| (depth.log2() * 2.0).ceil().exp2().sqrt();
        let far = stepped(farthest.min(near + reach).max(1e-6));
        if matches!(self.eye.camera.projection, Projection::Orthographic { .. }) {
            return vec![[near, far]];
        }
        let ends = (0..most).rev().map(|it| far / CASCADE_STEP.powi(it));
        let ends = ends.filter(|&end| end == far || end > 1.3 * near);
        ends.scan(0.0, |start, end| Some([std::mem::replace(start, end), end])).collect()
    }
}

/// Ever wider ones, of `side` texels. A scene that fits into the first is seen whole, wherever the
/// viewer is.
pub(super) fn of_sun(
    sun: &PlacedLight,
    (scene, sight): (Bounds, &Sight),
    (side, is_coarse): (u32, bool),
) -> Vec<Eye> {
    let place = Eye::aim(Vec3::ZERO, sun.direction, Vec3::Y);
    let seen = scene.transformed(&place.inverse());
    let (whole, depth) =
        ((seen.high - seen.low).xy().max_element().max(1e-6), seen.high.z - seen.low.z);
    let eye = |middle: Vec2, width: f32| {
        let (height, room) = (width * MARGIN, 0.05 * whole.max(depth));
        // Whole texels, so that the edges of shadows do not crawl.
        let texel = height / side as f32;
        let from =
            place.transform_point3(((middle / texel).round() * texel).extend(seen.high.z + room));
        looking(Projection::Orthographic { height }, [0.0, depth + 2.0 * room], from, sun.direction)
    };
    let mut eyes = Vec::new();
    for slice in sight.slices(sun.light.reach, MOST_CASCADES[usize::from(is_coarse)]) {
        let (middle, radius) = sight.sphere(slice);
        if whole < 3.0 * radius {
            eyes.push(eye(seen.center().xy(), whole));
            break;
        }
        eyes.push(eye(place.inverse().transform_point3(middle).xy(), 2.0 * radius));
    }
    eyes
}
