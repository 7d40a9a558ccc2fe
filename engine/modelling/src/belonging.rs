//! The piece and the mark of each element, for formulas.

use werkbank_mesh::{Element, Handle, Mesh, Unions, VertexId};

use crate::formula::{ElementFormula, Lanes};

/// The variables `piece` and `mark`. One that the formula does not read has no values, and one
/// whose name the document has taken is left out.
pub(crate) struct Belonging(Vec<(&'static str, Vec<f32>)>);

/// Pieces are what edges hold together, numbered from 0 by their first vertices.
fn pieces(mesh: &Mesh, element: Element) -> Vec<f32> {
    let topology = mesh.topology();
    let mut unions = Unions::new(topology.vertex_count());
    for [from, to] in topology.edges().map(|edge| topology.ends(edge)) {
        unions.join(from.index(), to.index());
    }
    let numbers = unions.numbered().0;
    let piece = |vertex: VertexId| numbers[vertex.index()] as f32;
    match element {
        Element::Faces => topology.faces().map(|it| piece(topology.face_vertices(it)[0])).collect(),
        Element::Edges => topology.edges().map(|it| piece(topology.ends(it)[0])).collect(),
        Element::Vertices => topology.vertices().map(piece).collect(),
    }
}

fn marks(mesh: &Mesh, element: Element) -> Vec<f32> {
    mesh.structure.marks(element).iter().map(|it| it.number.into()).collect()
}

impl Belonging {
    pub fn of(formula: &ElementFormula, mesh: &Mesh, element: Element) -> Self {
        let all = [("piece", pieces as fn(&Mesh, Element) -> Vec<f32>), ("mark", marks)];
        let free = all.into_iter().filter(|(name, _)| !formula.is_parameter(name));
        let read = free.map(|(name, values)| {
            (name, if formula.reads(name) { values(mesh, element) } else { Vec::new() })
        });
        Self(read.collect())
    }

    /// For each corner, that of its face.
    pub fn of_corners(formula: &ElementFormula, mesh: &Mesh) -> Self {
        let (mut all, topology) = (Self::of(formula, mesh, Element::Faces), mesh.topology());
        for (_, values) in &mut all.0 {
            let faces = topology.faces().zip(std::mem::take(values));
            values.extend(faces.flat_map(|(face, it)| topology.corners(face).map(move |_| it)));
        }
        all
    }

    pub fn variables(&self) -> impl Iterator<Item = (&'static str, Lanes<'_>)> {
        self.0.iter().map(|(name, values)| (*name, Lanes::of(values)))
    }
}
