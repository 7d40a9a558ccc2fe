//! Replaces edges with strips of faces.
//!
//! The faces around a vertex of a bevelled edge are a star. They draw back from it to anchors. A row
//! of vertices leads across each end of a strip from one anchor to the next, and where a star has
//! more than two anchors, a patch fills the ring of its rows.

mod anchors;
mod builder;
mod layout;
mod patch;
mod profile;
mod shape;
mod surface;

use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::{EdgeKind, Mesh, Structure};

use self::anchors::{Anchors, Stars};
use self::layout::Settings;
pub use self::profile::BevelProfile;
use super::offsets::{Survey, angle_between};

operator! {
    /// Rounds edges off, or cuts a chamfer, a cove or steps into them. The edges that this leaves
    /// along the same run stay selected, so that further bevels build up a moulding.
    Bevel = "mesh.bevel" key 'B', (source: Mesh) -> Mesh {
        /// How far it reaches from the edge into each face.
        width: f32 = 0.1, limit 0.0..=10000.0, slider 0.0..=0.5, unit Metres;
        /// How many faces there are across it, or how many steps.
        segments: i32 = 3, limit 1..=64, slider 1..=12;
        /// Its shape, seen along the edge.
        profile: BevelProfile = BevelProfile::Round;
        /// Only edges at which the faces turn by at least this much are taken.
        angle: f32 = 0.0, limit 0.0..=180.0, slider 0.0..=90.0, unit Degrees;
        /// Whether a run of edges gets no wider than its faces have room for.
        /// One very short edge then narrows the whole run.
        clamp: bool = true;
        /// The number and switches that the new faces are marked with. `all` adds none.
        mark_faces: Marking = Marking::ALL;
        /// The edges that are bevelled. Rims and wires stay as they are.
        on: Marking = Marking::SELECTED;
    }
}

impl Operator for Bevel {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let survey = Survey::of(&source);
        let is_taken = self.taken_edges(&survey)?;
        if !is_taken.contains(&true) {
            return Ok(source);
        }
        let find = |it: &Structure| Ok(Stars::find(&it.topology, &is_taken));
        let stars = source.record(("bevel", &is_taken), context, find)?;
        let anchors = Anchors::place(&survey, &stars, &is_taken);
        context.check()?;

        let settings = Settings {
            segments: self.segments as usize
                * if self.profile == BevelProfile::Steps { 2 } else { 1 },
            profile: self.profile,
            mark_faces: self.mark_faces,
            is_taken: &is_taken,
            anchor_counts: &anchors.counts,
            anchors_of_corners: &anchors.of_corners,
        };
        let record = |structure: &Structure| settings.record(structure, &stars, context);
        let recorded = source.record(("bevel", settings), context, record)?;
        let (recording, layout) = &*recorded;
        let positions = self.positions(layout, &survey, &stars, &anchors, context)?;
        let mut mesh = recording.replay_at(&source, positions, context)?;
        surface::lay_uvs(&mut mesh, layout, &survey);
        match self.profile == BevelProfile::Round || source.given_normals().is_some() {
            true => surface::keep_shading(&mesh, layout, &survey, context),
            false => Ok(mesh),
        }
    }

    fn summary(&self) -> String {
        format!("{} m", self.width)
    }
}

impl Bevel {
    /// For each edge, whether it is bevelled. Fails where one of those meets a fault.
    fn taken_edges(&self, survey: &Survey) -> Result<Vec<bool>, Failure> {
        let (mesh, topology) = (survey.mesh, survey.mesh.topology());
        // An edge of exactly the angle is taken, however it was rounded.
        let least = (self.angle - 0.01).to_radians();
        let mut is_touched = vec![false; topology.vertex_count()];
        let is_taken = Vec::from_iter(topology.edges().map(|edge| {
            let is_taken = mesh.structure.edge_marks[edge].matches(self.on)
                && match topology.edge_kind(edge) {
                    EdgeKind::Inner([a, b]) => {
                        topology.face(a) != topology.face(b)
                            && angle_between(survey.normal(a), survey.normal(b)) >= least
                    }
                    EdgeKind::Wire | EdgeKind::Rim(_) => false,
                    EdgeKind::Twisted | EdgeKind::Shared(_) => true,
                };
            topology.ends(edge).into_iter().for_each(|end| is_touched[end] |= is_taken);
            is_taken
        }));
        let near =
            topology.edges().filter(|&it| topology.ends(it).iter().any(|&it| is_touched[it]));
        mesh.check_manifold(near, false)?;
        Ok(is_taken)
    }
}
