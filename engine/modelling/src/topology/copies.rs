//! One mesh in many places.

use rayon::prelude::*;
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{Affine3A, Vec3};
use werkbank_mesh::{
    Column, Mesh, NormalTurn, Rebuild, Recording, Structure, VertexId, check_size,
};

/// Refuses `count` copies of a mesh if they would be too large together.
pub(super) fn check_copies(source: &Mesh, count: usize) -> Result<(), Failure> {
    let topology = source.topology();
    let corners = topology.corner_count().max(topology.vertex_count()).max(topology.edge_count());
    let times = |each: usize| (each as u64).saturating_mul(count as u64);
    check_size(times(topology.face_count()), times(corners))
}

/// A copy under each matrix, one after the other, all looking outward. Only their number and which
/// are mirrored is recorded.
pub(super) fn copies(
    source: &Mesh,
    matrices: &[Affine3A],
    context: &Context,
) -> Result<Mesh, Failure> {
    check_copies(source, matrices.len())?;
    let linear = |matrix: &Affine3A| matrix.as_daffine3().matrix3;
    let is_mirrored = Column::from_iter(matrices.iter().map(|it| linear(it).determinant() < 0.0));
    let settings = ("copies", &is_mirrored);
    let recording = source.record(settings, context, |old| record(old, &is_mirrored, context))?;

    let each = source.positions().len();
    let mut positions = vec![Vec3::ZERO; each * matrices.len()];
    positions.par_chunks_mut(each.max(1)).zip(matrices).for_each(|(copy, matrix)| {
        let moved = source.positions().iter().map(|&it| matrix.transform_point3(it));
        copy.iter_mut().zip(moved).for_each(|(position, moved)| *position = moved);
    });
    let mesh = recording.replay_at(source, positions, context)?;

    let Some(given) = source.given_normals() else { return Ok(mesh) };
    let mut normals = recording.carry(given, context)?.to_vec();
    normals.par_chunks_mut(given.len().max(1)).zip(matrices).for_each(|(copy, matrix)| {
        let turn = NormalTurn::outward(matrix.matrix3);
        copy.iter_mut().for_each(|it| *it = turn.of(*it).unwrap_or_default());
    });
    Ok(mesh.with_normals(normals))
}

fn record(old: &Structure, is_mirrored: &[bool], context: &Context) -> Result<Recording, Failure> {
    let (topology, mut rebuild) = (&*old.topology, Rebuild::new(old));
    let wires = Vec::from_iter(topology.wires());
    for &is_mirrored in is_mirrored {
        context.check()?;
        let first = rebuild.vertex_count() as u32;
        let copied = |vertex: VertexId| VertexId(first + vertex.0);
        topology.vertices().for_each(|vertex| _ = rebuild.copy(vertex));
        wires.iter().for_each(|&wire| rebuild.edge(topology.ends(wire).map(copied), Some(wire)));
        for face in topology.faces() {
            let copy = |it| (copied(topology.vertex(it)), it);
            match is_mirrored {
                true => rebuild.face(face, topology.reversed_corners(face).map(copy)),
                false => rebuild.face(face, topology.corners(face).map(copy)),
            };
        }
    }
    rebuild.finish()
}
