//! Which vertices make which edges and faces.

mod edges;
mod neighbours;

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::OnceLock;

use werkbank_graph::{Failure, Key};

pub use self::neighbours::EdgeKind;
use self::neighbours::Neighbours;
use crate::{CornerId, EdgeId, FaceId, Groups, Handle, VertexId, check_size};

/// The vertices of each face, anticlockwise as seen from outside.
pub type Polygons = Groups<VertexId>;

impl Polygons {
    /// Faces from the plain numbers of their vertices.
    pub fn of<Face: IntoIterator<Item = u32>>(faces: impl IntoIterator<Item = Face>) -> Self {
        faces.into_iter().map(|face| face.into_iter().map(VertexId)).collect()
    }
}

/// Faces, edges and vertices without any values. What leads the other way, such as from a vertex
/// to its faces, is worked out when it is first asked for.
#[derive(Debug)]
pub struct Topology {
    vertex_count: usize,
    polygons: Polygons,
    corner_edges: Vec<EdgeId>,
    edge_ends: Vec<[VertexId; 2]>,
    neighbours: Neighbours,
    key: OnceLock<Key>,
}

impl Topology {
    /// Finds the edges of faces. `wires` are edges too, whether a face uses them or not.
    pub fn new(
        vertex_count: usize,
        polygons: Polygons,
        wires: &[[VertexId; 2]],
    ) -> Result<Self, Failure> {
        let elements = polygons.items().len().max(vertex_count).max(wires.len());
        check_size(polygons.len() as u64, elements as u64)?;
        let faults = polygons.iter().map(|face| fault_of(face, 3, vertex_count));
        if let Some((face, fault)) = faults.enumerate().find_map(|(at, it)| Some((at, it?))) {
            return Err(Failure::new(format!("face {face} {fault}")));
        }
        if let Some(fault) = wires.iter().find_map(|wire| fault_of(wire, 2, vertex_count)) {
            return Err(Failure::new(format!("a line {fault}")));
        }
        let (corner_edges, edge_ends) = edges::find(vertex_count, &polygons, wires);
        Ok(Self::with_edges(vertex_count, polygons, corner_edges, edge_ends))
    }

    /// For those who know the edges already.
    pub(crate) fn with_edges(
        vertex_count: usize,
        polygons: Polygons,
        corner_edges: Vec<EdgeId>,
        edge_ends: Vec<[VertexId; 2]>,
    ) -> Self {
        let (neighbours, key) = Default::default();
        Self { vertex_count, polygons, corner_edges, edge_ends, neighbours, key }
    }

    /// How many vertices there are.
    pub fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// How many edges there are.
    pub fn edge_count(&self) -> usize {
        self.edge_ends.len()
    }

    /// How many faces there are.
    pub fn face_count(&self) -> usize {
        self.polygons.len()
    }

    /// How many corners all faces have.
    pub fn corner_count(&self) -> usize {
        self.corner_edges.len()
    }

    /// How many triangles its faces are drawn as.
    pub fn triangle_count(&self) -> usize {
        self.corner_count() - 2 * self.face_count()
    }

    /// Every vertex.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = VertexId> + Clone + use<> {
        (0..self.vertex_count).map(VertexId::at)
    }

    /// Every edge.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = EdgeId> + Clone + use<> {
        (0..self.edge_count()).map(EdgeId::at)
    }

    /// Every face.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = FaceId> + Clone + use<> {
        (0..self.face_count()).map(FaceId::at)
    }

    /// The vertices of every face. Its items are the vertex of each corner.
    pub fn polygons(&self) -> &Polygons {
        &self.polygons
    }

    /// Where a face's values lie in a column of corners.
    #[inline]
    pub fn corner_range(&self, face: FaceId) -> Range<usize> {
        self.polygons.range(face.index())
    }

    /// Where a face's triangles lie in the mesh's [triangulation](crate::Mesh::triangulation).
    #[inline]
    pub fn triangle_range(&self, face: FaceId) -> Range<usize> {
        let (corners, before) = (self.corner_range(face), 2 * face.index());
        corners.start - before..corners.end - before - 2
    }

    /// The corners of a face, in order.
    #[inline]
    pub fn corners(
        &self,
        face: FaceId,
    ) -> impl DoubleEndedIterator<Item = CornerId> + ExactSizeIterator + Clone + use<> {
        self.corner_range(face).map(CornerId::at)
    }

    /// The corners of a face the other way round. The first stays first, so that a bent face keeps
    /// its diagonal and its shape.
    pub fn reversed_corners(&self, face: FaceId) -> impl Iterator<Item = CornerId> + use<> {
        self.corners(face).take(1).chain(self.corners(face).skip(1).rev())
    }

    /// The vertices of a face, in order.
    #[inline]
    pub fn face_vertices(&self, face: FaceId) -> &[VertexId] {
        self.polygons.get(face.index())
    }

    /// The edges of a face. The first leads from its first vertex to its second.
    #[inline]
    pub fn face_edges(&self, face: FaceId) -> &[EdgeId] {
        &self.corner_edges[self.corner_range(face)]
    }

    /// The vertex of a corner.
    #[inline]
    pub fn vertex(&self, corner: CornerId) -> VertexId {
        self.polygons.items()[corner]
    }

    /// The edge from a corner to the next.
    #[inline]
    pub fn edge(&self, corner: CornerId) -> EdgeId {
        self.corner_edges[corner]
    }

    /// The vertices of an edge, in no order that means anything.
    #[inline]
    pub fn ends(&self, edge: EdgeId) -> [VertexId; 2] {
        self.edge_ends[edge]
    }

    /// The end of an edge that is not `vertex`.
    #[inline]
    pub fn other_end(&self, edge: EdgeId, vertex: VertexId) -> VertexId {
        let [a, b] = self.ends(edge);
        VertexId(a.0 ^ b.0 ^ vertex.0)
    }

    /// Its memory, with room for what is worked out later.
    pub(crate) fn bytes(&self) -> usize {
        20 * self.corner_count() + 20 * self.edge_count() + 8 * self.vertex_count
    }
}

impl Hash for Topology {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let key = self.key.get_or_init(|| {
            let lists: [&[u32]; 4] = [
                self.polygons.starts(),
                bytemuck::cast_slice(self.polygons.items()),
                bytemuck::cast_slice(&self.corner_edges),
                bytemuck::cast_slice(&self.edge_ends),
            ];
            Key::of((self.vertex_count, lists))
        });
        key.hash(state);
    }
}

fn fault_of(vertices: &[VertexId], fewest: usize, vertex_count: usize) -> Option<String> {
    if vertices.len() < fewest {
        return Some(format!("has {} corners, and needs {fewest}", vertices.len()));
    }
    let mut last = vertices[vertices.len() - 1];
    vertices.iter().find_map(|&vertex| {
        if vertex.index() >= vertex_count {
            return Some(format!("names vertex {}, and there are {vertex_count}", vertex.0));
        }
        let is_repeated = std::mem::replace(&mut last, vertex) == vertex;
        is_repeated.then(|| format!("names vertex {} twice in a row", vertex.0))
    })
}
