//! Where a picture is taken from.

use werkbank_mesh::Viewpoint;
use werkbank_mesh::glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles};
use werkbank_scene::{Eye, Projection};

/// A long lens, which distorts little.
const USUAL_SPREAD: f32 = 0.28;
/// How many distances the [`Eye`] of a view with perspective sees.
const REACH: f32 = 1e5;
/// Nothing is seen that is nearer than this share of the distance.
const NEAR: f32 = 0.005;
/// How many distances a view without perspective reaches before and behind its target.
const FLAT_REACH: f32 = 100.0;

/// An eye that circles a point. Places in its picture count from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// In degrees. At 0 the eye is in front, on +Z, and at 90 on +X.
    pub yaw: f32,
    /// How many degrees the eye is above the target.
    pub pitch: f32,
    /// From the eye to the target, in metres.
    pub distance: f32,
    /// Without it, parallel lines stay so, and everything is as large as it would be at the target.
    pub has_perspective: bool,
    /// Half of the picture's shorter side, one metre from the eye.
    pub spread: f32,
}

impl Default for Camera {
    /// From the front, the right and above, with room for a cube of one metre.
    fn default() -> Self {
        let Viewpoint { yaw, pitch } = Viewpoint::USUAL;
        Self {
            target: Vec3::ZERO,
            yaw,
            pitch,
            distance: 4.0,
            has_perspective: true,
            spread: USUAL_SPREAD,
        }
    }
}

impl Camera {
    /// The least and the greatest distance.
    pub const DISTANCES: [f32; 2] = [1e-5, 1e10];

    /// The directions that are right, up and towards the eye, as columns.
    pub fn axes(&self) -> Mat3 {
        Viewpoint { yaw: self.yaw, pitch: self.pitch }.axes()
    }

    /// The same target from another side.
    #[must_use]
    pub fn turned_to(self, Viewpoint { yaw, pitch }: Viewpoint) -> Self {
        Self { yaw: yaw.rem_euclid(360.0), pitch, ..self }
    }

    /// The same view of a ball, which then just fits.
    #[must_use]
    pub fn around(self, center: Vec3, radius: f32) -> Self {
        Self { target: center, ..self }.at_distance(radius * self.spread.hypot(1.0) / self.spread)
    }

    /// The same view from another distance, as far as that is possible.
    #[must_use]
    pub fn at_distance(self, distance: f32) -> Self {
        Self { distance: distance.clamp(Self::DISTANCES[0], Self::DISTANCES[1]), ..self }
    }

    /// The same direction, from where `points` are in the middle and take `share` of a picture.
    #[must_use]
    pub fn fitted(self, points: &[Vec3], size: Vec2, share: f32) -> Self {
        let Some(&first) = points.first() else { return self };
        let (axes, slopes) = (self.axes(), size / size.min_element() * self.spread * share);
        // Each side of the pyramid of sight is pushed in until it touches a point.
        let turned = points.iter().map(|&point| axes.transpose() * (point - first));
        let none = (Vec2::MAX, Vec2::MIN, f32::MAX, f32::MIN);
        let (low, high, back, front) = turned.fold(none, |(low, high, back, front), it| {
            let growth = slopes * it.z;
            (low.min(it.xy() - growth), high.max(it.xy() + growth), back.min(it.z), front.max(it.z))
        });
        let middle = (back + front) / 2.0;
        let eye = ((high - low) / (2.0 * slopes)).max_element().max(front + (front - back) * 0.1);
        let target = first + axes * ((low + high) / 2.0).extend(middle);
        let camera = Self { target, has_perspective: true, ..self }.at_distance(eye - middle);
        // In the direction that has room to spare, perspective leaves them off the middle.
        let places = points.iter().copied().filter_map(camera.projector(size));
        let Some([low, high]) =
            places.map(|it| [it; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        else {
            return camera;
        };
        Self { target: camera.point_at(low.midpoint(high), camera.distance, size), ..camera }
    }

    /// How far a point is in front of the eye.
    pub fn depth(&self, point: Vec3) -> f32 {
        self.distance - self.axes().z_axis.dot(point - self.target)
    }

    /// How many metres one unit of a picture of `size` is, at a depth.
    pub fn unit_at(&self, depth: f32, size: Vec2) -> f32 {
        2.0 * self.spread * if self.has_perspective { depth } else { self.distance }
            / size.min_element()
    }

    /// Gives the place of a point in a picture, unless it is behind the eye.
    pub fn projector(self, size: Vec2) -> impl Fn(Vec3) -> Option<Vec2> + Copy {
        let turn = self.axes().transpose();
        move |point| {
            let seen = turn * (point - self.target);
            let depth = self.distance - seen.z;
            (!self.has_perspective || depth > self.distance * NEAR)
                .then(|| size / 2.0 + Vec2::new(seen.x, -seen.y) / self.unit_at(depth, size))
        }
    }

    /// The point at a depth that shows at a place of a picture.
    pub fn point_at(&self, place: Vec2, depth: f32, size: Vec2) -> Vec3 {
        let aside = (place - size / 2.0) * self.unit_at(depth, size);
        self.target + self.axes() * Vec3::new(aside.x, -aside.y, self.distance - depth)
    }

    /// The depth at which sight begins.
    pub fn nearest(&self) -> f32 {
        self.distance * if self.has_perspective { NEAR } else { 1.0 - FLAT_REACH }
    }

    /// The eye of a scene that sees the same in a picture of `size`.
    pub fn eye(&self, size: Vec2) -> Eye {
        let (half, axes) = (size.y / size.min_element() * self.spread, self.axes());
        let (projection, reach) = match self.has_perspective {
            true => (Projection::Perspective { angle: 2.0 * half.atan().to_degrees() }, REACH),
            false => (Projection::Orthographic { height: 2.0 * half * self.distance }, FLAT_REACH),
        };
        // An eye sees nothing behind itself, so one without perspective steps back.
        let back = if self.has_perspective { self.distance } else { self.distance * FLAT_REACH };
        let (near, far) = (self.distance * NEAR, back + self.distance * reach);
        Eye {
            camera: werkbank_scene::Camera { projection, near, far, ..Default::default() },
            place: Affine3A::from_mat3_translation(axes, self.target + axes.z_axis * back),
        }
    }
}
