//! The vertex part of a bevel.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{CornerId, Handle};

use super::anchors::{Anchors, Stars};
use super::layout::{Filling, Gap, Layout};
use super::patch::{Dome, Grid};
use super::profile::Curve;
use super::{Bevel, BevelProfile};
use crate::topology::offsets::{Survey, angle_between, room};

impl Bevel {
    pub(super) fn positions(
        &self,
        layout: &Layout,
        survey: &Survey,
        stars: &Stars,
        anchors: &Anchors,
        context: &Context,
    ) -> Result<Vec<Vec3>, Failure> {
        let mut positions =
            layout.copies.run(survey.mesh.positions(), Parameters::default(), context)?;
        let (widths, segments) = (self.widths(layout, survey, stars, anchors), layout.segments);
        for (star, gaps) in layout.gaps.iter().enumerate() {
            context.check()?;
            // A star is shaped about its vertex for a width of one, and then scaled into place.
            let (vertex, width) =
                (survey.position(gaps[0].corner), widths[layout.runs[star] as usize]);
            let mut place = |at: usize, step: Vec3| positions[at] = vertex + step * width;
            let curves = self.curves(gaps, segments, survey, anchors);
            for (gap, curve) in gaps.iter().zip(&curves) {
                place(gap.anchor.index(), curve.ends[0]);
                let Some(side) = gap.strip else { continue };
                for (at, inner) in layout.row(side).iter().enumerate().take(segments).skip(1) {
                    place(inner.index(), curve.at(at as f32 / segments as f32));
                }
            }
            match layout.fillings[star] {
                Filling::Seam | Filling::Polygon => {}
                Filling::Fan(center) => place(center.index(), Dome::new(&curves).at(0, 1.0, 1.0)),
                Filling::Grid(first) => {
                    let (dome, grid) = (Dome::new(&curves), Grid { sides: gaps.len(), segments });
                    let share = |steps: usize| 2.0 * steps as f32 / segments as f32;
                    for (at, [quarter, x, y]) in (first.index()..).zip(grid.inner()) {
                        place(at, dome.at(quarter, share(x), share(y)));
                    }
                }
            }
        }
        Ok(positions)
    }

    /// The way across each gap of a star.
    fn curves(
        &self,
        gaps: &[Gap],
        segments: usize,
        survey: &Survey,
        anchors: &Anchors,
    ) -> Vec<Curve> {
        let turn = |side: CornerId| {
            let across = survey.mesh.topology().opposite(side).unwrap_or(side);
            angle_between(survey.normal(side), survey.normal(across))
        };
        let curve = |(at, gap): (usize, &Gap)| {
            let next = &gaps[(at + 1) % gaps.len()];
            let ends = [gap, next].map(|it| anchors.steps[it.anchor]);
            let (profile, corner, turn) = match gap.strip {
                None => (BevelProfile::Chamfer, Vec3::ZERO, 0.0),
                // A seam lies in the plane through its vertex: that of the mitre, or of the end face.
                Some(side) if gaps.len() == 2 => (
                    self.profile,
                    Vec3::ZERO,
                    (turn(side) + turn(next.strip.unwrap_or(side))) / 2.0,
                ),
                Some(side) => {
                    let along = survey.along(side);
                    (self.profile, along * along.dot(ends[0].midpoint(ends[1])), turn(side))
                }
            };
            Curve { profile, segments, ends, corner, turn }
        };
        gaps.iter().enumerate().map(curve).collect()
    }

    /// The width of each run. It is even along the run, so the tightest face decides it.
    fn widths(
        &self,
        layout: &Layout,
        survey: &Survey,
        stars: &Stars,
        anchors: &Anchors,
    ) -> Vec<f32> {
        let topology = survey.mesh.topology();
        let mut widths = vec![self.width; topology.vertex_count()];
        if !self.clamp {
            return widths;
        }
        let (mut rooms, mut outline) = (vec![None; topology.face_count()], Vec::new());
        for (star, &run) in stars.corners.iter().zip(&layout.runs) {
            for face in star.iter().map(|&corner| topology.face(corner)) {
                let room = rooms[face].get_or_insert_with(|| {
                    outline.clear();
                    outline.extend(topology.corners(face).flat_map(|corner| {
                        let step = |anchor: u32| anchors.steps[anchor as usize];
                        let steps = anchors.of_corners[corner].map(|it| it.map(step));
                        let [first, last] = steps.unwrap_or_default();
                        [last, first].map(|step| [survey.position(corner), step])
                    }));
                    outline.dedup();
                    room(&outline, survey.normals[face])
                });
                widths[run as usize] = room.min(widths[run as usize]);
            }
        }
        widths
    }
}
