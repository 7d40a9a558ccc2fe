//! The UVs and the shading of a bevelled mesh.

use std::f32::consts::{FRAC_PI_2, PI};

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{CornerId, FaceId, Handle, Mesh, VertexId};

use super::anchors::Anchors;
use super::layout::{Lay, Layout};
use crate::topology::blocks::for_each_of;
use crate::topology::charts::{Charts, shift};
use crate::topology::offsets::{Survey, angle_between};

/// Leaves the texture where it was on the old faces, and lets it run on from them over the new.
pub(super) fn lay_uvs(mesh: &mut Mesh, layout: &Layout, survey: &Survey, anchors: &Anchors) {
    if mesh.uvs.iter().all(Option::is_none) {
        return;
    }
    let offsets = flat_offsets(mesh, layout, survey);
    for (uvs, old) in mesh.uvs.iter_mut().flatten().zip(survey.mesh.uvs.iter().flatten()) {
        let charts = Charts::new(survey, old);
        // Many new corners come from each one of a star.
        let slopes = for_each_of(old.len(), |at| {
            anchors.of_corners[at].map(|_| charts.at(CornerId::at(at)))
        });
        let uv = |at: usize| {
            let (corner, offset) = (layout.lays[at].0, offsets[at]);
            slopes[corner]
                .map_or_else(|| charts.beside(corner, offset), |it| old[corner] + shift(it, offset))
        };
        *uvs = for_each_of(offsets.len(), uv).into();
    }
}

/// How far each corner is from its old one, once it is laid into the plane of that one's face.
fn flat_offsets(mesh: &Mesh, layout: &Layout, survey: &Survey) -> Vec<Vec3> {
    let positions = mesh.positions();
    let ways = for_each_of(layout.rows.len(), |row| {
        [survey.along(layout.row_sides[row]), survey.inward(layout.row_sides[row])]
    });
    let mut lengths = Vec::with_capacity(layout.rows.items().len());
    for (row, [along, _]) in layout.rows.iter().zip(&ways) {
        let mut length = 0.0;
        lengths.push(length);
        lengths.extend(row.windows(2).map(|pair| {
            length += (positions[pair[1]] - positions[pair[0]]).cross(*along).length();
            length
        }));
    }
    let vertices = mesh.topology().polygons().items();
    for_each_of(vertices.len(), |at| {
        let ((corner, lay), vertex) = (layout.lays[at], vertices[at]);
        let offset = |vertex: VertexId| positions[vertex] - survey.position(corner);
        match lay {
            Lay::Flat => offset(vertex),
            Lay::Unrolled { side, places } => {
                let [from, to] = places.map(|it| it as usize);
                let [along, inward] = ways[layout.row_of_sides[side] as usize];
                let anchor = offset(layout.rows.items()[from]);
                anchor + along * along.dot(offset(vertex) - anchor)
                    - inward * (lengths[to] - lengths[from]).abs()
            }
            Lay::Draped(anchor) => {
                let (chord, normal) = (offset(vertex) - offset(anchor), survey.normal(corner));
                let flat = chord - normal * normal.dot(chord);
                let dip = angle_between(chord, flat).max(1e-3);
                offset(anchor) + flat.normalize_or_zero() * (chord.length() * dip / libm::sinf(dip))
            }
        }
    })
}

/// The angle between two directions within a degree, which is near enough for a weight.
fn rough_angle(a: Vec3, b: Vec3) -> f32 {
    let lengths = (a.as_dvec3().length_squared() * b.as_dvec3().length_squared()).sqrt();
    if lengths == 0.0 {
        return 0.0;
    }
    let cosine = (a.as_dvec3().dot(b.as_dvec3()) / lengths) as f32;
    let acute = (1.0 - cosine.abs()).max(0.0).sqrt() * (FRAC_PI_2 - 0.17 * cosine.abs());
    if cosine < 0.0 { PI - acute } else { acute }
}

/// The mesh with normals that only the old faces decide wherever they have a say, so that a flat
/// face looks flat right up to its smooth border.
pub(super) fn keep_shading(
    mesh: &Mesh,
    layout: &Layout,
    survey: &Survey,
    context: &Context,
) -> Result<Mesh, Failure> {
    let (fans, source, result) = (mesh.fans(context)?, survey.mesh, Survey::of(mesh));
    context.check()?;
    let areas = for_each_of(survey.normals.len(), |at| source.face_area(FaceId::at(at)));
    let of_old_face = |&corner: &CornerId| match (layout.lays[corner], source.given_normals()) {
        ((old, Lay::Flat), Some(given)) => given[old],
        ((old, Lay::Flat), None) => areas[source.topology().face(old)],
        _ => Vec3::ZERO,
    };
    let by_angle = |&corner: &CornerId| {
        let (topology, here) = (mesh.topology(), result.position(corner));
        let [on, back] = [topology.next(corner), topology.previous(corner)];
        result.normal(corner)
            * rough_angle(result.position(on) - here, result.position(back) - here)
    };
    let normals = for_each_of(fans.corners.len(), |fan| {
        let corners = fans.corners.get(fan);
        let kept = corners.iter().map(of_old_face).sum::<Vec3>().try_normalize();
        kept.unwrap_or_else(|| corners.iter().map(by_angle).sum::<Vec3>().normalize_or(Vec3::Y))
    });
    let of_corners = for_each_of(fans.of_corners.len(), |at| normals[fans.of_corners[at] as usize]);
    Ok(mesh.with_unit_normals(of_corners.into()))
}
