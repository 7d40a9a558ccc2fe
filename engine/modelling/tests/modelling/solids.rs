//! Meshes whose volumes are known, and what is asked of them.

use werkbank_graph::{Cache, Context, Job};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{EdgeKind, Element, Mesh, Polygons};
use werkbank_modelling::{Add, Csg, CsgMode, Transform};

use crate::{counts, cube, run};

pub fn moved(mesh: Mesh, translate: [f32; 3]) -> Mesh {
    run(Transform { translate, ..Transform::default() }, mesh)
}

pub fn block(scale: [f32; 3], translate: [f32; 3]) -> Mesh {
    run(Transform { scale, translate, ..Transform::default() }, cube())
}

pub fn added(a: Mesh, b: Mesh) -> Mesh {
    run(Add {}, (a, Some(b), None, None))
}

pub fn csg(mode: CsgMode, source: &Mesh, tool: &Mesh) -> Mesh {
    run(Csg { mode }, (source.clone(), tool.clone()))
}

/// A unit cube with a square hole of half its width along Y.
pub fn pipe() -> Mesh {
    csg(CsgMode::Difference, &cube(), &block([0.5, 2.0, 0.5], [0.0; 3]))
}

/// An anticlockwise outline in X and Y, from 0 to 1 along Z.
pub fn prism(outline: &[[f32; 2]]) -> Mesh {
    let count = outline.len() as u32;
    let walls =
        (0..count).map(|at| vec![at, (at + 1) % count, (at + 1) % count + count, at + count]);
    let ends = [Vec::from_iter((0..count).rev()), Vec::from_iter(count..2 * count)];
    let layer = |z| outline.iter().map(move |&[x, y]| Vec3::new(x, y, z));
    Mesh::new(Polygons::of(walls.chain(ends)), layer(0.0).chain(layer(1.0)).collect()).unwrap()
}

/// The mesh with the faces selected whose middles pass a test.
pub fn choosing(mut mesh: Mesh, mut test: impl FnMut(Vec3) -> bool) -> Mesh {
    let chosen = Vec::from_iter(mesh.topology().faces().map(|face| test(mesh.face_center(face))));
    mesh.structure.select(Element::Faces, &chosen);
    mesh
}

pub fn selected(mesh: &Mesh, element: Element) -> usize {
    mesh.structure.marks(element).iter().filter(|mark| mark.is_selected()).count()
}

pub fn area(mesh: &Mesh) -> f32 {
    mesh.topology().faces().map(|face| mesh.face_area(face).length()).sum()
}

/// 2 for each ball, and 2 less for each hole through one.
pub fn euler(mesh: &Mesh) -> i64 {
    let [vertices, edges, faces] = counts(mesh).map(|it| it as i64);
    vertices - edges + faces
}

pub fn rims(mesh: &Mesh) -> usize {
    let kinds = mesh.topology().edges().map(|edge| mesh.topology().edge_kind(edge));
    kinds.filter(|kind| matches!(kind, EdgeKind::Rim(_))).count()
}

pub fn normals(mesh: &Mesh) -> Vec<Vec3> {
    mesh.corner_normals(&Context::new(&Cache::default(), &Job::default())).unwrap()
}

/// The area of each face in the texture.
pub fn uv_areas(mesh: &Mesh) -> Vec<f32> {
    let areas = mesh.topology().faces().map(|face| {
        let uvs = &mesh.uvs[0].as_ref().unwrap()[mesh.topology().corner_range(face)];
        uvs.windows(2).map(|it| (it[1] - uvs[0]).perp_dot(it[0] - uvs[0])).sum::<f32>() / 2.0
    });
    areas.collect()
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32) {
    assert!(
        (value - expected).abs() <= 1e-4 * expected.abs().max(1.0),
        "{value} is not {expected}"
    );
}
