//! The effects that move light from one pixel to another.

use werkbank_graph::Color;
use werkbank_scene::{Filter, Scene, TargetSize};
use werkbank_staging::{
    Aberration, Bloom, Blur, CopyPicture, Fxaa, Grade, RadialZoom, Sharpen, Sprite,
};
use werkbank_tests::{Drawn, run};

use crate::{SIDE, Spread, assert_color, assert_near, flat, grey, lay, spot, square};

fn gained(scene: Scene, gain: f32) -> Scene {
    run(CopyPicture { gain, ..Default::default() }, scene)
}

#[test]
fn a_blur_has_its_deviation_and_keeps_the_sum_in_every_target() {
    for deviation in [0.5, 1.5, 2.5, 4.0, 6.0, 11.0] {
        // As bright as can be shown once it is blurred. Four pixels have a variance of 15/12.
        let gain = f32::max(0.3 * deviation * deviation, 0.9);
        let source = gained(spot([61.0, 66.0], 4.0), gain);
        let spread = Spread::of(&square(&run(Blur { radius: deviation / SIDE as f32 }, source)));
        assert_near(spread.sum / gain, 16.0, 0.25);
        for (axis, middle) in [61.0, 66.0].into_iter().enumerate() {
            assert_near(spread.middle[axis], middle, 0.06);
            assert_near((spread.variance[axis] - 1.25).sqrt(), deviation, 0.03 * deviation);
        }
    }
}

#[test]
fn a_blur_keeps_a_colour_at_a_clear_edge_and_at_the_border_of_an_odd_picture() {
    let tint = Color([1.0, 0.6, 0.2, 1.0]);
    let half = lay(Sprite { size: [9.0; 2], anchor: [1.0, 0.5], tint, ..Sprite::default() }, None);
    let drawn = Drawn::of(&run(Blur { radius: 0.1 }, half), [201, 77]);
    assert_color(drawn.at(100, 38), [1.0, 0.6, 0.2, 0.5]);
    assert_color(drawn.at(0, 76), tint.0);
    assert_eq!(drawn.at(200, 0)[3], 0);
}

#[test]
fn a_bloom_adds_its_share_of_what_is_over_the_threshold_wherever_that_lies() {
    let bloom =
        Bloom { amount: 0.5, threshold: 0.25, softness: 0.0, radius: 0.15, ..Bloom::default() };
    let glowing = |light: f32| square(&run(bloom.clone(), gained(grey(1.0), light)));
    assert_near(glowing(0.2).light_at(3, 90)[0], 0.2, 0.004);
    assert_near(glowing(0.55).light_at(3, 90)[0], 0.55 + 0.5 * 0.3, 0.008);
    // A glint that moves from pixel to pixel keeps the same glow.
    let glow = |x: f32| {
        let bloom = Bloom { ceiling: 1000.0, ..bloom.clone() };
        let drawn = square(&run(bloom, gained(spot([x + 0.5, 64.5], 1.0), 1000.0)));
        drawn.light_at(x as u32, 76)[0]
    };
    for x in 61..68 {
        assert_near(glow(x as f32) / glow(60.0), 1.0, 0.06);
    }
    let capped = Bloom { ceiling: 0.45, ..bloom.clone() };
    let capped = square(&run(capped, gained(grey(1.0), 0.55)));
    assert_near(capped.light_at(3, 90)[0], 0.55 + 0.5 * 0.2, 0.008);
}

#[test]
fn a_copy_zooms_about_its_centre() {
    let copy = CopyPicture { zoom: 2.0, center: [0.25, 0.5], gain: 0.5, ..Default::default() };
    let spread = Spread::of(&square(&run(copy, spot([48.0, 54.0], 8.0))));
    assert_near(spread.sum, 0.5 * 16.0 * 16.0, 1.5);
    assert_near(spread.middle[0], 64.0, 0.05);
    assert_near(spread.middle[1], 44.0, 0.05);
    let smaller = square(&run(CopyPicture { zoom: 0.5, ..Default::default() }, grey(1.0)));
    assert_eq!([31, 32, 95, 96].map(|x| smaller.at(x, 64)[3]), [0, 255, 255, 0]);
}

#[test]
fn a_small_target_has_the_mean_of_its_pixels() {
    let small = CopyPicture { size: TargetSize::Small, ..Default::default() };
    let blocks = CopyPicture { filter: Filter::Nearest, ..Default::default() };
    let drawn = square(&run(blocks, run(small, spot([66.0, 66.0], 4.0))));
    assert_near(drawn.light_at(64, 64)[0], 0.25, 0.005);
    assert_near(drawn.light_at(71, 71)[0], 0.25, 0.005);
    assert_eq!(drawn.at(72, 71), [0, 0, 0, 255]);
}

#[test]
fn a_radial_zoom_makes_an_unbroken_streak_outwards() {
    let zoom = RadialZoom { amount: 0.5, center: [0.0, 0.5] };
    let drawn = square(&run(zoom, spot([50.0, 64.0], 12.0)));
    // Between 56 and twice 44 a pixel sees all of the spot, which is this share of its scales.
    for x in 58..86 {
        assert_near(drawn.light_at(x, 64)[0], (56.0_f32 / 44.0).log2(), 0.012);
    }
    assert_eq!([40, 117].map(|x| drawn.at(x, 64)[0]), [0, 0]);
}

#[test]
fn sharpening_overshoots_at_an_edge_and_nowhere_else() {
    let right = Sprite { size: [9.0; 2], anchor: [0.0, 0.5], ..Sprite::default() };
    let edge = lay(Sprite { tint: Color([0.6, 0.6, 0.6, 1.0]), ..right }, Some(grey(0.4)));
    let drawn = square(&run(Sharpen { amount: 1.0, radius: 2.0 / SIDE as f32 }, edge));
    assert_eq!([10, 118].map(|x| drawn.at(x, 64)[0]), [102, 153]);
    // Half a pixel from the edge, a blur of 2 pixels has 40 % of the other side.
    assert_near(drawn.at(63, 64)[0].into(), 102.0 - 0.4 * 51.0, 2.5);
    assert_near(drawn.at(64, 64)[0].into(), 153.0 + 0.4 * 51.0, 2.5);
}

#[test]
fn fxaa_brings_a_stair_near_to_the_line_that_it_stands_for() {
    let slope = Sprite { size: [9.0; 2], anchor: [0.5, 0.0], angle: 8.0, ..Sprite::default() };
    let line = lay(slope, Some(grey(0.0)));
    let jagged = run(Grade { contrast: 10.0, ..Default::default() }, line);
    let roughness = |scene: &Scene| {
        let drawn = square(scene);
        let column = |x: u32| (0..SIDE).map(|y| drawn.light_at(x, y)[0]).sum::<f32>();
        let rise = 8.0_f32.to_radians().tan();
        (20..100).map(|x| (column(x + 1) - column(x) - rise).powi(2)).sum::<f32>()
    };
    assert!(roughness(&run(Fxaa::default(), jagged.clone())) < 0.35 * roughness(&jagged));
    assert_color(
        square(&run(Fxaa::default(), flat([0.2, 0.4, 0.6, 1.0]))).at(9, 9),
        [0.2, 0.4, 0.6, 1.0],
    );
}

#[test]
fn aberration_puts_red_outside_blue() {
    let drawn = square(&run(Aberration { amount: 0.05 }, spot([64.0, 32.0], 8.0)));
    let middle = |band: usize| {
        let column = || (0..SIDE).map(|y| (y as f32 + 0.5, drawn.light_at(64, y)[band]));
        column().map(|(y, light)| y * light).sum::<f32>() / column().map(|it| it.1).sum::<f32>()
    };
    // Halfway to the edge it is half of 6.4 pixels.
    assert_near(middle(2) - middle(0), 3.2, 0.4);
    assert_near(middle(1), 32.0, 0.15);
}
