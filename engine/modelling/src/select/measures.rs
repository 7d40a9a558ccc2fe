//! What can be measured of faces, edges and vertices alike. Each list has a value for every element.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{DVec3, Vec2, Vec3};
use werkbank_mesh::{EdgeKind, Element, Mesh};

/// The mean of each one's vertices.
pub(super) fn middles(mesh: &Mesh, element: Element) -> Vec<Vec3> {
    match element {
        Element::Faces => mesh.topology().faces().map(|face| mesh.face_center(face)).collect(),
        Element::Edges => ends(mesh).map(|[a, b]| (a + b) / 2.0).collect(),
        Element::Vertices => mesh.positions().to_vec(),
    }
}

/// Where the ends of each edge are.
pub(super) fn ends(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 2]> {
    let topology = mesh.topology();
    topology.edges().map(|edge| topology.ends(edge).map(|end| mesh.positions()[end]))
}

/// In double precision, in which the squares of the least and greatest areas fit.
fn face_normals(mesh: &Mesh) -> Vec<DVec3> {
    mesh.topology().faces().map(|it| mesh.face_area(it).as_dvec3().normalize_or_zero()).collect()
}

/// Where each looks. That of a face without area, or of an edge without a face, is zero.
pub(super) fn normals(
    mesh: &Mesh,
    element: Element,
    context: &Context,
) -> Result<Vec<Vec3>, Failure> {
    if element == Element::Vertices {
        return mesh.vertex_normals(context);
    }
    let (topology, faces) = (mesh.topology(), face_normals(mesh));
    if element == Element::Faces {
        return Ok(faces.into_iter().map(DVec3::as_vec3).collect());
    }
    let around = |edge| topology.edge_corners(edge).iter().map(|&it| faces[topology.face(it)]);
    Ok(topology.edges().map(|it| around(it).sum::<DVec3>().normalize_or_zero().as_vec3()).collect())
}

/// The middle of each in the first set of UVs, and on a seam that of one side. Empty without UVs.
pub(super) fn uvs(mesh: &Mesh, element: Element) -> Vec<Vec2> {
    let (topology, Some(uvs)) = (mesh.topology(), &mesh.uvs[0]) else { return Vec::new() };
    let of_face = |face| {
        let uvs = &uvs[topology.corner_range(face)];
        uvs.iter().sum::<Vec2>() / uvs.len() as f32
    };
    let of_edge = |edge| {
        let first = topology.edge_corners(edge).first();
        first.map_or(Vec2::ZERO, |&it| uvs[it].midpoint(uvs[topology.next(it)]))
    };
    let of_vertex = |it| topology.vertex_corners(it).first().map_or(Vec2::ZERO, |&it| uvs[it]);
    match element {
        Element::Faces => topology.faces().map(of_face).collect(),
        Element::Edges => topology.edges().map(of_edge).collect(),
        Element::Vertices => topology.vertices().map(of_vertex).collect(),
    }
}

/// How many corners each face has, how many faces each edge, or how many edges each vertex.
pub(super) fn valences(mesh: &Mesh, element: Element) -> Vec<f32> {
    let topology = mesh.topology();
    let (faces, edges, vertices) = (topology.faces(), topology.edges(), topology.vertices());
    match element {
        Element::Faces => faces.map(|it| topology.face_vertices(it).len() as f32).collect(),
        Element::Edges => edges.map(|it| topology.edge_corners(it).len() as f32).collect(),
        Element::Vertices => vertices.map(|it| topology.vertex_edges(it).len() as f32).collect(),
    }
}

pub(super) fn degrees_between(a: DVec3, b: DVec3) -> f32 {
    libm::atan2(a.cross(b).length(), a.dot(b)).to_degrees() as f32
}

/// By how many degrees the surface bends at each edge: more than 0 at a ridge, less in a valley, and
/// 0 where it has not two faces that agree.
pub(super) fn bends(mesh: &Mesh) -> Vec<f32> {
    let (topology, normals) = (mesh.topology(), face_normals(mesh));
    let bend = |edge| {
        let EdgeKind::Inner(corners) = topology.edge_kind(edge) else { return 0.0 };
        let [left, right] = corners.map(|it| normals[topology.face(it)]);
        let [from, to] = corners.map(|it| mesh.positions()[topology.vertex(it)].as_dvec3());
        if left == DVec3::ZERO || right == DVec3::ZERO {
            return 0.0;
        }
        let sign = if left.cross(right).dot(to - from) < 0.0 { -1.0 } else { 1.0 };
        degrees_between(left, right) * sign
    };
    topology.edges().map(bend).collect()
}
