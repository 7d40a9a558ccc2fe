//! Random numbers as a pure function of a seed and an element's number.
//!
//! `Random::new(seed, STREAM).at(element).unit()` lies from 0 up to 1. Each operator has a stream of
//! its own, and a further `.at(purpose)` gives an element any number of unrelated values.

use werkbank_mesh::glam::Vec3;
pub(crate) use werkbank_texture::Random;

/// Evenly spread from -1 up to 1.
#[inline]
pub(crate) fn signed(random: Random) -> f32 {
    random.unit() * 2.0 - 1.0
}

/// Evenly spread from -1 up to 1 along each axis.
#[inline]
pub(crate) fn in_cube(random: Random) -> Vec3 {
    Vec3::new(signed(random.at(0)), signed(random.at(1)), signed(random.at(2)))
}
