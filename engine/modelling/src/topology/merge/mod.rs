//! Joins faces to each other.

mod bridge;
mod pairing;
mod seam;

use werkbank_graph::{Context, Failure, Marking, Operator, choice, operator};
use werkbank_mesh::{Element, Mesh};

use self::bridge::bridge;
use self::pairing::pairs;
use self::seam::Seam;
use super::bends::shade_by_bend;
use super::fusing::Fusion;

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
        shift: i32 = 0, limit -1024..=1024, slider -8..=8;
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
        let pairs = pairs(&source, &chosen)?.into_iter();
        let seams = Vec::from_iter(pairs.map(|pair| Seam::new(pair, self.shift)));
        if self.by == MergeBy::Fuse || self.segments == 1 {
            seams.iter().try_for_each(|seam| seam.check_apart(&source))?;
        }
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
        let mut edges = Vec::from_iter(mesh.topology().edges());
        edges.retain(|&edge| mesh.structure.edge_marks[edge].is_selected());
        shade_by_bend(&mut mesh, &edges);
        Ok(mesh)
    }

    fn summary(&self) -> String {
        self.by.name().into()
    }
}
