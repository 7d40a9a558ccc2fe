//! Closed runs of directed edges.

use rustc_hash::FxHashMap;
use werkbank_mesh::{CornerId, Topology, VertexId};

/// Splits steps from vertex to vertex into rings that visit no vertex twice, and gives the positions
/// of each ring's steps. What closes no ring, or one of fewer than three steps, is left out.
pub(super) fn cycles(steps: &[[VertexId; 2]]) -> Vec<Vec<usize>> {
    let (mut first_unused, mut next_unused) = (FxHashMap::default(), vec![None; steps.len()]);
    for (at, [from, _]) in steps.iter().enumerate().rev() {
        next_unused[at] = first_unused.insert(*from, Some(at)).flatten();
    }
    let (mut rings, mut path, mut depths) = (Vec::new(), Vec::new(), FxHashMap::default());
    for &[start, _] in steps {
        let mut at = start;
        loop {
            if let Some(step) = first_unused.get(&at).copied().flatten() {
                first_unused.insert(at, next_unused[step]);
                depths.insert(at, path.len());
                path.push(step);
                at = steps[step][1];
                if let Some(&depth) = depths.get(&at) {
                    let ring = path.split_off(depth);
                    ring.iter().for_each(|&step| _ = depths.remove(&steps[step][0]));
                    rings.extend((ring.len() >= 3).then_some(ring));
                }
            } else {
                let Some(dead_end) = path.pop() else { break };
                at = steps[dead_end][0];
                depths.remove(&at);
            }
        }
    }
    rings
}

/// The rings along which the `chosen` faces end, as corners of those faces. The rims of holes count
/// only `with_rims`.
pub(super) fn borders(topology: &Topology, chosen: &[bool], with_rims: bool) -> Vec<Vec<CornerId>> {
    let mut corners = Vec::new();
    for edge in topology.edges() {
        let all = topology.edge_corners(edge);
        let inside = all.iter().copied().filter(|&it| chosen[topology.face(it)]);
        let count = inside.clone().count();
        if count == 0 || (count == all.len() && !with_rims) {
            continue;
        }
        // Where many faces meet, those that run along the edge in opposite ways close each other.
        let is_forward = |it: &CornerId| topology.vertex(*it) == topology.ends(edge)[0];
        let forward = inside.clone().filter(is_forward).count();
        let more = inside.filter(|it| is_forward(it) == (2 * forward > count));
        corners.extend(more.take(count.abs_diff(2 * forward)));
    }
    let step = |&it: &CornerId| [topology.vertex(it), topology.vertex(topology.next(it))];
    let rings = cycles(&Vec::from_iter(corners.iter().map(step)));
    rings.into_iter().map(|ring| ring.into_iter().map(|at| corners[at]).collect()).collect()
}
