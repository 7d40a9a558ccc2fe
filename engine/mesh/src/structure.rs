//! All of a mesh that the index part of an operator may read.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use werkbank_graph::{Marking, SharedMemory, choice};

use crate::{Column, PartId, SurfaceId, Topology, Weighed};

/// The crease that stays sharp through any number of subdivisions.
pub const FULL_CREASE: f32 = 10.0;

choice! {
    /// A kind of element that has marks.
    Element {
        /// Polygons.
        Faces = "faces",
        /// The lines between vertices.
        Edges = "edges",
        /// Points.
        Vertices = "vertices",
    }
}

/// What a face, an edge or a vertex is marked with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Mark {
    /// 0 for none.
    pub number: u8,
    /// One bit each. The lowest is the selection.
    pub switches: u8,
}

impl Mark {
    /// What the elements of a new mesh have.
    pub const SELECTED: Self = Self { number: 0, switches: Marking::SELECTED.switches };

    /// Whether an operator that asks for `wanted` takes it: the number is 0 or this one, and every
    /// switch that is asked for is on.
    #[inline]
    pub fn matches(self, wanted: Marking) -> bool {
        !wanted.is_none
            && (wanted.number == 0 || wanted.number == self.number)
            && self.switches & wanted.switches == wanted.switches
    }

    /// Whether the first switch is on.
    #[inline]
    pub fn is_selected(self) -> bool {
        self.matches(Marking::SELECTED)
    }

    /// The same mark, selected or not.
    #[inline]
    pub fn with_selection(self, is_selected: bool) -> Self {
        Self { switches: self.switches & !1 | u8::from(is_selected), ..self }
    }

    /// What two marks have in common.
    #[inline]
    pub fn shared_with(self, other: Self) -> Self {
        let number = if self.number == other.number { self.number } else { 0 };
        Self { number, switches: self.switches & other.switches }
    }
}

/// The topology, and the values that do not move with the vertices. Cloning is cheap.
#[derive(Clone, Debug, Hash)]
pub struct Structure {
    /// The faces, edges and vertices.
    pub topology: Arc<Topology>,
    /// For each vertex.
    pub vertex_marks: Column<Mark>,
    /// For each edge.
    pub edge_marks: Column<Mark>,
    /// For each face.
    pub face_marks: Column<Mark>,
    /// For how many steps of subdivision each edge stays sharp, from 0 to [`FULL_CREASE`].
    pub creases: Column<f32>,
    /// Whether the shading breaks at each edge. A seam in the UVs does not break it.
    pub hard_edges: Column<bool>,
    /// For each face.
    pub face_surfaces: Column<SurfaceId>,
    /// For each face.
    pub face_parts: Column<PartId>,
}

impl Structure {
    /// All selected and smooth, with one surface and one part.
    pub fn new(topology: Topology) -> Self {
        let (edges, faces) = (topology.edge_count(), topology.face_count());
        Self {
            vertex_marks: Column::filled(Mark::SELECTED, topology.vertex_count()),
            edge_marks: Column::filled(Mark::SELECTED, edges),
            face_marks: Column::filled(Mark::SELECTED, faces),
            creases: Column::filled(0.0, edges),
            hard_edges: Column::filled(false, edges),
            face_surfaces: Column::filled(SurfaceId(0), faces),
            face_parts: Column::filled(PartId(0), faces),
            topology: Arc::new(topology),
        }
    }

    /// The marks of one kind of element.
    pub fn marks(&self, element: Element) -> &Column<Mark> {
        match element {
            Element::Faces => &self.face_marks,
            Element::Edges => &self.edge_marks,
            Element::Vertices => &self.vertex_marks,
        }
    }

    /// For each element of a kind, whether an operator that asks for `wanted` takes it.
    pub fn matching(&self, element: Element, wanted: Marking) -> Vec<bool> {
        self.marks(element).iter().map(|mark| mark.matches(wanted)).collect()
    }

    /// Selects exactly the `chosen` elements of one kind, with all that they are made of, and all
    /// that is made only of them.
    pub fn select(&mut self, element: Element, chosen: &[bool]) {
        let topology = &*self.topology;
        let mut edges = vec![false; topology.edge_count()];
        match element {
            Element::Faces => (topology.faces().filter(|&face| chosen[face]))
                .flat_map(|face| topology.face_edges(face))
                .for_each(|&edge| edges[edge] = true),
            Element::Edges => edges.copy_from_slice(chosen),
            Element::Vertices => topology.edges().for_each(|edge| {
                edges[edge] = topology.ends(edge).iter().all(|&end| chosen[end]);
            }),
        }
        let mut vertices = vec![false; topology.vertex_count()];
        if element == Element::Vertices {
            vertices.copy_from_slice(chosen);
        }
        let ends = topology.edges().filter(|&edge| edges[edge]).flat_map(|it| topology.ends(it));
        ends.for_each(|end| vertices[end] = true);
        let faces = Vec::from_iter(topology.faces().map(|face| match element {
            Element::Faces => chosen[face],
            _ => topology.face_edges(face).iter().all(|&edge| edges[edge]),
        }));
        for (marks, chosen) in [
            (&mut self.vertex_marks, vertices),
            (&mut self.edge_marks, edges),
            (&mut self.face_marks, faces),
        ] {
            *marks = marks.iter().zip(chosen).map(|(mark, is)| mark.with_selection(is)).collect();
        }
    }
}

impl Weighed for Structure {
    fn bytes(&self) -> usize {
        SharedMemory::total(&self.shared())
    }

    fn shared(&self) -> Vec<SharedMemory> {
        vec![
            SharedMemory::of(&self.topology, self.topology.bytes()),
            self.vertex_marks.memory(),
            self.edge_marks.memory(),
            self.face_marks.memory(),
            self.creases.memory(),
            self.hard_edges.memory(),
            self.face_surfaces.memory(),
            self.face_parts.memory(),
        ]
    }
}
