//! Transforms, copies and cameras, against what can be worked out.

use werkbank_graph::{Code, Color, Gradient, Operator};
use werkbank_mesh::glam::{Affine3A, Vec2, Vec3};
use werkbank_modelling::{Cube, Grid, ScatterPlace, Sphere};
use werkbank_render::{Device, Frame};
use werkbank_scene::{Blend, Cull, Pass, Passes, Scene, Shading, Stage};
use werkbank_staging::{Add, Camera, Copies, Lens, Multiply, Only, PutMesh, Scatter, Transform};
use werkbank_tests::{Drawn, context, run};
use werkbank_texture::Pbr;

/// An unlit cube of one metre that shows only its fronts.
fn cube(color: [f32; 3]) -> Scene {
    let [red, green, blue] = color;
    let plain = Pbr { color: Color([red, green, blue, 1.0]), ..Pbr::default() };
    let mut pass = Pass { shading: Shading::Unlit, ..Pass::new(Blend::Opaque) };
    pass.states.cull = Cull::Back;
    let material = Passes(vec![pass]).put_on(run(plain, Default::default()).0);
    run(PutMesh::default(), (run(Cube::default(), ()), Some(material)))
}

fn moved(scene: Scene, translate: [f32; 3]) -> Scene {
    run(Transform { translate, ..Transform::default() }, scene)
}

fn both(first: Scene, second: Scene) -> Scene {
    run(Add {}, (first, Some(second), None, None))
}

/// In a picture of 100 pixels, a metre takes ten.
fn front() -> Camera {
    let (position, lens) = ([0.0, 0.0, 20.0], Lens::Orthographic);
    Camera { position, lens, height: 10.0, ..Camera::default() }
}

fn seen(scene: Scene) -> Drawn {
    Drawn::of(&run(front(), Some(scene)), [100; 2])
}

/// How many pixels are covered, and their middle.
fn coverage(drawn: &Drawn) -> (f32, Vec2) {
    let place = |at: usize| {
        Vec2::new((at as u32 % drawn.size[0]) as f32, (at as u32 / drawn.size[0]) as f32) + 0.5
    };
    let shares = || drawn.pixels.iter().map(|it| f32::from(it[3]) / 255.0).enumerate();
    let area = shares().map(|it| it.1).sum::<f32>();
    (area, shares().map(|(at, share)| place(at) * share).sum::<Vec2>() / area)
}

#[test]
fn a_child_is_moved_by_all_of_its_parents() {
    let parent = Transform { rotate: [0.0, 0.0, 90.0], scale: [2.0; 3], ..Transform::default() };
    let scene = moved(run(parent, moved(cube([0.5; 3]), [1.5, 0.0, 0.0])), [-2.0, 0.0, 0.0]);
    let (area, middle) = coverage(&seen(scene));
    assert!(
        (area - 400.0).abs() < 0.5 && middle.abs_diff_eq(Vec2::new(30.0, 20.0), 0.05),
        "{area} {middle}"
    );
}

#[test]
fn perspective_makes_things_smaller_by_their_distance() {
    let camera = Camera { position: [0.0, 0.0, 2.5], angle: 90.0, ..Camera::default() };
    // The front is two metres away, where the picture is four high.
    let (area, _) = coverage(&Drawn::of(&run(camera, Some(cube([0.5; 3]))), [160, 80]));
    assert!((area - 400.0).abs() < 0.5, "{area}");
}

#[test]
fn each_camera_draws_into_its_viewport_and_a_covered_one_not_at_all() {
    let left = Camera { viewport: [0.0, 0.0, 0.5, 1.0], ..front() };
    let right = Camera { viewport: [0.5, 0.0, 0.5, 1.0], position: [20.0, 0.0, 0.0], ..front() };
    let pair = both(cube([0.5, 0.0, 0.0]), moved(cube([0.0, 0.5, 0.0]), [3.0, 0.0, 0.0]));
    let split = run(right, Some(run(left, Some(pair))));
    let drawn = Drawn::of(&split, [200, 100]);
    let (red, green) = ([128, 0, 0, 255], [0, 128, 0, 255]);
    for (x, color) in [(50, red), (80, green), (150, green), (180, [0; 4])] {
        assert!(drawn.at(x, 50).iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 1), "{x}");
    }
    assert_eq!((drawn.counts.jobs, seen(split).counts.jobs), (4, 2));
}

#[test]
fn what_is_out_of_sight_gives_no_job() {
    let places = [[0.0; 3], [6.0, 0.0, 0.0], [0.0, -6.0, 0.0], [0.0, 0.0, 21.0], [5.4, 0.0, 0.0]];
    let scene = places.map(|it| moved(cube([0.5; 3]), it)).into_iter().reduce(both);
    assert_eq!(seen(scene.unwrap()).counts.jobs, 2);
}

#[test]
fn ten_thousand_copies_are_one_call_and_moving_them_uploads_no_list() {
    let (position, scale) = (Code::new("cell * 0.1"), Code::new("0.05"));
    let copies =
        run(Copies { cells: [100, 100, 1], position, scale, ..Copies::default() }, cube([0.5; 3]));
    let device = Device::start(1 << 30).unwrap();
    let counts = [0.0, 1.0].map(|x| {
        let scene = run(front(), Some(moved(copies.clone(), [x, 0.0, 0.0])));
        device.render(&Frame::of(&scene, [100; 2]), &context()).unwrap().counts
    });
    assert_eq!(counts.map(|it| it.calls), [1, 1]);
    assert!(counts[0].uploaded > 10_000 * 48 && counts[1].uploaded < 1000, "{counts:?}");
    let (area, _) = coverage(&Drawn::of(&run(front(), Some(copies)), [400; 2]));
    assert!((area - 40_000.0).abs() < 400.0, "{area}");
}

#[test]
fn copies_look_like_as_many_transforms_even_mirrored_and_nested() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..12 {
        let mut three = |most: f32| [(); 3].map(|()| (2.0 * random.f32() - 1.0) * most);
        let (mut copied, mut placed) = (cube([0.5; 3]), cube([0.5; 3]));
        for _ in 0..2 {
            let (scale, rotate, translate) =
                (three(1.0).map(|it| 0.9_f32.copysign(it)), three(90.0), three(2.0));
            let step = Transform { scale, rotate, translate, ..Transform::default() };
            let between =
                Transform { rotate: three(40.0), scale: [-1.0, 0.7, 1.0], ..step.clone() };
            let multiply = Multiply { count: 3, scale, rotate, translate, ..Multiply::default() };
            copied = run(between.clone(), run(multiply, copied));
            let powers =
                std::iter::successors(Some(placed), |it| Some(run(step.clone(), it.clone())));
            placed = run(between, powers.take(3).reduce(both).unwrap());
        }
        let [copied, placed] = [copied, placed].map(seen);
        let differing =
            copied.pixels.iter().zip(&placed.pixels).filter(|(a, b)| a[3] != b[3]).count();
        assert!(differing <= 8 && copied.counts.calls <= 2, "{differing}");
    }
}

#[test]
fn a_mirrored_model_still_shows_its_front() {
    let inner = run(Transform { scale: [0.5; 3], ..Transform::default() }, cube([0.0, 0.5, 0.0]));
    let mirror = Transform { scale: [-1.0, 1.0, 1.0], ..Transform::default() };
    assert_eq!(seen(run(mirror, both(cube([0.5, 0.0, 0.0]), inner))).at(50, 50)[1], 0);
}

#[test]
fn copies_are_tinted_and_stand_where_they_are_told() {
    let tints = Gradient::new([(0.0, [1.0, 0.0, 0.0, 1.0]), (1.0, [0.0, 0.0, 1.0, 1.0])]);
    let row = Multiply { count: 3, translate: [2.0, 0.0, 0.0], tints, ..Multiply::default() };
    let drawn = seen(run(row, cube([0.5; 3])));
    assert_eq!(
        [50, 70, 90].map(|x| drawn.at(x, 50).map(|it| it.div_ceil(8))[..3].to_vec()),
        [[16, 0, 0], [8, 0, 8], [0, 0, 16]]
    );

    let ground = run(Grid { size: [4.0; 2], divisions: [2; 2] }, ());
    let scatter = Scatter { place: ScatterPlace::Vertices, lift: 1.0, ..Scatter::default() };
    let stage =
        Stage::of(&run(scatter, (cube([0.5; 3]), ground.clone(), None)).tree, &context()).unwrap();
    let matrices = Vec::<Affine3A>::from_iter(
        stage.placed[0].copies.iter().flat_map(|it| it.iter().map(|it| it.matrix())),
    );
    assert_eq!(matrices.len(), 9);
    for (matrix, &vertex) in matrices.iter().zip(ground.positions().iter()) {
        assert!(Vec3::from(matrix.translation).abs_diff_eq(vertex + Vec3::Y, 1e-5));
    }
}

#[test]
fn only_takes_the_cameras_out_of_a_part() {
    let part = run(Only::default(), run(Camera::default(), Some(cube([0.5; 3]))));
    let stage = Stage::of(&both(run(front(), None), part).tree, &context()).unwrap();
    assert_eq!((stage.eyes.len(), stage.placed.len(), stage.eyes[0].0.position().z), (1, 1, 20.0));
}

#[test]
fn a_deep_tree_is_drawn_and_one_past_a_limit_is_refused() {
    let deep = (0..100_000).fold(cube([0.5; 3]), |scene, _| moved(scene, [0.0; 3]));
    assert!((coverage(&seen(deep)).0 - 100.0).abs() < 0.5);

    let twice = |it: Scene, _| Add {}.evaluate((it.clone(), Some(it), None, None), &context());
    let refusal = (0..60).try_fold(cube([0.5; 3]), twice).err().unwrap();
    assert!(refusal.to_string().contains("a million nodes"), "{refusal}");
    let many = Multiply { count: 2001, ..Multiply::default() };
    let refusal = many.evaluate(run(many.clone(), cube([0.5; 3])), &context()).err().unwrap();
    assert_eq!(refusal.to_string(), "4004001 copies are past the limit of 4 million");
    let broken = Copies { scale: Code::new("1 / index"), ..Copies::default() };
    let refusal = broken.evaluate(cube([0.5; 3]), &context()).err().unwrap();
    assert!(refusal.to_string().ends_with("for the index 0"), "{refusal}");
}

#[test]
fn what_the_budget_evicts_is_uploaded_again_and_looks_the_same() {
    let ball = |sides| {
        let mesh = run(Sphere { sides, rings: 200, ..Sphere::default() }, ());
        run(front(), Some(run(PutMesh::default(), (mesh, None))))
    };
    let (budget, scenes) = (14 << 20, Vec::from_iter((200..208).map(ball)));
    let device = Device::start(budget).unwrap();
    let draw = |at: usize| device.render(&Frame::of(&scenes[at], [100; 2]), &context()).unwrap();
    let first = Vec::from_iter((0..8).map(draw));
    assert!(device.resident() <= budget);
    // The last is the most recently used, and the first the least.
    let [last, again] = [7, 0].map(draw);
    assert!(last.counts.uploaded == 0 && again.counts.uploaded > 40_000 * 36);
    assert_eq!(again.pixels, first[0].pixels);
}

#[test]
fn added_scenes_keep_all_their_effects_in_their_order() {
    use werkbank_staging::{Caption, Vignette};
    let thing = run(front(), Some(cube([0.5; 3])));
    let write = |below| run(Caption::default(), below);
    let stacked = Drawn::of(&write(Some(run(Vignette::default(), thing.clone()))), [100; 2]);
    let added = both(run(Vignette::default(), thing), write(None));
    assert_eq!(Drawn::of(&added, [100; 2]).pixels, stacked.pixels);
    assert_eq!(both(added.clone(), added.clone()).chain.key(), added.chain.key());
}
