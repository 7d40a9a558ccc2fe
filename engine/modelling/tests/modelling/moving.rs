//! The operators that move vertices.

use std::f32::consts::{FRAC_PI_2, PI};

use werkbank_graph::{Code, Marking};
use werkbank_mesh::glam::{Quat, Vec3};
use werkbank_mesh::{Element, Mesh};
use werkbank_modelling::{
    Axis, Bend, Cube, Cylinder, Displace, DisplaceLookup, Enlarge, Formula, Grid, NoiseDirection,
    Perlin, Randomize, Smooth, Sphere, Subdivide, Taper, Transform, TransformPivot, Twirl,
};
use werkbank_texture::Bitmap;

use crate::{assert_solid, attempt, cube, run};

fn grid(divisions: i32) -> Mesh {
    run(Grid { divisions: [divisions; 2], ..Grid::default() }, ())
}

fn column() -> Mesh {
    run(Cylinder { top_radius: 0.1, bottom_radius: 0.1, rings: 64, ..Cylinder::default() }, ())
}

pub fn picture(code: &str) -> Bitmap {
    let formula = werkbank_texture::Formula { code: Code::new(code), ..Default::default() };
    run(formula, (None, None, None, None))
}

/// The mesh with the vertices above its origin selected, and the faces between them.
pub fn top_selected(mut mesh: Mesh) -> Mesh {
    let chosen = Vec::from_iter(mesh.positions().iter().map(|it| it.y > 0.0));
    mesh.structure.select(Element::Vertices, &chosen);
    mesh
}

#[track_caller]
pub fn assert_moved(before: &Mesh, after: &Mesh, within: f32, place: impl Fn(Vec3) -> Vec3) {
    for (&old, new) in before.positions().iter().zip(after.positions().iter()) {
        assert!(new.abs_diff_eq(place(old), within), "{old} went to {new}, not {}", place(old));
    }
}

fn steps(before: &Mesh, after: &Mesh) -> Vec<Vec3> {
    after.positions().iter().zip(before.positions().iter()).map(|(new, old)| new - old).collect()
}

fn longest(steps: Vec<Vec3>) -> f32 {
    steps.into_iter().map(Vec3::length).fold(0.0, f32::max)
}

#[test]
fn only_the_matching_vertices_move() {
    let (mesh, on) = (top_selected(run(Sphere::default(), ())), Marking::SELECTED);
    let source = || mesh.clone();
    for moved in [
        run(Transform { translate: [1.0; 3], on, ..Transform::default() }, source()),
        run(Randomize { on, ..Randomize::default() }, source()),
        run(Perlin { on, ..Perlin::default() }, source()),
        run(Displace { on, ..Displace::default() }, (source(), picture("1"))),
        run(Enlarge { on, ..Enlarge::default() }, source()),
        run(Twirl { on, ..Twirl::default() }, source()),
        run(Bend { on, ..Bend::default() }, source()),
        run(Taper { on, ..Taper::default() }, source()),
        run(Smooth { on, ..Smooth::default() }, source()),
        run(Formula { on, ..Formula::default() }, source()),
    ] {
        let all = steps(&mesh, &moved).into_iter().zip(mesh.positions().iter());
        let heights = Vec::from_iter(all.filter(|it| it.0 != Vec3::ZERO).map(|it| it.1.y));
        assert!(heights.len() > 100 && heights.iter().all(|&y| y > 0.0));
    }
}

#[test]
fn a_transform_can_keep_the_centre_of_what_moves() {
    let (pivot, on) = (TransformPivot::Center, Marking::SELECTED);
    let halve = Transform { scale: [0.5; 3], pivot, on, ..Transform::default() };
    // A frustum with squares of 1 and 1/4.
    assert_solid(&run(halve, top_selected(cube())), (1.0 + 0.25 + 0.5) / 3.0, 1e-6);
}

#[test]
fn random_moves_fill_their_range_evenly() {
    let (mesh, amount) = (grid(100), [0.1, 0.0, 0.3]);
    let moves = steps(&mesh, &run(Randomize { amount, ..Randomize::default() }, mesh.clone()));
    let mean = |of: fn(&Vec3) -> Vec3| moves.iter().map(of).sum::<Vec3>() / moves.len() as f32;
    assert!(mean(|it| *it).length() < 0.005);
    assert!(mean(|it| it.abs()).abs_diff_eq(Vec3::from(amount) / 2.0, 0.003));

    let outward = Randomize { amount: [0.0; 3], along_normal: 0.2, ..Randomize::default() };
    let [low, high] = run(outward, mesh).bounds();
    assert!(high.abs_diff_eq(Vec3::new(0.5, 0.2, 0.5), 1e-3) && low.abs_diff_eq(-high, 1e-3));
}

#[test]
fn noise_is_smooth_in_space_and_phase_and_as_high_as_asked() {
    let mesh = grid(200);
    let noise = Perlin { amount: 1.0, size: 0.1, octaves: 1, ..Perlin::default() };
    let at = |phase| run(Perlin { phase, ..noise.clone() }, mesh.clone());
    let bumpy = at(0.0);
    assert!((0.7..1.5).contains(&longest(steps(&mesh, &bumpy))));
    for edge in mesh.topology().edges() {
        let [a, b] = mesh.topology().ends(edge).map(|end| bumpy.positions()[end]);
        assert!((a.y - b.y).abs() < 0.25);
    }
    // These cross two borders between cells.
    let shapes = Vec::from_iter((-20..=20).map(|step| at(step as f32 / 20.0)));
    assert!(shapes.windows(2).all(|pair| longest(steps(&pair[0], &pair[1])) < 0.25));
    assert!(longest(steps(&shapes[0], &shapes[20])) > 0.7);
}

#[test]
fn noise_in_all_directions_is_unrelated_between_axes() {
    let (mesh, direction) = (grid(200), NoiseDirection::All);
    let noise = Perlin { size: 0.02, direction, ..Perlin::default() };
    let moves = steps(&mesh, &run(noise, mesh.clone()));
    let squares: Vec3 = moves.iter().map(|it| it * it).sum();
    let products: Vec3 = moves.iter().map(|it| it * Vec3::new(it.y, it.z, it.x)).sum();
    assert!(squares.max_element() < 1.2 * squares.min_element(), "{squares}");
    assert!(products.abs().max_element() < 0.06 * squares.x, "{products} of {squares}");
}

#[test]
fn displacement_follows_the_bitmap_by_either_lookup() {
    let (mesh, map) = (grid(40), picture("0.5 + 0.25 * sin(2 * pi * u) + 0.25 * sin(4 * pi * v)"));
    for lookup in [DisplaceLookup::Uv, DisplaceLookup::Triplanar] {
        let displace = Displace { amount: 0.4, lookup, ..Displace::default() };
        assert_moved(&mesh, &run(displace, (mesh.clone(), map.clone())), 1e-4, |it| {
            it.with_y(0.1 * ((2.0 * PI * (it.x + 0.5)).sin() + (4.0 * PI * (it.z + 0.5)).sin()))
        });
    }
    let error = attempt(Displace { uv_set: 3, ..Displace::default() }, (mesh, map)).unwrap_err();
    assert_eq!(error.to_string(), "the mesh has no UVs in set 3; project or unwrap it first");
}

#[test]
fn every_side_of_a_box_moves_by_the_distance() {
    let bar = run(Cube { size: [1.0, 2.0, 5.0], ..Cube::default() }, ());
    let tiled = run(Subdivide { levels: 2, smoothness: 0.0, ..Subdivide::default() }, bar.clone());
    for mesh in [bar, tiled] {
        assert_solid(&run(Enlarge::default(), mesh), 1.2 * 2.2 * 5.2, 1e-4);
    }
    let round = run(Enlarge { even: false, ..Enlarge::default() }, cube());
    assert_moved(&cube(), &round, 1e-6, |it| it + it.normalize() * 0.1);
}

#[test]
fn a_twirl_turns_each_slice_by_its_share() {
    let mesh = run(Sphere::default(), ());
    for (axis, along) in [(Axis::X, Vec3::X), (Axis::Y, Vec3::Y), (Axis::Z, Vec3::Z)] {
        let twirl = Twirl { axis, range: [0.25, 0.75], anchor: 0.5, ..Twirl::default() };
        assert_moved(&mesh, &run(twirl, mesh.clone()), 1e-5, |it| {
            Quat::from_axis_angle(along, it.dot(along).clamp(-0.25, 0.25) * PI) * it
        });
    }
}

#[test]
fn a_bend_is_an_arc_with_a_straight_end() {
    let (mesh, radius) = (column(), 0.5 / FRAC_PI_2);
    let bent = run(Bend { angle: 90.0, range: [0.0, 0.5], ..Bend::default() }, mesh.clone());
    assert_moved(&mesh, &bent, 1e-5, |it| {
        let (turn, arm) = ((it.y.min(0.0) + 0.5) / radius, radius - it.x);
        Vec3::new(radius - arm * turn.cos() + it.y.max(0.0), arm * turn.sin() - 0.5, it.z)
    });
    // By Pappus's rule, the volume stays.
    let arch = Bend { angle: 180.0, direction: 30.0, anchor: 0.5, ..Bend::default() };
    assert_solid(&run(arch, mesh.clone()), mesh.volume(), 2e-3);
    assert_moved(&mesh, &run(Bend { angle: 0.0, ..Bend::default() }, mesh.clone()), 1e-6, |it| it);
}

#[test]
fn a_taper_makes_a_cone_or_a_spindle() {
    let (mesh, volume) = (column(), column().volume());
    let cone = run(Taper { scale: [1.0, 0.0], ..Taper::default() }, mesh.clone());
    assert_solid(&cone, volume / 3.0, 1e-4);
    let spindle = run(Taper { scale: [0.0; 2], bulge: 1.0, ..Taper::default() }, mesh);
    assert_solid(&spindle, volume * 8.0 / 15.0, 2e-3);
}

#[test]
fn smoothing_pulls_towards_the_mean_of_the_neighbours() {
    let once = run(Smooth { steps: 1, amount: 0.75, ..Smooth::default() }, cube());
    assert_moved(&cube(), &once, 1e-6, |it| it * 0.5);

    let rough = Randomize { amount: [0.0, 0.1, 0.0], ..Randomize::default() };
    let calm = run(Smooth { steps: 50, ..Smooth::default() }, run(rough, grid(10)));
    assert_eq!(calm.bounds().map(|it| [it.x, it.z]), [[-0.5; 2], [0.5; 2]]);

    let ball = run(Sphere::default(), ());
    let kept = run(
        Smooth { steps: 20, amount: 1.0, keep_volume: true, ..Smooth::default() },
        ball.clone(),
    );
    assert_solid(&kept, ball.volume(), 0.03);
}

#[test]
fn a_formula_reads_every_variable_of_every_vertex() {
    let mesh = grid(150);
    let code = Code::new("[x + u, index / count + normal.y, position.z * 2 + uv.y]");
    let moved = run(Formula { code, ..Formula::default() }, mesh.clone());
    for (index, (old, new)) in mesh.positions().iter().zip(moved.positions().iter()).enumerate() {
        let share = index as f32 / (151.0 * 151.0);
        assert!(
            new.abs_diff_eq(Vec3::new(old.x * 2.0 + 0.5, share + 1.0, old.z * 3.0 + 0.5), 1e-5)
        );
    }
}

#[test]
fn a_faulty_formula_says_where_and_why() {
    let error = |code| {
        let formula = Formula { code: Code::new(code), ..Formula::default() };
        attempt(formula, cube()).unwrap_err().to_string()
    };
    let misspelt = error("a = 1;\r\nnormol * a");
    assert!(misspelt.contains("`normal`") && misspelt.contains("line 2, column 1"), "{misspelt}");
    assert_eq!(error("uv"), "it gives two numbers: a position has three, as in `[x, y * 2, z]`");
    assert_eq!(error("sqrt(position)"), "the position of vertex 0 is not a number");
}

#[test]
fn a_cube_turns_about_a_hinge() {
    let (pivot, point) = (TransformPivot::Point, [0.5, 0.5, 0.0]);
    let turn = Transform { rotate: [0.0, 0.0, 90.0], pivot, point, ..Transform::default() };
    let [low, high] = run(turn, cube()).bounds();
    assert!(low.abs_diff_eq(Vec3::new(0.5, -0.5, -0.5), 1e-5), "{low}");
    assert!(high.abs_diff_eq(Vec3::new(1.5, 0.5, 0.5), 1e-5), "{high}");
}
