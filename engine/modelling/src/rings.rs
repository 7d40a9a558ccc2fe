//! Edges that lie side by side across faces with four corners.

use werkbank_mesh::{Topology, VertexId};

/// For each edge in the ring of one of `seeds`, its end on the side where that seed starts.
pub(crate) fn rings(topology: &Topology, seeds: &[bool]) -> Vec<Option<VertexId>> {
    let (mut starts, mut waiting) = (vec![None; topology.edge_count()], Vec::new());
    for seed in topology.edges().filter(|&edge| seeds[edge]) {
        waiting.push((seed, topology.ends(seed)[0]));
        while let Some((edge, start)) = waiting.pop() {
            if starts[edge].is_some() {
                continue;
            }
            starts[edge] = Some(start);
            for &corner in topology.edge_corners(edge) {
                if topology.face_edges(topology.face(corner)).len() == 4 {
                    let far = topology.next(topology.next(corner));
                    let is_forward = topology.vertex(corner) == start;
                    let beside = if is_forward { topology.next(far) } else { far };
                    waiting.push((topology.edge(far), topology.vertex(beside)));
                }
            }
        }
    }
    starts
}
