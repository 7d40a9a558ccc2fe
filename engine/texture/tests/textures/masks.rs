//! Distances and islands, against geometry and brute force.

use std::collections::{HashMap, HashSet};

use werkbank_graph::Curve;
use werkbank_texture::*;

use crate::{assert_close, formula, grey, make, mean, planes};

fn noise(seed: i32) -> Bitmap {
    make(Perlin { seed, count: [6, 6], octaves: 2, ..Perlin::default() }, ())
}

/// The signed distance in pixels.
fn distances(mask: Bitmap, size: [u32; 2]) -> Vec<f32> {
    let signed = Distance { reach: 2.0, side: DistanceSide::Signed, threshold: 0.5 };
    let values = grey(&make(signed, (mask, None)).0, size);
    values.into_iter().map(|it| (it - 0.5) * 4.0 * size[0] as f32).collect()
}

#[test]
fn the_distance_to_a_disc_is_right_between_pixels_and_across_the_edges() {
    let disc = "30.3 - length((fract([u, v] + [0.4, 0.57]) - 0.5) * [200, 120])";
    let mask = formula(&format!("clamp(0.5 + ({disc}) / 2, 0, 1)"));
    assert_close(&distances(mask, [200, 120]), &grey(&formula(disc), [200, 120]), 0.04);
}

#[test]
fn distance_agrees_with_a_search_of_all_crossings() {
    let mut random = fastrand::Rng::with_seed(8);
    for seed in 0..20 {
        let (width, height) = (random.usize(24..60), random.usize(14..48));
        let size = [width as u32, height as u32];
        let sparse = make(Levels { range: [0.5, 0.9], ..Levels::default() }, noise(seed));
        let mask = grey(&sparse, size);
        let mut crossings = Vec::new();
        for (index, from) in mask.iter().enumerate() {
            let (x, y) = (index % width, index / width);
            for (right, down) in [(1, 0), (0, 1)] {
                let to = mask[(y + down) % height * width + (x + right) % width];
                if (*from > 0.5) != (to > 0.5) {
                    let share = (0.5 - from) / (to - from);
                    crossings
                        .push([x as f32 + right as f32 * share, y as f32 + down as f32 * share]);
                }
            }
        }
        for (index, actual) in distances(sparse, size).into_iter().enumerate() {
            let gap = |a: usize, b: f32, side: usize| {
                (a as f32 - b).abs().min(side as f32 - (a as f32 - b).abs())
            };
            let to = |it: &[f32; 2]| {
                gap(index % width, it[0], width).hypot(gap(index / width, it[1], height))
            };
            let nearest = crossings.iter().map(to).fold(2.0 * width as f32, f32::min);
            // A piece of outline is at most √2 long, so its middle is only so much nearer.
            let least = (nearest * nearest - 0.5).max(0.0).sqrt();
            assert!((least - 1e-3..nearest + 1e-3).contains(&actual.abs()), "{seed} at {index}");
            assert!(actual.abs() < 1e-3 || (actual > 0.0) == (mask[index] > 0.5));
        }
    }
}

#[test]
fn values_spread_from_the_nearest_shape() {
    let posts = formula("abs(u - 0.15) < 0.05 || abs(u - 0.45) < 0.05 ? 1 : 0");
    let (_, nearest) = make(Distance::default(), (posts, Some(formula("floor(u * 10)"))));
    assert_eq!(grey(&nearest, [10, 1]), [1.0, 1.0, 1.0, 4.0, 4.0, 4.0, 4.0, 4.0, 1.0, 1.0]);
}

#[test]
fn a_bevel_follows_its_profile_inwards_or_outwards() {
    let band = formula("abs(u - 0.5) < 0.25 ? 1 : 0");
    let profile = Curve::new([[0.0, 0.0], [0.5, 0.9], [1.0, 1.0]]);
    for (width, foot) in [(0.1, 25.0), (-0.1, 15.0)] {
        let bevel = Bevel { width, profile: profile.clone(), smoothness: 0.0 };
        let expected =
            Vec::from_iter((0..50).map(|x| profile.at((f64::from(x) + 0.5 - foot) / 10.0) as f32));
        assert_close(&grey(&make(bevel, band.clone()), [100, 3])[..50], &expected, 1e-4);
    }
}

fn islands(mask: Bitmap) -> (Bitmap, Bitmap, Bitmap, Bitmap) {
    make(FloodFill { fill_gaps: false }, mask)
}

#[test]
fn two_pixels_share_an_id_exactly_if_they_are_connected() {
    let mut random = fastrand::Rng::with_seed(1);
    for seed in 0..10 {
        let (width, height) = (random.usize(14..70), random.usize(14..70));
        let [mask, ids] = [noise(seed), islands(noise(seed)).0]
            .map(|it| grey(&it, [width as u32, height as u32]));
        // Each pixel of land takes the lowest label beside it, until nothing changes.
        let mut labels = Vec::from_iter((0..mask.len()).map(|it| (mask[it] > 0.5).then_some(it)));
        let mut before = Vec::new();
        while before != labels {
            before = labels.clone();
            for (index, label) in labels.iter_mut().enumerate().filter(|it| it.1.is_some()) {
                let beside =
                    [(0, 0), (1, 0), (width - 1, 0), (0, 1), (0, height - 1)].map(|(x, y)| {
                        before[(index / width + y) % height * width + (index + x) % width]
                    });
                *label = beside.into_iter().flatten().min();
            }
        }
        let (mut id_of, mut label_of) = (HashMap::from([(None, 0)]), HashMap::new());
        let is_no_speck = |label| labels.iter().filter(|&&it| it == label).nth(4).is_some();
        let pixels = labels.iter().copied().zip(ids.into_iter().map(f32::to_bits));
        for (label, id) in pixels.filter(|it| is_no_speck(it.0)) {
            assert_eq!(*id_of.entry(label).or_insert(id), id);
            assert_eq!(*label_of.entry(id).or_insert(label), label);
        }
    }
}

#[test]
fn an_island_across_a_corner_has_one_box() {
    let local = "(fract([u, v] + [0.1, 0.2]) / [0.3, 0.8])";
    let mask = formula(&format!("p = {local}; max(p.x, p.y) < 1 ? 1 : 0"));
    let (_, uv, size, center) = islands(mask.clone());
    let expected = formula(&format!("p = {local}; max(p.x, p.y) < 1 ? [p.x, p.y, 0] : [0, 0, 0]"));
    assert_close(&planes(&uv, [40, 20]).concat(), &planes(&expected, [40, 20]).concat(), 1e-5);
    let center = planes(&center, [40, 20]);
    assert_close(&[grey(&size, [40, 20])[0], center[0][0], center[1][0]], &[0.4, 0.05, 0.2], 1e-6);

    let filled = grey(&make(FloodFill::default(), mask).0, [40, 20]);
    assert!(filled[0] > 0.0 && filled.iter().all(|&id| id == filled[0]));
}

#[test]
fn a_tip_stays_with_its_island_but_squares_that_share_a_corner_are_two() {
    let count = |code| {
        let ids = grey(&islands(formula(code)).0, [20, 20]).into_iter().filter(|&id| id > 0.0);
        HashSet::<u32>::from_iter(ids.map(f32::to_bits)).len()
    };
    assert_eq!(count("u < 0.5 && v < 0.5 || abs(u - v) < 0.01 && u < 0.7 ? 1 : 0"), 1);
    assert_eq!(count("(u - 0.5) * (v - 0.5) > 0 ? 1 : 0"), 2);
}

#[test]
fn ids_are_the_same_at_every_size() {
    let stones =
        make(Levels { range: [0.1, 0.2], ..Levels::default() }, make(Cells::default(), ()).1);
    let id = islands(stones).0;
    let [small, large] = [300, 1500].map(|side| grey(&id, [side; 2]));
    for (index, &id) in small.iter().enumerate().filter(|it| *it.1 > 0.0) {
        assert_eq!(large[(index / 300 * 5 + 2) * 1500 + index % 300 * 5 + 2], id);
    }
    assert_eq!(HashSet::<u32>::from_iter(large.into_iter().map(f32::to_bits)).len(), 65);
}

#[test]
fn random_values_are_even_and_unrelated_between_seeds() {
    let draw = |seed| {
        let random = RandomPerId { seed, range: [-1.0, 1.0], ..Default::default() };
        grey(&make(random, formula("u")), [8000, 2])
    };
    let (first, second) = (draw(0), draw(1));
    assert_eq!(first[..8000], first[8000..]);
    let product = |other: &[f32]| mean(first.iter().zip(other).map(|(a, b)| a * b));
    let moments = [mean(first.clone()), product(&first), product(&second), product(&first[1..])];
    assert_close(&moments, &[0.0, 1.0 / 3.0, 0.0, 0.0], 0.02);
    assert_eq!(grey(&make(RandomPerId::default(), formula("0")), [1, 1]), [0.0]);
}

#[test]
fn a_tilt_is_a_plane_that_rises_towards_its_angle() {
    let tilted = |tilt, id| grey(&make(tilt, (formula("[u, v, 0]"), formula(id))), [9, 9]);
    let upwards = tilted(Tilt { angle_jitter: 0.0, slope_jitter: 0.0, ..Tilt::default() }, "0.3");
    assert_close(&upwards, &grey(&formula("1 - v"), [9, 9]), 1e-5);
    let [one, other] = ["0.3", "0.4"].map(|id| tilted(Tilt::default(), id));
    assert_ne!(one, other);
    assert!(one.iter().zip(one.iter().rev()).all(|(a, b)| (a + b - 1.0).abs() < 1e-5));
}

#[test]
fn what_is_transparent_in_a_mask_counts_as_black() {
    let results = |code| {
        let mask = || formula(code);
        let (distance, nearest) = make(Distance::default(), (mask(), Some(formula("u"))));
        let id = make(FloodFill { fill_gaps: false }, mask()).0;
        [distance, nearest, id, make(Bevel::default(), mask())].map(|it| grey(&it, [32, 32]))
    };
    assert_eq!(
        results("[1, 1, 1, abs(u - 0.5) < 0.2 ? 1 : 0]"),
        results("abs(u - 0.5) < 0.2 ? 1 : 0")
    );
}
