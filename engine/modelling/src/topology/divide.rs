//! Splits faces off.

use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{CornerId, Element, Mesh, Rebuild, Recording, Structure};

use super::cap_surface::{dress, harden_rims};
use super::caps::caps;

operator! {
    /// Splits faces off as an object of their own, which stays in place and is selected.
    /// Follow it with a transform of the selection.
    Divide = "mesh.divide", (source: Mesh) -> Mesh {
        /// Whether both pieces get faces where they were joined, and so stay closed.
        caps: bool = true;
        /// The faces that are split off.
        on: Marking = Marking::SELECTED;
    }
}

impl Operator for Divide {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let chosen = source.structure.matching(Element::Faces, self.on);
        let caps = if self.caps { caps(&source, &chosen) } else { Vec::new() };
        let settings = ("divide", self.on, &caps);
        let recording = source.record(settings, context, |it| record(it, &chosen, &caps))?;
        let mesh = recording.replay(&source, Parameters::default(), context)?;
        Ok(dress(mesh.clone(), chosen.len(), |cap| mesh.face_area(cap)))
    }

    fn summary(&self) -> String {
        if self.caps { "closed" } else { "open" }.into()
    }
}

fn record(old: &Structure, chosen: &[bool], caps: &[Vec<CornerId>]) -> Result<Recording, Failure> {
    let (topology, mut rebuild) = (&*old.topology, Rebuild::new(old));
    let mut copies = vec![None; topology.vertex_count()];
    let mut add = |origin, corners: &mut dyn Iterator<Item = CornerId>, is_split_off: bool| {
        for corner in corners {
            let old = topology.vertex(corner);
            let vertex = match is_split_off {
                true => *copies[old].get_or_insert_with(|| rebuild.copy(old)),
                false => rebuild.kept(old),
            };
            rebuild.corner(vertex, [(corner, 1.0)]);
        }
        rebuild.end_face(origin);
    };
    topology.faces().for_each(|face| add(face, &mut topology.corners(face), chosen[face]));
    let mut selection = chosen.to_vec();
    // Each piece is capped with its own surface, colours and marks.
    let beyond = |corner| topology.opposite(corner).map_or(corner, |it| topology.next(it));
    for cap in caps {
        add(topology.face(cap[0]), &mut cap.iter().rev().copied(), true);
        add(topology.face(beyond(cap[0])), &mut cap.iter().copied().map(beyond), false);
        selection.extend([true, false]);
    }
    rebuild.keep_loose();
    let mut recording = rebuild.finish()?;
    harden_rims(&mut recording.structure, chosen.len());
    recording.structure.select(Element::Faces, &selection);
    Ok(recording)
}
