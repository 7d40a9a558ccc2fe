//! Noise, cells and bricks.

use std::collections::BTreeSet;

use werkbank_texture::*;

use crate::{assert_close, formula, grey, make, mean, planes};

/// The mean squared difference between pixels that lie `[dx, dy]` apart, in a square picture.
fn roughness(picture: &[f32], [dx, dy]: [usize; 2]) -> f32 {
    let side = picture.len().isqrt();
    let other = |index: usize| picture[(index / side + dy) % side * side + (index + dx) % side];
    mean(picture.iter().enumerate().map(|(index, value)| (value - other(index)).powi(2)))
}

#[test]
fn noise_has_its_mean_and_contrast_at_any_number_of_octaves() {
    for octaves in [1, 3] {
        let noise = make(Perlin { count: [32, 32], octaves, ..Perlin::default() }, ());
        let picture = grey(&noise, [512, 512]);
        let deviation = mean(picture.iter().map(|value| (value - 0.5).powi(2))).sqrt();
        assert_close(&[mean(picture), deviation], &[0.5, 0.15], 0.005);
    }
}

#[test]
fn noise_favours_no_direction_and_no_place_in_its_lattice() {
    let noise = make(Perlin { count: [64, 64], octaves: 1, ..Perlin::default() }, ());
    let picture = grey(&noise, [640, 640]);
    let along = [[5, 0], [0, 5], [3, 4], [4, 637]].map(|offset| roughness(&picture, offset));
    assert_close(&along.map(|it| it / mean(along)), &[1.0; 4], 0.05);

    // Noise that is zero at its lattice points would have no contrast at one of these places.
    for place in 0..100 {
        let cells = (0..64 * 64).map(|cell| (cell / 64 * 10 + place / 10) * 640 + cell % 64 * 10);
        let deviation = mean(cells.map(|at| (picture[at + place % 10] - 0.5).powi(2))).sqrt();
        assert_close(&[deviation], &[0.15], 0.02);
    }
}

#[test]
fn patterns_finer_than_the_pixels_become_their_average() {
    let patterns = |count| {
        let noises = [NoiseMode::Smooth, NoiseMode::Ridged, NoiseMode::Billow]
            .map(|mode| make(Perlin { count, mode, octaves: 2, ..Perlin::default() }, ()));
        let cells = [Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev]
            .map(|metric| <[_; 4]>::from(make(Cells { count, metric, ..Cells::default() }, ())));
        let bricks =
            Bricks { count, mortar: 0.002, bevel: 0.001, corner: 0.0, ..Bricks::default() };
        [
            &noises[..],
            cells.map(|[a, b, c, _]| [a, b, c]).as_flattened(),
            &<[_; 3]>::from(make(bricks, ()))[..2],
        ]
        .concat()
    };
    for pattern in patterns([45, 45]) {
        let average = mean(grey(&pattern, [400, 400]));
        assert_close(&grey(&pattern, [44, 44]), &[average; 44 * 44], 0.02);
    }
}

#[test]
fn generators_tile_at_any_seed_and_count() {
    const SIDE: usize = 192;
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..40 {
        let (count, seed) = ([random.i32(1..12), random.i32(1..12)], random.i32(..));
        let noise = make(Perlin { count, seed, octaves: 2, ..Perlin::default() }, ());
        let cells = make(Cells { count, seed, ..Cells::default() }, ());
        let (offset, jitter) = (random.f32(), random.f32());
        let bricks = Bricks { count, seed, offset, jitter, bevel: 0.1, ..Bricks::default() };
        // No step across an edge may be steeper than the pattern can be.
        let cell = count[0].max(count[1]) as f32 / SIDE as f32;
        let limits = [3.0 * cell, 1.01 * cell, 2.01 * cell, 10.1 / SIDE as f32];
        for (pattern, limit) in [noise, cells.0, cells.1, make(bricks, ()).0].iter().zip(limits) {
            let picture = grey(pattern, [SIDE as u32; 2]);
            let column = |x: usize| picture[x..].iter().step_by(SIDE).copied().collect::<Vec<_>>();
            assert_close(&column(0), &column(SIDE - 1), limit);
            assert_close(&picture[..SIDE], &picture[SIDE * (SIDE - 1)..], limit);
        }
    }
}

#[test]
fn a_brick_or_cell_that_wraps_has_one_id() {
    let ids = |bitmap| grey(&bitmap, [240, 240]).into_iter().map(f32::to_bits).collect::<Vec<_>>();
    for seed in 0..8 {
        let bricks = Bricks { count: [5, 6], offset: 0.37, jitter: 1.0, seed, ..Bricks::default() };
        assert_eq!(BTreeSet::from_iter(ids(make(bricks, ()).1)).len(), 30);
        let cells = Cells { count: [5, 6], seed, ..Cells::default() };
        assert_eq!(BTreeSet::from_iter(ids(make(cells, ()).2)).len(), 30);
    }
}

#[test]
fn brick_edges_cover_pixels_exactly() {
    // Joints of 0.6 pixels on every tenth pixel border, and in the middle of pixels below.
    let wall = Bricks {
        count: [2, 2],
        offset: 0.25,
        mortar: 0.03,
        bevel: 0.0,
        corner: 0.0,
        ..Bricks::default()
    };
    let picture = grey(&make(wall, ()).0, [20, 20]);
    assert_close(&picture[5 * 20 + 8..][..4], &[1.0, 0.7, 0.7, 1.0], 1e-5);
    assert_close(&picture[15 * 20 + 1..][..3], &[1.0, 0.4, 1.0], 1e-5);

    let bevelled = Bricks { count: [1, 1], mortar: 0.1, bevel: 0.2, ..Bricks::default() };
    let picture = grey(&make(bevelled, ()).0, [20, 20]);
    assert_close(&picture[10 * 20..][..6], &[0.0, 0.125, 0.375, 0.625, 0.875, 1.0], 1e-5);
}

#[test]
fn the_uv_of_a_cell_lies_around_its_point() {
    let cells = |jitter| make(Cells { count: [4, 2], jitter, ..Cells::default() }, ());
    let regular = planes(&formula("[fract(u * 4), fract(v * 2), 0]"), [64, 64]);
    assert_close(&planes(&cells(0.0).3, [64, 64]).concat(), &regular.concat(), 1e-6);
    let (distance, _, _, uv) = cells(1.0);
    let uv = planes(&uv, [64, 64]);
    let away = uv[0].iter().zip(&uv[1]).map(|(u, v)| ((u - 0.5).hypot(v - 0.5) * 2.0).min(1.0));
    assert_close(&Vec::from_iter(away), &grey(&distance, [64, 64]), 1e-5);
}
