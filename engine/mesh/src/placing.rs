//! Moves and turns a mesh as a whole.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use werkbank_graph::{Context, Failure};

use crate::program::{Area, Command, Parameters, Program, Terms};
use crate::{Mesh, NormalTurn, Part, Rebuild};

impl Mesh {
    /// The mesh with its normals, pivots and bones under a matrix. Faces that looked outward still do.
    pub fn transformed(&self, matrix: Affine3A, context: &Context) -> Result<Self, Failure> {
        let mut program = Program::default();
        let load = Command::Load(Area::INPUT, Terms::Run(0));
        program.output(self.positions.len(), [load, Command::Transform(0), Command::Store]);
        let parameters = Parameters { matrices: &[matrix], ..Parameters::default() };
        let mut mesh = self.with_positions(program.run(&self.positions, parameters, context)?)?;

        let moved = |it: &Part| Part { pivot: matrix.transform_point3(it.pivot), ..it.clone() };
        // The faces that were given no part stay about the origin.
        let parts =
            self.parts.iter().map(|it| if it.name.is_empty() { it.clone() } else { moved(it) });
        mesh.parts = parts.collect();
        let inverse = Some(matrix).filter(|it| it.matrix3.determinant() != 0.0);
        if let Some(inverse) = inverse.map(|it| it.inverse()).filter(Affine3A::is_finite) {
            let turn = NormalTurn::outward(matrix.matrix3);
            let turned = |it: &Vec3| turn.of(*it).unwrap_or(Vec3::Y);
            mesh.given_normals =
                self.given_normals.as_ref().map(|it| it.iter().map(turned).collect());
            let skeleton = mesh.skin.iter_mut().map(|skin| Arc::make_mut(&mut skin.skeleton));
            for joint in skeleton.flat_map(|it| &mut it.joints) {
                joint.inverse_bind *= inverse;
                if joint.parent.is_none() {
                    joint.offset = matrix * joint.offset;
                }
            }
        }
        if matrix.as_daffine3().matrix3.determinant() < 0.0 {
            mesh.rewound(context)
        } else {
            Ok(mesh)
        }
    }

    /// The mesh with the corners of every face in the opposite order. Given normals stay as they are.
    pub fn rewound(&self, context: &Context) -> Result<Self, Failure> {
        let recording = self.record("rewound", context, |structure| {
            let (mut rebuild, topology) = (Rebuild::with_vertices(structure), &structure.topology);
            for face in topology.faces() {
                rebuild.face(
                    face,
                    topology.reversed_corners(face).map(|it| (topology.vertex(it), it)),
                );
            }
            rebuild.finish()
        })?;
        recording.replay(self, Parameters::default(), context)
    }
}
