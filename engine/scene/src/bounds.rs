//! Boxes around things, and the test of whether an eye can see one.

use glam::{Affine3A, Mat4, Vec3, Vec4};
use werkbank_mesh::box_around;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its least corner.
    pub low: Vec3,
    /// Its greatest corner.
    pub high: Vec3,
}

impl Bounds {
    /// Around nothing.
    pub const EMPTY: Self = Self { low: Vec3::INFINITY, high: Vec3::NEG_INFINITY };
    /// For what may be drawn anywhere.
    pub const ENDLESS: Self = Self { low: Vec3::NEG_INFINITY, high: Vec3::INFINITY };

    /// The least one around some points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let [low, high] = box_around(points);
        Self { low, high }
    }

    /// Whether it is neither empty nor endless.
    pub fn is_finite(self) -> bool {
        self.low.is_finite() && self.high.is_finite()
    }

    /// Its middle, or the origin if it has none.
    pub fn center(self) -> Vec3 {
        if self.is_finite() { self.low.midpoint(self.high) } else { Vec3::ZERO }
    }

    /// From its middle to a corner.
    pub fn radius(self) -> f32 {
        (self.high - self.low).max(Vec3::ZERO).length() / 2.0
    }

    /// All eight.
    pub fn corners(self) -> [Vec3; 8] {
        let side = |at: usize| glam::BVec3::new(at & 1 != 0, at & 2 != 0, at & 4 != 0);
        std::array::from_fn(|at| Vec3::select(side(at), self.high, self.low))
    }

    /// The least one around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// With a margin on every side.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// The least one around this one under a matrix.
    #[must_use]
    pub fn transformed(self, matrix: &Affine3A) -> Self {
        if !self.is_finite() {
            return self;
        }
        let middle = matrix.transform_point3(self.center());
        let half = matrix.matrix3.abs() * ((self.high - self.low) / 2.0);
        Self { low: middle - half, high: middle + half }
    }

    /// From a point to the nearest one in it.
    pub fn distance_to(self, point: Vec3) -> f32 {
        (self.low - point).max(point - self.high).max(Vec3::ZERO).length()
    }

    /// From a point to the furthest one in it.
    pub fn furthest_from(self, point: Vec3) -> f32 {
        (point - self.low).max(self.high - point).length()
    }
}

/// The six planes around what is seen.
#[derive(Clone, Copy, Debug)]
pub struct Frustum([Vec4; 6]);

impl Frustum {
    /// That of a matrix from the world to the device's space, whose depth runs between 0 and 1.
    pub fn of(to_device: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_device.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z])
    }

    /// Whether any of a box may be inside. It errs towards yes.
    pub fn meets(&self, bounds: Bounds) -> bool {
        if !bounds.is_finite() {
            return bounds.low.cmple(bounds.high).all();
        }
        self.0.iter().all(|&plane| furthest_inside(plane, bounds) >= 0.0)
    }

    /// The same for a box and its shadow from a light's [origin](crate::PlacedLight::origin).
    pub fn meets_shadow(&self, bounds: Bounds, origin: Vec4) -> bool {
        if !bounds.is_finite() {
            return self.meets(bounds);
        }
        self.0.iter().all(|&plane| {
            let inside = furthest_inside(plane, bounds);
            inside >= 0.0 || plane.dot(origin) < inside * origin.w
        })
    }
}

fn furthest_inside(plane: Vec4, bounds: Bounds) -> f32 {
    plane.dot(Vec3::select(plane.truncate().cmpge(Vec3::ZERO), bounds.high, bounds.low).extend(1.0))
}
