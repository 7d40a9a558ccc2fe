//! The three parameters with which operators place things.

use werkbank_mesh::glam::{Affine3A, EulerRot, Quat, Vec3};

/// The turn about X, then Y, then Z, by so many degrees.
pub(crate) fn rotation(degrees: [f32; 3]) -> Quat {
    let [x, y, z] = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::ZYX, z, y, x)
}

/// Scales, then turns, then moves.
pub fn placement(scale: [f32; 3], rotate: [f32; 3], translate: [f32; 3]) -> Affine3A {
    Affine3A::from_scale_rotation_translation(scale.into(), rotation(rotate), Vec3::from(translate))
}
