//! Finds the edges that faces share.

use super::Polygons;
use crate::{EdgeId, Groups, Handle, VertexId};

/// The edge of each corner and the ends of each edge. Edges are sorted by their ends.
pub(super) fn find(
    vertex_count: usize,
    polygons: &Polygons,
    wires: &[[VertexId; 2]],
) -> (Vec<EdgeId>, Vec<[VertexId; 2]>) {
    let sides = polygons.iter().flat_map(|face| {
        let next = face[1..].iter().chain(&face[..1]);
        face.iter().zip(next).map(|(&from, &to)| [from, to])
    });
    let uses = sides.chain(wires.iter().copied()).zip(0_u32..);
    let by_lower =
        Groups::sorted(vertex_count, uses.map(|([a, b], at)| (a.min(b).index(), (a.max(b), at))));

    let mut corner_edges = vec![EdgeId(0); polygons.items().len()];
    let (mut edge_ends, mut uses) = (Vec::with_capacity(corner_edges.len() / 2), Vec::new());
    for (lower, unsorted) in by_lower.iter().enumerate() {
        unsorted.clone_into(&mut uses);
        uses.sort_unstable();
        for same in uses.chunk_by(|a, b| a.0 == b.0) {
            for &(_, at) in same {
                // Wires are numbered past the corners.
                if let Some(edge) = corner_edges.get_mut(at as usize) {
                    *edge = EdgeId::at(edge_ends.len());
                }
            }
            edge_ends.push([VertexId::at(lower), same[0].0]);
        }
    }
    (corner_edges, edge_ends)
}
