//! The six numbers of `CAMERA`: a position, and degrees of pitch, yaw and roll.

use werkbank_scene::Eye;
use werkbank_scene::glam::{Affine3A, DQuat, EulerRot, Quat, Vec2, Vec3};

/// A file names no lens, so all have this angle from bottom to top, and these distances.
pub const ANGLE: f32 = 45.0;
const NEAR: f32 = 0.1;
const FAR: f32 = 1000.0;

/// The parameters of the `scene.camera` that it stands for. It aims as far as `subject` is away.
pub fn parameters([x, y, z, pitch, yaw, roll]: [f32; 6], subject: Vec3) -> String {
    let [yaw, pitch, roll] = [yaw, pitch, roll].map(|it| f64::from(it).to_radians());
    let turn = DQuat::from_euler(EulerRot::YXZ, yaw, pitch, roll).as_quat();
    let position = Vec3::new(x, y, z);
    let distance = position.distance(subject).max(position.length()).clamp(1.0, 1e5);
    let target = ((position + turn * Vec3::NEG_Z * distance) * 1e5).round() / 1e5 + 0.0;
    let upright = Eye::aim(position, target - position, Vec3::Y).matrix3;
    let right = upright.transpose() * (turn * Vec3::X);
    let roll = rounded(Vec2::new(right.x, right.y).to_angle().to_degrees());
    let far = FAR.max(4.0 * distance);
    format!(
        "position = {position}\ntarget = {target}\nroll = {roll}\nangle = {ANGLE}\nnear = {NEAR}\nfar = {far}\n"
    )
}

pub fn numbers(place: &Affine3A) -> [f32; 6] {
    let (yaw, pitch, roll) = Quat::from_affine3a(place).as_dquat().to_euler(EulerRot::YXZ);
    let [pitch, yaw, roll] = [pitch, yaw, roll].map(|it| rounded(it.to_degrees() as f32));
    let [x, y, z] = place.translation.to_array();
    [x, y, z, pitch, yaw, roll]
}

/// Without the noise of the way through a matrix, and without a negative zero.
fn rounded(degrees: f32) -> f32 {
    (degrees * 1e3).round() / 1e3 + 0.0
}
