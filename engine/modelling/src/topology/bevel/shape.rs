//! The vertex part of a bevel.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{CornerId, Handle};

use super::layout::{Filling, Gap, Layout};
use super::patch::{Dome, Grid};
use super::profile::Curve;
use super::room::Room;
use super::{Bevel, BevelProfile};
use crate::topology::blocks::gathered;
use crate::topology::offsets::{Survey, angle_between};

impl Bevel {
    pub(super) fn positions(
        &self,
        layout: &Layout,
        room: &Room,
        offsets: &[Vec3],
        context: &Context,
    ) -> Result<Vec<Vec3>, Failure> {
        let (survey, passed) = (room.survey, room.under_patches(layout, offsets));
        let mut positions =
            layout.copies.run(survey.mesh.positions(), Parameters::default(), context)?;
        let segments = layout.segments;
        let placed = gathered(layout.gaps.len(), context, |star, placed| {
            // A star is shaped about its vertex.
            let gaps = layout.gaps.get(star);
            let vertex = survey.position(gaps[0].corner);
            let mut place = |at: usize, offset: Vec3| placed.push((at as u32, vertex + offset));
            let mut curves = self.curves(gaps, segments, survey, offsets);
            if let Some(end) = passed.get(&survey.mesh.topology().vertex(gaps[0].corner)) {
                curves.iter_mut().for_each(|curve| curve.corner = end - vertex);
            }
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
        })?;
        placed.for_each(|(at, position)| positions[at as usize] = position);
        Ok(positions)
    }

    /// The way across each gap of a star.
    fn curves(
        &self,
        gaps: &[Gap],
        segments: usize,
        survey: &Survey,
        offsets: &[Vec3],
    ) -> Vec<Curve> {
        let turn = |side: CornerId| {
            let across = survey.mesh.topology().opposite(side).unwrap_or(side);
            angle_between(survey.normal(side), survey.normal(across))
        };
        let curve = |(at, gap): (usize, &Gap)| {
            let next = &gaps[(at + 1) % gaps.len()];
            let ends = [gap, next].map(|it| offsets[it.anchor]);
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
}
