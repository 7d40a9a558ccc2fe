//! The operators that make meshes, against Euler's formula and the volumes of solids.

use std::f64::consts::{PI, TAU};

use werkbank_graph::{Cache, Code, Context, Curve, Job, Operator};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{EdgeKind, Element, Mesh};
use werkbank_modelling::{
    Cube, Cylinder, FormulaCurve, Grid, Lathe, Ring, RingFill, Sphere, SphereForm, Torus, Tube,
    TubeCaps, Wire,
};

use crate::{assert_solid, attempt, counts, cube, run};

/// 2 for each ball, less 2 for each hole through one.
pub fn euler(mesh: &Mesh) -> i64 {
    let [vertices, edges, faces] = counts(mesh).map(|count| count as i64);
    vertices - edges + faces
}

pub fn hard_edges(mesh: &Mesh) -> usize {
    mesh.structure.hard_edges.iter().filter(|is_hard| **is_hard).count()
}

/// How much of the texture the faces show. None shows it mirrored or as a line.
#[track_caller]
pub fn uv_area(mesh: &Mesh) -> f32 {
    let area = |face| {
        let uvs: &[Vec2] = &mesh.uvs[0].as_ref().unwrap()[mesh.topology().corner_range(face)];
        let fan = uvs.windows(2).map(|pair| (pair[1] - uvs[0]).perp_dot(pair[0] - uvs[0]) / 2.0);
        let area: f32 = fan.sum();
        assert!(area > 0.0, "{face:?} has {uvs:?}");
        area
    };
    mesh.topology().faces().map(area).sum()
}

/// The area of a regular polygon.
fn polygon(sides: i32, radius: f64) -> f64 {
    f64::from(sides) / 2.0 * radius * radius * (TAU / f64::from(sides)).sin()
}

fn straight(points: &str, closed: bool) -> Mesh {
    run(Wire { points: points.into(), smooth: false, closed, ..Wire::default() }, ())
}

#[test]
fn a_divided_cube_is_a_box_with_twelve_hard_runs() {
    for divisions @ [x, y, z] in [[1, 1, 1], [2, 3, 4], [5, 1, 2], [1, 4, 1]] {
        let mesh = run(Cube { size: [1.0, 2.0, 3.0], divisions }, ());
        assert_solid(&mesh, 6.0, 1e-5);
        assert_eq!((euler(&mesh), hard_edges(&mesh) as i32), (2, 4 * (x + y + z)));
        assert!((uv_area(&mesh) - 6.0).abs() < 1e-4);
    }
}

#[test]
fn a_grid_looks_up_with_the_top_of_the_texture_at_the_back() {
    let grid = run(Grid { size: [2.0, 3.0], divisions: [4, 5] }, ());
    assert_eq!(counts(&grid), [30, 49, 20]);
    let area: Vec3 = grid.topology().faces().map(|face| grid.face_area(face)).sum();
    assert!(area.abs_diff_eq(Vec3::Y * 6.0, 1e-5));
    for (vertex, uv) in
        grid.topology().polygons().items().iter().zip(&grid.uvs[0].as_ref().unwrap()[..])
    {
        let at = grid.positions()[*vertex];
        assert!(uv.abs_diff_eq(Vec2::new(at.x / 2.0, at.z / 3.0) + 0.5, 1e-6));
    }
}

#[test]
fn every_sphere_is_round_and_closed() {
    let forms = [(SphereForm::Rings, 1.0), (SphereForm::Cube, 6.0), (SphereForm::Icosahedron, 1.0)];
    for (form, tiles) in forms {
        let ball = run(Sphere { radius: 2.0, form, sides: 120, rings: 60 }, ());
        assert_solid(&ball, 4.0 / 3.0 * PI * 8.0, 0.003);
        assert!(ball.positions().iter().all(|it| (it.length() - 2.0).abs() < 1e-5));
        assert!((uv_area(&ball) - tiles).abs() < 0.03);
        for sides in 3..24 {
            let coarse = run(Sphere { form, sides, rings: 2, ..Sphere::default() }, ());
            assert!(euler(&coarse) == 2 && coarse.topology().is_closed() && uv_area(&coarse) > 0.0);
        }
    }
}

#[test]
fn cylinders_and_cones_hold_what_a_frustum_does() {
    for (top, bottom, rings, hard) in
        [(1.0, 1.0, 1, 18), (0.0, 2.0, 1, 9), (2.0, 0.0, 3, 9), (0.5, 1.0, 4, 18)]
    {
        let (top_radius, bottom_radius) = (top as f32, bottom as f32);
        let shape =
            Cylinder { top_radius, bottom_radius, height: 3.0, sides: 9, rings, caps: true };
        let (mesh, [a, b]) = (run(shape, ()), [top, bottom].map(|radius| polygon(9, radius)));
        assert_solid(&mesh, a + (a * b).sqrt() + b, 1e-5);
        assert_eq!((euler(&mesh), hard_edges(&mesh)), (2, hard));
        uv_area(&mesh);
    }
    assert_eq!(counts(&run(Cylinder { caps: false, ..Cylinder::default() }, ())), [64, 96, 32]);
}

#[test]
fn a_torus_and_its_arcs_obey_pappus() {
    for (arc, characteristic) in [(360.0, 0), (90.0, 2)] {
        let mesh = run(Torus { arc, segments: 200, ..Torus::default() }, ());
        assert_solid(&mesh, polygon(16, 0.125) * 0.375 * f64::from(arc).to_radians(), 1e-3);
        assert_eq!(euler(&mesh), characteristic);
        uv_area(&mesh);
    }
}

#[test]
fn a_ring_has_two_faces_one_or_none() {
    let ring = |fill| run(Ring { fill, sides: 5, ..Ring::default() }, ());
    let (both, wire) = (ring(RingFill::Both), ring(RingFill::Wire));
    assert!(both.topology().is_closed() && uv_area(&both) > 1.0);
    let selected = both.structure.matching(Element::Faces, werkbank_graph::Marking::SELECTED);
    let looks_up = Vec::from_iter(both.topology().faces().map(|it| both.face_area(it).y > 0.0));
    assert_eq!((selected, looks_up), (vec![true, false], vec![true, false]));
    assert_eq!([counts(&ring(RingFill::Face)), counts(&wire)], [[5, 5, 1], [5, 5, 0]]);
}

#[test]
fn a_change_of_size_makes_only_positions() {
    let (cache, job) = (Cache::default(), Job::default());
    let context = Context::new(&cache, &job);
    let knot = run(FormulaCurve::default(), ());
    let all = |size: f32| {
        [
            Cube { size: [size; 3], ..Cube::default() }.evaluate((), &context),
            Grid { size: [size; 2], ..Grid::default() }.evaluate((), &context),
            Sphere { radius: size, ..Sphere::default() }.evaluate((), &context),
            Cylinder { top_radius: size, ..Cylinder::default() }.evaluate((), &context),
            Torus { radius: size, ..Torus::default() }.evaluate((), &context),
            Lathe { size, ..Lathe::default() }.evaluate(None, &context),
            Tube { radius: size, ..Tube::default() }.evaluate(knot.clone(), &context),
        ]
        .map(Result::unwrap)
    };
    for (small, large) in all(1.0).iter().zip(&all(2.0)) {
        assert!(std::ptr::eq(small.topology(), large.topology()));
        assert_eq!(
            small.uvs[0].as_ref().unwrap().as_ptr(),
            large.uvs[0].as_ref().unwrap().as_ptr()
        );
        assert_ne!(small.bounds(), large.bounds());
    }
}

#[test]
fn too_many_faces_are_refused() {
    let refusals = [
        attempt(Cube { divisions: [10000; 3], ..Cube::default() }, ()),
        attempt(Grid { divisions: [100_000; 2], ..Grid::default() }, ()),
        attempt(Sphere { form: SphereForm::Icosahedron, sides: 20000, ..Sphere::default() }, ()),
        attempt(Torus { sides: 100_000, segments: 100_000, ..Torus::default() }, ()),
        attempt(Tube { sides: 100_000, ..Tube::default() }, run(Sphere::default(), ())),
    ];
    assert!(refusals.into_iter().all(|it| it.unwrap_err().to_string().contains("50 million")));
}

#[test]
fn a_lathe_looks_outward_whichever_way_its_profile_runs() {
    let area = polygon(32, 0.5);
    for (path, volume, characteristic) in [
        ("M 1 0 V 2", area, 2),
        ("M -1 2 V 0", area, 2),
        ("M 0 0 H 1 V 2 H 0 V 1 Z", area, 2),
        ("M 0 0 L 1 2 H 0", area / 3.0, 2),
        ("M .5 0 V 2 H 1 V 0 Z", area * 0.75, 0),
        ("M 0 0 A 1 1 0 0 1 0 2", area * 2.0 / 3.0, 2),
    ] {
        let mesh = run(Lathe { path: path.into(), detail: 64, ..Lathe::default() }, None);
        assert_solid(&mesh, volume, 1e-3);
        assert_eq!(euler(&mesh), characteristic, "{path}");
        uv_area(&mesh);
    }
    let column = run(Lathe::default(), Some(straight("0.5 0; 0.5 3", false)));
    assert_solid(&column, 3.0 * area, 1e-5);
    assert_eq!(counts(&run(Lathe { path: "M 0 0 V 1".into(), ..Lathe::default() }, None)), [0; 3]);
}

#[test]
fn a_smooth_wire_passes_its_points_without_a_kink() {
    let points = [Vec3::ZERO, Vec3::X, Vec3::new(1.0, 3.0, 1.0), Vec3::NEG_X];
    for closed in [false, true] {
        let text = "\u{feff}0 0\r\n[1, 0, 0], (1\t3 1);\n\n-1 0 0";
        let wire = run(Wire { points: text.into(), closed, segments: 200, smooth: true }, ());
        assert_eq!(counts(&wire), if closed { [800, 800, 0] } else { [601, 600, 0] });
        assert!(wire.positions().iter().step_by(200).eq(&points));
        let bend = |it: &[Vec3]| (it[1] - it[0]).angle_between(it[2] - it[1]);
        assert!(wire.positions().windows(3).all(|three| bend(three) < 0.1));
    }
}

#[test]
fn a_bad_point_is_named_by_its_place() {
    let error =
        |text: &str| attempt(Wire { points: text.into(), ..Wire::default() }, ()).unwrap_err();
    assert!(error("0 0\n1 nan").to_string().ends_with("`nan` (at line 2, column 3 of the points)"));
    assert!(error("0 0; 1").to_string().ends_with("not 1 (at column 6 of the points)"));
}

#[test]
fn a_formula_curve_closes_only_where_its_ends_meet() {
    let curve = |code| run(FormulaCurve { code: Code::new(code), segments: 10, closed: true }, ());
    assert_eq!(counts(&curve("[sin(2 * pi * t), 0, cos(2 * pi * t)]")), [10, 10, 0]);
    let parabola = curve("[t, t * t, 1]");
    assert_eq!(
        (counts(&parabola), parabola.positions()[5]),
        ([11, 10, 0], Vec3::new(0.5, 0.25, 1.0))
    );
}

#[test]
fn a_mitred_tube_holds_its_section_times_its_length() {
    let flat = || Tube { caps: TubeCaps::Flat, ..Tube::default() };
    let section = polygon(12, 0.05);
    let pipe = run(flat(), straight("0 0 0; 1 0 0; 1 2 0; 1 2 3", false));
    assert_solid(&pipe, section * 6.0, 1e-4);
    assert_eq!(hard_edges(&pipe), 4 * 12);
    assert_solid(&run(flat(), straight("0 0; 3 0; 3 4", true)), section * 12.0, 0.05);
    assert_solid(&run(flat(), cube()), section * 12.0, 1e-4);
    let taper = Curve::new([[0.0, 1.0], [1.0, 0.0]]);
    let spike = run(Tube { taper, ..flat() }, straight("0 0; 0 3", false));
    assert_solid(&spike, section, 1e-4);
    assert_eq!(counts(&spike)[0], 13);
}

#[test]
fn round_caps_add_a_ball() {
    let capsule =
        run(Tube { radius: 1.0, sides: 128, ..Tube::default() }, straight("0 0; 1 2 2", false));
    assert_solid(&capsule, 3.0 * PI + 4.0 / 3.0 * PI, 1e-3);
    assert_eq!((euler(&capsule), hard_edges(&capsule)), (2, 0));
    uv_area(&capsule);
}

#[test]
fn a_knot_closes_up_without_a_jump() {
    let knot = run(FormulaCurve { segments: 1000, ..FormulaCurve::default() }, ());
    let longest = |mesh: &Mesh| {
        let ends = mesh.topology().edges().map(|edge| mesh.topology().ends(edge));
        let along = ends.filter(|[a, b]| counts(mesh)[2] == 0 || a.0 / 4 != b.0 / 4);
        along.map(|[a, b]| mesh.positions()[a].distance(mesh.positions()[b])).fold(0.0, f32::max)
    };
    for twist in [0.0, 90.0, -250.0, 720.0] {
        let tube = run(Tube { sides: 4, twist, ..Tube::default() }, knot.clone());
        assert!(longest(&tube) < 1.5 * longest(&knot), "{twist}");
        assert!(euler(&tube) == 0 && tube.volume() > 0.0 && uv_area(&tube) > 1.0);
    }
}

#[test]
fn any_wire_makes_a_closed_tube_and_a_closed_lathe() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..500 {
        // On so small a lattice, wires turn back, cross and lie on the axis.
        let mut point = |_| [0; 3].map(|_| random.i32(-1..=1).to_string()).join(" ");
        let points = Vec::from_iter((0..6).map(&mut point))[..random.usize(..6)].join(";");
        let (smooth, closed) = (random.bool(), random.bool());
        let wire = run(Wire { points: points.as_str().into(), smooth, closed, segments: 2 }, ());
        let taper = Curve::new([0.0, 0.5, 1.0].map(|at| [at, random.u8(0..2).into()]));
        let caps = if random.bool() { TubeCaps::Round } else { TubeCaps::Flat };
        let tube = Tube { taper, caps, twist: random.f32() * 500.0, sides: 3, ..Tube::default() };
        for mesh in [run(tube, wire.clone()), run(Lathe::default(), Some(wire))] {
            let mut kinds = mesh.topology().edges().map(|edge| mesh.topology().edge_kind(edge));
            assert!(kinds.all(|kind| matches!(kind, EdgeKind::Inner(_))), "{points}");
        }
    }
}

#[test]
fn a_lathe_that_does_not_fit_its_path_leaves_it_where_it_is_drawn() {
    let path = "M 0 -10 H 20 V -40 H 0".into();
    let drum = run(Lathe { path, fit: false, size: 0.01, ..Lathe::default() }, None);
    let [low, high] = drum.bounds();
    assert!(low.abs_diff_eq(Vec3::new(-0.2, 0.1, -0.2), 1e-5), "{low}");
    assert!(high.abs_diff_eq(Vec3::new(0.2, 0.4, 0.2), 1e-5), "{high}");
    assert_solid(&drum, PI * 0.04 * 0.3, 0.01);
}
