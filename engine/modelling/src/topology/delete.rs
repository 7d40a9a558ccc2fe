//! Takes elements away.

use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{EdgeId, Element, Mesh, Rebuild, Recording, Structure, VertexId};

operator! {
    /// Takes away faces, edges or vertices, with all that needs them and all that only they used.
    Delete = "mesh.delete", (source: Mesh) -> Mesh {
        /// What kind of element is taken away.
        element: Element = Element::Faces;
        /// Whether the other edges of the faces that go stay behind as wires.
        keep_edges: bool = false;
        /// The elements that are taken away.
        on: Marking = Marking::SELECTED;
    }
}

impl Operator for Delete {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let settings = ("delete", self.element, self.keep_edges, self.on);
        let recording = source.record(settings, context, |structure| self.record(structure))?;
        recording.replay(&source, Parameters::default(), context)
    }

    fn summary(&self) -> String {
        self.element.name().into()
    }
}

impl Delete {
    fn record(&self, old: &Structure) -> Result<Recording, Failure> {
        let (topology, mut rebuild) = (&*old.topology, Rebuild::new(old));
        let chosen = old.matching(self.element, self.on);
        let vertex_stays = |it: VertexId| !(self.element == Element::Vertices && chosen[it]);
        let edge_stays = |it: EdgeId| {
            !(self.element == Element::Edges && chosen[it])
                && topology.ends(it).into_iter().all(vertex_stays)
        };
        for face in topology.faces() {
            let is_chosen = self.element == Element::Faces && chosen[face];
            if !is_chosen && topology.face_edges(face).iter().copied().all(edge_stays) {
                rebuild.keep_face(face);
            }
        }
        for edge in topology.edges().filter(|&edge| edge_stays(edge)) {
            if self.keep_edges || topology.edge_corners(edge).is_empty() {
                let ends = topology.ends(edge).map(|end| rebuild.kept(end));
                rebuild.edge(ends, Some(edge));
            }
        }
        let points = topology.vertices().filter(|&it| topology.vertex_edges(it).is_empty());
        points.filter(|&it| vertex_stays(it)).for_each(|point| _ = rebuild.kept(point));
        rebuild.finish()
    }
}
