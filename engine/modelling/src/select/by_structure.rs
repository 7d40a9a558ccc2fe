//! Selections that stay the same wherever the vertices are.

use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::{EdgeId, Element, FaceId, Handle, Mesh, Topology, VertexId};

use super::{SelectMode, remarked};
use crate::random::Random;

const RANDOM_STREAM: u32 = 0x5e1ec7;

operator! {
    /// Selects everything, or all that has a mark.
    ///
    /// To select nothing, subtract everything.
    SelectAll = "mesh.select_all", (source: Mesh) -> Mesh {
        /// The kind whose marks are read.
        element: Element = Element::Faces;
        /// What becomes of the selection so far.
        mode: SelectMode = SelectMode::Replace;
        /// The mark that is looked for.
        on: Marking = Marking::ALL;
    }
}

impl Operator for SelectAll {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let Self { element, mode, on } = *self;
        // Wires and loose points belong to no face, and are part of everything all the same.
        let is_whole = on == Marking::ALL;
        remarked(source, ("select all", element, mode, on), context, |structure| {
            if !is_whole || mode != SelectMode::Intersect {
                let element = if is_whole { Element::Vertices } else { element };
                mode.apply(structure, element, structure.matching(element, on));
            }
            Ok(())
        })
    }

    fn summary(&self) -> String {
        self.mode.summary(&self.on.to_string())
    }
}

operator! {
    /// Selects elements by chance.
    ///
    /// A greater share keeps those that a smaller one has. Intersect to thin out a selection.
    SelectRandom = "mesh.select_random", (source: Mesh) -> Mesh {
        /// The kind that is drawn.
        element: Element = Element::Faces;
        /// The chance of each.
        share: f32 = 0.5, limit 0.0..=1.0;
        /// Picks other ones.
        seed: i32 = 0, slider 0..=100;
        /// What becomes of the selection so far.
        mode: SelectMode = SelectMode::Replace;
    }
}

impl Operator for SelectRandom {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let Self { element, share, seed, mode } = *self;
        let (random, bits) = (Random::new(seed, RANDOM_STREAM), share.to_bits());
        remarked(source, ("select random", element, bits, seed, mode), context, |structure| {
            mode.apply(structure, element, (0..).map(|index| random.at(index).unit() < share));
            Ok(())
        })
    }

    fn summary(&self) -> String {
        self.mode.summary(&format!("{:.0} % of {}", self.share * 100.0, self.element.name()))
    }
}

operator! {
    /// Selects exactly what is not selected.
    SelectInvert = "mesh.select_invert", (source: Mesh) -> Mesh {
        /// The kind that changes sides.
        element: Element = Element::Faces;
    }
}

impl Operator for SelectInvert {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        remarked(source, ("select invert", self.element), context, |structure| {
            let marks = structure.marks(self.element).iter();
            structure.select(self.element, &Vec::from_iter(marks.map(|it| !it.is_selected())));
            Ok(())
        })
    }

    fn summary(&self) -> String {
        self.element.name().into()
    }
}

operator! {
    /// Widens the selection by its neighbours, or narrows it.
    ///
    /// Faces and edges are neighbours if they share a vertex, and vertices if they share an edge.
    SelectGrow = "mesh.select_grow", (source: Mesh) -> Mesh {
        /// The kind that is added or taken away.
        element: Element = Element::Faces;
        /// By how many rows. Less than 0 shrinks it.
        steps: i32 = 1, limit -100_000..=100_000, slider -8..=8;
        /// Whether it goes on to the ends of each connected piece.
        whole: bool = false;
    }
}

/// Adds so many rows of neighbours to the elements that are `reached`. Each vertex is crossed once.
fn spread(topology: &Topology, element: Element, reached: &mut [bool], steps: u32) {
    let mut front = Vec::from_iter((0..reached.len()).filter(|&at| reached[at]));
    let (mut is_crossed, mut vertices) = (vec![false; topology.vertex_count()], Vec::new());
    for _ in 0..steps {
        for at in front.drain(..) {
            match element {
                Element::Faces => {
                    vertices.extend_from_slice(topology.face_vertices(FaceId::at(at)))
                }
                Element::Edges => vertices.extend(topology.ends(EdgeId::at(at))),
                Element::Vertices => vertices.push(VertexId::at(at)),
            }
        }
        let mut reach = |at: usize| {
            if !std::mem::replace(&mut reached[at], true) {
                front.push(at);
            }
        };
        for vertex in vertices.drain(..).filter(|&it| !std::mem::replace(&mut is_crossed[it], true))
        {
            let edges = || topology.vertex_edges(vertex).iter();
            match element {
                Element::Faces => (topology.vertex_corners(vertex).iter())
                    .for_each(|&corner| reach(topology.face(corner).index())),
                Element::Edges => edges().for_each(|edge| reach(edge.index())),
                Element::Vertices => {
                    edges().for_each(|&edge| reach(topology.other_end(edge, vertex).index()));
                }
            }
        }
        if front.is_empty() {
            return;
        }
    }
}

impl Operator for SelectGrow {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let Self { element, steps, whole } = *self;
        remarked(source, ("select grow", element, steps, whole), context, |structure| {
            // To shrink is to grow what is not selected.
            let flip = |is: &bool| *is != (steps < 0);
            let selected = structure.matching(element, Marking::SELECTED);
            let mut reached = Vec::from_iter(selected.iter().map(flip));
            let rows = if whole { u32::MAX } else { steps.unsigned_abs() };
            spread(&structure.topology, element, &mut reached, rows);
            structure.select(element, &Vec::from_iter(reached.iter().map(flip)));
            Ok(())
        })
    }

    fn summary(&self) -> String {
        if self.whole { "whole pieces".into() } else { format!("{:+}", self.steps) }
    }
}

operator! {
    /// Selects the edges around some faces, for a bevel, a crease or a tube along them.
    SelectBorder = "mesh.select_border", (source: Mesh) -> Mesh {
        /// The faces whose border it is.
        on: Marking = Marking::SELECTED;
    }
}

impl Operator for SelectBorder {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        remarked(source, ("select border", self.on), context, |structure| {
            let (topology, faces) =
                (&structure.topology, structure.matching(Element::Faces, self.on));
            let is_border = |edge| {
                let corners = topology.edge_corners(edge).iter();
                corners.filter(|&&corner| faces[topology.face(corner)]).count() == 1
            };
            structure.select(Element::Edges, &Vec::from_iter(topology.edges().map(is_border)));
            Ok(())
        })
    }

    fn summary(&self) -> String {
        self.on.to_string()
    }
}
