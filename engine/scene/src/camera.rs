//! Where pictures are taken from.

use glam::camera::rh::proj::directx;
use glam::{Affine3A, Mat4, Vec2, Vec3};
use werkbank_mesh::Viewpoint;

use crate::{Bounds, Frustum};

/// How space is flattened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// What is further away is smaller.
    Perspective {
        /// From the picture's bottom to its top, in degrees.
        angle: f32,
    },
    /// Parallel lines stay so.
    Orthographic {
        /// From the picture's bottom to its top, in metres.
        height: f32,
    },
}

/// A camera, wherever it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// How it flattens space.
    pub projection: Projection,
    /// Nothing nearer is seen.
    pub near: f32,
    /// Nothing further is seen.
    pub far: f32,
    /// The left, top, width and height of its part of the picture, as shares of that.
    pub viewport: [f32; 4],
    /// Whether it paints its background over what earlier cameras have drawn.
    pub clears: bool,
}

impl Default for Camera {
    fn default() -> Self {
        let projection = Projection::Perspective { angle: 40.0 };
        Self { projection, near: 0.05, far: 10_000.0, viewport: [0.0, 0.0, 1.0, 1.0], clears: true }
    }
}

/// A camera in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// The camera.
    pub camera: Camera,
    /// From its space to the world's, without scale.
    pub place: Affine3A,
}

impl Eye {
    /// A camera under a matrix, of which only the position and the directions count.
    pub fn new(camera: Camera, matrix: &Affine3A) -> Self {
        let position = Vec3::from(matrix.translation);
        let [back, up] = [matrix.matrix3.z_axis, matrix.matrix3.y_axis].map(Vec3::from);
        Self { camera, place: Self::aim(position, -back, up) }
    }

    /// The matrix of something at `position` whose -Z is `direction`, and whose Y is near `up`.
    pub fn aim(position: Vec3, direction: Vec3, up: Vec3) -> Affine3A {
        let back = -direction.normalize_or(Vec3::NEG_Z);
        let right = up.cross(back).try_normalize().or(Vec3::X.reject_from(back).try_normalize());
        let right = right.unwrap_or(Vec3::Z);
        Affine3A::from_cols(right.into(), back.cross(right).into(), back.into(), position.into())
    }

    /// One that sees all of a box from the usual side, in a picture of this width by its height.
    pub fn around(bounds: Bounds, aspect: f32) -> Self {
        const ANGLE: f32 = 32.0;
        let radius = if bounds.is_finite() { bounds.radius().max(1e-4) } else { 1.0 };
        let slope = libm::tanf((ANGLE / 2.0).to_radians()) * aspect.min(1.0);
        let (back, distance) =
            (Viewpoint::USUAL.axes().z_axis, radius * libm::hypotf(slope, 1.0) / slope);
        let (projection, near, far) =
            (Projection::Perspective { angle: ANGLE }, distance / 100.0, distance * 100.0);
        let camera = Camera { projection, near, far, ..Camera::default() };
        Self { camera, place: Self::aim(bounds.center() + back * distance, -back, Vec3::Y) }
    }

    /// Where it is.
    pub fn position(&self) -> Vec3 {
        self.place.translation.into()
    }

    /// Where it looks.
    pub fn direction(&self) -> Vec3 {
        (-self.place.matrix3.z_axis).into()
    }

    /// How far ahead of it the middle of a box is.
    pub(crate) fn depth_of(&self, bounds: Bounds) -> f32 {
        (bounds.center() - self.position()).dot(self.direction())
    }

    /// The left, top, width and height of the pixels that it fills in a picture, if there are any.
    pub fn pixels(&self, size: [u32; 2]) -> Option<[u32; 4]> {
        let [left, top, width, height] = self.camera.viewport;
        let size = Vec2::from(size.map(|side| side as f32));
        let [from, to] = [Vec2::new(left, top), Vec2::new(left + width, top + height)]
            .map(|it| (it.clamp(Vec2::ZERO, Vec2::ONE) * size).round().as_uvec2());
        to.cmpgt(from).all().then(|| [from.x, from.y, to.x - from.x, to.y - from.y])
    }

    /// From its own space to the device's. Depth runs backwards, where floats are finest.
    pub fn projection(&self, aspect: f32) -> Mat4 {
        let Camera { near, far, .. } = self.camera;
        match self.camera.projection {
            Projection::Perspective { angle } => {
                directx::perspective(angle.to_radians(), aspect, far, near)
            }
            Projection::Orthographic { height } => {
                let half = Vec2::new(aspect, 1.0) * height / 2.0;
                directx::orthographic(-half.x, half.x, -half.y, half.y, far, near)
            }
        }
    }

    /// From the world to the device's space.
    pub fn to_device(&self, aspect: f32) -> Mat4 {
        self.projection(aspect) * Mat4::from(self.place.inverse())
    }

    /// What it sees.
    pub fn frustum(&self, aspect: f32) -> Frustum {
        Frustum::of(self.to_device(aspect))
    }
}
