//! Copies and clusters are sorted, left out and tinted one by one, and passes follow each other.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use werkbank_graph::{Code, Color, Operator};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Mesh, Surface, SurfaceId};
use werkbank_modelling::{Cube, Grid, Sphere};
use werkbank_render::{Device, Frame};
use werkbank_scene::{Blend, MeshEffect, Passes, Program, Scene, Shading, ToneCurve};
use werkbank_staging::{
    Add, AddPass, Camera, Copies, Landscape, Lens, Lines, Outlines, PassCondition, PassShading,
    PassTransform, Polygons, PutMesh, Sun, Tone,
};
use werkbank_tests::{Drawn, context, run};
use werkbank_texture::{Content, Formula, Material, Pbr};

fn plain(blend: Blend, tint: [f32; 4]) -> AddPass {
    AddPass { shading: PassShading::Plain, blend, tint: Color(tint), ..AddPass::default() }
}

fn alone(blend: Blend, tint: [f32; 4]) -> Material {
    run(plain(blend, tint), (None, None, None))
}

fn put(mesh: Mesh, material: Material) -> Scene {
    run(PutMesh::default(), (mesh, Some(material)))
}

fn cube() -> Mesh {
    run(Cube::default(), ())
}

/// One metre square, which looks along +Z.
fn pane() -> Mesh {
    let turn = werkbank_modelling::Transform { rotate: [90.0, 0.0, 0.0], ..Default::default() };
    run(turn, run(Grid { divisions: [1; 2], ..Grid::default() }, ()))
}

fn copies(count: i32, [position, scale, tint]: [&str; 3], source: Scene) -> Scene {
    let [position, scale, tint] = [position, scale, tint].map(Code::new);
    run(Copies { cells: [count, 1, 1], position, scale, tint, ..Copies::default() }, source)
}

/// Ten metres high, without perspective. Light is shown as it is.
fn viewed(scene: Scene, position: [f32; 3]) -> Scene {
    let camera = Camera { position, lens: Lens::Orthographic, height: 10.0, ..Camera::default() };
    run(Tone { exposure: 0.0, curve: ToneCurve::Clip }, Some(run(camera, Some(scene))))
}

fn seen(scene: Scene, z: f32) -> Drawn {
    Drawn::of(&viewed(scene, [0.0, 0.0, z]), [100; 2])
}

#[track_caller]
fn assert_light(found: [f32; 3], expected: [f32; 3]) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01), "{found:?}");
}

#[test]
fn clear_copies_are_drawn_from_the_back_with_other_clear_things_between_them() {
    let glass = || put(pane(), alone(Blend::Alpha, [1.0, 1.0, 1.0, 0.5]));

    let green = put(pane(), alone(Blend::Alpha, [0.0, 1.0, 0.0, 0.5]));
    let floor = |z| copies(1, [z, "1", "0"], put(pane(), alone(Blend::Opaque, [1.0; 4])));
    // The second scale mirrors the red one.
    for scale in ["1", "[-z, 1, 1]"] {
        let pair = copies(2, ["[0, 0, -2 * cell.x]", scale, "[z > 0, 0, z < 0]"], glass());
        let with = |z| run(Add {}, (pair.clone(), Some(green.clone()), Some(floor(z)), None));
        assert_light(seen(with("[0, 0, -3]"), 9.0).light_at(50, 50), [0.5, 0.25, 0.125]);
        assert_light(seen(with("[0, 0, 3]"), -9.0).light_at(50, 50), [0.125, 0.25, 0.5]);
    }
    let many = copies(10_000, ["[0, 0, 8 * t]", "0.1", "1"], glass());
    assert_eq!(seen(many, 9.0).counts.calls, 1);
}

#[test]
fn each_cluster_is_sorted_and_culled_by_its_own_place() {
    let places = [[0.0, 0.0, 1.0], [0.0, 0.0, -1.0], [0.0, 0.0, -2.0], [50.0, 0.0, 0.0]];
    let corners = [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]];
    let points = places.iter().flat_map(|&at| corners.map(|it| Vec3::from(at) + Vec3::from(it)));
    let faces = werkbank_mesh::Polygons::of((0..4).map(|it| 3 * it..3 * it + 3));
    let mut mesh = Mesh::new(faces, points.collect()).unwrap();
    let materials = [
        alone(Blend::Alpha, [1.0, 0.0, 0.0, 0.5]),
        alone(Blend::Alpha, [0.0, 0.0, 1.0, 0.5]),
        alone(Blend::Opaque, [0.0, 0.0, 0.0, 1.0]),
        alone(Blend::Opaque, [1.0; 4]),
    ];
    mesh.surfaces = materials.map(|it| Surface { material: Some(it), ..Surface::default() }).into();
    mesh.structure.face_surfaces = (0..4).map(SurfaceId).collect();
    let drawn = seen(run(PutMesh::default(), (mesh, None)), 9.0);
    assert_light(drawn.light_at(50, 50), [0.5, 0.0, 0.25]);
    assert_eq!(drawn.counts.jobs, 3);
}

#[test]
fn each_copy_has_its_own_level_of_detail_also_in_its_shadow() {
    let red = alone(Blend::Opaque, [1.0, 0.0, 0.0, 1.0]);
    let near = run(PassCondition { far: 6.0, ..PassCondition::default() }, red);
    let blue = run(plain(Blend::Opaque, [0.0, 0.0, 1.0, 1.0]), (Some(near.clone()), None, None));
    let both = run(PassCondition { near: 6.0, ..PassCondition::default() }, blue);
    let row =
        |material| copies(2, ["[4 * cell.x, 0, -8 * index]", "1", "1"], put(cube(), material));
    let drawn = seen(row(both), 4.0);
    assert_light(drawn.light_at(30, 50), [1.0, 0.0, 0.0]);
    assert_light(drawn.light_at(70, 50), [0.0, 0.0, 1.0]);

    let wall = PutMesh { scale: [9.0; 3], translate: [0.0, 0.0, -9.0], ..PutMesh::default() };
    let lit = |cubes| {
        let scene = run(Add {}, (cubes, Some(run(wall.clone(), (pane(), None))), None, None));
        seen(run(Sun::default(), Some(scene)), 4.0).pixels
    };
    let first = copies(1, ["[-2, 0, 0]", "1", "1"], put(cube(), near.clone()));
    let differ = |(a, b): &([u8; 4], [u8; 4])| a[1].abs_diff(b[1]) > 40;
    assert_eq!(std::iter::zip(lit(row(near)), lit(first)).filter(differ).count(), 0);
}

#[test]
fn solid_copies_out_of_sight_are_left_out_and_a_still_picture_sends_no_list_again() {
    let row =
        copies(101, ["[2 * cell.x, 0, 0]", "1", "1"], put(cube(), alone(Blend::Opaque, [1.0; 4])));
    let (scene, device) = (viewed(row, [0.0, 0.0, 9.0]), Device::start(1 << 30).unwrap());
    let draw = |()| device.render(&Frame::of(&scene, [100; 2]), &context()).unwrap().counts;
    let [first, second] = [(); 2].map(draw);
    assert_eq!((first.calls, first.triangles, second.uploaded), (1, 5 * 12, 0));
}

#[test]
fn a_frame_of_too_many_triangles_is_refused() {
    let ball = run(Sphere { sides: 256, rings: 128, ..Sphere::default() }, ());
    let many = copies(200_000, ["cell", "1", "1"], run(PutMesh::default(), (ball, None)));
    let refusal = Frame::of(&many, [8; 2]).take(&context()).unwrap_err().to_string();
    // Each has 2 * 256 * 127.
    assert!(refusal.starts_with("13005 million triangles in one frame are past"), "{refusal}");
}

#[test]
fn tints_reach_the_glow() {
    let (color, emission) = (Color([0.0, 0.0, 0.0, 1.0]), Color([1.0; 4]));
    let lamp = run(Pbr { color, emission, ..Pbr::default() }, Default::default()).0;
    let unlit = AddPass { blend: Blend::Opaque, replace: true, ..AddPass::default() };
    let lamp = Some(run(unlit, (Some(lamp), None, None)));
    let yellow =
        run(PutMesh { tint: Color([1.0, 1.0, 0.0, 1.0]), ..PutMesh::default() }, (cube(), lamp));
    assert_light(seen(yellow.clone(), 9.0).light_at(50, 50), [1.0, 1.0, 0.0]);
    let drawn = seen(copies(2, ["4 * cell", "1", "[x < 0, 0.5, 1]"], yellow), 9.0);
    assert_light(drawn.light_at(30, 50), [1.0, 0.5, 0.0]);
    assert_light(drawn.light_at(70, 50), [0.0, 0.5, 0.0]);
}

#[test]
fn moving_a_mesh_or_recolouring_it_does_not_repeat_its_effects() {
    let runs = Arc::new(AtomicUsize::new(0));
    let place = |mesh: Mesh, red: f32| {
        let runs = runs.clone();
        let counted = MeshEffect::new("counted", move |mesh, _| {
            runs.fetch_add(1, Ordering::Relaxed);
            Ok(mesh)
        });
        let material = alone(Blend::Opaque, [red, 0.0, 0.0, 1.0]);
        let material = Passes::change_last(&material, |pass| pass.effects.push(counted));
        let moved = PutMesh { rotate: [0.0, 90.0 * red, 0.0], ..PutMesh::default() };
        seen(run(moved, (mesh, Some(material))), 9.0).at(50, 50)[0]
    };
    assert_eq!([0.0, 1.0].map(|red| place(cube(), red)), [0, 255]);
    assert_eq!(runs.load(Ordering::Relaxed), 1);
    let mut creased = cube();
    creased.structure.creases = creased.structure.creases.edited(|it| it[0] = 1.0);
    place(creased, 0.0);
    assert_eq!(runs.load(Ordering::Relaxed), 2);
}

/// The first and the last column and row in which a band is bright.
fn extent(drawn: &Drawn, band: usize) -> [u32; 4] {
    let bright = || (0..100 * 100).filter(|&at| drawn.pixels[at as usize][band] > 100);
    let (columns, rows) = (|| bright().map(|it| it % 100), || bright().map(|it| it / 100));
    [columns().min(), columns().max(), rows().min(), rows().max()].map(Option::unwrap)
}

#[test]
fn an_added_pass_has_the_shape_of_the_one_before_unless_it_starts_afresh() {
    let red = || alone(Blend::Opaque, [1.0, 0.0, 0.0, 1.0]);
    let green = || plain(Blend::Add, [0.0, 1.0, 0.0, 1.0]);
    let moved = run(PassTransform { translate: [2.0, 0.0, 0.0], ..Default::default() }, red());
    let mut shader = Program::new(
        "fn paint(spot: Spot, is_front: bool) -> Painted { return Painted(vec4f(1.0, 0.0, 0.0, 1.0), spot.at); }
        fn moved(at: vec3f, normal: vec3f, uv: vec2f) -> mat2x3f { return mat2x3f(at + vec3f(2.0, 0.0, 0.0), normal); }",
    );
    shader.reach = Some(2.0);
    let shaded = Passes::change_last(&red(), |pass| pass.shading = Shading::Program(shader));
    for first in [moved, shaded] {
        let with = |pass| seen(put(cube(), run(pass, (Some(first.clone()), None, None))), 9.0);
        assert_eq!(extent(&with(green()), 1), [65, 74, 45, 54]);
        assert_light(with(green()).light_at(70, 50), [1.0, 1.0, 0.0]);
        assert_eq!(extent(&with(AddPass { afresh: true, ..green() }), 1), [45, 54, 45, 54]);
        let outlines = Outlines { color: Color([0.0, 1.0, 0.0, 1.0]), ..Outlines::default() };
        let ball = put(run(Sphere::default(), ()), run(outlines, Some(first)));
        let [left, right, ..] = extent(&seen(ball, 9.0), 1);
        assert!((left + right).abs_diff(139) <= 1, "{left} {right}");
    }
}

#[test]
fn faces_follow_a_landscape_and_lines_are_refused() {
    let slope = Formula { code: Code::new("1 - v"), content: Content::Auto };
    let slope = Some(run(slope, Default::default()));
    let hill = run(Pbr::default(), (None, None, None, None, None, None, slope, None)).0;
    let land = run(Landscape { height: 4.0, detail: 16 }, hill);
    let veil = Polygons { color: Color([0.0, 1.0, 0.0, 1.0]), ..Polygons::default() };
    let pass = run(plain(Blend::Alpha, [0.0, 1.0, 0.0, 1.0]), (Some(land.clone()), None, None));
    for material in [pass, run(veil, Some(land.clone()))] {
        let drawn = seen(put(run(Grid::default(), ()), material), 9.0);
        let [.., top, bottom] = extent(&drawn, 1);
        assert!(top.abs_diff(30) <= 1 && bottom.abs_diff(69) <= 1, "{top} {bottom}");
        assert_light(drawn.light_at(50, 40), [0.0, 1.0, 0.0]);
    }
    let refusal = Lines::default().evaluate(Some(land), &context()).err().unwrap();
    assert!(refusal.to_string().starts_with("only faces can follow a landscape"));
}
