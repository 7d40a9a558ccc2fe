//! Bevels where there is little room: on letters, after CSG and over small faces.

use werkbank_graph::{Cache, Context, Job};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{FaceId, Mesh, Polygons};
use werkbank_modelling::{
    Bevel, BevelProfile, Csg, CsgMode, Enlarge, Extrude, Extrusion, SelectBorder, SolidText,
    Sphere, SphereForm, Tessellate, Weld,
};

use crate::{assert_solid, cube, run};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789&@?";

/// One metre high, with the front at `z = 0.5`.
fn letter(letter: char) -> Mesh {
    let text = letter.to_string().as_str().into();
    run(SolidText { text, size: 1.0, depth: 1.0, ..SolidText::default() }, ())
}

fn chamfer(width: f32, clamp: bool) -> Bevel {
    Bevel { width, clamp, profile: BevelProfile::Chamfer, segments: 1, ..Bevel::default() }
}

fn around_front(mesh: Mesh) -> Mesh {
    run(SelectBorder { on: "1".parse().unwrap() }, mesh)
}

fn triangles(mesh: &Mesh) -> Vec<(FaceId, [Vec3; 3])> {
    let all = mesh.triangulation(&Context::new(&Cache::default(), &Job::default())).unwrap();
    let (topology, place) = (mesh.topology(), |it| mesh.positions()[mesh.topology().vertex(it)]);
    all.into_iter().map(|it| (topology.face(it[0]), it.map(place))).collect()
}

/// The area of what is in front of the middle and looks backward, as seen from the front.
fn folded_area(mesh: &Mesh) -> f32 {
    let front = triangles(mesh).into_iter().filter(|it| it.1.iter().all(|it| it.z > -0.4));
    front.map(|(_, [a, b, c])| (c - a).cross(b - a).z.max(0.0) / 2.0).sum()
}

/// How far a point is from the outline of a letter, as seen from the front.
fn depth_within(letter: &Mesh, point: Vec3) -> f32 {
    let topology = letter.topology();
    let outline = topology.edges().filter(|&it| letter.structure.edge_marks[it].is_selected());
    let distances = outline.map(|edge| {
        let [a, b]: [Vec2; 2] =
            topology.ends(edge).map(|it| (letter.positions()[it] - point).truncate());
        a.lerp(b, (a.dot(a - b) / a.distance_squared(b)).clamp(0.0, 1.0)).length()
    });
    distances.fold(f32::INFINITY, f32::min)
}

#[test]
fn every_letter_gets_the_same_bevel() {
    let mut faults = Vec::new();
    for (name, clamp) in LETTERS.chars().flat_map(|it| [(it, true), (it, false)]) {
        let source = around_front(letter(name));
        let mesh = run(chamfer(0.025, clamp), source.clone());
        let front = mesh.positions().iter().filter(|it| it.z > 0.499);
        let least = front.map(|&it| depth_within(&source, it)).fold(f32::INFINITY, f32::min);
        if least < 0.023 || folded_area(&mesh) > 1e-6 {
            faults.push((name, clamp, least, folded_area(&mesh)));
        }
    }
    assert_eq!(faults, []);
}

#[test]
fn no_letter_folds_at_any_width() {
    let mut faults = Vec::new();
    for name in LETTERS.chars() {
        let source = around_front(letter(name));
        for width in [0.045, 0.07, 0.1, 0.5] {
            let folded = folded_area(&run(chamfer(width, true), source.clone()));
            faults.extend((folded > 1e-4).then_some((name, width, folded)));
        }
    }
    assert_eq!(faults, []);
}

#[test]
fn letters_that_cross_themselves_a_little_keep_their_gaps_and_holes() {
    let mut faults = Vec::new();
    for name in LETTERS.chars().filter(char::is_ascii_alphanumeric) {
        let bold = run(Enlarge { distance: 0.008, ..Enlarge::default() }, letter(name));
        let welded = run(Weld { distance: 0.032, ..Weld::default() }, letter(name));
        for (at, folded) in [bold, welded].iter().map(folded_area).enumerate() {
            faults.extend((folded > 1e-3).then_some((name, at, folded)));
        }
    }
    assert_eq!(faults, []);
}

/// A slab 1 deep with its front selected.
fn slab(outline: &[[f32; 2]]) -> Mesh {
    let points = outline.iter().map(|&[x, y]| Vec3::new(x, y, -0.5)).collect();
    let sheet = Mesh::new(Polygons::of(Some(0..outline.len() as u32)), points).unwrap();
    run(Extrude { distance: 1.0, solid: true, ..Extrude::default() }, sheet)
}

#[test]
fn a_short_edge_shrinks_to_a_point() {
    let clipped = slab(&[[0.0, 0.0], [1.0, 0.0], [1.0, 0.99], [0.99, 1.0], [0.0, 1.0]]);
    for clamp in [true, false] {
        let mesh = run(chamfer(0.2, clamp), clipped.clone());
        assert!((mesh.face_area(FaceId(0)).z - 0.36).abs() < 1e-5);
        assert_solid(&mesh, 0.8 + 0.2 / 3.0 * (1.0 + 0.6 + 0.36), 1e-3);
    }
}

#[test]
fn a_narrow_arm_narrows_only_its_own_bevel() {
    let corners = [[0.0, 0.0], [4.0, 0.0], [4.0, 0.1], [2.0, 0.1], [2.0, 2.0], [0.0, 2.0]];
    let mesh = run(chamfer(0.2, true), slab(&corners));
    let front = mesh.topology().face_vertices(FaceId(0)).iter().map(|&it| mesh.positions()[it]);
    let front = Vec::from_iter(front);
    assert!(front[5].abs_diff_eq(Vec3::new(0.2, 1.8, 0.5), 1e-5), "{front:?}");
    assert!(front[1].abs_diff_eq(Vec3::new(3.95, 0.05, 0.5), 1e-3), "{front:?}");
    assert!(folded_area(&mesh) < 1e-7);
}

#[test]
fn a_bevel_passes_over_small_faces() {
    let fine = run(Tessellate { count: 10, ..Tessellate::default() }, cube());
    let mesh = run(Bevel { angle: 30.0, ..chamfer(0.25, true) }, fine.clone());
    assert_solid(&mesh, 1.0 - 6.0 * 0.0625 + 16.0 / 3.0 * 0.015_625, 1e-4);
    let flat = fine.topology().faces().map(|face| mesh.face_area(face).length());
    assert!((flat.sum::<f32>() - 6.0 * 0.25).abs() < 1e-4);
}

#[test]
fn a_die_gets_its_full_bevel_and_no_spikes() {
    for (radius, clamp) in [0.76, 0.78, 0.8].into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let ball =
            run(Sphere { radius, form: SphereForm::Cube, sides: 64, ..Sphere::default() }, ());
        let die = run(Csg { mode: CsgMode::Intersection }, (cube(), ball));
        let mesh = run(Bevel { angle: 20.0, ..chamfer(0.04, clamp) }, die);
        for point in mesh.positions().iter() {
            assert!(point.length() < radius + 0.005, "{radius} {clamp}: {point}");
            assert!(point.abs().max_element() < 0.502, "{radius} {clamp}: {point}");
        }
        let reach = mesh.positions().iter().map(|it| it.x + it.y).fold(0.0, f32::max);
        assert!(reach < 0.985, "{radius} {clamp}: {reach}");
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let [one, many] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let ball = run(Sphere { sides: 64, rings: 32, ..Sphere::default() }, ());
            let grown = run(Extrude { scale: 0.9, ..Extrude::default() }, ball);
            let studs = Extrude { mode: Extrusion::Each, inset: 0.01, ..Extrude::default() };
            let mesh = run(Bevel::default(), run(studs, grown));
            let uvs = mesh.uvs[0].as_ref().unwrap().key();
            [mesh.positions().key(), uvs, mesh.given_normals().unwrap().key()]
        })
    });
    assert_eq!(one, many);
}
