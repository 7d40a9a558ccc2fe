//! Scales, turns and moves.

use werkbank_graph::{Context, Failure, Marking, Operator, choice, operator};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::Affine3A;

use super::movers::Movers;
use crate::placement::placement;

choice! {
    /// The point that scaling and turning leave in place.
    TransformPivot {
        /// The origin of the mesh.
        Origin = "origin",
        /// The middle of the box around the vertices that move.
        Center = "center",
    }
}

operator! {
    /// Scales, then turns, then moves. Faces that looked outward still do after a negative scale.
    Transform = "mesh.transform" key 'T', (source: Mesh) -> Mesh {
        /// The factor along each axis.
        scale: [f32; 3] = [1.0; 3], limit -10000.0..=10000.0, slider -4.0..=4.0;
        /// About X, then Y, then Z.
        rotate: [f32; 3] = [0.0; 3], limit -36000.0..=36000.0, slider -180.0..=180.0, unit Degrees;
        /// How far along each axis.
        translate: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -4.0..=4.0, unit Metres;
        /// What it scales and turns about: the origin, or the centre of the vertices that move.
        pivot: TransformPivot = TransformPivot::Origin;
        /// The vertices that move.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Transform {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let movers = Movers::new(&source, self.on);
        let mut matrix = placement(self.scale, self.rotate, self.translate);
        if self.pivot == TransformPivot::Center {
            let [low, high] = movers.bounds();
            let there = Affine3A::from_translation(low.midpoint(high));
            matrix = there * matrix * there.inverse();
        }
        if movers.are_all() {
            return source.transformed(matrix, context);
        }
        movers.map(|_, position| matrix.transform_point3(position))
    }
}
