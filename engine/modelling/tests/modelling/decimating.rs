//! Decimation, against the shapes that it should keep.

use std::f32::consts::PI;

use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{EdgeKind, Mesh};
use werkbank_modelling::*;

use crate::solids::*;
use crate::unwrapping::{ball, tangle, unwrapped};
use crate::{assert_solid, counts, run};

fn down_to(triangles: i32, mesh: Mesh) -> Mesh {
    run(Decimate { triangles, share: 0.0, ..Decimate::default() }, mesh)
}

fn bare(mut mesh: Mesh) -> Mesh {
    mesh.uvs = Default::default();
    mesh
}

fn tiled_cube() -> Mesh {
    run(Cube { divisions: [7, 9, 12], ..Cube::default() }, ())
}

#[test]
fn a_tessellated_cube_goes_back_to_a_cube() {
    let smooth =
        run(Normals { shading: Shading::Smooth, ..Normals::default() }, bare(tiled_cube()));
    for mesh in [down_to(0, tiled_cube()), down_to(12, smooth)] {
        assert_eq!(counts(&mesh), [8, 18, 12]);
        assert_solid(&mesh, 1.0, 1e-6);
    }
    let mesh = down_to(0, tiled_cube());
    assert_eq!(mesh.structure.hard_edges.iter().filter(|&&it| it).count(), 12);
    assert!(mesh.uvs[0].as_ref().unwrap().iter().all(|uv| uv.abs_diff_eq(uv.round(), 1e-6)));
}

#[test]
fn a_sphere_stays_near_the_best_that_its_triangles_can_do() {
    for count in [200, 1000, 4000] {
        let mesh = down_to(count, bare(ball(200)));
        assert_eq!((mesh.topology().face_count(), euler(&mesh)), (count as usize, 2));
        // The middle of an equilateral triangle lies this deep, if `count` of them cover the sphere.
        let ideal = 0.5 * 8.0 * PI / (27.0_f32.sqrt() * count as f32);
        assert_solid(&mesh, f64::from(PI / 6.0), f64::from(7.0 * ideal));
        for face in mesh.topology().faces() {
            let center = mesh.face_center(face);
            assert!(0.5 - center.length() < 3.5 * ideal, "{}", (0.5 - center.length()) / ideal);
            assert!(mesh.face_area(face).normalize().dot(center.normalize()) > 0.9);
        }
    }
}

#[test]
fn closed_meshes_keep_their_genus_to_the_end() {
    for (mesh, genus) in [(ball(40), 0), (run(Torus::default(), ()), 1), (pipe(), 1)] {
        for mesh in [bare(mesh.clone()), unwrapped(mesh.clone()), mesh] {
            let least =
                run(Decimate { share: 0.0, keep_hard_edges: false, ..Decimate::default() }, mesh);
            assert!(least.check_manifold(least.topology().edges(), true).is_ok());
            assert_eq!(euler(&least), 2 - 2 * genus);
        }
    }
}

#[test]
fn rims_and_the_borders_of_materials_and_parts_stay() {
    let sheet = choosing(run(Grid::default(), ()), |it| it.x > 0.0 && it.z > 0.2);
    let on = werkbank_graph::Marking::SELECTED;
    let painted = run(PutMaterial { on, ..PutMaterial::default() }, (sheet.clone(), None, None));
    for mesh in
        [painted, run(MakePart { on, ..MakePart::default() }, sheet)].map(|it| down_to(6, it))
    {
        let it = &mesh.structure;
        let own = mesh
            .topology()
            .faces()
            .filter(|&face| it.face_parts[face].0 + it.face_surfaces[face].0 > 0);
        let own: f32 = own.map(|face| mesh.face_area(face).y).sum();
        assert_eq!(mesh.topology().face_count(), 6);
        assert!((own - 0.15).abs() < 1e-5 && (area(&mesh) - 1.0).abs() < 1e-5, "{own}");
    }
}

#[test]
fn islands_keep_their_uvs() {
    let fine = unwrapped(ball(80));
    let coarse = down_to(300, fine.clone());
    let corners = |mesh: &Mesh| {
        let places = mesh.topology().polygons().items().iter().map(|&it| mesh.positions()[it]);
        Vec::from_iter(places.zip(mesh.uvs[0].as_ref().unwrap().iter().copied()))
    };
    let old = corners(&fine);
    assert!(corners(&coarse).iter().all(|it| old.contains(it)));
    // A triangle that reached across a seam would be far too large in the texture, or mirrored.
    let densities = coarse.topology().faces().map(|face| {
        let uvs = &coarse.uvs[0].as_ref().unwrap()[coarse.topology().corner_range(face)];
        (uvs[2] - uvs[0]).perp_dot(uvs[1] - uvs[0]) / 2.0 / coarse.face_area(face).length()
    });
    assert!(densities.into_iter().all(|it| (0.08..0.4).contains(&it)));
}

#[test]
fn a_bar_keeps_the_vertices_that_its_bones_bend() {
    let bar = run(Cube { size: [0.2, 1.0, 0.2], divisions: [4, 24, 4] }, ());
    let rigged = run(Bones::default(), bar);
    let coarse = down_to(100, rigged.clone());
    let weights = |mesh: &Mesh, at: Vec3| {
        let vertex = mesh.positions().iter().position(|&it| it == at).unwrap();
        mesh.skin.as_ref().unwrap().weights[vertex].shares
    };
    assert!(coarse.positions().iter().all(|&at| weights(&coarse, at) == weights(&rigged, at)));
    let is_on_an_edge = |it: &&Vec3| it.x.abs().min(it.z.abs()) > 0.099;
    assert!(coarse.positions().iter().filter(is_on_an_edge).count() > 24);
}

#[test]
fn tangles_get_no_worse() {
    let mut random = fastrand::Rng::with_seed(3);
    let faults = |mesh: &Mesh| {
        let kinds = mesh.topology().edges().map(|edge| mesh.topology().edge_kind(edge));
        kinds.filter(|it| !matches!(it, EdgeKind::Inner(_) | EdgeKind::Rim(_))).count()
    };
    for _ in 0..2000 {
        let mesh = run(Triangulate::default(), tangle(&mut random));
        assert_eq!(faults(&down_to(0, mesh.clone())), faults(&mesh));
    }
}

#[test]
fn a_mesh_that_is_shaded_flat_thins_out_and_stays_flat() {
    let flat = run(Normals { shading: Shading::Flat, ..Normals::default() }, ball(64));
    for source in [flat.with_normals(normals(&flat)), flat] {
        let mesh = down_to(400, source);
        assert_eq!((mesh.topology().face_count(), euler(&mesh)), (400, 2));
        assert_solid(&mesh, f64::from(PI) / 6.0, 0.06);
        let shading = normals(&mesh);
        for face in mesh.topology().faces() {
            let own = mesh.face_area(face).normalize();
            assert!(mesh.topology().corners(face).all(|it| shading[it].distance(own) < 0.01));
        }
    }
}

#[test]
fn sharp_corners_outlast_hard_edges_in_a_plane() {
    let flat = run(Normals { shading: Shading::Flat, ..Normals::default() }, bare(tiled_cube()));
    let mesh = down_to(12, flat);
    assert_eq!(counts(&mesh), [8, 18, 12]);
    assert_solid(&mesh, 1.0, 1e-6);
}
