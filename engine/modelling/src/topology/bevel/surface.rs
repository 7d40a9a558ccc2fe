//! The UVs and the shading of a bevelled mesh.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{CornerId, Mesh, VertexId};

use super::layout::{Lay, Layout};
use crate::topology::charts::Charts;
use crate::topology::new_faces::shaded;
use crate::topology::offsets::{Survey, angle_between};

/// Leaves the texture where it was on the old faces, and lets it run on from them over the new.
pub(super) fn lay_uvs(mesh: &mut Mesh, layout: &Layout, survey: &Survey) {
    if mesh.uvs.iter().all(Option::is_none) {
        return;
    }
    let offsets = flat_offsets(mesh, layout, survey);
    for (uvs, old) in mesh.uvs.iter_mut().flatten().zip(survey.mesh.uvs.iter().flatten()) {
        let charts = Charts::new(survey, old);
        *uvs = layout.lays.iter().zip(&offsets).map(|(it, &by)| charts.beside(it.0, by)).collect();
    }
}

/// How far each corner is from its old one, once it is laid into the plane of that one's face.
fn flat_offsets(mesh: &Mesh, layout: &Layout, survey: &Survey) -> Vec<Vec3> {
    let positions = mesh.positions();
    let mut lengths = Vec::with_capacity(layout.rows.items().len());
    for (row, &side) in layout.rows.iter().zip(&layout.row_sides) {
        let (along, mut length) = (survey.along(side), 0.0);
        lengths.push(length);
        lengths.extend(row.windows(2).map(|pair| {
            length += (positions[pair[1]] - positions[pair[0]]).cross(along).length();
            length
        }));
    }
    let corners = layout.lays.iter().zip(mesh.topology().polygons().items());
    Vec::from_iter(corners.map(|(&(corner, lay), &vertex)| {
        let offset = |vertex: VertexId| positions[vertex] - survey.position(corner);
        match lay {
            Lay::Flat => offset(vertex),
            Lay::Unrolled { side, places } => {
                let [from, to] = places.map(|it| it as usize);
                let (anchor, along) = (offset(layout.rows.items()[from]), survey.along(side));
                anchor + along * along.dot(offset(vertex) - anchor)
                    - survey.inward(side) * (lengths[to] - lengths[from]).abs()
            }
            Lay::Draped(anchor) => {
                let (chord, normal) = (offset(vertex) - offset(anchor), survey.normal(corner));
                let flat = chord - normal * normal.dot(chord);
                let dip = angle_between(chord, flat).max(1e-3);
                offset(anchor) + flat.normalize_or_zero() * (chord.length() * dip / libm::sinf(dip))
            }
        }
    }))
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
    let areas = Vec::from_iter(source.topology().faces().map(|face| source.face_area(face)));
    let of_old_face = |&corner: &CornerId| match (layout.lays[corner], source.given_normals()) {
        ((old, Lay::Flat), Some(given)) => given[old],
        ((old, Lay::Flat), None) => areas[source.topology().face(old)],
        _ => Vec3::ZERO,
    };
    let by_angle = |&corner: &CornerId| {
        let back = -result.along(mesh.topology().previous(corner));
        result.normal(corner) * angle_between(result.along(corner), back)
    };
    let normals = Vec::from_iter(fans.corners.iter().map(|corners| {
        let kept = corners.iter().map(of_old_face).sum::<Vec3>().try_normalize();
        kept.unwrap_or_else(|| corners.iter().map(by_angle).sum::<Vec3>().normalize_or(Vec3::Y))
    }));
    Ok(shaded(mesh, fans.of_corners.iter().map(|&it| normals[it as usize]).collect()))
}
