//! A mesh read as curves.

use werkbank_graph::Marking;

use crate::{EdgeId, Element, Structure, VertexId};

/// A run of edges without a fork.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spline {
    /// In order. A closed spline does not repeat its first.
    pub vertices: Vec<VertexId>,
    /// Whether an edge leads from the last vertex back to the first.
    pub is_closed: bool,
}

impl Structure {
    /// The edges that match, as runs that end where they fork or stop.
    pub fn splines(&self, wanted: Marking) -> Vec<Spline> {
        let (topology, chosen) = (&self.topology, self.matching(Element::Edges, wanted));
        let edges_at = |vertex| {
            topology.vertex_edges(vertex).iter().copied().filter(|&it: &EdgeId| chosen[it])
        };
        let is_end = Vec::from_iter(topology.vertices().map(|it| edges_at(it).count() != 2));
        let (mut is_walked, mut splines) = (vec![false; chosen.len()], Vec::new());
        // What is left after starting from every end is rings.
        let ends = topology.vertices().filter(|&vertex| is_end[vertex]);
        for start in ends.chain(topology.vertices()) {
            for first in edges_at(start) {
                let (mut vertices, mut next) = (vec![start], Some(first));
                while let Some(edge) = next.filter(|&edge| !is_walked[edge]) {
                    is_walked[edge] = true;
                    let reached = topology.other_end(edge, vertices[vertices.len() - 1]);
                    vertices.push(reached);
                    next = if is_end[reached] {
                        None
                    } else {
                        edges_at(reached).find(|&it| it != edge)
                    };
                }
                if vertices.len() > 1 {
                    let is_closed = vertices.pop_if(|last| *last == start).is_some();
                    splines.push(Spline { vertices, is_closed });
                }
            }
        }
        splines
    }
}
