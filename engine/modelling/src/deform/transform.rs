//! Scales, turns and moves.

use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Element, Mesh};

use crate::placement::placement;

operator! {
    /// Scales, then turns, then moves. Faces that looked outward still do after a negative scale.
    Transform = "mesh.transform" key 'T', (source: Mesh) -> Mesh {
        /// The factor along each axis.
        scale: [f32; 3] = [1.0; 3], limit -10000.0..=10000.0, slider -4.0..=4.0;
        /// About X, then Y, then Z.
        rotate: [f32; 3] = [0.0; 3], limit -36000.0..=36000.0, slider -180.0..=180.0, unit Degrees;
        /// How far along each axis.
        translate: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -4.0..=4.0, unit Metres;
        /// The vertices that move.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Transform {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let matrix = placement(self.scale, self.rotate, self.translate);
        let moves = source.structure.matching(Element::Vertices, self.on);
        if !moves.contains(&false) {
            return source.transformed(matrix, context);
        }
        let moved =
            |(&at, moves): (&Vec3, bool)| if moves { matrix.transform_point3(at) } else { at };
        source.with_positions(source.positions().iter().zip(moves).map(moved).collect())
    }
}
