//! The shade in creases.

use werkbank_modelling::{Cube, Sphere, Torus};
use werkbank_scene::Scene;
use werkbank_staging::{Add, Camera, Occlusion, PutMesh};
use werkbank_tests::{Drawn, run};

use crate::lens::glowing;

/// A block of one colour with the floor. Its front meets that in the middle of the picture.
fn block_on_floor(lift: f32) -> Scene {
    let block = |scale, translate| {
        let put = PutMesh { scale, translate, ..Default::default() };
        run(put, (run(Cube::default(), ()), Some(glowing([1.0; 3], 0.5))))
    };
    let floor = block([200.0, 1.0, 200.0], [0.0, -0.5 - lift, 0.0]);
    let both = run(Add {}, (floor, Some(block([1.0; 3], [0.0, 0.5, -0.5])), None, None));
    run(Camera { position: [0.0, 3.0, 4.0], target: [0.0; 3], ..Default::default() }, Some(both))
}

fn shaded(scene: Scene) -> Drawn {
    Drawn::of(&run(Occlusion::default(), scene), [192; 2])
}

#[test]
fn a_crease_darkens_smoothly_towards_its_bottom() {
    let drawn = shaded(block_on_floor(0.0));
    let kept = |x, y| drawn.light_at(x, y)[0] / 0.5;
    assert!((0.3..0.7).contains(&kept(96, 96)), "{}", kept(96, 96));
    assert!((98..125).all(|y| kept(96, y) < kept(96, y + 2) + 0.02));
    assert!((90..102).all(|x| (kept(x, 99) - kept(x + 1, 99)).abs() < 0.03));
    assert!(kept(96, 125) > 0.98);
}

#[test]
fn planes_get_no_shade_and_what_is_far_apart_gets_no_halo() {
    let drawn = shaded(block_on_floor(2.0));
    assert!(drawn.pixels.iter().all(|it| it[0].abs_diff(188) <= 1));
}

#[test]
fn things_on_a_floor() {
    let put = |mesh, scale, translate| {
        let put = PutMesh { scale, translate, ..Default::default() };
        run(put, (mesh, Some(glowing([1.0; 3], 0.6))))
    };
    let floor = put(run(Cube::default(), ()), [30.0, 1.0, 30.0], [0.0, -0.5, 0.0]);
    let block = put(run(Cube::default(), ()), [1.0; 3], [-1.0, 0.5, -0.3]);
    let ball = put(run(Sphere::default(), ()), [1.0; 3], [0.1, 0.5, 0.0]);
    let ring = put(run(Torus::default(), ()), [1.2; 3], [1.2, 0.15, 0.6]);
    let all = run(Add {}, (floor, Some(block), Some(ball), Some(ring)));
    let camera =
        Camera { position: [1.2, 1.8, 3.6], target: [0.0, 0.3, 0.0], ..Default::default() };
    let scene = run(Occlusion::default(), run(camera, Some(all)));
    Drawn::of(&scene, [640, 360]).assert_golden("occlusion");
}
