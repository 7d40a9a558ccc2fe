//! From faces to the library's solid.

use std::ops::Range;

use manifold_rust::cancel::CancelToken;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{MeshGL, OpType, WindingRule};
use rayon::prelude::*;
use werkbank_graph::Failure;
use werkbank_mesh::{FaceId, Groups, Handle, Unions, box_around};

use super::patches::Patches;
use super::running::checked;
use crate::topology::boxes::{Bounds, lined_up, overlaps};

/// Faces that hang together.
struct Piece<'a> {
    faces: &'a [FaceId],
    bounds: Bounds,
    /// Negative for a cavity.
    volume: f64,
}

/// What some closed faces enclose, as a solid whose pieces do not overlap.
pub(super) fn solid(
    patches: &Patches,
    faces: Range<usize>,
    token: &CancelToken,
) -> Result<Manifold, Failure> {
    let (topology, faces) = (patches.mesh.topology(), faces.map(FaceId::at));
    let mut unions = Unions::new(topology.vertex_count());
    for vertices in faces.clone().map(|face| topology.face_vertices(face)) {
        vertices[1..].iter().for_each(|it| unions.join(vertices[0].index(), it.index()));
    }
    let (sets, count) = unions.numbered();
    let groups =
        Groups::sorted(count, faces.map(|it| (sets[topology.face_vertices(it)[0]] as usize, it)));
    let pieces = groups.iter().filter(|faces| !faces.is_empty()).map(|it| Piece::of(patches, it));
    let pieces = Vec::from_iter(pieces.flatten());
    if pieces.iter().map(|it| it.volume).sum::<f64>() < 0.0 {
        return Err(Failure::new("it is inside out, which a flip mends"));
    }

    let mut numbers = vec![u32::MAX; topology.vertex_count()];
    let mut import =
        |pieces: &[Piece]| checked(Manifold::from_mesh_gl(&arrays(patches, pieces, &mut numbers)));
    let boxes = Vec::from_iter(pieces.iter().filter(|it| it.volume > 0.0).map(|it| it.bounds));
    let may_overlap = overlaps(&boxes).next().is_some();
    if boxes.len() < pieces.len() {
        // Which piece a cavity is in takes the library's slower, exact way to find out.
        let all = import(&pieces)?;
        let is_tangled = may_overlap || all.has_self_intersections();
        return if is_tangled {
            checked(all.rebuild_solid_with_token(WindingRule::Positive, Some(token)))
        } else {
            Ok(all)
        };
    }
    if !may_overlap {
        return import(&pieces);
    }
    // Neighbours are united two by two, so that no face takes part in many unions.
    let order = lined_up(&boxes).1.into_iter();
    let mut solids = order.map(|at| import(&pieces[at..=at])).collect::<Result<Vec<_>, _>>()?;
    while solids.len() > 1 {
        let united = solids.par_chunks(2).map(|pair| match pair {
            [a, b] => checked(a.boolean_with_token(b, OpType::Add, Some(token))),
            _ => Ok(pair[0].clone()),
        });
        solids = united.collect::<Result<_, _>>()?;
    }
    Ok(solids.remove(0))
}

impl<'a> Piece<'a> {
    /// None if it is no thicker than the rounding of its coordinates.
    fn of(patches: &Patches, faces: &'a [FaceId]) -> Option<Self> {
        let triangles = faces.iter().flat_map(|&face| patches.of_face(face));
        let origin =
            patches.position(patches.mesh.topology().corners(faces[0]).next().unwrap_or_default());
        let (mut volume, mut area) = (0.0_f64, 0.0);
        let bounds = box_around(triangles.flat_map(|(_, corners)| {
            let points = corners.map(|corner| patches.position(corner));
            let [a, b, c] = points.map(|it| it.as_dvec3() - origin.as_dvec3());
            volume += a.dot(b.cross(c)) / 6.0;
            area += (b - a).cross(c - a).length() / 2.0;
            points
        }));
        let rounding = f32::EPSILON * bounds[0].abs().max(bounds[1].abs()).max_element();
        (volume.abs() > area * f64::from(rounding)).then_some(Self { faces, bounds, volume })
    }
}

/// `numbers` has the greatest number for each vertex that no earlier call has used.
fn arrays(patches: &Patches, pieces: &[Piece], numbers: &mut [u32]) -> MeshGL {
    let mut arrays = MeshGL { num_prop: 3, ..MeshGL::default() };
    for &face in pieces.iter().flat_map(|piece| piece.faces) {
        for (patch, corners) in patches.of_face(face) {
            arrays.face_id.push(patch as u32);
            for &corner in corners {
                let number = &mut numbers[patches.mesh.topology().vertex(corner)];
                if *number == u32::MAX {
                    *number = (arrays.vert_properties.len() / 3) as u32;
                    arrays.vert_properties.extend(patches.position(corner).to_array());
                }
                arrays.tri_verts.push(*number);
            }
        }
    }
    arrays
}
