//! Sums of squared distances to planes.

use std::ops::AddAssign;

use werkbank_mesh::glam::DVec3;

#[derive(Clone, Copy, Default)]
pub(super) struct Quadric {
    /// The factors of xx, yy and zz.
    squares: DVec3,
    /// Those of xy, yz and zx.
    products: DVec3,
    linear: DVec3,
    constant: f64,
}

impl Quadric {
    /// The plane through `point`, with a unit normal.
    pub fn plane(normal: DVec3, point: DVec3, weight: f64) -> Self {
        let (offset, weighted) = (-normal.dot(point), normal * weight);
        Self {
            squares: weighted * normal,
            products: 2.0 * weighted * shifted(normal),
            linear: 2.0 * offset * weighted,
            constant: weight * offset * offset,
        }
    }

    pub fn at(&self, point: DVec3) -> f64 {
        let factors = self.squares * point + self.products * shifted(point) + self.linear;
        (factors.dot(point) + self.constant).max(0.0)
    }

    /// The sum of the planes' weights.
    pub fn weight(&self) -> f64 {
        self.squares.element_sum()
    }
}

fn shifted(vector: DVec3) -> DVec3 {
    DVec3::new(vector.y, vector.z, vector.x)
}

impl AddAssign for Quadric {
    fn add_assign(&mut self, other: Self) {
        self.squares += other.squares;
        self.products += other.products;
        self.linear += other.linear;
        self.constant += other.constant;
    }
}
