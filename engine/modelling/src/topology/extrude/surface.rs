//! The shading and the UVs of an extrusion's sides.

use werkbank_graph::{Context, Failure, Marking};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{CornerId, Handle, Mesh};

use super::layout::Layout;
use crate::topology::charts::Charts;
use crate::topology::new_faces::shaded;
use crate::topology::offsets::Survey;

/// Hardens the edges that rise from the corners of the outlines.
pub(super) fn harden_corners(mesh: &mut Mesh, layout: &Layout, has_corner: &[bool]) {
    mesh.structure.hard_edges = mesh.structure.hard_edges.edited(|hard| {
        for (&side, edges) in layout.outlines.items().iter().zip(layout.rising.iter()) {
            let is_hard = has_corner[layout.wedge_of_corners[side] as usize];
            edges.iter().for_each(|&edge| hard[edge] = is_hard);
        }
    });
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
    Ok(shaded(&mesh, normals))
}

/// Wraps each set of UVs around the sides, as densely as it lies on the cap. An inset has no
/// `corners` to wrap around: it stays in the surface, and the texture stays where it was.
pub(super) fn lay_uvs(mesh: &mut Mesh, layout: &Layout, survey: &Survey, corners: Option<&[bool]>) {
    let positions = mesh.positions().clone();
    let sides = Sides { layout, survey, positions: &positions };
    for (uvs, old) in mesh.uvs.iter_mut().flatten().zip(survey.mesh.uvs.iter().flatten()) {
        let charts = Charts::new(survey, old);
        *uvs = uvs.edited(|uvs| match corners {
            Some(has_corner) => sides.wrap(&mut uvs[old.len()..], &charts, has_corner),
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

    fn keep_in_place(&self, uvs: &mut [Vec2], charts: &Charts) {
        let (layout, old) = (self.layout, self.survey.mesh.topology());
        let uv = |it, level| charts.beside(it, self.at(it, level) - self.survey.position(it));
        for &corner in layout.wedge_corners.items() {
            uvs[corner.index()] = uv(corner, layout.steps);
        }
        let mut quads = uvs[old.corner_count()..].as_chunks_mut().0.iter_mut();
        for &from in layout.outlines.items() {
            let to = old.next(from);
            for (low, quad) in (0..layout.steps).zip(&mut quads) {
                *quad = [uv(from, low), uv(to, low), uv(to, low + 1), uv(from, low + 1)];
            }
        }
    }

    fn wrap(&self, uvs: &mut [Vec2], charts: &Charts, has_corner: &[bool]) {
        let (layout, old) = (self.layout, self.survey.mesh.topology());
        let densities = Vec::from_iter(layout.regions.iter().map(|faces| charts.density(faces)));
        let mut quads = uvs.as_chunks_mut().0.iter_mut();
        for outline in layout.outlines.iter() {
            let region = layout.region_of_faces[old.face(outline[0])] as usize;
            let (density, mut around) = (densities[region], 0.0);
            for &from in outline {
                let ends = [from, old.next(from)];
                let start = around;
                around += self.at(ends[0], 0).distance(self.at(ends[1], 0)) * density;
                let mut low = [Vec2::new(start, 1.0), Vec2::new(around, 1.0)];
                for (level, quad) in (0..layout.steps).zip(&mut quads) {
                    let along = self.at(ends[1], level) - self.at(ends[0], level);
                    let along = along.normalize_or_zero();
                    let high = [0, 1].map(|end| {
                        let rise = self.at(ends[end], level + 1) - self.at(ends[end], level);
                        // At a corner the texture is cut, so a tapering side need not be squeezed.
                        let is_cut = has_corner[layout.wedge_of_corners[ends[end]] as usize];
                        let aside = if is_cut { rise.dot(along) } else { 0.0 };
                        low[end] + Vec2::new(aside, -(rise - along * aside).length()) * density
                    });
                    *quad = [low[0], low[1], high[1], high[0]];
                    low = high;
                }
            }
        }
    }
}
