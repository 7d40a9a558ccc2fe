//! Many places for one thing, which is then drawn in one call.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3, Vec4};
use werkbank_graph::{Failure, Key};
use werkbank_mesh::{Column, Weighed};

use crate::Bounds;

/// The most copies of one thing, those of copies included.
pub const COPY_LIMIT: usize = 4_000_000;

/// One copy, as a graphics adapter reads it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    rows: [Vec4; 3],
    /// Linear RGBA, which multiplies its colour.
    pub tint: Vec4,
}

impl Instance {
    /// A copy under a matrix.
    pub fn new(matrix: Affine3A, tint: Vec4) -> Self {
        let matrix = Mat4::from(matrix);
        Self { rows: [0, 1, 2].map(|row| matrix.row(row)), tint }
    }

    /// Its matrix.
    pub fn matrix(&self) -> Affine3A {
        let [x, y, z] = self.rows;
        Affine3A::from_mat4(Mat4::from_cols(x, y, z, Vec4::W).transpose())
    }
}

/// A list of copies.
#[derive(Clone, Debug)]
pub struct Copies {
    /// Those that are not mirrored and those that are, whose faces are wound the other way.
    pub by_hand: [Column<Instance>; 2],
    origins: Bounds,
    /// At least the most that any copy makes a length longer by.
    stretch: f32,
}

impl Copies {
    /// Refuses a count past [`COPY_LIMIT`], before anything is made.
    pub fn check_count(count: u64) -> Result<(), Failure> {
        if count > COPY_LIMIT as u64 {
            return Err(Failure::new(format!("{count} copies are past the limit of 4 million")));
        }
        Ok(())
    }

    /// Fails if there are too many, or one is at no finite place.
    pub fn new(instances: Vec<Instance>) -> Result<Self, Failure> {
        Self::check_count(instances.len() as u64)?;
        if let Some(at) = instances.iter().position(|it| !it.matrix().is_finite()) {
            return Err(Failure::new(format!("copy {at} has no finite place or size")));
        }
        let origins = Bounds::around(instances.iter().map(|it| it.matrix().translation.into()));
        let stretch = |it: &Instance| {
            // No eigenvalue is greater than the greatest sum of a row.
            let square = it.matrix().matrix3.transpose() * it.matrix().matrix3;
            (square.abs() * Vec3::ONE).max_element().sqrt()
        };
        let stretch = instances.iter().map(stretch).fold(0.0, f32::max);
        let (plain, mirrored): (Vec<_>, Vec<_>) =
            instances.into_iter().partition(|it| it.matrix().matrix3.determinant() >= 0.0);
        Ok(Self { by_hand: [plain.into(), mirrored.into()], origins, stretch })
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.by_hand.iter().map(|it| it.len()).sum()
    }

    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = &Instance> {
        self.by_hand.iter().flat_map(|it| it.iter())
    }

    /// Equal for equal lists.
    pub fn key(&self) -> Key {
        Key::of(&self.by_hand)
    }

    /// A box around all copies of a box.
    pub fn bounds(&self, of_one: Bounds) -> Bounds {
        if !of_one.is_finite() {
            return of_one;
        }
        self.origins.grown(self.stretch * of_one.low.abs().max(of_one.high.abs()).length())
    }

    /// Each of `inner` under `between`, under each of these.
    pub(crate) fn of_copies(&self, between: Affine3A, inner: &Self) -> Result<Self, Failure> {
        Self::check_count(self.count() as u64 * inner.count() as u64)?;
        let under = |outer: &Instance| {
            let (matrix, tint) = (outer.matrix() * between, outer.tint);
            inner.iter().map(move |it| Instance::new(matrix * it.matrix(), tint * it.tint))
        };
        Self::new(self.iter().flat_map(under).collect())
    }
}

impl Weighed for Copies {
    fn bytes(&self) -> usize {
        self.count() * size_of::<Instance>()
    }
}
