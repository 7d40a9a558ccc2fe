//! Occlusion, curvature and light, against the geometry of simple surfaces.

use std::f32::consts::TAU;

use werkbank_graph::Color;
use werkbank_texture::*;

use crate::{assert_close, formula, grey, make, planes};

#[test]
fn a_groove_hides_the_sky_up_to_its_far_rim() {
    // Grooves an eighth wide with walls at 45°, across and down.
    for (axis, stride) in [("u", 1), ("v", 512)] {
        let grooves = formula(&format!("abs(2 * fract(8 * {axis}) - 1)"));
        let open = grey(&make(Occlusion { depth: 1.0 / 16.0, radius: 0.3 }, grooves), [512; 2]);
        for pixel in (4..30).step_by(2) {
            // The far wall stands square on this one, at this share of its length.
            let share = (32.0 - (pixel as f32 + 0.5)) / 32.0;
            let expected = 0.5 + 0.5 * share / share.hypot(1.0);
            assert_close(
                &[open[pixel * stride], open[(63 - pixel) * stride]],
                &[expected; 2],
                0.04,
            );
        }
    }
}

#[test]
fn open_ground_is_white_even_where_it_slopes() {
    assert_eq!(grey(&make(Occlusion::default(), formula("0.3")), [50, 20]), [1.0; 1000]);
    let roof = formula("abs(2 * u - 1)");
    let open = grey(&make(Occlusion { depth: 0.5, radius: 0.1 }, roof), [200, 200]);
    assert_close(&open[..70], &[1.0; 70], 1e-3);
}

#[test]
fn the_shade_of_a_wall_fades_without_bands() {
    let wall = formula("u < 0.25 ? 1 : 0");
    let open = grey(&make(Occlusion { depth: 0.1, radius: 0.2 }, wall), [1024, 8]);
    let steps = Vec::from_iter(open[260..560].windows(2).map(|pair| pair[1] - pair[0]));
    assert!(steps.iter().all(|step| (0.0..0.014).contains(step)), "{steps:?}");
    assert_close(&steps[1..], &steps[..steps.len() - 1], 0.006);
    assert_close(&[open[260], open[560]], &[0.52, 1.0], 0.03);
}

#[test]
fn curvature_is_the_second_derivative_times_the_radius() {
    let wave = formula("cos(2 * pi * u) + cos(2 * pi * v)");
    let (depth, radius) = (0.8, 0.02);
    let expected = grey(&wave, [128; 2]).into_iter().map(|height| {
        let bend = height * TAU * TAU * depth * radius;
        0.5 + 0.5 * bend / bend.hypot(1.0)
    });
    let curvature = grey(&make(Curvature { depth, radius }, wave), [128; 2]);
    assert_close(&curvature, &Vec::from_iter(expected), 0.003);
}

fn plain_light() -> Light {
    let (color, ambient) = (Color([1.0; 4]), Color([0.0, 0.0, 0.0, 1.0]));
    Light { color, ambient, shine: 0.0, ..Light::default() }
}

#[test]
fn the_sun_follows_lamberts_law_and_green_is_up() {
    let sun = Light { mode: LightKind::Directional, angle: 90.0, elevation: 30.0, ..plain_light() };
    let facing_up = formula("[0.5, 0.8, 0.9]");
    let lit = planes(&make(sun, (formula("[1, 0.5, 0, 0.25]"), Some(facing_up))), [1, 1]);
    let cosine = 0.6 * 0.75_f32.sqrt() + 0.8 * 0.5;
    assert_close(&lit.concat(), &[cosine, cosine / 2.0, 0.0, 0.25], 1e-5);
}

#[test]
fn a_lamp_fades_with_the_square_of_distance_and_shines_across_the_edge() {
    let lamp = Light { position: [0.0025, 0.2525], altitude: 0.02, ..plain_light() };
    let lit = planes(&make(lamp, (formula("1"), None)), [200, 200]).remove(0);
    let at = |x: usize, y: usize| lit[y * 200 + x];
    let aside = 0.5_f32.powf(1.5);
    assert_close(
        &[at(0, 50), at(4, 50), at(196, 50), at(0, 46)],
        &[1.0, aside, aside, aside],
        0.002,
    );
}
