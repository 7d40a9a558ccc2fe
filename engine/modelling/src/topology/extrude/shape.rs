//! The vertex part of an extrusion.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{DVec3, Mat3, Quat, Vec3};
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{CornerId, FaceId};

use super::layout::{Backing, Layout};
use super::{Extrude, Extrusion};
use crate::topology::offsets::{LONGEST_MITRE, Survey, angle_between, room};

/// The cosine of the turn, 38°, from which an outline has a corner. No regular polygon is near it.
const CORNER: f32 = 0.788;

pub(super) struct Shape {
    pub positions: Vec<Vec3>,
    /// For each wedge, whether the sides meet there at an angle that should show.
    pub has_corner: Vec<bool>,
}

/// What so many steps do to a region.
#[derive(Clone, Copy)]
struct Pose {
    /// The change in a vertex's offset from the centre.
    about_center: Mat3,
    /// The way that a vertex has come, from the direction in which it set out.
    travel: Mat3,
    inset: f32,
    shift: Vec3,
}

impl Extrude {
    pub(super) fn shape(
        &self,
        layout: &Layout,
        survey: &Survey,
        context: &Context,
    ) -> Result<Shape, Failure> {
        let mut positions =
            layout.copies.run(survey.mesh.positions(), Parameters::default(), context)?;
        let mut has_corner = vec![false; layout.wedges.len()];
        let inward = |it: Option<_>| it.map_or(Vec3::ZERO, |sides| survey.mitre(sides));
        let insets = Vec::from_iter(layout.wedges.iter().map(|wedge| inward(wedge.outline)));
        for (region, faces) in layout.regions.iter().enumerate() {
            context.check()?;
            let (center, normal) = center_and_normal(survey, faces);
            let (backing, axis) = (layout.backings[region], normal.unwrap_or(Vec3::Y));
            // A two-faced polygon has no inside to be pushed into.
            let distance =
                if backing == Backing::Twin { self.distance.abs() } else { self.distance };
            let poses = self.poses(axis, distance, self.room(layout, survey, faces, &insets));
            // A slab that grows backward would be inside out, so its back moves instead.
            let advance = distance + Vec3::from(self.translate).dot(normal.unwrap_or_default());
            let is_reversed = backing == Backing::Solid && advance < 0.0;

            for at in layout.region_wedges.get(region).iter().map(|&it| it as usize) {
                let (corners, outline) = (layout.wedge_corners.get(at), layout.wedges[at].outline);
                let straight = normal.filter(|_| self.mode != Extrusion::Regions);
                let lift = straight.unwrap_or_else(|| even_lift(survey, corners));
                let start = survey.position(corners[0]);
                let mut place = |level: u32| {
                    let pose =
                        poses[if is_reversed { layout.steps - level } else { level } as usize];
                    let inset = start + insets[at] * pose.inset;
                    positions[layout.vertex(corners[0], level)] = inset
                        + pose.about_center * (inset - center)
                        + (pose.travel * lift + pose.shift);
                };
                (if outline.is_some() { 1 } else { layout.steps }..=layout.steps)
                    .for_each(&mut place);
                if is_reversed {
                    place(0);
                }
                let facing = |side| survey.along(side).cross(lift).normalize_or_zero();
                // A hard edge that ends on the outline goes on down the side.
                let is_creased = |leaving| {
                    let inner = corners.iter().filter(|&&it| it != leaving);
                    inner
                        .map(|&it| survey.mesh.topology().edge(it))
                        .any(|it| survey.mesh.structure.hard_edges[it])
                };
                has_corner[at] = outline
                    .is_some_and(|[a, b]| facing(a).dot(facing(b)) < CORNER || is_creased(b));
            }
        }
        Ok(Shape { positions, has_corner })
    }

    /// The pose after each number of steps, from none on.
    fn poses(&self, normal: Vec3, distance: f32, room: f32) -> Vec<Pose> {
        let hinge = [self.toward.into(), Vec3::NEG_Z, Vec3::X].into_iter().find_map(|it: Vec3| {
            Some(normal.cross(it.normalize_or_zero())).filter(|it| it.length() > 1e-3)
        });
        let bend = |degrees: f32| {
            Quat::from_axis_angle(hinge.map_or(Vec3::X, Vec3::normalize), degrees.to_radians())
        };
        let step = bend(self.bend) * Quat::from_axis_angle(normal, self.twist.to_radians());
        // Each step goes the way that it faces when half done, so a curl is an arc of a circle.
        let halfway = bend(self.bend / 2.0);
        let (mut turn, mut scale, mut travel) = (Quat::IDENTITY, 1.0_f32, Mat3::ZERO);
        Vec::from_iter((0..=self.steps).map(|level| {
            let pose = Pose {
                about_center: Mat3::from_quat(turn) * scale - Mat3::IDENTITY,
                travel,
                inset: (self.inset * level as f32).clamp(-room, room),
                shift: Vec3::from(self.translate) * level as f32,
            };
            travel += Mat3::from_quat(turn * halfway) * distance;
            (turn, scale) = ((turn * step).normalize(), (scale * self.scale).min(1e20));
            pose
        }))
    }

    /// How far the outline of a region can be inset.
    fn room(&self, layout: &Layout, survey: &Survey, faces: &[FaceId], insets: &[Vec3]) -> f32 {
        if self.inset == 0.0 {
            return 0.0;
        }
        let step =
            |it: CornerId| insets[layout.wedge_of_corners[it] as usize] * self.inset.signum();
        let rooms = faces.iter().map(|&face| {
            let corners = survey.mesh.topology().corners(face);
            let corners = Vec::from_iter(corners.map(|it| [survey.position(it), step(it)]));
            room(&corners, survey.normals[face])
        });
        rooms.fold(f32::INFINITY, f32::min)
    }
}

/// The centre of gravity of some faces, and the way that they look, unless that is every way.
fn center_and_normal(survey: &Survey, faces: &[FaceId]) -> (Vec3, Option<Vec3>) {
    let (topology, positions) = (survey.mesh.topology(), survey.mesh.positions());
    let (mut moment, mut facing, mut total) = (DVec3::ZERO, DVec3::ZERO, 0.0);
    for &face in faces {
        let vertices = topology.face_vertices(face);
        for pair in vertices[1..].windows(2) {
            let [a, b, c] = [vertices[0], pair[0], pair[1]].map(|it| positions[it].as_dvec3());
            let area = (b - a).cross(c - a);
            let weight = area.dot(survey.normals[face].as_dvec3());
            (moment, facing, total) =
                (moment + (a + b + c) * weight, facing + area, total + weight);
        }
    }
    if total <= 0.0 {
        return (survey.mesh.face_center(faces[0]), None);
    }
    let normal = (facing.length() > 1e-4 * total).then(|| facing.normalize().as_vec3());
    ((moment / (3.0 * total)).as_vec3(), normal)
}

/// The step that takes a vertex one metre off the plane of each of its faces, as nearly as can be.
fn even_lift(survey: &Survey, corners: &[CornerId]) -> Vec3 {
    let (mut mean, mut spread, mut total) = (Vec3::ZERO, Mat3::ZERO, 0.0);
    for &corner in corners {
        let (normal, before) = (survey.normal(corner), survey.mesh.topology().previous(corner));
        let weight = angle_between(survey.along(corner), -survey.along(before)).max(1e-3);
        let part = normal * weight;
        spread += Mat3::from_cols(part * normal.x, part * normal.y, part * normal.z);
        (mean, total) = (mean + part, total + weight);
    }
    let (mean, spread) = (mean / total, spread * total.recip());
    // Least squares from the mean normal, damped so that a nearly flat vertex does not slide away.
    let damped = (spread + Mat3::IDENTITY * 0.02).inverse();
    let start = mean / mean.length_squared().max(1e-2);
    (0..4).fold(start, |it, _| it + damped * (mean - spread * it)).clamp_length_max(LONGEST_MITRE)
}
