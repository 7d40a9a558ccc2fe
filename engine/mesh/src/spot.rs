//! A place on the surface of a mesh.

use std::ops::{Add, Mul};

use glam::Vec3;

use crate::{CornerId, Mesh};

/// A place on a mesh.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// Those of the triangle that it lies in.
    pub corners: [CornerId; 3],
    /// How much it has of each. They add up to 1.
    pub shares: Vec3,
}

impl Spot {
    /// The value here, from those at the corners.
    pub fn blend<T: Mul<f32, Output = T> + Add<Output = T>>(
        &self,
        at: impl Fn(CornerId) -> T,
    ) -> T {
        let ([a, b, c], shares) = (self.corners, self.shares);
        at(a) * shares.x + at(b) * shares.y + at(c) * shares.z
    }

    /// Where it is.
    pub fn position(&self, mesh: &Mesh) -> Vec3 {
        self.blend(|corner| mesh.positions()[mesh.topology().vertex(corner)])
    }

    /// The normal of the triangle itself.
    pub fn facing(&self, mesh: &Mesh) -> Option<Vec3> {
        let [a, b, c] = self.corners.map(|it| mesh.positions()[mesh.topology().vertex(it)]);
        (b - a).cross(c - a).try_normalize()
    }
}
