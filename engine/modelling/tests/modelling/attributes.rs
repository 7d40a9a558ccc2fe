//! Normals, UVs, colours, materials and parts.

use std::f32::consts::PI;

use werkbank_graph::{Cache, Code, Color, Context, Job, Marking, Operator};
use werkbank_mesh::glam::{Vec2, Vec3, Vec4};
use werkbank_mesh::{FaceId, Mesh};
use werkbank_modelling::{
    Cube, Cylinder, Displace, Grid, MakePart, Normals, PartPivot, Projection, PutMaterial, Shading,
    Sphere, SphereForm, Torus, UvProject, UvTransform, VertexColor,
};
use werkbank_texture::Pbr;

use crate::moving::{picture, top_selected};
use crate::{cube, run};

fn hard_edges(mesh: &Mesh) -> usize {
    mesh.structure.hard_edges.iter().filter(|&&is| is).count()
}

/// Positive where the texture reads the right way round.
fn uv_area(mesh: &Mesh, face: FaceId) -> f32 {
    let uvs = &mesh.uvs[0].as_ref().unwrap()[mesh.topology().corner_range(face)];
    (2..uvs.len()).map(|at| (uvs[at] - uvs[0]).perp_dot(uvs[at - 1] - uvs[0])).sum::<f32>() / 2.0
}

/// The position and the value of each corner.
fn corners<'a, T: Copy>(mesh: &'a Mesh, values: &'a [T]) -> impl Iterator<Item = (Vec3, T)> {
    let positions = mesh.topology().polygons().items().iter().map(|&it| mesh.positions()[it]);
    positions.zip(values.iter().copied())
}

#[test]
fn edges_are_hard_past_the_angle() {
    let prism = run(Cylinder { sides: 12, ..Cylinder::default() }, ());
    let at = |angle| hard_edges(&run(Normals { angle, ..Normals::default() }, prism.clone()));
    assert_eq!([29.9, 30.0, 89.9, 90.0].map(at), [36, 24, 24, 0]);
}

#[test]
fn only_the_matching_edges_change_and_given_normals_go() {
    let given = top_selected(cube()).with_normals(vec![Vec3::Y; 24]);
    let flat = Normals { shading: Shading::Flat, on: Marking::SELECTED, ..Normals::default() };
    let rimmed = run(flat, given);
    assert_eq!((hard_edges(&rimmed), rimmed.given_normals().is_some()), (4, false));
    assert_eq!(
        hard_edges(&run(Normals { shading: Shading::Smooth, ..Normals::default() }, rimmed)),
        0
    );
}

#[test]
fn a_box_projection_has_the_size_in_metres_and_stands_upright() {
    let bar = run(Cube { size: [1.0, 2.0, 3.0], ..Cube::default() }, ());
    let boxed = run(UvProject { size: [0.5; 2], ..UvProject::default() }, bar);
    for face in boxed.topology().faces() {
        assert!((uv_area(&boxed, face) - 4.0 * boxed.face_area(face).length()).abs() < 1e-4);
    }
    let (projection, center) = (Projection::Planar, [0.5, 0.0, 0.0]);
    let front = run(UvProject { projection, center, uv_set: 3, ..UvProject::default() }, cube());
    for (position, uv) in corners(&front, front.uvs[2].as_ref().unwrap()) {
        assert_eq!(uv, Vec2::new(position.x, 0.5 - position.y));
    }
}

#[test]
fn round_projections_neither_smear_nor_mirror_any_face() {
    let ball = |form| run(Sphere { form, ..Sphere::default() }, ());
    let balls = [SphereForm::Rings, SphereForm::Cube, SphereForm::Icosahedron].map(ball);
    for mesh in balls.into_iter().chain([run(Cylinder::default(), ())]) {
        for projection in [Projection::Cylinder, Projection::Sphere] {
            for rotate in [[0.0; 3], [0.0, 17.0, 0.0]] {
                let mesh =
                    run(UvProject { projection, rotate, ..UvProject::default() }, mesh.clone());
                for face in mesh.topology().faces() {
                    let density = uv_area(&mesh, face) / mesh.face_area(face).length();
                    assert!((0.25..25.0).contains(&density), "{projection:?} {face:?}: {density}");
                }
            }
        }
    }
    let projection = Projection::Cylinder;
    let ring = run(UvProject { projection, ..UvProject::default() }, run(Torus::default(), ()));
    assert!(ring.topology().faces().all(|face| uv_area(&ring, face).abs() > 1e-4));
}

#[test]
fn one_tile_around_a_sphere_is_a_map_of_the_world() {
    let globe = UvProject { projection: Projection::Sphere, around: 1, ..UvProject::default() };
    let globe = run(globe, run(Sphere::default(), ()));
    for (position, uv) in corners(&globe, globe.uvs[0].as_ref().unwrap()) {
        let (longitude, latitude) = ((uv.x - 0.5) * 2.0 * PI, (0.5 - uv.y) * PI);
        let around = Vec3::new(longitude.sin(), 0.0, longitude.cos()) * latitude.cos();
        assert!(position.abs_diff_eq(around.with_y(latitude.sin()) * 0.5, 1e-5));
        assert!(uv.min_element() > -1e-5 && uv.max_element() < 1.0 + 1e-5);
    }
}

#[test]
fn uvs_are_scaled_turned_and_moved_into_another_set() {
    let (scale, translate, pivot) = ([2.0, 1.0], [10.0, 0.0], [0.5; 2]);
    let turn = UvTransform { scale, angle: 90.0, translate, pivot, into: 2, ..Default::default() };
    let mesh = run(turn, cube());
    let [old, new] = [0, 1].map(|set| mesh.uvs[set].as_ref().unwrap());
    assert_eq!(old[..], cube().uvs[0].as_ref().unwrap()[..]);
    for (old, new) in old.iter().zip(new.iter()) {
        // Right becomes up, which is a lesser `v`.
        assert!(new.abs_diff_eq(Vec2::new(10.0 + old.y, 1.5 - 2.0 * old.x), 1e-5));
    }
}

#[test]
fn a_colour_is_stored_as_linear_light_on_the_matching_faces() {
    let (color, on) = (Color([0.5, 1.0, 0.0, 0.5]), Marking::SELECTED);
    let paint = VertexColor { color, on, multiply: true, ..VertexColor::default() };
    let once = run(paint.clone(), (top_selected(cube()), None));
    let twice = run(paint, (once.clone(), None));
    let light = Vec4::new(0.214_041, 1.0, 0.0, 0.5);
    for (mesh, expected) in [(once, light), (twice, light * light)] {
        let colors = mesh.colors[0].as_ref().unwrap();
        assert_eq!(colors.iter().filter(|it| it.abs_diff_eq(expected, 1e-5)).count(), 4);
        assert_eq!(colors.iter().filter(|&&it| it == Vec4::ONE).count(), 20);
    }
}

#[test]
fn a_formula_colours_by_the_map_the_position_and_the_normal() {
    let code = Code::new("[color.g, z + 0.5, normal.y * 0.25]");
    let paint = VertexColor { code, data: true, color_set: 2, ..VertexColor::default() };
    let map = picture("[0, 0.5 + 0.5 * sin(2 * pi * u), 0]");
    let mesh = run(paint, (run(Grid { divisions: [70; 2], ..Grid::default() }, ()), Some(map)));
    for (position, color) in corners(&mesh, mesh.colors[1].as_ref().unwrap()) {
        let wave = 0.5 + 0.5 * (2.0 * PI * (position.x + 0.5)).sin();
        assert!(color.abs_diff_eq(Vec4::new(wave, position.z + 0.5, 0.25, 1.0), 1e-4));
    }
}

#[test]
fn a_material_covers_the_matching_faces_and_unused_ones_go() {
    let cover = |mesh, label: &str, on| {
        run(PutMaterial { label: label.into(), on, ..PutMaterial::default() }, (mesh, None, None))
    };
    let names = |mesh: &Mesh| {
        let faces = mesh.structure.face_surfaces.iter();
        (mesh.surfaces.len(), faces.map(|&it| &*mesh.surfaces[it].name).collect::<String>())
    };
    let lidded = cover(cover(top_selected(cube()), "w", Marking::ALL), "L", Marking::SELECTED);
    assert_eq!((names(&lidded).0, names(&lidded).1.matches('L').count()), (2, 1));
    assert_eq!(names(&cover(lidded, "w", Marking::SELECTED)), (1, "wwwwww".into()));
}

#[test]
fn a_mesh_without_uvs_shows_a_material_at_its_size_times_the_tiling() {
    let mut bare = cube();
    bare.uvs[0] = None;
    let material = run(Pbr { size: 0.5, ..Pbr::default() }, Default::default()).0;
    let tiled =
        run(PutMaterial { tiling: 3.0, ..PutMaterial::default() }, (bare, Some(material), None));
    assert!(tiled.topology().faces().all(|face| uv_area(&tiled, face) == 4.0));
    assert_eq!(tiled.surfaces[0].tiling, 3.0);
}

#[test]
fn a_part_has_the_pivot_of_all_its_faces() {
    let part =
        |mesh, pivot, on| run(MakePart { pivot, on, point: [7.0; 3], ..MakePart::default() }, mesh);
    let pivots = |mesh: &Mesh| Vec::from_iter(mesh.parts.iter().map(|it| it.pivot));
    let lid = part(top_selected(cube()), PartPivot::Center, Marking::SELECTED);
    assert_eq!(pivots(&lid), [Vec3::ZERO, Vec3::Y * 0.5]);
    let whole = part(lid, PartPivot::Bottom, Marking::ALL);
    assert_eq!(pivots(&whole), [Vec3::Y * -0.5]);
    assert_eq!(pivots(&part(whole.clone(), PartPivot::Bottom, Marking::SELECTED)), pivots(&whole));
    assert_eq!(pivots(&part(whole, PartPivot::Point, Marking::SELECTED)), [Vec3::splat(7.0)]);
}

#[test]
fn cached_colours_and_heights_follow_all_that_they_are_made_of() {
    let (cache, job) = (Cache::default(), Job::default());
    let context = Context::new(&cache, &job);
    let shifted = run(UvTransform { translate: [0.3; 2], ..UvTransform::default() }, cube());
    let wide = run(Cube { size: [0.5; 3], ..Cube::default() }, ());
    for mesh in [cube(), shifted, wide, top_selected(cube())] {
        for map in ["u", "v * v"].map(picture) {
            for code in ["color", "color * 0.5", "x"].map(Code::new) {
                let paint = VertexColor { code, on: Marking::SELECTED, ..VertexColor::default() };
                let inputs = (mesh.clone(), Some(map.clone()));
                let cached = paint.evaluate(inputs.clone(), &context).unwrap();
                assert_eq!(cached.colors[0].as_deref(), run(paint, inputs).colors[0].as_deref());
            }
            let inputs = (mesh.clone(), map);
            let cached = Displace::default().evaluate(inputs.clone(), &context).unwrap();
            assert_eq!(cached.positions()[..], run(Displace::default(), inputs).positions()[..]);
        }
    }
}

#[test]
fn a_plain_material_glows_as_a_pbr_with_the_same_values() {
    let (emission, emission_strength) = (Color([0.2, 0.8, 1.0, 1.0]), 3.0);
    let put = || PutMaterial { color: Pbr::default().color, ..PutMaterial::default() };
    let pbr = run(Pbr { emission, emission_strength, ..Pbr::default() }, Default::default()).0;
    let look = |put: PutMaterial, material| run(put, (cube(), material, None)).surfaces[0].look();
    let glowing = look(PutMaterial { emission, emission_strength, ..put() }, None);
    assert_eq!(glowing, look(put(), Some(pbr)));
    assert_ne!(glowing, look(put(), None));
}
