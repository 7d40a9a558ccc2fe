//! The side from which a mesh is shown.

use glam::Mat3;

/// A direction to the eye, in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// At 0 the eye is in front, on +Z, and at 90 on +X.
    pub yaw: f32,
    /// How far the eye is above the mesh.
    pub pitch: f32,
}

impl Viewpoint {
    /// From the front, the right and above.
    pub const USUAL: Self = Self { yaw: 34.0, pitch: 22.0 };

    /// The directions that are right, up and towards the eye, as columns.
    pub fn axes(self) -> Mat3 {
        Mat3::from_rotation_y(self.yaw.to_radians())
            * Mat3::from_rotation_x(-self.pitch.to_radians())
    }
}
