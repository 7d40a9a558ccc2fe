//! Moves a surface outward.

use rayon::prelude::*;
use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{FaceId, Handle, Mesh, VertexId, memo};

use super::movers::{GRAIN, Movers};
use crate::even_step::even_step;

/// How many times the distance a vertex moves at most. The tip of a needle would move without end.
const LONGEST: f32 = 4.0;

operator! {
    /// Makes a mesh fatter or thinner by moving its surface along its normals.
    Enlarge = "mesh.enlarge", (source: Mesh) -> Mesh {
        /// How far outward. Below 0 it shrinks.
        distance: f32 = 0.1, limit -10000.0..=10000.0, slider -0.5..=0.5, unit Metres;
        /// Whether corners move further, so that each face moves by the distance. If not, each
        /// vertex does.
        even: bool = true;
        /// The vertices that move.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Enlarge {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let content = ("outward", source.topology(), source.positions(), self.even);
        let steps = memo(content, context, || {
            if self.even { Ok(even_steps(&source)) } else { source.vertex_normals(context) }
        })?;
        Movers::new(&source, self.on, context)
            .map(|at, position| position + steps[at] * self.distance)
    }
}

/// For each vertex, the step that comes closest to moving each of its faces by 1.
fn even_steps(mesh: &Mesh) -> Vec<Vec3> {
    let topology = mesh.topology();
    let faces = (0..topology.face_count()).into_par_iter().with_min_len(GRAIN);
    let normals: Vec<_> =
        faces.map(|it| mesh.face_area(FaceId::at(it)).normalize_or_zero()).collect();
    let step = |vertex| {
        let corners = topology.vertex_corners(VertexId::at(vertex));
        let faces = corners.iter().map(|&it| (normals[topology.face(it)], 1.0));
        even_step(faces).clamp_length_max(LONGEST)
    };
    (0..topology.vertex_count()).into_par_iter().with_min_len(GRAIN).map(step).collect()
}
