//! Replaces edges with strips of faces.
//!
//! The faces around a vertex of a bevelled edge are a star. They draw back from it to anchors. A row
//! of vertices leads across each end of a strip from one anchor to the next, and where a star has
//! more than two anchors, a patch fills the ring of its rows.

mod anchors;
mod borders;
mod builder;
mod layout;
mod obstacles;
mod patch;
mod profile;
mod room;
mod shape;
mod surface;
mod sweeping;

use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::{Column, EdgeId, EdgeKind, Element, Handle, Mesh, Structure};

use self::anchors::{Anchors, Stars};
use self::layout::Settings;
pub use self::profile::BevelProfile;
use self::room::Room;
use super::blocks::for_each_of;
use super::offsets::{Survey, angle_between};
use super::taking::largest;

operator! {
    /// Rounds edges off, or cuts a chamfer, a cove or steps into them. The edges that this leaves
    /// along the same run stay selected, so that further bevels build up a moulding.
    ///
    /// If it takes vertices and no edge, it cuts each off with one face, `width` along its edges.
    Bevel = "mesh.bevel" key 'B', (source: Mesh) -> Mesh {
        /// How far it reaches from the edge into each face.
        width: f32 = 0.1, limit 0.0..=10000.0, slider 0.0..=0.5, unit Metres;
        /// How many faces there are across it, or how many steps.
        segments: i32 = 3, limit 1..=64, slider 1..=12;
        /// Its shape, seen along the edge.
        profile: BevelProfile = BevelProfile::Round;
        /// Only edges at which the faces turn by at least this much are taken.
        angle: f32 = 0.0, limit 0.0..=180.0, slider 0.0..=90.0, unit Degrees;
        /// Whether it narrows where its faces have no room for it, and only there. If not, it may
        /// overlap what lies across a face. Edges that are too short for it shrink to a point either way.
        clamp: bool = true;
        /// The number and switches that the new faces are marked with.
        mark_faces: Marking = Marking::NONE;
        /// The edges that are bevelled. Rims and wires stay as they are.
        on: Marking = Marking::SELECTED;
    }
}

impl Operator for Bevel {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let survey = Survey::of(&source);
        let is_taken = Column::from(self.taken_edges(&survey)?);
        if !is_taken.contains(&true) {
            let topology = source.topology();
            let has_sides = |edge: EdgeId| {
                source.structure.edge_marks[edge].matches(self.on)
                    && topology.edge_corners(edge).len() > 1
            };
            return match largest(&source, self.on) {
                Some(Element::Vertices) => self.cut_corners(&source, context),
                Some(_) if !topology.edges().any(has_sides) => Err(Failure::parameter(
                    "on",
                    format!(
                        "Bevel takes vertices, or edges between two faces, and `{}` has only rims and wires",
                        self.on
                    ),
                )),
                _ => Ok(source),
            };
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
        let choices = (settings.segments, self.profile, self.mark_faces);
        let shape = stars.corners.items().iter().filter_map(|&it| anchors.of_corners[it]);
        let record = |structure: &Structure| settings.record(structure, &stars, context);
        let recorded = source.record(
            ("bevel", choices, &is_taken, Column::from_iter(shape)),
            context,
            record,
        )?;
        let (recording, layout) = &*recorded;
        let room = Room::new(&survey, &stars, &anchors, &is_taken);
        let offsets = room.offsets(self, context)?;
        let mut positions = self.positions(layout, &room, &offsets, context)?;
        room.sweep(&recording.structure.topology, &offsets, &mut positions);
        let mut mesh = recording.replay_at(&source, positions, context)?;
        surface::lay_uvs(&mut mesh, layout, &survey, &anchors);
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
        let is_taken = for_each_of(topology.edge_count(), |edge| {
            mesh.structure.edge_marks[edge].matches(self.on)
                && match topology.edge_kind(EdgeId::at(edge)) {
                    EdgeKind::Inner([a, b]) => {
                        topology.face(a) != topology.face(b)
                            && (least < 0.0
                                || angle_between(survey.normal(a), survey.normal(b)) >= least)
                    }
                    EdgeKind::Wire | EdgeKind::Rim(_) => false,
                    EdgeKind::Twisted | EdgeKind::Shared(_) => true,
                }
        });
        let mut is_touched = vec![false; topology.vertex_count()];
        let ends = topology.edges().filter(|&it| is_taken[it]).flat_map(|it| topology.ends(it));
        ends.for_each(|end| is_touched[end] = true);
        let near =
            topology.edges().filter(|&it| topology.ends(it).iter().any(|&it| is_touched[it]));
        mesh.check_manifold(near, false)?;
        Ok(is_taken)
    }
}
