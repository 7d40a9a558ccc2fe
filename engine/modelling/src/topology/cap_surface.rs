//! The shading and the UVs of caps.

use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{FaceId, Handle, Mesh, Structure};

/// Breaks the shading around the faces from `first_cap` on.
pub(super) fn harden_rims(structure: &mut Structure, first_cap: usize) {
    let topology = &structure.topology;
    structure.hard_edges = structure.hard_edges.edited(|hard| {
        for &edge in topology.faces().skip(first_cap).flat_map(|cap| topology.face_edges(cap)) {
            let mut faces = topology.edge_corners(edge).iter().map(|&it| topology.face(it));
            hard[edge] |= faces.any(|face| face.index() < first_cap);
        }
    });
}

/// Shades the faces from `first_cap` on flat, and lays the texture on them upright at a tile a metre.
pub(super) fn dress(mut mesh: Mesh, first_cap: usize, facing: impl Fn(FaceId) -> Vec3) -> Mesh {
    let (topology, positions) = (mesh.structure.topology.clone(), mesh.positions().clone());
    let (mut uvs, mut normals) = (Vec::new(), Vec::new());
    for cap in topology.faces().skip(first_cap) {
        let normal = facing(cap).normalize_or(Vec3::Y);
        let right = if normal.y.abs() > 0.999 { Vec3::X } else { Vec3::Y.cross(normal) };
        let down = right.cross(normal).normalize();
        let right = normal.cross(down);
        for &vertex in topology.face_vertices(cap) {
            uvs.push(Vec2::new(right.dot(positions[vertex]), down.dot(positions[vertex])) + 0.5);
            normals.push(normal);
        }
    }
    let first = topology.corner_count() - uvs.len();
    for set in mesh.uvs.iter_mut().flatten() {
        *set = set.edited(|all| all[first..].copy_from_slice(&uvs));
    }
    match mesh.given_normals() {
        Some(given) => mesh.with_normals([&given[..first], &normals].concat()),
        None => mesh,
    }
}
