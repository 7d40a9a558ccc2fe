//! The ways from corners, edges and vertices to what uses them.

use std::sync::OnceLock;

use glam::DVec2;

use super::Topology;
use crate::{CornerId, EdgeId, FaceId, Groups, Handle, VertexId};

#[derive(Debug, Default)]
pub(super) struct Neighbours {
    corner_faces: OnceLock<Vec<FaceId>>,
    edge_corners: OnceLock<Groups<CornerId>>,
    vertex_corners: OnceLock<Groups<CornerId>>,
    vertex_edges: OnceLock<Groups<EdgeId>>,
}

/// How an edge is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    /// By no face.
    Wire,
    /// By one face, so it is the rim of a hole.
    Rim(CornerId),
    /// By two faces that run along it in opposite directions, as they should.
    Inner([CornerId; 2]),
    /// By two faces of which one is inside out.
    Twisted,
    /// By more than two faces.
    Shared(usize),
}

impl Topology {
    /// The face of a corner.
    #[inline]
    pub fn face(&self, corner: CornerId) -> FaceId {
        self.neighbours.corner_faces.get_or_init(|| {
            let mut faces = Vec::with_capacity(self.corner_count());
            self.faces().for_each(|face| faces.resize(self.corner_range(face).end, face));
            faces
        })[corner]
    }

    /// The corner after this one in its face.
    #[inline]
    pub fn next(&self, corner: CornerId) -> CornerId {
        let all = self.corner_range(self.face(corner));
        CornerId::at(if corner.index() + 1 == all.end { all.start } else { corner.index() + 1 })
    }

    /// The corner before this one in its face.
    #[inline]
    pub fn previous(&self, corner: CornerId) -> CornerId {
        let all = self.corner_range(self.face(corner));
        CornerId::at(if corner.index() == all.start { all.end } else { corner.index() } - 1)
    }

    /// The corners that lead along an edge, one for each use by a face.
    #[inline]
    pub fn edge_corners(&self, edge: EdgeId) -> &[CornerId] {
        let sort = || corners_by(&self.corner_edges, self.edge_count());
        self.neighbours.edge_corners.get_or_init(sort).get(edge.index())
    }

    /// The corners at a vertex, in the order of their faces' numbers.
    #[inline]
    pub fn vertex_corners(&self, vertex: VertexId) -> &[CornerId] {
        let sort = || corners_by(self.polygons.items(), self.vertex_count);
        self.neighbours.vertex_corners.get_or_init(sort).get(vertex.index())
    }

    /// The edges at a vertex, in the order of their numbers.
    #[inline]
    pub fn vertex_edges(&self, vertex: VertexId) -> &[EdgeId] {
        let ends = self.edge_ends.as_flattened().iter().enumerate();
        let ends = ends.map(|(at, end)| (end.index(), EdgeId::at(at / 2)));
        let sort = || Groups::sorted(self.vertex_count, ends);
        self.neighbours.vertex_edges.get_or_init(sort).get(vertex.index())
    }

    /// The edge that joins two vertices.
    pub fn edge_between(&self, a: VertexId, b: VertexId) -> Option<EdgeId> {
        // The hub of a fan may have any number of edges.
        let is_less = self.vertex_edges(a).len() <= self.vertex_edges(b).len();
        let (from, to) = if is_less { (a, b) } else { (b, a) };
        self.vertex_edges(from).iter().copied().find(|&edge| self.other_end(edge, from) == to)
    }

    /// How faces use an edge.
    #[inline]
    pub fn edge_kind(&self, edge: EdgeId) -> EdgeKind {
        match *self.edge_corners(edge) {
            [] => EdgeKind::Wire,
            [corner] => EdgeKind::Rim(corner),
            [a, b] if self.vertex(a) != self.vertex(b) => EdgeKind::Inner([a, b]),
            [_, _] => EdgeKind::Twisted,
            ref more => EdgeKind::Shared(more.len()),
        }
    }

    /// The corner that leads the other way along this one's edge, if that is an inner edge.
    #[inline]
    pub fn opposite(&self, corner: CornerId) -> Option<CornerId> {
        let EdgeKind::Inner([a, b]) = self.edge_kind(self.edge(corner)) else { return None };
        Some(if a == corner { b } else { a })
    }

    /// Whether two [opposite](Self::opposite) corners have the same UVs along their edge, so that it
    /// is no seam. They may differ by a thousandth of its length, and by rounding, as blends do.
    pub fn joins_uvs(&self, uvs: &[impl Copy + Into<DVec2>], [a, b]: [CornerId; 2]) -> bool {
        let [a, after_a, b, after_b]: [DVec2; 4] =
            [a, self.next(a), b, self.next(b)].map(|corner| uvs[corner.index()].into());
        let hair = 1e-3 * a.distance(after_a).max(b.distance(after_b))
            + 1e-6 * a.abs().max(b.abs()).max_element();
        a.distance(after_b) <= hair && b.distance(after_a) <= hair
    }

    /// Whether no face uses an edge.
    #[inline]
    pub fn is_wire(&self, edge: EdgeId) -> bool {
        self.edge_corners(edge).is_empty()
    }

    /// The edges that no face uses.
    pub fn wires(&self) -> impl Iterator<Item = EdgeId> + use<> {
        unused(&self.corner_edges, self.edge_count())
    }

    /// The vertices that no edge uses.
    pub fn loose_points(&self) -> impl Iterator<Item = VertexId> + use<> {
        unused(self.edge_ends.as_flattened(), self.vertex_count)
    }

    /// Whether faces run along each edge as often one way as the other, and so enclose a volume.
    pub fn is_closed(&self) -> bool {
        self.edges().all(|edge| {
            let (corners, [start, _]) = (self.edge_corners(edge), self.ends(edge));
            2 * corners.iter().filter(|&&it| self.vertex(it) == start).count() == corners.len()
        })
    }
}

/// It needs none of the tables of neighbours, which an export would build only for this.
fn unused<H: Handle>(used: &[H], count: usize) -> impl Iterator<Item = H> + use<H> {
    let mut is_used = vec![false; count];
    used.iter().for_each(|it| is_used[it.index()] = true);
    (0..count).filter(move |&at| !is_used[at]).map(H::at)
}

fn corners_by(owners: &[impl Handle], count: usize) -> Groups<CornerId> {
    let corners = owners.iter().enumerate().map(|(at, owner)| (owner.index(), CornerId::at(at)));
    Groups::sorted(count, corners)
}
