//! The vertex part of an extrusion.

use std::ops::Range;

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{DMat3, DVec3, Mat3, Quat, Vec3};
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{CornerId, FaceId};

use super::layout::{Backing, Layout};
use super::{Extrude, Extrusion};
use crate::even_step::even_step;
use crate::sharpness::CORNER;
use crate::topology::blocks::{for_blocks, for_each_of, gathered};
use crate::topology::offsets::{LONGEST_MITRE, Survey, angle_between, room};

pub(super) struct Shape {
    pub positions: Vec<Vec3>,
    /// For each wedge, whether the sides meet there at an angle that should show.
    pub has_corner: Vec<bool>,
    /// For each wedge, how far scale and inset take it within its cap. Empty if they take none.
    pub shrinkage: Vec<Vec3>,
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

/// What the wedges of a region have in common.
struct Region {
    center: Vec3,
    normal: Option<Vec3>,
    /// Whether its back moves instead, since a slab that grows backward would be inside out.
    is_reversed: bool,
    poses: Vec<Pose>,
}

impl Extrude {
    pub(super) fn shape(
        &self,
        layout: &Layout,
        survey: &Survey,
        is_inset: bool,
        context: &Context,
    ) -> Result<Shape, Failure> {
        let (mesh, count) = (survey.mesh, layout.wedges.len());
        let insets = for_each_of(count, |at| {
            let outline = layout.wedges[at].outline.filter(|_| self.inset != 0.0);
            outline.map_or(Vec3::ZERO, |sides| survey.mitre(sides))
        });
        let regions =
            for_each_of(layout.regions.len(), |at| self.region(at, layout, survey, &insets));
        context.check()?;
        let wedge = |at: usize| {
            let corners = layout.wedge_corners.get(at);
            (corners, &regions[layout.region_of_faces[mesh.topology().face(corners[0])] as usize])
        };
        let lifts = for_each_of(count, |at| {
            let (corners, region) = wedge(at);
            let straight = region.normal.filter(|_| self.mode != Extrusion::Regions);
            straight.unwrap_or_else(|| even_lift(survey, corners))
        });

        let mut positions = layout.copies.run(mesh.positions(), Parameters::default(), context)?;
        let placed = gathered(count, context, |at, placed| {
            let (corners, region) = wedge(at);
            let first = if layout.wedges[at].outline.is_some() { 1 } else { layout.steps };
            for level in (first..=layout.steps).chain(region.is_reversed.then_some(0)) {
                let taken = if region.is_reversed { layout.steps - level } else { level };
                let pose = &region.poses[taken as usize];
                let inset = survey.position(corners[0]) + insets[at] * pose.inset;
                let position = inset
                    + pose.about_center * (inset - region.center)
                    + (pose.travel * lifts[at] + pose.shift);
                placed.push((layout.vertex(corners[0], level), position));
            }
        })?;
        placed.for_each(|(vertex, position)| positions[vertex] = position);

        let has_corner = for_each_of(count, |at| {
            let Some([arriving, leaving]) = layout.wedges[at].outline else { return false };
            let facing = |side| survey.along(side).cross(lifts[at]).normalize_or_zero();
            // A hard edge that ends on the outline goes on down the side.
            let mut inner = layout.wedge_corners.get(at).iter().filter(|&&it| it != leaving);
            inner.any(|&it| mesh.structure.hard_edges[mesh.topology().edge(it)])
                || (!is_inset && facing(arriving).dot(facing(leaving)) < CORNER)
        });
        let factors = (0..self.steps).fold(Vec3::ONE, |it, _| self.scaled(it));
        let shrinks = !is_inset && (factors != Vec3::ONE || self.inset != 0.0);
        let shrinkage = for_each_of(if shrinks { count } else { 0 }, |at| {
            let (corners, region) = wedge(at);
            let inset = insets[at] * region.poses[layout.steps as usize].inset;
            let spoke = survey.position(corners[0]) + inset - region.center;
            if region.is_reversed { Vec3::ZERO } else { inset + spoke * (factors - 1.0) }
        });
        Ok(Shape { positions, has_corner, shrinkage })
    }

    fn region(&self, at: usize, layout: &Layout, survey: &Survey, insets: &[Vec3]) -> Region {
        let (faces, backing) = (layout.regions.get(at), layout.backings[at]);
        let (center, normal) = center_and_normal(survey, faces);
        // A two-faced polygon has no inside to be pushed into.
        let distance = if backing == Backing::Twin { self.distance.abs() } else { self.distance };
        let room = self.room(layout, survey, faces, insets);
        let poses = self.poses(normal.unwrap_or(Vec3::Y), distance, room);
        let advance = distance + Vec3::from(self.translate).dot(normal.unwrap_or_default());
        Region { center, normal, is_reversed: backing == Backing::Solid && advance < 0.0, poses }
    }

    /// The factors along each axis after one more step.
    fn scaled(&self, factors: Vec3) -> Vec3 {
        (factors * self.scale * Vec3::from(self.stretch)).min(Vec3::splat(1e20))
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
        let (mut turn, mut scale, mut travel) = (Quat::IDENTITY, Vec3::ONE, Mat3::ZERO);
        Vec::from_iter((0..=self.steps).map(|level| {
            let pose = Pose {
                about_center: Mat3::from_quat(turn) * Mat3::from_diagonal(scale) - Mat3::IDENTITY,
                travel,
                inset: (self.inset * level as f32).clamp(-room, room),
                shift: Vec3::from(self.translate) * level as f32,
            };
            travel += Mat3::from_quat(turn * halfway) * distance;
            (turn, scale) = ((turn * step).normalize(), self.scaled(scale));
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
        let of_face = |&face: &FaceId| {
            let corners = survey.mesh.topology().corners(face);
            let corners = Vec::from_iter(corners.map(|it| [survey.position(it), step(it)]));
            room(&corners, survey.normals[face])
        };
        let least =
            |block: Range<usize>| faces[block].iter().map(of_face).fold(f32::INFINITY, f32::min);
        for_blocks(faces.len(), least).into_iter().fold(f32::INFINITY, f32::min)
    }
}

/// The centre of gravity of some faces, and the way that they look, unless that is every way.
fn center_and_normal(survey: &Survey, faces: &[FaceId]) -> (Vec3, Option<Vec3>) {
    let (topology, positions) = (survey.mesh.topology(), survey.mesh.positions());
    let sums = for_blocks(faces.len(), |block| {
        let mut sums = DMat3::ZERO;
        for &face in &faces[block] {
            let vertices = topology.face_vertices(face);
            for pair in vertices[1..].windows(2) {
                let [a, b, c] = [vertices[0], pair[0], pair[1]].map(|it| positions[it].as_dvec3());
                let area = (b - a).cross(c - a);
                let weight = area.dot(survey.normals[face].as_dvec3());
                sums += DMat3::from_cols((a + b + c) * weight, area, DVec3::X * weight);
            }
        }
        sums
    });
    let DMat3 { x_axis: moment, y_axis: facing, z_axis: DVec3 { x: total, .. } } =
        sums.into_iter().sum();
    if total <= 0.0 {
        return (survey.mesh.face_center(faces[0]), None);
    }
    let normal = (facing.length() > 1e-4 * total).then(|| facing.normalize().as_vec3());
    ((moment / (3.0 * total)).as_vec3(), normal)
}

/// The step that takes a vertex one metre off the plane of each of its faces, as nearly as can be.
fn even_lift(survey: &Survey, corners: &[CornerId]) -> Vec3 {
    let first = survey.normal(corners[0]);
    if corners.iter().all(|&it| survey.normal(it) == first) {
        return first;
    }
    let faces = corners.iter().map(|&corner| {
        let before = survey.mesh.topology().previous(corner);
        (
            survey.normal(corner),
            angle_between(survey.along(corner), -survey.along(before)).max(1e-3),
        )
    });
    even_step(faces).clamp_length_max(LONGEST_MITRE)
}
