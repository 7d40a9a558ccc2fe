//! Random points, as pure functions of a state.

use werkbank_scene::glam::Vec3;
use werkbank_texture::Random;

/// Evenly spread from -1 up to 1.
pub(crate) fn signed(random: Random) -> f32 {
    2.0 * random.unit() - 1.0
}

/// Evenly spread through the ball of radius 1, and never its middle.
pub(crate) fn in_ball(random: Random) -> Vec3 {
    let in_cube = |at: usize| Vec3::from([0, 1, 2].map(|axis| signed(random.at(3 * at + axis))));
    let mut tries = (0..64).map(in_cube);
    tries.find(|it| (1e-12..=1.0).contains(&it.length_squared())).unwrap_or(Vec3::Y)
}

/// Evenly spread over all directions, and one long.
pub(crate) fn direction(random: Random) -> Vec3 {
    in_ball(random).normalize()
}
