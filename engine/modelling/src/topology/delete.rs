//! Takes elements away.

use werkbank_graph::{Context, Failure, Marking, Operator, choice, operator};
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{EdgeId, Element, Mesh, Rebuild, Recording, Structure, VertexId};

use super::taking::{largest, refuse_lesser};

choice! {
    /// What kind of element is taken away.
    Deletion {
        /// Faces if it takes any, or else edges, or else vertices.
        Auto = "auto",
        /// Polygons.
        Faces = "faces",
        /// Edges, with their faces.
        Edges = "edges",
        /// Vertices, with their edges and faces.
        Vertices = "vertices",
    }
}

operator! {
    /// Takes away faces, edges or vertices, with all that needs them and all that only they used.
    Delete = "mesh.delete", (source: Mesh) -> Mesh {
        /// What kind of element is taken away.
        element: Deletion = Deletion::Auto;
        /// Whether the other edges of the faces that go stay behind as wires.
        keep_edges: bool = false;
        /// The elements that are taken away.
        on: Marking = Marking::SELECTED;
    }
}

impl Operator for Delete {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let element = match self.element {
            Deletion::Auto => largest(&source, self.on).unwrap_or(Element::Faces),
            Deletion::Faces => Element::Faces,
            Deletion::Edges => Element::Edges,
            Deletion::Vertices => Element::Vertices,
        };
        if !source.structure.marks(element).iter().any(|mark| mark.matches(self.on)) {
            return refuse_lesser(source, self.on, &format!("`element` is {}", element.name()));
        }
        let settings = ("delete", element, self.keep_edges, self.on);
        let recording =
            source.record(settings, context, |structure| self.record(structure, element))?;
        recording.replay(&source, Parameters::default(), context)
    }

    fn summary(&self) -> String {
        if self.element == Deletion::Auto {
            self.on.to_string()
        } else {
            self.element.name().into()
        }
    }
}

impl Delete {
    fn record(&self, old: &Structure, element: Element) -> Result<Recording, Failure> {
        let (topology, mut rebuild) = (&*old.topology, Rebuild::new(old));
        let chosen = old.matching(element, self.on);
        let vertex_stays = |it: VertexId| !(element == Element::Vertices && chosen[it]);
        let edge_stays = |it: EdgeId| {
            !(element == Element::Edges && chosen[it])
                && topology.ends(it).into_iter().all(vertex_stays)
        };
        for face in topology.faces() {
            let is_chosen = element == Element::Faces && chosen[face];
            if !is_chosen && topology.face_edges(face).iter().copied().all(edge_stays) {
                rebuild.keep_face(face);
            }
        }
        for edge in topology.edges().filter(|&edge| edge_stays(edge)) {
            if self.keep_edges || topology.is_wire(edge) {
                let ends = topology.ends(edge).map(|end| rebuild.kept(end));
                rebuild.edge(ends, Some(edge));
            }
        }
        topology
            .loose_points()
            .filter(|&it| vertex_stays(it))
            .for_each(|point| _ = rebuild.kept(point));
        rebuild.finish()
    }
}
