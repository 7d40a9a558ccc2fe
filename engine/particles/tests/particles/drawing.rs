//! What particles look like.

use werkbank_graph::{Code, Color};
use werkbank_modelling::Cube;
use werkbank_particles::{
    AsMesh, Force, Life, Particles, Shape, Source, Sprite, System, Turbulence,
};
use werkbank_scene::glam::{Affine3A, Vec3, Vec4};
use werkbank_scene::{Blend, Content, Eye, Light, LightKind, Node, Scene, Stage};
use werkbank_staging::{Camera, Lens};
use werkbank_tests::{Drawn, context, run};
use werkbank_texture::Formula;

use crate::{EXACT, RISING, billboards, gun, system};

#[test]
fn life_follows_its_curves() {
    let life = "size = [2, 4]\nsize_time = [0.2, 0.6]\nsize_random = 0\naspect = [1, 3]\n\
        color_1 = [1, 0, 0, 1]\ncolor_2 = [0, 1, 0, 0.5]\ncolor_3 = [0, 0, 1, 1]\n\
        color_time_1 = 0.2\ncolor_time_2 = 0.6\ncolor_time_3 = 0.8\n\
        intensity = 2\nrotation = 10\nspin = [30, 10]";
    let system = format!("{EXACT}\nrate = 0.001\nlifetime = 10");
    let stack =
        [("source", RISING), ("life", life), ("sprite", "stretch = 2"), ("system", &system)];
    let expected = [
        (0.0, 0.0, [2.0, 0.0, 0.0, 0.0]),
        (1.0, 1.0, [2.0, 0.0, 0.0, 0.5]),
        (4.0, 3.0, [1.0, 1.0, 0.0, 0.75]),
        (8.0, 2.0, [0.0, 0.0, 2.0, 1.0]),
        (9.5, 0.5, [0.0, 0.0, 2.0, 0.25]),
    ];
    for (age, height, color) in expected {
        let it = billboards(&stack, age, &context())[0];
        assert!(it.size.abs_diff_eq([height * (1.0 + age / 5.0), height].into(), 1e-4), "at {age}");
        assert!(Vec4::from(it.color).abs_diff_eq(color.into(), 1e-4), "at {age}");
        assert!((it.angle.to_degrees() - (10.0 + 30.0 * age - age * age)).abs() < 1e-3);
        assert_eq!(it.streak, Vec3::NEG_Y * age.min(2.0));
    }
}

fn seen_from(position: [f32; 3], target: [f32; 3], scene: Scene) -> Scene {
    run(Camera { position, target, ..Camera::default() }, Some(scene))
}

#[test]
fn sprites_that_cover_are_drawn_from_the_back() {
    // An old red one is in front of a young blue one, or behind it.
    let (red, blue) = (Color([1.0, 0.0, 0.0, 1.0]), Color([0.0, 0.0, 1.0, 1.0]));
    let life = Life {
        size: [1.0; 2],
        color_1: blue,
        color_2: blue,
        color_3: red,
        color_time_3: 0.75,
        ..Life::default()
    };
    let life = run(life, gun([0.0; 3], [90.0, 0.0, 0.0], 1.0));
    let discs =
        run(Sprite { shape: Shape::Disc, blend: Blend::Alpha, ..Sprite::default() }, (life, None));
    let scene = run(System { warm_up: 0.75, ..system(1.0, 2.0) }, discs);
    let [front, back] = [5.0, -5.0].map(|z| {
        Drawn::of(&seen_from([0.0, 0.0, z], [0.0; 3], scene.clone()), [32, 32]).at(16, 16)
    });
    assert!(front[0] > 200 && front[2] < 100, "{front:?}");
    assert!(back[2] > 200 && back[0] < 100, "{back:?}");
}

#[test]
fn aligned_meshes_are_copies_that_point_their_way() {
    let life = Life { size: [0.5; 2], size_time: [0.0, 1.0], size_random: 0.0, ..Life::default() };
    let arrows = run(life, gun([0.0; 3], [0.0, 0.0, -90.0], 1.0));
    let arrows =
        run(AsMesh { aligned: true, ..AsMesh::default() }, (arrows, run(Cube::default(), ())));
    let scene = run(System { warm_up: 0.995, ..system(100.0, 1.0) }, arrows);
    let copies = Stage::of(&scene.tree, &context()).unwrap().placed[0].copies.clone().unwrap();
    assert_eq!(copies.count(), 100);
    assert!(
        copies
            .iter()
            .all(|it| it.matrix().transform_vector3(Vec3::Y).abs_diff_eq(Vec3::X / 2.0, 1e-5))
    );
}

#[test]
fn each_look_is_golden() {
    let source = run(Source { scatter: 0.65, speed: 3.0, ..Source::default() }, None);
    let floor = Force { gravity: [0.0, -4.0, 0.0], mirror: true, ..Force::default() };
    let thrown = run(floor, source.clone());
    let stirred = run(
        Turbulence::default(),
        run(Force { gravity: [0.0, 1.5, 0.0], damping: 2.0, ..Force::default() }, source),
    );
    let large = |size: f32, of: &Particles| {
        let life = Life { size: [size; 2], rotation_random: 180.0, ..Life::default() };
        run(life, of.clone())
    };
    let sprite = |sprite, of| run(sprite, (of, None));
    let covering = Sprite { blend: Blend::Alpha, ..Sprite::default() };
    let grey = Color([0.8, 0.8, 0.8, 0.6]);
    let smoke = run(
        Life { size: [0.3, 0.7], color_1: grey, color_2: grey, color_3: grey, ..Life::default() },
        stirred.clone(),
    );
    let picture = |code| {
        Some(run(Formula { code: Code::new(code), ..Formula::default() }, (None, None, None, None)))
    };
    let looks = [
        (thrown.clone(), 500.0),
        (sprite(Sprite { stretch: 0.1, ..Sprite::default() }, large(0.03, &thrown)), 150.0),
        (large(0.03, &stirred), 4000.0),
        (sprite(Sprite { shape: Shape::Disc, ..covering.clone() }, large(0.2, &thrown)), 60.0),
        (sprite(Sprite { shape: Shape::Puff, lit: true, ..covering.clone() }, smoke), 40.0),
        (run(covering.clone(), (large(0.3, &thrown), picture("abs(u - 0.5) < v / 2"))), 30.0),
        (
            run(
                covering,
                (
                    run(
                        Life { size: [0.3; 2], aspect: [2.0; 2], ..Life::default() },
                        thrown.clone(),
                    ),
                    picture("[1, v, 1, u]"),
                ),
            ),
            10.0,
        ),
        (run(AsMesh::default(), (large(0.15, &thrown), run(Cube::default(), ()))), 60.0),
    ];
    let pictures = looks.map(|(particles, rate)| {
        let sun = Content::Light(Light { kind: LightKind::Directional, ..Light::default() });
        let matrix: Affine3A = Eye::aim(Vec3::ZERO, Vec3::new(1.0, -1.0, -0.7), Vec3::Y);
        let scene = Some(run(System { rate, ..System::default() }, particles));
        let scene = Scene::beside(scene, Node { matrix, ..Node::holding(sun) }, &context());
        Drawn::of(&seen_from([0.0, 1.2, 4.0], [0.0, 0.9, 0.0], scene.unwrap()), [200, 160])
    });
    Drawn::sheet(&pictures, 4).assert_golden("particles");
}

#[test]
fn a_sprite_below_a_pixel_keeps_its_light() {
    // A glow's mean over its square is π (49 ln 7 - 60) / 864.
    let white = Color([1.0; 4]);
    let (size_time, color_time_1) = ([0.0, 1.0], 0.0);
    let life =
        Life { color_1: white, size_time, color_time_1, size_random: 0.0, ..Life::default() };
    for (size, intensity) in [(0.25, 0.5), (0.01, 20.0)] {
        let life = Life { size: [size; 2], intensity, ..life.clone() };
        let scene = run(system(1.0, 1.0), run(life, gun([0.0; 3], [0.0; 3], 0.0)));
        let flat = Camera { lens: Lens::Orthographic, height: 1.0, ..Camera::default() };
        let drawn = Drawn::of(&run(flat, Some(scene)), [33, 33]);
        let over_black = |it: &[u8; 4]| f32::from(it[0]) * f32::from(it[3]) / 65025.0;
        let light = drawn.pixels.iter().map(over_black).map(werkbank_texture::linear_of);
        let expected = 0.1285 * intensity * (33.0 * size).powi(2);
        let share = light.sum::<f32>() / expected;
        assert!((0.6..1.5).contains(&share), "{share} at {size}");
    }
}
