//! What a matrix does to normals.

use glam::{DMat3, Mat3A, Vec3};

/// Turns normals as a matrix turns their faces. It needs no inverse, so a matrix may flatten them.
#[derive(Clone, Copy, Debug)]
pub struct NormalTurn(DMat3);

impl NormalTurn {
    /// For faces whose corners keep their order, and which a mirror so turns inside out.
    pub fn with_winding(matrix: Mat3A) -> Self {
        let [x, y, z] = [0, 1, 2].map(|axis| matrix.col(axis).as_dvec3());
        Self(DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)))
    }

    /// For faces that are rewound where the matrix mirrors, so that they still look outward.
    pub fn outward(matrix: Mat3A) -> Self {
        let Self(cofactors) = Self::with_winding(matrix);
        Self(if matrix.as_dmat3().determinant() < 0.0 { -cofactors } else { cofactors })
    }

    /// The turned normal, one long, unless nothing is left of it.
    #[inline]
    pub fn of(&self, normal: Vec3) -> Option<Vec3> {
        (self.0 * normal.as_dvec3()).try_normalize().map(|it| it.as_vec3())
    }
}
