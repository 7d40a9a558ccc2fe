//! Scatter and the tile sampler.

use werkbank_graph::Object;
use werkbank_texture::{Bitmap, Done, Normals, Scatter, Shape, Size, StampMode, TileSampler};

use crate::{assert_close, formula, grey, make, mean, planes, with_context};

fn alone(pattern: &str) -> (Bitmap, Option<Bitmap>, Option<Bitmap>, Option<Bitmap>) {
    (formula(pattern), None, None, None)
}

/// Squares that add up, all alike.
fn counted(count: i32, side: f32) -> Scatter {
    let (size, mode) = ([side; 2], StampMode::Add);
    Scatter { count, size, mode, size_jitter: 0.0, brightness_jitter: 0.0, ..Scatter::default() }
}

fn grid(count: [i32; 2]) -> TileSampler {
    TileSampler { count, ..TileSampler::default() }
}

#[test]
fn a_grid_repeats_its_pattern_with_shifted_rows() {
    let (out, id, uv) = make(TileSampler { offset: 0.5, ..grid([4, 2]) }, alone("0.1 + u * v"));
    let place = "x = fract(u * 4 - floor(v * 2) / 2); y = fract(v * 2)";
    let expected = |code| planes(&formula(&format!("{place}; {code}")), [128, 64]).concat();
    assert_close(&grey(&out, [128, 64]), &expected("0.1 + x * y"), 1e-5);
    assert_close(&planes(&uv, [128, 64]).concat(), &expected("[x, y, 0]"), 1e-5);
    let mut ids = grey(&id, [128, 64]);
    assert_eq!(ids[128 * 40], ids[128 * 40 + 127], "a stamp across the edge is one");
    ids.sort_by(f32::total_cmp);
    ids.dedup();
    assert!(ids.len() == 8 && ids[0] > 0.0);
}

#[test]
fn stamps_keep_their_area_at_any_size_angle_and_edge() {
    for (seed, (count, side)) in (0..).zip([(1, 0.9), (30, 0.3), (2000, 0.02), (5000, 0.004)]) {
        for size in [[256, 256], [300, 140]] {
            let out = make(Scatter { seed, ..counted(count, side) }, alone("1")).0;
            let area = count as f32 * side * side * size[0] as f32 / size[1] as f32;
            let drawn = mean(grey(&out, size));
            assert!((drawn / area - 1.0).abs() < 0.02, "{count} cover {drawn}, not {area}");
        }
    }
}

#[test]
fn maps_thin_shrink_and_turn_stamps() {
    let (white, left) = (formula("1"), Some(formula("u < 0.5 ? 0.5 : 0")));
    let covered = |inputs| grey(&make(counted(4000, 0.02), inputs).0, [200, 200]);
    let thinned = covered((white.clone(), left.clone(), None, None));
    assert!(thinned.chunks(200).all(|row| row[105..195] == [0.0; 90]));
    assert_close(&[mean(thinned)], &[0.4], 0.04);
    assert_close(&[mean(covered((white, None, left, None)))], &[0.2], 0.01);
    let turned = make(grid([1, 1]), (formula("u"), None, None, Some(formula("0.25")))).0;
    assert_close(&grey(&turned, [32, 32]), &grey(&formula("1 - v"), [32, 32]), 1e-5);
}

#[test]
fn overlaps_follow_the_mode_and_rows_lie_like_shingles() {
    let column = |mode| {
        let shingles = TileSampler { size: [1.0, 2.0], mode, ..grid([1, 2]) };
        let (out, _, uv) = make(shingles, alone("v < 0.5 ? 0.75 : 0.5"));
        (grey(&out, [4, 8]), planes(&uv, [4, 8])[1].iter().all(|&v| v > 0.5))
    };
    assert_eq!(column(StampMode::Max), (vec![0.75; 32], false));
    assert_eq!(column(StampMode::Add), (vec![1.25; 32], false));
    assert_eq!(column(StampMode::Over), (vec![0.5; 32], true));
}

#[test]
fn small_stamps_average_a_fine_pattern() {
    let out = make(grid([16, 16]), alone("mod(floor(u * 64), 2)")).0;
    assert_close(&grey(&out, [128, 128]), &vec![0.5; 128 * 128], 1e-5);
}

#[test]
fn each_stamp_shows_one_whole_variant() {
    let sheet = alone("1 + floor(u * 2) + 2 * floor(v * 2)");
    let out = grey(&make(TileSampler { atlas: [2, 2], ..grid([8, 8]) }, sheet).0, [64, 64]);
    assert!(out.chunks(8).all(|stamp| stamp == [stamp[0]; 8]));
    assert!([1.0, 2.0, 3.0, 4.0].iter().all(|variant| out.contains(variant)));
}

#[test]
fn transparent_parts_lend_no_colour() {
    let disc = alone("length([u, v] - 0.5) < 0.4 ? [1, 0, 0, 1] : [0, 1, 0, 0]");
    let scatter = Scatter { mode: StampMode::Over, ..counted(20, 0.2) };
    let [red, green, _, alpha] = planes(&make(scatter, disc).0, [90, 90]).try_into().unwrap();
    assert!(green.iter().all(|&it| it == 0.0) && alpha.contains(&0.0) && alpha.contains(&1.0));
    assert!(red.iter().zip(alpha).all(|(red, alpha)| alpha == 0.0 || (red - 1.0).abs() < 1e-5));
}

#[test]
fn the_vectors_of_a_normal_map_turn_with_their_stamp() {
    let hill = || formula("u * smoothstep(0, 1, 1 - 2.2 * length([u, v] - 0.5))");
    let normals = |height| make(Normals { depth: 0.3 }, height);
    let turned = |it| make(TileSampler { angle: 50.0, ..grid([1, 1]) }, (it, None, None, None)).0;
    let [first, second] =
        [normals(turned(hill())), turned(normals(hill()))].map(|it| planes(&it, [128; 2]).concat());
    // Filtering rounds off the hill's foot a little.
    assert_close(&first, &second, 0.04);
}

#[test]
fn a_smooth_edge_leaves_no_dark_outline_on_the_stamp_below() {
    let disc = || (make(Shape::default(), ()), None, None, None);
    let drawn = |mode| grey(&make(Scatter { mode, ..counted(12, 0.5) }, disc()).0, [256, 256]);
    let pairs = drawn(StampMode::Over).into_iter().zip(drawn(StampMode::Max));
    assert_close(&[pairs.map(|(over, max)| max - over).fold(0.0, f32::max)], &[0.0], 0.01);
}

#[test]
fn stamps_take_their_size_from_the_maps_and_not_from_the_pattern() {
    let sized = |size| make(Done { size }, formula("1"));
    let size = |density| {
        let outputs = make(Scatter::default(), (sized([32, 64]), density, None, None));
        <[_; 3]>::from(outputs).map(|it| it.natural_size())
    };
    assert_eq!(size(None), [[1024, 1024]; 3]);
    assert_eq!(size(Some(sized([200, 100]))), [[200, 100]; 3]);
}

#[test]
fn nested_stamps_ask_for_no_ever_larger_pattern() {
    let whole = TileSampler { atlas: [2, 2], ..grid([1, 1]) };
    let nested = (0..12).fold(formula("1"), |it, _| make(whole.clone(), (it, None, None, None)).0);
    assert_close(&grey(&nested, [128, 128]), &vec![1.0; 128 * 128], 1e-4);
}

#[test]
fn stamps_that_wrap_without_end_are_refused() {
    for (count, angle, size) in [([1, 256], 90.0, [16384, 1]), ([256, 1], 45.0, [100, 16384])] {
        let out = make(TileSampler { size: [6.0; 2], angle, ..grid(count) }, alone("1")).0;
        let failure = with_context(|context| out.sample(Size::new(size)?, context)).unwrap_err();
        assert!(failure.to_string().contains("wrap around"), "{failure}");
    }
}
