//! Scales, turns and moves.

use werkbank_graph::{Context, Failure, Marking, Operator, choice, operator};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::{Affine3A, Vec3};

use super::movers::Movers;
use crate::placement::placement;

choice! {
    /// The point that scaling and turning leave in place.
    TransformPivot {
        /// The origin of the mesh.
        Origin = "origin",
        /// The middle of the box around the vertices that move.
        Center = "center",
        /// The given point, such as a hinge.
        Point = "point",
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
        /// What it scales and turns about: the origin, the centre of the vertices that move, or the point.
        pivot: TransformPivot = TransformPivot::Origin;
        /// The pivot, if that is a point.
        point: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -2.0..=2.0, unit Metres;
        /// The vertices that move.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Transform {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let movers = Movers::new(&source, self.on, context);
        let mut matrix = placement(self.scale, self.rotate, self.translate);
        let pivot = match self.pivot {
            TransformPivot::Origin => None,
            TransformPivot::Center => movers.bounds().into_iter().reduce(Vec3::midpoint),
            TransformPivot::Point => Some(self.point.into()),
        };
        if let Some(there) = pivot.map(Affine3A::from_translation) {
            matrix = there * matrix * there.inverse();
        }
        if movers.are_all() {
            return source.transformed(matrix, context);
        }
        movers.map(|_, position| matrix.transform_point3(position))
    }
}
