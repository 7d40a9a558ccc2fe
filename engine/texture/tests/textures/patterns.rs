//! Gradients, noises of values, repeating patterns and shapes.

use std::{
    collections::{BTreeMap, BTreeSet},
    f32::consts::{PI, TAU},
};

use werkbank_graph::Color;
use werkbank_texture::*;

use crate::{assert_close, formula, grey, make, mean, planes};

fn distinct(picture: &[f32]) -> usize {
    BTreeSet::from_iter(picture.iter().map(|value| value.to_bits())).len()
}

/// The average of `truth` over each pixel of a square picture.
fn averaged(side: usize, truth: impl Fn(f32, f32) -> f32) -> Vec<f32> {
    let at = |pixel: usize, part: usize| (pixel as f32 + (part as f32 + 0.5) / 16.0) / side as f32;
    let pixel =
        |n: usize| mean((0..256).map(|it| truth(at(n % side, it % 16), at(n / side, it / 16))));
    (0..side * side).map(pixel).collect()
}

#[test]
fn a_linear_gradient_has_a_value_for_each_column() {
    let ramp = grey(&make(Ramp::default(), ()), [1024, 1]);
    assert_eq!(ramp, Vec::from_iter((0..1024).map(|x| (x as f32 + 0.5) / 1024.0)));
    let upwards = make(Ramp { angle: 90.0, count: 2, mirror: true, ..Ramp::default() }, ());
    assert_close(&grey(&upwards, [1, 8]), &[0.25, 0.75, 0.75, 0.25].repeat(2), 1e-6);
}

#[test]
fn gradients_follow_their_formulas_and_smooth_their_steps() {
    let check = |form, truth: fn(f32, f32) -> f32| {
        let ramp = grey(&make(Ramp { form, count: 3, ..Ramp::default() }, ()), [100, 100]);
        let truth = averaged(100, |u, v| (truth(u - 0.5, 0.5 - v) * 3.0).rem_euclid(1.0));
        let error = mean(ramp.iter().zip(truth).map(|(a, b)| (a - b).abs()));
        assert!(error < 0.002, "{form:?}: {error}");
    };
    check(RampForm::Linear, |x, _| x + 0.5);
    check(RampForm::Radial, |x, y| (1.0 - 2.0 * x.hypot(y)).max(0.0));
    check(RampForm::Square, |x, y| 1.0 - 2.0 * x.abs().max(y.abs()));
    check(RampForm::Angular, |x, y| y.atan2(x) / TAU);
    check(RampForm::Spiral, |x, y| y.atan2(x) / TAU - 2.0 * x.hypot(y));
}

#[test]
fn white_noise_is_even_and_has_no_bands() {
    let noise = grey(&make(WhiteNoise::default(), ()), [512, 512]);
    for tenth in 0..10 {
        let share = mean(noise.iter().map(|it| f32::from((it * 10.0) as i32 == tenth)));
        assert_close(&[share], &[0.1], 0.003);
    }
    for apart in [1, 2, 511, 512, 513, 514, 1025] {
        let products = noise.iter().zip(&noise[apart..]).map(|(a, b)| (a - 0.5) * (b - 0.5) * 12.0);
        assert_close(&[mean(products)], &[0.0], 0.01);
    }
}

#[test]
fn value_noise_passes_between_the_values_of_its_blocks() {
    let row = |transition, width| {
        let noise = ValueNoise { count: [4, 1], octaves: 1, transition, ..ValueNoise::default() };
        grey(&make(noise, ()), [width, 2])[..width as usize].to_vec()
    };
    let blocks = row(Transition::Blocks, 8);
    assert_eq!(distinct(&blocks), 4);
    for (transition, far) in [(Transition::Linear, 0.25), (Transition::Smooth, 0.15625)] {
        let other = |x: usize| blocks[(x + if x.is_multiple_of(2) { 7 } else { 1 }) % 8];
        let truth = Vec::from_iter((0..8).map(|x| blocks[x] * (1.0 - far) + other(x) * far));
        assert_close(&row(transition, 8), &truth, 1e-6);
    }
}

#[test]
fn checker_and_stripes_cover_pixels_by_area() {
    let board = grey(&make(Checker { count: [3, 5] }, ()), [32, 32]);
    let truth = averaged(32, |u, v| f32::from(((u * 6.0) as i32 + (v * 10.0) as i32) % 2 == 0));
    assert_close(&board, &truth, 0.05);
    let stripes = make(Stripes { count: [2, -3], width: 0.3, ..Stripes::default() }, ()).0;
    let inside = |u: f32, v: f32| ((2.0 * u - 3.0 * v).rem_euclid(1.0) - 0.5).abs() < 0.15;
    assert_close(&grey(&stripes, [64, 64]), &averaged(64, |u, v| inside(u, v).into()), 0.05);
}

/// The heights of every repeating pattern, all continuous.
fn patterns(count: [i32; 2], seed: i32) -> Vec<Bitmap> {
    let bevel = 0.1 / count[0].max(count[1]) as f32;
    let (mortar, corner, profile) = (bevel / 4.0, 0.0, Profile::Cone);
    let bricks = |bond| Bricks { count, seed, bond, mortar, bevel, corner, ..Bricks::default() };
    let weave =
        |binding| make(Weave { count, seed, binding, size_jitter: 0.5, ..Weave::default() }, ());
    vec![
        make(ValueNoise { count, seed, ..ValueNoise::default() }, ()),
        make(Stripes { count, profile, ..Stripes::default() }, ()).0,
        make(Hexagons { count, seed, mortar, bevel, corner }, ()).0,
        make(Dots { count, seed, profile, offset: 0.3, ..Dots::default() }, ()).0,
        make(bricks(Bond::Flemish), ()).0,
        make(bricks(Bond::Herringbone), ()).0,
        make(bricks(Bond::Basket), ()).0,
        weave(Binding::Plain).0,
        weave(Binding::Herringbone).0,
        weave(Binding::Satin).0,
    ]
}

#[test]
fn patterns_tile_at_any_seed_and_count() {
    const SIDE: usize = 300;
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..12 {
        let (count, seed) = ([random.i32(1..8), random.i32(1..8)], random.i32(..));
        for (index, pattern) in patterns(count, seed).iter().enumerate() {
            let picture = grey(pattern, [SIDE as u32; 2]);
            for (along, across) in [(1, SIDE), (SIDE, 1)] {
                let at = |line: usize, n: usize| picture[line % SIDE * across + n * along];
                let step = |line| {
                    (0..SIDE).map(|n| (at(line, n) - at(line + 1, n)).abs()).fold(0.0, f32::max)
                };
                let steepest = (0..SIDE - 1).map(step).fold(0.0, f32::max);
                assert!(step(SIDE - 1) <= steepest * 1.1, "pattern {index}, {count:?}, {seed}");
            }
        }
    }
}

#[test]
fn patterns_finer_than_the_pixels_become_their_average() {
    for (index, pattern) in patterns([40, 40], 1).iter().enumerate() {
        let (fine, average) = (grey(pattern, [31, 31]), mean(grey(pattern, [1100, 1100])));
        assert_eq!(distinct(&fine), 1, "pattern {index}");
        assert!((fine[0] - average).abs() < 0.03, "pattern {index}: {}, not {average}", fine[0]);
    }
}

#[test]
fn what_wraps_has_one_id() {
    for seed in 0..4 {
        let ids = |bitmap| distinct(&grey(&bitmap, [240, 240]));
        let bricks = |bond| make(Bricks { count: [4, 12], bond, seed, ..Bricks::default() }, ()).1;
        assert_eq!(
            [Bond::Flemish, Bond::Herringbone, Bond::Basket].map(bricks).map(ids),
            [96, 48, 48]
        );
        assert_eq!(ids(make(Hexagons { count: [5, 5], seed, ..Hexagons::default() }, ()).1), 30);
        assert_eq!(ids(make(Stripes { count: [6, -9], seed, ..Stripes::default() }, ()).1), 3);
        assert_eq!(ids(make(Weave { count: [6, 8], seed, ..Weave::default() }, ()).2), 14);
        let dots = Dots {
            count: [5, 6],
            jitter: 1.0,
            offset: 0.5,
            size_jitter: 0.0,
            seed,
            ..Dots::default()
        };
        assert_eq!(ids(make(dots, ()).1), 30);
    }
}

#[test]
fn uv_spans_each_brick_with_red_along_it() {
    for bond in [Bond::Running, Bond::Flemish, Bond::Herringbone, Bond::Basket] {
        let (_, id, uv) =
            make(Bricks { count: [2, 8], jitter: 0.7, bond, ..Bricks::default() }, ());
        let (ids, uv) = (grey(&id, [240, 240]), planes(&uv, [240, 240]));
        let mut bricks = BTreeMap::<_, Vec<usize>>::new();
        for (pixel, id) in ids.iter().enumerate() {
            bricks.entry(id.to_bits()).or_default().push(pixel);
        }
        for pixels in bricks.values() {
            let [red, green] = [0, 1].map(|it| Vec::from_iter(pixels.iter().map(|&at| uv[it][at])));
            // An even spread from 0 to 1 has these moments.
            for values in [&red, &green] {
                let moments = [1, 2].map(|power| mean(values.iter().map(|it| it.powi(power))));
                assert_close(&moments, &[0.5, 1.0 / 3.0], 0.01);
            }
            let levels = |values: &[f32]| {
                BTreeSet::from_iter(values.iter().map(|it| (it * 1e3 + 0.3) as i32)).len()
            };
            assert!(levels(&red) > levels(&green), "{bond:?}");
        }
    }
}

#[test]
fn a_hexagon_rises_with_the_distance_from_the_nearest_joint() {
    let tiles = Hexagons { count: [7, 8], mortar: 0.0, bevel: 0.1, corner: 0.0, seed: 0 };
    // At this size the tiles are regular and 97 pixels wide.
    let picture = grey(&make(tiles, ()).0, [679, 672]);
    for (x, y) in (0..40).flat_map(|x| (0..30).map(move |y| (x, y))) {
        let along = |degrees: f32| {
            let (sine, cosine) = degrees.to_radians().sin_cos();
            (x as f32 + 0.5) * cosine + (y as f32 + 0.5) * sine
        };
        let depth = 48.5 - along(0.0).max(along(60.0));
        assert_close(&[picture[y * 679 + x]], &[depth / 67.9], 1e-3);
    }
}

#[test]
fn threads_pass_over_and_under_as_their_binding_says() {
    let bindings = [
        (Binding::Plain, 0.5),
        (Binding::Twill, 0.5),
        (Binding::Denim, 0.75),
        (Binding::Satin, 0.8),
    ];
    for (binding, share) in bindings {
        let (height, warp, _) = make(Weave { binding, count: [20, 20], ..Weave::default() }, ());
        let [height, warp] = [height, warp].map(|it| grey(&it, [300, 300]));
        let crossing = |column: usize, row: usize| (row * 15 + 7) * 300 + column * 15 + 7;
        for thread in 0..20 {
            assert_close(&[mean((0..20).map(|n| warp[crossing(thread, n)]))], &[share], 1e-4);
            assert_close(&[mean((0..20).map(|n| warp[crossing(n, thread)]))], &[share], 1e-4);
            assert_close(&[height[crossing(thread, 3)]], &[1.0], 1e-4);
        }
    }
}

#[test]
fn shapes_have_their_areas_and_volumes_wherever_they_lie() {
    let plain = Shape { size: 0.5, ..Shape::default() };
    let (disc, wedge) = (PI / 16.0, PI / 5.0);
    let pentagon = 5.0 * wedge.sin() * wedge.cos() / 16.0;
    let form = |form| Shape { form, ..plain.clone() };
    let cases = [
        (plain.clone(), disc),
        (Shape { aspect: 0.3, ..plain.clone() }, disc * 0.3),
        (Shape { hollow: 0.5, ..plain.clone() }, disc * 0.75),
        (Shape { profile: Profile::Cone, ..plain.clone() }, disc / 3.0),
        (Shape { profile: Profile::Dome, ..plain.clone() }, disc * 2.0 / 3.0),
        (Shape { aspect: 0.5, ..form(ShapeForm::Box) }, 0.125),
        (Shape { aspect: 0.002, ..form(ShapeForm::Box) }, 0.0005),
        (Shape { roundness: 1.0, ..form(ShapeForm::Box) }, disc),
        (form(ShapeForm::Polygon), pentagon),
        (Shape { roundness: 1.0, ..form(ShapeForm::Polygon) }, disc * wedge.cos().powi(2)),
        (form(ShapeForm::Star), pentagon * 0.5),
    ];
    for (shape, truth) in cases {
        let moved = Shape { position: [0.9, -0.1], angle: 25.0, ..shape };
        let area = mean(grey(&make(moved.clone(), ()), [400, 300])) * 0.75;
        assert!((area / truth - 1.0).abs() < 0.005, "{area}, not {truth}: {moved:?}");
    }
}

#[test]
fn a_glow_fades_with_the_distance_from_its_core() {
    let color = Color([1.0, 0.0, 1.0, 0.5]);
    let glow = GlowRectangle { color, falloff: 2.0, ..GlowRectangle::default() };
    let picture = planes(&make(glow, Some(formula("0.2"))), [64, 64]);
    let strength = averaged(64, |u, v| {
        let outside = ((u - 0.5).abs() - 0.2).max(0.0).hypot(((v - 0.5).abs() - 0.1).max(0.0));
        0.5 * (1.0 - outside / 0.25).max(0.0).powi(2)
    });
    assert_close(&picture[0], &Vec::from_iter(strength.iter().map(|it| 0.2 + 0.8 * it)), 0.01);
    assert_close(&picture[1], &Vec::from_iter(strength.iter().map(|it| 0.2 - 0.2 * it)), 0.01);
}
