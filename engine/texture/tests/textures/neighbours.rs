//! Directional blurs, morphology and histograms, against formulas and brute force.

use std::f32::consts::{PI, TAU};

use werkbank_texture::*;

use crate::{assert_close, formula, grey, make, mean, planes};

fn noise(seed: i32) -> Bitmap {
    make(Perlin { seed, ..Perlin::default() }, ())
}

#[test]
fn a_directional_blur_damps_a_wave_as_a_box_does() {
    let wave = formula("sin(2 * pi * (2 * u + v))");
    for (angle, length) in [(0.0_f32, 0.1), (30.0, 0.3), (90.0, 0.7), (117.0, 0.004), (200.0, 2.3)]
    {
        let (up, right) = angle.to_radians().sin_cos();
        // The picture is half as high as it is wide.
        let phase = PI * length * (2.0 * right - 2.0 * up);
        let expected = grey(&wave, [400, 200]).into_iter().map(|it| it * phase.sin() / phase);
        let blurred = grey(
            &make(DirectionalBlur { length, angle, ..Default::default() }, wave.clone()),
            [400, 200],
        );
        assert_close(&blurred, &Vec::from_iter(expected), 0.003);
    }
}

#[test]
fn a_slope_blur_gathers_from_uphill() {
    // The map rises by 1 per width, so each pixel sees the next 0.05 to its right.
    let (ramp, amount) = (formula("u"), 0.5);
    use SlopeBlurMode::*;
    for (mode, ahead) in [(Min, 0.0), (Blur, 0.025), (Max, 0.05)] {
        let smear = SlopeBlur { amount, mode, smoothness: 0.0 };
        let smeared = grey(&make(smear, (ramp.clone(), None)), [200, 4]);
        let expected = Vec::from_iter((20..160).map(|x| (x as f32 + 0.5) / 200.0 + ahead));
        assert_close(&smeared[20..160], &expected, 1e-4);
    }
}

#[test]
fn sharpening_raises_a_wave_by_what_a_gaussian_takes() {
    let wave = formula("sin(2 * pi * 4 * u)");
    let gain = 1.0 + 2.0 * (1.0 - (-(TAU * 4.0 * 0.02).powi(2) / 2.0).exp());
    let expected = Vec::from_iter(grey(&wave, [256, 2]).into_iter().map(|it| it * gain));
    let sharp = make(Sharpen { amount: 2.0, radius: 0.02 }, wave);
    assert_close(&grey(&sharp, [256, 2]), &expected, 0.002);
}

#[test]
fn square_morphology_equals_brute_force() {
    let mut random = fastrand::Rng::with_seed(3);
    for seed in 0..12 {
        let (height, reach) = (random.i32(1..40), random.i32(0..=16));
        let (size, radius, form) = ([32, height as u32], reach as f32 / 32.0, Footprint::Square);
        let source = grey(&noise(seed), size);
        let expected = |pick: fn(f32, f32) -> f32| {
            Vec::from_iter((0..32 * height).map(|index| {
                let square = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y)));
                let at = |(x, y): (i32, i32)| {
                    (index / 32 + y).rem_euclid(height) * 32 + (index + x).rem_euclid(32)
                };
                square.map(|offset| source[at(offset) as usize]).reduce(pick).unwrap()
            }))
        };
        assert_eq!(grey(&make(Dilate { radius, form }, noise(seed)), size), expected(f32::max));
        assert_eq!(grey(&make(Erode { radius, form }, noise(seed)), size), expected(f32::min));
    }
}

#[test]
fn eroding_a_cone_lowers_it_by_the_radius_in_every_direction() {
    let cone = formula("length([u, v] - 0.5) * 400");
    let before = grey(&cone, [400; 2]);
    for pixels in [0.3_f32, 1.0, 2.9, 3.1, 4.5, 7.0, 12.3, 20.0, 33.3, 61.0, 120.0] {
        let erode = Erode { radius: pixels / 400.0, form: Footprint::Round };
        let after = grey(&make(erode, cone.clone()), [400; 2]);
        for (before, after) in before.iter().zip(after).filter(|it| *it.0 > pixels + 5.0) {
            let error = (before - after - pixels).abs();
            assert!(error < (0.01 + 0.05 * pixels).min(0.3 + 0.01 * pixels), "{error} at {pixels}");
        }
    }
}

#[test]
fn a_point_dilates_into_a_solid_disc() {
    let point = formula("length([u, v] - 0.5) < 0.002 ? 1 : 0");
    let distances = grey(&formula("length([u, v] - 0.5) * 201"), [201; 2]);
    for pixels in (1..90).step_by(4).map(|it| it as f32) {
        let dilate = Dilate { radius: pixels / 201.0, form: Footprint::Round };
        for (value, distance) in grey(&make(dilate, point.clone()), [201; 2]).iter().zip(&distances)
        {
            assert!(*distance > pixels - 1.6 || *value == 1.0, "a hole at {pixels}");
            assert!(*distance < pixels + 1.9 || *value == 0.0, "a spike at {pixels}");
        }
    }
}

#[test]
fn edges_are_centred_lines_of_their_width_in_any_channel() {
    let halves = formula("u < 0.5 ? [0.5, 0.2, 0] : [0.5, 0.2, 0.25]");
    let lines = grey(&make(FindEdges { width: 6.0 / 32.0, gain: 2.0 }, halves), [32, 1]);
    let expected = Vec::from_iter((0..32).map(|x| if (x + 3) % 16 < 6 { 0.5 } else { 0.0 }));
    assert_close(&lines, &expected, 1e-6);
}

#[test]
fn white_next_to_transparent_stays_white_in_every_filter() {
    let half = || formula("u < 0.5 ? [1, 1, 1, 1] : [0, 0, 0, 0]");
    for filtered in [
        make(DirectionalBlur { angle: 20.0, ..Default::default() }, half()),
        make(DirectionalBlur { mode: DirectionalBlurMode::Drip, ..Default::default() }, half()),
        make(SlopeBlur::default(), (half(), Some(noise(1)))),
        make(Sharpen { radius: 0.05, amount: 2.0 }, half()),
        make(Dilate { radius: 0.034, ..Default::default() }, half()),
        make(Erode { radius: 0.034, ..Default::default() }, half()),
    ] {
        let picture = planes(&filtered, [100, 20]);
        assert!(picture[3].iter().any(|&alpha| alpha > 0.9));
        assert!(
            picture[0].iter().zip(&picture[3]).all(|(&red, &alpha)| red == 1.0 || alpha == 0.0)
        );
    }
}

#[test]
fn a_scan_covers_the_share_of_its_position() {
    let skewed = make(Levels { gamma: 3.0, ..Levels::default() }, noise(5));
    for (size, contrast) in [(128, 1.0), (128, 0.0), (700, 0.7), (700, 1.0)] {
        for position in [0.0, 0.03, 0.3, 0.85, 1.0] {
            let mask = grey(&make(HistogramScan { position, contrast }, skewed.clone()), [size; 2]);
            let tolerance = if position % 1.0 == 0.0 { 0.0 } else { 0.003 };
            assert_close(&[mean(mask)], &[position], tolerance);
        }
    }
}

#[test]
fn auto_levels_look_past_outliers_and_transparent_pixels() {
    for code in
        ["u < 0.01 && v < 0.01 ? 1e9 : 0.3 + 0.1 * u", "v < 0.5 ? [9, 9, 9, 0] : [u, u, u, 2] / 2"]
    {
        let stretched = planes(&make(AutoLevels::default(), formula(code)), [101, 100]).remove(0);
        let ramp = Vec::from_iter((0..=100).map(|x| x as f32 / 100.0));
        assert_close(&stretched[99 * 101..], &ramp, 1e-4);
    }
    assert_eq!(grey(&make(AutoLevels::default(), formula("0.3")), [3, 3]), [0.3; 9]);
}

#[test]
fn equalizing_undoes_any_rising_curve() {
    let equalize = AutoLevels { equalize: true, ..Default::default() };
    let even = grey(&make(equalize, formula("pow(u, 3) * 5")), [1000, 300]);
    assert_close(&even, &grey(&formula("u"), [1000, 300]), 0.004);
}

#[test]
fn a_drip_runs_one_way_and_fades_to_a_sixteenth() {
    let drip =
        |angle| DirectionalBlur { length: 8.0 / 64.0, angle, mode: DirectionalBlurMode::Drip };
    for (angle, [x, y]) in [(270.0, [0, 1]), (180.0, [-1, 0]), (45.0, [1, -1])] {
        let dot = formula("floor(u * 64) == 3 && floor(v * 64) == 60 ? 1 : 0");
        let mut expected = vec![0.0; 64 * 64];
        for step in 0..32_i32 {
            let index = (60 + y * step).rem_euclid(64) * 64 + (3 + x * step).rem_euclid(64);
            expected[index as usize] =
                16_f32.powf(-((x * step) as f32).hypot((y * step) as f32) / 8.0);
        }
        assert_close(&grey(&make(drip(angle), dot), [64, 64]), &expected, 3e-4);
    }
}

#[test]
fn normals_keep_their_length_in_every_filter() {
    let normals = || make(Normals { depth: 0.5 }, noise(1));
    let three = (normals(), Some(normals()), Some(normals()), None, None, None, None, None, None);
    for filtered in [
        make(Blur { radius: 0.05 }, normals()),
        make(Warp::default(), (normals(), noise(2))),
        make(DirectionalBlur::default(), normals()),
        make(SlopeBlur::default(), (normals(), Some(noise(2)))),
        make(Sharpen { radius: 0.05, amount: 2.0 }, normals()),
        make(Dilate { radius: 0.03, ..Default::default() }, normals()),
        make(Erode { radius: 0.03, ..Default::default() }, normals()),
        make(Atlas::default(), three),
    ] {
        assert_eq!(filtered.meaning(), Meaning::Normal);
        let planes = planes(&filtered, [48, 48]);
        let square = |at: usize| planes.iter().map(|it| (it[at] * 2.0 - 1.0).powi(2)).sum::<f32>();
        assert_close(&Vec::from_iter((0..48 * 48).map(square)), &[1.0; 48 * 48], 1e-4);
    }
}
