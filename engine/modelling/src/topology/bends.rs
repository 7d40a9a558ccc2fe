//! Where a joint is too sharp to be shaded smoothly.

use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{EdgeId, EdgeKind, Mesh};

use crate::sharpness::CORNER;

/// Makes those of the `joint`'s edges hard at which the surface bends sharply, and the others smooth.
pub(super) fn shade_by_bend(mesh: &mut Mesh, joint: &[EdgeId]) {
    let topology = mesh.topology();
    let normals =
        Vec::from_iter(topology.faces().map(|it| mesh.face_area(it).normalize_or(Vec3::Y)));
    mesh.structure.hard_edges = mesh.structure.hard_edges.edited(|hard| {
        for &edge in joint {
            if let EdgeKind::Inner(sides) = topology.edge_kind(edge) {
                let [a, b] = sides.map(|corner| normals[topology.face(corner)]);
                hard[edge] = a.dot(b) < CORNER;
            }
        }
    });
}
