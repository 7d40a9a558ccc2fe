//! The depth of field, and effects on light that has had no tone.

use werkbank_graph::Color;
use werkbank_modelling::Cube;
use werkbank_scene::{Blend, Scene, ToneCurve};
use werkbank_staging::{
    Add, AddPass, BlendPictures, Camera, CopyPicture, Crossfade, DepthOfField, Grade, Lens,
    MaskPicture, PutMesh, Tone,
};
use werkbank_tests::{Drawn, run};
use werkbank_texture::{Flat, Material, Pbr};

use crate::{SIDE, Spread, assert_near, square};

pub fn glowing(tint: [f32; 3], intensity: f32) -> Material {
    let white = Some(run(Flat { color: Color([1.0; 4]) }, ()));
    let white = run(Pbr::default(), (white, None, None, None, None, None, None, None)).0;
    let tint = Color([tint[0], tint[1], tint[2], 1.0]);
    let pass =
        AddPass { blend: Blend::Opaque, tint, intensity, replace: true, ..Default::default() };
    run(pass, (Some(white), None, None))
}

/// A card in the middle of the picture. A metre across is a pixel.
pub fn card(side: f32, distance: f32, material: Material) -> Scene {
    let put = PutMesh {
        scale: [side, side, 0.001],
        translate: [0.0, 0.0, -distance],
        ..Default::default()
    };
    run(put, (run(Cube::default(), ()), Some(material)))
}

pub fn seen(front: Scene, back: Scene) -> Scene {
    let camera = Camera {
        position: [0.0; 3],
        target: [0.0, 0.0, -1.0],
        lens: Lens::Orthographic,
        height: SIDE as f32,
        ..Default::default()
    };
    let scene = run(camera, Some(run(Add {}, (front, Some(back), None, None))));
    run(Tone { curve: ToneCurve::Clip, ..Default::default() }, Some(scene))
}

fn focused(scene: &Scene, focus: f32, pixels: f32) -> Drawn {
    square(&run(DepthOfField { focus, aperture: pixels / SIDE as f32 }, scene.clone()))
}

#[test]
fn what_is_in_focus_stays_sharp_and_has_no_halo() {
    let red = card(42.0, 5.0, glowing([1.0, 0.0, 0.0], 1.0));
    let scene = seen(red, card(500.0, 50.0, glowing([0.0, 0.0, 1.0], 1.0)));
    for pixels in [2.5, 10.0, 20.0] {
        let drawn = focused(&scene, 5.0, pixels);
        for x in 0..SIDE {
            let expected = if (43..85).contains(&x) { [255, 0, 0, 255] } else { [0, 0, 255, 255] };
            let is_near = drawn.at(x, 60).iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2);
            assert!(is_near, "{:?} at {x} with {pixels}", drawn.at(x, 60));
        }
    }
}

#[test]
fn a_light_out_of_focus_becomes_an_even_disc_of_the_same_sum() {
    let lamp = card(4.0, 10.0, glowing([1.0; 3], 12.0));
    let scene = seen(lamp, card(500.0, 10.01, glowing([0.0; 3], 1.0)));
    // Each focus is three quarters of its distance away from the light, which makes a radius of 10.
    for focus in [2.5, 17.5] {
        let drawn = focused(&scene, focus, 40.0 / 3.0);
        let spread = Spread::of(&drawn);
        assert_near(spread.sum, 12.0 * 16.0, 8.0);
        // A disc has a variance of a quarter of its radius squared.
        assert_near((4.0 * (spread.variance[0] - 2.0)).sqrt(), 10.0, 0.4);
        for x in 64..69 {
            assert_near(drawn.light_at(x, 64)[0], 12.0 * 16.0 / 314.16, 0.03);
        }
        assert_eq!(drawn.at(80, 64)[0], 0);
    }
}

#[test]
fn what_is_in_front_of_the_focus_spreads_over_what_is_sharp() {
    let near = card(64.0, 2.5, glowing([1.0; 3], 1.0));
    let drawn = focused(&seen(near, card(500.0, 5.0, glowing([0.0; 3], 1.0))), 5.0, 10.0);
    let light = |x: u32| drawn.light_at(x, 64)[0];
    assert_near((light(31) + light(32)) / 2.0, 0.5, 0.08);
    assert!((24..40).all(|x| light(x) < light(x + 1)));
    assert!(light(17) == 0.0 && light(46) > 0.98);
}

#[test]
fn exposure_brings_back_light_that_the_tone_would_cut_off() {
    let bright = || card(500.0, 5.0, glowing([1.0; 3], 4.0));
    let darker = run(Grade { exposure: -3.0, ..Default::default() }, seen(bright(), bright()));
    assert_near(square(&darker).light_at(9, 9)[0], 0.5, 0.006);
}

#[test]
fn distances_are_faded_masked_blended_and_zoomed_with_their_pictures() {
    let wall = |distance| card(500.0, distance, glowing([0.0; 3], 1.0));
    let near = || seen(card(32.0, 5.0, glowing([1.0; 3], 1.0)), wall(50.0));
    let far = || seen(wall(50.0), wall(60.0));
    let hole = Some(run(Flat { color: Color([0.0, 0.0, 0.0, 1.0]) }, ()));
    let cases = [
        (run(Crossfade { amount: 1.0 }, (far(), Some(near()))), 48),
        (run(MaskPicture::default(), (far(), Some(near()), None, hole)), 48),
        (run(BlendPictures::default(), (far(), near())), 48),
        (run(CopyPicture { zoom: 2.0, ..Default::default() }, near()), 32),
    ];
    for (scene, edge) in cases {
        let drawn = focused(&scene, 5.0, 10.0);
        assert!(drawn.at(edge - 3, 64)[0] <= 2 && drawn.at(edge + 2, 64)[0] >= 253, "at {edge}");
    }
}
