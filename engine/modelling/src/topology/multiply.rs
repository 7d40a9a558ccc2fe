//! Rows, rings and spirals.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_mesh::glam::{Affine3A, DAffine3};
use werkbank_mesh::{Mesh, REACH};

use super::copies::copies;
use crate::placement::placement;

operator! {
    /// Repeats a mesh, each copy scaled, turned and moved once more than the one before. Moving
    /// makes a row, turning a ring about the origin, and both together a spiral.
    Multiply = "mesh.multiply", (source: Mesh) -> Mesh {
        /// How many there are, with the first, which stays as it is.
        count: i32 = 3, limit 1..=100_000, slider 1..=32;
        /// The factor along each axis.
        scale: [f32; 3] = [1.0; 3], limit -100.0..=100.0, slider 0.5..=1.5;
        /// About X, then Y, then Z.
        rotate: [f32; 3] = [0.0; 3], limit -36000.0..=36000.0, slider -180.0..=180.0, unit Degrees;
        /// How far along each axis.
        translate: [f32; 3] = [1.25, 0.0, 0.0], limit -1e6..=1e6, slider -2.0..=2.0, unit Metres;
    }
}

impl Operator for Multiply {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        copies(&source, &self.matrices()?, context)
    }

    fn summary(&self) -> String {
        format!("× {}", self.count)
    }
}

impl Multiply {
    /// That of each copy.
    pub fn matrices(&self) -> Result<Vec<Affine3A>, Failure> {
        let step = placement(self.scale, self.rotate, self.translate).as_daffine3();
        let powers = std::iter::successors(Some(DAffine3::IDENTITY), |last| Some(step * *last));
        let matrices = Vec::from_iter(powers.take(self.count as usize).map(|it| it.as_affine3a()));
        if let Some(copy) = matrices.iter().position(|it| !it.is_finite()) {
            let cause = format!("copy {copy} would grow past {REACH:e} m, where a mesh ends");
            return Err(Failure::parameter("scale", cause));
        }
        Ok(matrices)
    }
}
