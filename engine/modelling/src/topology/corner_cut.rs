//! The bevel of single vertices.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{CornerId, EdgeId, Element, Mesh, Rebuild, VertexId};

use super::Bevel;
use super::cap_surface::{dress, harden_rims};
use super::cycles::cycles;
use super::new_faces::mark_faces;

/// The share of an edge that a cut takes at most, so that the rest keeps a length.
const MOST: f32 = 0.999;

impl Bevel {
    /// Cuts each matching vertex off with one face, which is selected.
    pub(super) fn cut_corners(&self, source: &Mesh, context: &Context) -> Result<Mesh, Failure> {
        let (topology, positions) = (source.topology(), source.positions());
        let chosen = source.structure.matching(Element::Vertices, self.on);
        let near = topology.edges().filter(|&it| topology.ends(it).iter().any(|&it| chosen[it]));
        source.check_manifold(near, false)?;
        if !topology.polygons().items().iter().any(|&vertex| chosen[vertex]) {
            let cause = format!("Bevel takes the corners of faces, and `{}` has none", self.on);
            return Err(Failure::parameter("on", cause));
        }
        let mut rebuild = Rebuild::new(&source.structure);
        let mut made: Vec<[Option<VertexId>; 2]> = vec![[None; 2]; topology.edge_count()];
        let (mut steps, mut owners) = (Vec::new(), Vec::new());
        for face in topology.faces() {
            for corner in topology.corners(face) {
                let tip = topology.vertex(corner);
                if !chosen[tip] {
                    let vertex = rebuild.kept(tip);
                    rebuild.corner(vertex, [(corner, 1.0)]);
                    continue;
                }
                let mut towards = |other: CornerId, edge: EdgeId| {
                    let end = topology.vertex(other);
                    let room = if chosen[end] { MOST / 2.0 } else { MOST };
                    let length = positions[tip].distance(positions[end]).max(1e-30);
                    let share = (self.width / length).clamp(1e-6, room);
                    let place = &mut made[edge][usize::from(tip < end)];
                    let vertex = *place
                        .get_or_insert_with(|| rebuild.vertex([(tip, 1.0 - share), (end, share)]));
                    rebuild.corner(vertex, [(corner, 1.0 - share), (other, share)]);
                    vertex
                };
                let before = topology.previous(corner);
                let from = towards(before, topology.edge(before));
                steps.push([towards(topology.next(corner), topology.edge(corner)), from]);
                owners.push(corner);
            }
            rebuild.end_face(face);
        }
        for ring in cycles(&steps) {
            let corners = ring.iter().map(|&at| (steps[at][0], owners[at]));
            rebuild.face(topology.face(owners[ring[0]]), corners);
        }
        rebuild.keep_loose();
        let (first_cap, count) = (topology.face_count(), rebuild.face_count());
        let mut recording = rebuild.finish()?;
        let structure = &mut recording.structure;
        harden_rims(structure, first_cap);
        let mut is_cut = vec![false; structure.topology.edge_count()];
        let cuts = steps.iter().filter_map(|&[a, b]| structure.topology.edge_between(a, b));
        cuts.for_each(|edge| is_cut[edge] = true);
        structure.select(Element::Edges, &is_cut);
        mark_faces(structure, first_cap..count, self.mark_faces);
        let mesh = recording.replay(source, Parameters::default(), context)?;
        Ok(dress(mesh.clone(), first_cap, |cap| mesh.face_area(cap)))
    }
}
