//! Makes a new structure out of an old one, and remembers what came from where.

use std::sync::Arc;

use werkbank_graph::Failure;

use crate::program::{Program, Sums};
use crate::recording::Stage;
use crate::{
    CornerId, EdgeId, FaceId, Handle, Mark, Polygons, Recording, Structure, Topology, VertexId,
};

/// The index part of an operator that changes the topology. It starts with nothing.
///
/// Each new vertex and corner is a blend of old ones, and each new face comes from an old one.
/// Positions, UVs, colours, weights, marks, surfaces and parts follow from that. A new edge whose
/// ends lie on an old edge takes its mark, crease and hardness; any other is smooth, and marked as
/// its first face is.
pub struct Rebuild<'a> {
    source: &'a Structure,
    vertices: Sums,
    copies: Vec<Option<VertexId>>,
    corners: Sums,
    polygons: Polygons,
    open_face: Vec<VertexId>,
    face_origins: Vec<FaceId>,
    given_ends: Vec<[VertexId; 2]>,
    given_origins: Vec<Option<EdgeId>>,
}

/// What the elements of a rebuilt structure were made from.
#[derive(Debug)]
pub struct Origins {
    /// For each new face.
    pub faces: Vec<FaceId>,
    /// For each new edge.
    pub edges: Vec<Option<EdgeId>>,
    /// For each new vertex.
    pub vertices: Arc<Sums>,
}

impl<'a> Rebuild<'a> {
    /// No vertices and no faces yet.
    pub fn new(source: &'a Structure) -> Self {
        Self {
            source,
            vertices: Sums::default(),
            copies: vec![None; source.topology.vertex_count()],
            corners: Sums::default(),
            polygons: Polygons::default(),
            open_face: Vec::new(),
            face_origins: Vec::new(),
            given_ends: Vec::new(),
            given_origins: Vec::new(),
        }
    }

    /// All vertices under their old numbers, and the wires, but no faces yet.
    pub fn with_vertices(source: &'a Structure) -> Self {
        let mut rebuild = Self::new(source);
        source.topology.vertices().for_each(|vertex| _ = rebuild.kept(vertex));
        rebuild.keep_loose();
        rebuild
    }

    /// How many vertices there are so far. They are numbered in the order in which they are made.
    pub fn vertex_count(&self) -> usize {
        self.vertices.len()
    }

    /// How many faces there are so far. They are numbered in the order in which they are made.
    pub fn face_count(&self) -> usize {
        self.polygons.len()
    }

    /// A new vertex: old ones, with weights that add up to 1.
    pub fn vertex(&mut self, blend: impl IntoIterator<Item = (VertexId, f32)>) -> VertexId {
        let terms = blend.into_iter().filter(|it| it.1 != 0.0);
        self.vertices.push(terms.map(|(vertex, weight)| (vertex.0, weight)));
        VertexId::at(self.vertices.len() - 1)
    }

    /// A new vertex where an old one is.
    pub fn copy(&mut self, old: VertexId) -> VertexId {
        self.vertex([(old, 1.0)])
    }

    /// The one copy that stands for an old vertex. It is made when it is first asked for.
    pub fn kept(&mut self, old: VertexId) -> VertexId {
        let new = self.copies[old].unwrap_or_else(|| self.copy(old));
        self.copies[old] = Some(new);
        new
    }

    /// Adds a corner to the face that is being made, with the values of a blend of old corners.
    pub fn corner(&mut self, vertex: VertexId, blend: impl IntoIterator<Item = (CornerId, f32)>) {
        self.open_face.push(vertex);
        self.corners.push(blend.into_iter().map(|(corner, weight)| (corner.0, weight)));
    }

    /// Makes a face of the corners that were added since the last one.
    pub fn end_face(&mut self, origin: FaceId) -> FaceId {
        self.polygons.push(self.open_face.drain(..));
        self.face_origins.push(origin);
        FaceId::at(self.polygons.len() - 1)
    }

    /// A face of new vertices, each with the old corner whose values it has.
    pub fn face(
        &mut self,
        origin: FaceId,
        corners: impl IntoIterator<Item = (VertexId, CornerId)>,
    ) -> FaceId {
        corners.into_iter().for_each(|(vertex, old)| self.corner(vertex, [(old, 1.0)]));
        self.end_face(origin)
    }

    /// An old face as it is, on [kept](Self::kept) vertices.
    pub fn keep_face(&mut self, face: FaceId) -> FaceId {
        for corner in self.source.topology.corners(face) {
            let vertex = self.kept(self.source.topology.vertex(corner));
            self.corner(vertex, [(corner, 1.0)]);
        }
        self.end_face(face)
    }

    /// Says which old edge a new one comes from. If no face uses it, it becomes a wire.
    pub fn edge(&mut self, ends: [VertexId; 2], origin: Option<EdgeId>) {
        self.given_ends.push(ends);
        self.given_origins.push(origin);
    }

    /// Keeps the wires, and the vertices that have no edge.
    pub fn keep_loose(&mut self) {
        let old = &*self.source.topology;
        for edge in old.wires() {
            let ends = old.ends(edge).map(|end| self.kept(end));
            self.edge(ends, Some(edge));
        }
        old.loose_points().for_each(|vertex| _ = self.kept(vertex));
    }

    /// The recording, whose positions are the blends.
    pub fn finish(self) -> Result<Recording, Failure> {
        Ok(self.finish_with_origins()?.0)
    }

    /// The same, and what an operator needs to mark, select or harden what is new.
    pub fn finish_with_origins(self) -> Result<(Recording, Origins), Failure> {
        let Self { source: old, vertices, face_origins: faces, .. } = self;
        let topology = Topology::new(vertices.len(), self.polygons, &self.given_ends)?;
        let under = |edge| edge_under(&old.topology, &vertices, topology.ends(edge));
        let mut edges = Vec::from_iter(topology.edges().map(under));
        for ([a, b], origin) in self.given_ends.into_iter().zip(self.given_origins) {
            edges[topology.edge_between(a, b).expect("it was made an edge")] = origin;
        }
        let vertex_mark = |terms: &[(u32, f32)]| {
            let marks = terms.iter().map(|it| old.vertex_marks[it.0 as usize]);
            marks.reduce(Mark::shared_with).unwrap_or_default()
        };
        let edge_mark = |edge: EdgeId| match (edges[edge], topology.edge_corners(edge)) {
            (Some(origin), _) => old.edge_marks[origin],
            (None, &[corner, ..]) => old.face_marks[faces[topology.face(corner)]],
            (None, []) => Mark::default(),
        };
        let structure = Structure {
            vertex_marks: vertices.iter().map(vertex_mark).collect(),
            edge_marks: topology.edges().map(edge_mark).collect(),
            face_marks: faces.iter().map(|&face| old.face_marks[face]).collect(),
            creases: edges.iter().map(|it| it.map_or(0.0, |edge| old.creases[edge])).collect(),
            hard_edges: edges.iter().map(|it| it.is_some_and(|it| old.hard_edges[it])).collect(),
            face_surfaces: faces.iter().map(|&face| old.face_surfaces[face]).collect(),
            face_parts: faces.iter().map(|&face| old.face_parts[face]).collect(),
            topology: Arc::new(topology),
        };
        let vertices = Arc::new(vertices);
        let stage = Stage {
            positions: Program::summing(vertices.clone()),
            vertices: vertices.clone(),
            corners: Program::summing(Arc::new(self.corners)),
        };
        Ok((Recording::new(structure, vec![stage], true), Origins { faces, edges, vertices }))
    }
}

/// The old edge that two new vertices are blends of.
fn edge_under(old: &Topology, vertices: &Sums, ends: [VertexId; 2]) -> Option<EdgeId> {
    let mut terms = ends.iter().flat_map(|end| vertices.get(end.index())).map(|it| it.0);
    let first = terms.next()?;
    let second = terms.find(|&it| it != first)?;
    let is_on_one_line = terms.all(|it| it == first || it == second);
    is_on_one_line.then(|| old.edge_between(VertexId(first), VertexId(second)))?
}
