//! The shading and the UVs of an extrusion's sides.

use rayon::prelude::*;
use werkbank_graph::{Context, Failure, Marking};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{Column, CornerId, Handle, Mesh};

use super::layout::Layout;
use crate::topology::blocks::for_each_of;
use crate::topology::charts::{Charts, shift};
use crate::topology::offsets::Survey;

/// The fewest corners or sides that are worth a thread.
const GRAIN: usize = 256;

/// The hard edges, with those that rise from the corners of the outlines.
pub(super) fn hard_edges(mesh: &Mesh, layout: &Layout, has_corner: &[bool]) -> Column<bool> {
    mesh.structure.hard_edges.edited(|hard| {
        for (&side, edges) in layout.outlines.items().iter().zip(layout.rising.iter()) {
            let is_hard = has_corner[layout.wedge_of_corners[side] as usize];
            edges.iter().for_each(|&edge| hard[edge] = is_hard);
        }
    })
}

/// The mesh with the normals that the source was given, on the faces that stayed where they were.
pub(super) fn keep_given_normals(
    mesh: Mesh,
    source: &Mesh,
    on: Marking,
    context: &Context,
) -> Result<Mesh, Failure> {
    let Some(given) = source.given_normals() else { return Ok(mesh) };
    let (mut normals, old) = (mesh.corner_normals(context)?, source.topology());
    for face in old.faces().filter(|&face| !source.structure.face_marks[face].matches(on)) {
        normals[old.corner_range(face)].copy_from_slice(&given[old.corner_range(face)]);
    }
    Ok(mesh.with_unit_normals(normals.into()))
}

/// What the UVs of sides that stand out follow. Both are as in [`Shape`](super::shape::Shape).
#[derive(Clone, Copy)]
pub(super) struct Wrapping<'a> {
    pub has_corner: &'a [bool],
    pub shrinkage: &'a [Vec3],
}

/// Wraps each set of UVs around the sides, as densely as it lies on the cap. A cap that shrinks keeps
/// that density. An inset has no `wrapping`: it stays in the surface, and the texture where it was.
pub(super) fn lay_uvs(
    mesh: &mut Mesh,
    layout: &Layout,
    survey: &Survey,
    wrapping: Option<Wrapping>,
) {
    // Without sides and shrinkage, the UVs are those that were carried over, and stay shared.
    if layout.outlines.is_empty() && wrapping.is_some_and(|it| it.shrinkage.is_empty()) {
        return;
    }
    let positions = mesh.positions().clone();
    let sides = Sides { layout, survey, positions: &positions };
    for (uvs, old) in mesh.uvs.iter_mut().flatten().zip(survey.mesh.uvs.iter().flatten()) {
        let charts = Charts::new(survey, old);
        *uvs = uvs.edited(|uvs| match wrapping {
            Some(wrapping) => sides.wrap(uvs, &charts, wrapping),
            None => sides.keep_in_place(uvs, &charts),
        });
    }
}

struct Sides<'a> {
    layout: &'a Layout,
    survey: &'a Survey<'a>,
    positions: &'a [Vec3],
}

impl Sides<'_> {
    fn at(&self, corner: CornerId, level: u32) -> Vec3 {
        self.positions[self.layout.vertex(corner, level)]
    }

    /// Changes the UV of each corner of the caps.
    fn lay_caps(&self, uvs: &mut [Vec2], lay: impl Fn(CornerId, Vec2) -> Vec2 + Sync) {
        let corners = self.layout.wedge_corners.items();
        let laid = for_each_of(corners.len(), |at| lay(corners[at], uvs[corners[at]]));
        corners.iter().zip(laid).for_each(|(corner, uv)| uvs[corner.index()] = uv);
    }

    /// Sets the UVs of the faces that rise from each side of the outlines, which comes by its place.
    fn lay_sides(
        &self,
        uvs: &mut [Vec2],
        lay: impl Fn(usize, [CornerId; 2], &mut [[Vec2; 4]]) + Sync,
    ) {
        let (layout, old) = (self.layout, self.survey.mesh.topology());
        let (quads, steps) = (uvs[old.corner_count()..].as_chunks_mut().0, layout.steps as usize);
        let sides = quads.par_chunks_mut(steps).zip(layout.outlines.items()).enumerate();
        let sides = sides.with_min_len(GRAIN.div_ceil(steps));
        sides.for_each(|(at, (quads, &from))| lay(at, [from, old.next(from)], quads));
    }

    fn keep_in_place(&self, uvs: &mut [Vec2], charts: &Charts) {
        let uv = |it, level| charts.beside(it, self.at(it, level) - self.survey.position(it));
        self.lay_caps(uvs, |corner, _| uv(corner, self.layout.steps));
        self.lay_sides(uvs, |_, ends, quads| {
            let mut low = ends.map(|it| uv(it, 0));
            for (quad, level) in quads.iter_mut().zip(1..) {
                let high = ends.map(|it| uv(it, level));
                (*quad, low) = ([low[0], low[1], high[1], high[0]], high);
            }
        });
    }

    fn wrap(&self, uvs: &mut [Vec2], charts: &Charts, wrapping: Wrapping) {
        let (layout, old) = (self.layout, self.survey.mesh.topology());
        let means = for_each_of(layout.regions.len(), |at| charts.mean(layout.regions.get(at)));
        let mean = |corner| means[layout.region_of_faces[old.face(corner)] as usize];
        let wedge = |corner: CornerId| layout.wedge_of_corners[corner] as usize;
        if !wrapping.shrinkage.is_empty() {
            self.lay_caps(uvs, |it, uv| uv + shift(mean(it).0, wrapping.shrinkage[wedge(it)]));
        }
        let sides = layout.outlines.items();
        let mut arounds = for_each_of(sides.len(), |at| {
            [
                0.0,
                self.at(sides[at], 0).distance(self.at(old.next(sides[at]), 0)) * mean(sides[at]).1,
            ]
        });
        for at in (0..layout.outlines.len()).flat_map(|it| layout.outlines.range(it).skip(1)) {
            arounds[at] = arounds[at].map(|it| it + arounds[at - 1][1]);
        }
        self.lay_sides(uvs, |at, ends, quads| {
            let (mut low, density) = (arounds[at].map(|it| Vec2::new(it, 1.0)), mean(ends[0]).1);
            let mut below = ends.map(|it| self.at(it, 0));
            for (quad, level) in quads.iter_mut().zip(1..) {
                let above = ends.map(|it| self.at(it, level));
                let along = (below[1] - below[0]).normalize_or_zero();
                let high = [0, 1].map(|end| {
                    let rise = above[end] - below[end];
                    // At a corner the texture is cut, so a tapering side need not be squeezed.
                    let aside =
                        if wrapping.has_corner[wedge(ends[end])] { rise.dot(along) } else { 0.0 };
                    low[end] + Vec2::new(aside, -(rise - along * aside).length()) * density
                });
                (*quad, low, below) = ([low[0], low[1], high[1], high[0]], high, above);
            }
        });
    }
}
