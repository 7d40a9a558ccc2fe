//! Joins faces to each other.

mod bridge;
mod pairing;
mod seam;

use werkbank_graph::{Context, Failure, Marking, Operator, choice, operator};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{EdgeKind, Element, Mesh};

use self::bridge::bridge;
use self::pairing::pairs;
use self::seam::Seam;
use super::fusing::Fusion;

/// The cosine of the sharpest bend that a joint is still shaded smoothly across: about 40 degrees.
const SMOOTH_BEND: f32 = 0.76;

choice! {
    /// How two outlines are joined.
    MergeBy {
        /// With new faces from one to the other.
        Bridge = "bridge",
        /// By pulling them together.
        Fuse = "fuse",
    }
}

operator! {
    /// Takes out two faces, or two patches of faces, and joins their outlines: a bent bar becomes a
    /// ring, and opposite faces a tunnel. More patches are paired by nearness. The joint is selected.
    Merge = "mesh.merge", (source: Mesh) -> Mesh {
        /// How the outlines are joined. They may have different numbers of edges.
        by: MergeBy = MergeBy::Bridge;
        /// How many rings of faces a bridge has.
        segments: i32 = 1, limit 1..=1024, slider 1..=24;
        /// 0 makes a bridge of several rings straight, and 1 an arch that leaves both faces squarely.
        arch: f32 = 1.0, limit 0.0..=16.0, slider 0.0..=3.0;
        /// By how many vertices one outline is turned from where it fits best.
        twist: i32 = 0, limit -1024..=1024, slider -8..=8;
        /// The faces that are taken out.
        on: Marking = Marking::SELECTED;
    }
}

impl Operator for Merge {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let (topology, chosen) =
            (source.topology(), source.structure.matching(Element::Faces, self.on));
        let faces = topology.faces().filter(|&face| chosen[face]);
        source.check_manifold(faces.flat_map(|face| topology.face_edges(face)).copied(), false)?;
        let seams =
            pairs(&source, &chosen)?.into_iter().map(|it| Seam::new(&source, it, self.twist));
        let seams = seams.collect::<Result<Vec<_>, _>>()?;
        let (mut mesh, element, joint) = match self.by {
            MergeBy::Bridge => {
                let mesh = bridge(self, &source, &chosen, &seams, context)?;
                let mut is_new = vec![false; chosen.iter().filter(|is| !**is).count()];
                is_new.resize(mesh.topology().face_count(), true);
                (mesh, Element::Faces, is_new)
            }
            MergeBy::Fuse => {
                let mut targets = Vec::from_iter(topology.vertices());
                for (long, short) in seams.iter().flat_map(Seam::rungs) {
                    targets[topology.vertex(long)] = topology.vertex(short);
                }
                let fusion = Fusion {
                    targets: targets.into(),
                    is_dropped: chosen.into(),
                    meets_halfway: true,
                };
                let (mesh, is_joint) = fusion.apply(&source.without_given_normals(), context)?;
                let joints = |edge| mesh.topology().ends(edge).map(|end| is_joint[end]);
                let near = mesh.topology().edges().filter(|&edge| joints(edge).contains(&true));
                mesh.check_manifold(near, false).map_err(|fault| {
                    Failure::new(format!("the faces to merge need more faces between them: if they are fused, {fault}"))
                })?;
                let seam = mesh.topology().edges().map(|edge| joints(edge) == [true; 2]).collect();
                (mesh, Element::Edges, seam)
            }
        };
        mesh.structure.select(element, &joint);
        let topology = mesh.topology();
        let normal = |corner| mesh.face_area(topology.face(corner)).normalize_or(Vec3::Y);
        mesh.structure.hard_edges = mesh.structure.hard_edges.edited(|hard| {
            for edge in topology.edges().filter(|&it| mesh.structure.edge_marks[it].is_selected()) {
                if let EdgeKind::Inner([a, b]) = topology.edge_kind(edge) {
                    hard[edge] = normal(a).dot(normal(b)) < SMOOTH_BEND;
                }
            }
        });
        Ok(mesh)
    }

    fn summary(&self) -> String {
        self.by.name().into()
    }
}
