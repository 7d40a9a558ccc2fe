//! The step that moves all faces around a vertex equally far.

use werkbank_mesh::glam::{Mat3, Vec3};

/// How much the faces hold a vertex back, so that it does not slide where they are all but level.
const DAMPING: f32 = 0.02;

/// The step that takes a vertex one metre off the plane of each of its faces, as nearly as can be.
/// Each is given as its normal and how much it counts.
pub(crate) fn even_step(faces: impl IntoIterator<Item = (Vec3, f32)>) -> Vec3 {
    let (mut mean, mut spread, mut total) = (Vec3::ZERO, Mat3::ZERO, 0.0);
    for (normal, weight) in faces {
        let part = normal * weight;
        spread += Mat3::from_cols(part * normal.x, part * normal.y, part * normal.z);
        (mean, total) = (mean + part, total + weight);
    }
    if total == 0.0 {
        return Vec3::ZERO;
    }
    let (mean, spread) = (mean / total, spread * total.recip());
    // Least squares from the mean normal. Each round wins back most of what the damping took.
    let damped = (spread + Mat3::IDENTITY * DAMPING).inverse();
    let start = mean / mean.length_squared().max(1e-2);
    (0..4).fold(start, |it, _| it + damped * (mean - spread * it))
}
