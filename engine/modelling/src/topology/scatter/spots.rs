//! The places on a mesh where something can stand.

use werkbank_graph::{Context, Failure, Marking};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{CornerId, Element, FaceId, Mesh, Spline, VertexId};

use crate::random::Random;

pub(super) struct Spot {
    pub position: Vec3,
    /// Of any length.
    pub normal: Vec3,
    /// One long on a curve, and zero elsewhere.
    pub along: Vec3,
    pub uv: Vec2,
}

fn uv(mesh: &Mesh, corner: CornerId) -> Vec2 {
    mesh.uvs[0].as_ref().map_or(Vec2::ZERO, |uvs| uvs[corner])
}

/// The sum so far after each of some lengths or areas.
fn running_sums(sizes: impl Iterator<Item = f32>) -> Vec<f64> {
    let add = |sum: &mut f64, size| {
        *sum += f64::from(size);
        Some(*sum)
    };
    sizes.scan(0.0, add).collect()
}

/// A greater count keeps the spots of a smaller one.
pub(super) fn on_surface(
    mesh: &Mesh,
    on: Marking,
    count: usize,
    random: Random,
    context: &Context,
) -> Result<Vec<Spot>, Failure> {
    let (topology, chosen) = (mesh.topology(), mesh.structure.matching(Element::Faces, on));
    let position = |corner| mesh.positions()[topology.vertex(corner)];
    let (mut triangles, normals) = (mesh.triangulation(context)?, mesh.corner_normals(context)?);
    triangles.retain(|it| chosen[topology.face(it[0])]);
    let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).as_dvec3().length() as f32;
    let sums = running_sums(triangles.iter().map(|it| area(it.map(position))));
    let Some(&total) = sums.last().filter(|total| **total > 0.0) else { return Ok(Vec::new()) };
    let spot = |random: Random| {
        let [coarse, fine, u, v] = [0, 1, 2, 3].map(|purpose| random.at(purpose).unit());
        // One float cannot tell millions of triangles apart.
        let share = f64::from(coarse) + f64::from(fine) * f64::from(f32::EPSILON / 2.0);
        let at = sums.partition_point(|&sum| sum <= share * total).min(sums.len() - 1);
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        let blend = || triangles[at].into_iter().zip([1.0 - u - v, u, v]);
        Spot {
            position: blend().map(|(corner, share)| position(corner) * share).sum(),
            normal: blend().map(|(corner, share)| normals[corner] * share).sum(),
            along: Vec3::ZERO,
            uv: blend().map(|(corner, share)| uv(mesh, corner) * share).sum(),
        }
    };
    Ok((0..count).map(|at| spot(random.at(at))).collect())
}

pub(super) fn on_vertices(
    mesh: &Mesh,
    on: Marking,
    context: &Context,
) -> Result<Vec<Spot>, Failure> {
    let (topology, normals) = (mesh.topology(), mesh.vertex_normals(context)?);
    let chosen = mesh.structure.matching(Element::Vertices, on);
    let spot = |vertex: VertexId| Spot {
        position: mesh.positions()[vertex],
        normal: normals[vertex],
        along: Vec3::ZERO,
        uv: topology.vertex_corners(vertex).first().map_or(Vec2::ZERO, |&it| uv(mesh, it)),
    };
    Ok(topology.vertices().filter(|&vertex| chosen[vertex]).map(spot).collect())
}

pub(super) fn on_faces(mesh: &Mesh, on: Marking) -> Vec<Spot> {
    let (topology, chosen) = (mesh.topology(), mesh.structure.matching(Element::Faces, on));
    let spot = |face: FaceId| {
        let uvs = topology.corners(face).map(|corner| uv(mesh, corner));
        let uv = uvs.sum::<Vec2>() / topology.corners(face).len() as f32;
        let normal = mesh.face_area(face).normalize_or(Vec3::Y);
        Spot { position: mesh.face_center(face), normal, along: Vec3::ZERO, uv }
    };
    topology.faces().filter(|&face| chosen[face]).map(spot).collect()
}

/// Each curve gets its share by length. One that touches no other has a spot at each end.
pub(super) fn along_edges(
    mesh: &Mesh,
    on: Marking,
    count: usize,
    context: &Context,
) -> Result<Vec<Spot>, Failure> {
    let (topology, normals) = (mesh.topology(), mesh.vertex_normals(context)?);
    let mut splines = mesh.structure.splines(on);
    let mut uses = vec![0_u32; topology.vertex_count()];
    for Spline { vertices, is_closed } in &mut splines {
        vertices.extend(is_closed.then_some(vertices[0]));
        [vertices[0], vertices[vertices.len() - 1]].into_iter().for_each(|end| uses[end] += 1);
    }
    let length = |ends: &[VertexId]| mesh.positions()[ends[0]].distance(mesh.positions()[ends[1]]);
    let sums =
        Vec::from_iter(splines.iter().map(|it| running_sums(it.vertices.windows(2).map(length))));
    let total: f64 = sums.iter().filter_map(|it| it.last()).sum();

    let (mut spots, mut so_far) = (Vec::with_capacity(count), 0.0);
    for (Spline { vertices, is_closed }, sums) in splines.iter().zip(&sums) {
        let whole = sums[sums.len() - 1];
        so_far += whole;
        let share = ((so_far / total * count as f64).round() as usize).saturating_sub(spots.len());
        let is_free = uses[vertices[0]] + uses[vertices[vertices.len() - 1]] == 2;
        let (first, gaps) = match (is_free, is_closed) {
            (true, true) => (0.0, share),
            (true, false) if share > 1 => (0.0, share - 1),
            _ => (0.5, share),
        };
        for distance in (0..share).map(|at| (first + at as f64) / gaps as f64 * whole) {
            let at = sums.partition_point(|&sum| sum <= distance).min(sums.len() - 1);
            let ends @ [from, to] = [vertices[at], vertices[at + 1]];
            let left = (sums[at] - distance) as f32 / length(&ends).max(f32::MIN_POSITIVE);
            let (left, [start, end]) = (left.clamp(0.0, 1.0), ends.map(|it| mesh.positions()[it]));
            let side =
                topology.edge_between(from, to).and_then(|it| topology.edge_corners(it).first());
            let uv = side.map_or(Vec2::ZERO, |&corner| {
                let gone = if topology.vertex(corner) == from { 1.0 - left } else { left };
                uv(mesh, corner).lerp(uv(mesh, topology.next(corner)), gone)
            });
            let (position, normal) = (end.lerp(start, left), normals[to].lerp(normals[from], left));
            spots.push(Spot { position, normal, along: (end - start).normalize_or_zero(), uv });
        }
    }
    Ok(spots)
}
