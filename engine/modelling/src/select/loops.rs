//! Selects along the rows of a mesh of quadrilaterals.

use werkbank_graph::{Context, Failure, Marking, Operator, choice, operator};
use werkbank_mesh::{EdgeId, EdgeKind, Element, Mesh, Topology, VertexId};

use super::{SelectMode, remarked};
use crate::rings::rings;

choice! {
    /// What an edge grows into.
    LoopForm {
        /// The edges that carry on from it, end to end.
        Loop = "loop",
        /// The edges that lie side by side with it, like the rungs of a ladder.
        Ring = "ring",
        /// The faces between those rungs.
        Faces = "faces",
    }
}

operator! {
    /// Grows edges into their loops, their rings, or the faces of their rings.
    ///
    /// A loop goes straight on where four edges meet, and follows rims, wires and the outline of a
    /// cap. A ring crosses faces with four corners.
    SelectLoop = "mesh.select_loop", (source: Mesh) -> Mesh {
        /// What each edge grows into.
        form: LoopForm = LoopForm::Loop;
        /// What becomes of the selection so far.
        mode: SelectMode = SelectMode::Replace;
        /// The edges that it starts from.
        on: Marking = Marking::SELECTED;
    }
}

impl Operator for SelectLoop {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let Self { form, mode, on } = *self;
        remarked(source, ("select loop", form, mode, on), context, |structure| {
            let (topology, seeds) = (&*structure.topology, structure.matching(Element::Edges, on));
            let rungs = || Vec::from_iter(rings(topology, &seeds).iter().map(Option::is_some));
            let (element, found) = match form {
                LoopForm::Loop => (Element::Edges, loops(topology, seeds)),
                LoopForm::Ring => (Element::Edges, rungs()),
                LoopForm::Faces => {
                    let rungs = rungs();
                    let is_crossed =
                        |it: &[EdgeId]| it.len() == 4 && (rungs[it[0]] || rungs[it[1]]);
                    let faces = topology.faces().map(|face| is_crossed(topology.face_edges(face)));
                    (Element::Faces, faces.collect())
                }
            };
            mode.apply(structure, element, found);
            Ok(())
        })
    }

    fn summary(&self) -> String {
        self.mode.summary(self.form.name())
    }
}

fn loops(topology: &Topology, mut found: Vec<bool>) -> Vec<bool> {
    let mut waiting = Vec::from_iter(topology.edges().filter(|&edge| found[edge]));
    while let Some(edge) = waiting.pop() {
        for next in topology.ends(edge).into_iter().filter_map(|end| onward(topology, edge, end)) {
            if !std::mem::replace(&mut found[next], true) {
                waiting.push(next);
            }
        }
    }
    found
}

/// The edge with which a loop goes on beyond one end of `edge`, if there is just one.
fn onward(topology: &Topology, edge: EdgeId, end: VertexId) -> Option<EdgeId> {
    let all = topology.vertex_edges(end);
    let faces = |edge| topology.edge_corners(edge).iter().map(|&it| topology.face(it));
    let shared = |other| faces(other).find(|&face| faces(edge).any(|it| it == face));
    let is_onward = |other| match (topology.edge_kind(edge), topology.edge_kind(other)) {
        (EdgeKind::Wire, EdgeKind::Wire) => true,
        // It ends at the corner of a sheet.
        (EdgeKind::Rim(_), EdgeKind::Rim(_)) => {
            shared(other).is_none_or(|face| topology.face_edges(face).len() > 4)
        }
        (EdgeKind::Inner(_), EdgeKind::Inner(_)) => match (all.len(), shared(other)) {
            (2, _) | (4, None) => true,
            (3, Some(face)) => topology.face_edges(face).len() > 4,
            _ => false,
        },
        _ => false,
    };
    let mut ways = all.iter().copied().filter(|&other| other != edge && is_onward(other));
    ways.next().filter(|_| ways.next().is_none())
}
