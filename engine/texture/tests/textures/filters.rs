//! Operators that need neighbours.

use std::f32::consts::TAU;

use werkbank_graph::{Code, Color};
use werkbank_texture::*;

use crate::{assert_close, formula, grey, make, mean, planes};

/// One white pixel in the middle of a picture with an odd side.
fn dot(side: u32) -> Bitmap {
    formula(&format!("max(abs(u - 0.5), abs(v - 0.5)) < 0.4 / {side} ? 1 : 0"))
}

#[test]
fn the_blur_radius_is_the_standard_deviation() {
    for pixels in [0.1, 0.3, 0.75, 1.0, 1.42, 2.5, 7.3, 20.0] {
        let spot = grey(&make(Blur { radius: pixels / 151.0 }, dot(151)), [151, 151]);
        let moment = |offset: fn(usize) -> usize, power| {
            let terms = spot.iter().enumerate();
            mean(terms.map(|(i, value)| value * (offset(i) as f32 - 75.0).powi(power))) * 22801.0
        };
        for axis in [|index| index % 151, |index| index / 151] {
            assert_close(&[moment(axis, 0), moment(axis, 1)], &[1.0, 0.0], 2e-3);
            assert_close(&[moment(axis, 2).sqrt() / pixels], &[1.0], 2e-3);
        }
        assert!(spot[0] == 0.0 || pixels > 10.0, "black stays black beyond the bell");
    }
}

#[test]
fn a_blur_damps_waves_as_a_gaussian_does_at_any_shape() {
    // On the flat shapes the blur reaches around the picture.
    for (size, radius) in [([200, 200], 0.05), ([333, 77], 0.03), ([500, 9], 0.1), ([40, 1], 0.5)] {
        let wave = formula("sin(2 * pi * u) + cos(2 * pi * v)");
        let damping = |period: f32| (-(TAU * radius / period).powi(2) / 2.0).exp();
        let down = if size[1] == 1 { 1.0 } else { damping(size[1] as f32 / size[0] as f32) };
        let expected = formula(&format!(
            "{:.8} * sin(2 * pi * u) + {down:.8} * cos(2 * pi * v)",
            damping(1.0)
        ));
        assert_close(&grey(&make(Blur { radius }, wave), size), &grey(&expected, size), 0.004);
    }
}

#[test]
fn a_blurred_dot_is_the_gaussian_bell() {
    for pixels in [1.0_f32, 1.6, 1.7, 2.3, 5.0, 17.0] {
        let spot = grey(&make(Blur { radius: pixels / 151.0 }, dot(151)), [151, 151]);
        let along = |at: usize| (-((at as f32 - 75.0) / pixels).powi(2) / 2.0).exp();
        let bell = Vec::from_iter((0..151 * 151).map(|at| along(at % 151) * along(at / 151)));
        let scaled = Vec::from_iter(spot.iter().map(|value| value * TAU * pixels * pixels));
        assert_close(&scaled, &bell, 0.01);
    }
}

#[test]
fn a_blurred_ramp_keeps_an_even_slope() {
    for radius in [0.004, 0.011, 0.03] {
        let ramp = grey(&make(Blur { radius }, formula("v")), [400, 400]);
        let column = Vec::from_iter(ramp.into_iter().step_by(400));
        let slopes = column[100..300].windows(2).map(|pair| (pair[1] - pair[0]) * 400.0);
        assert_close(&Vec::from_iter(slopes), &[1.0; 199], 0.003);
    }
}

#[test]
fn a_flat_picture_stays_exactly_flat() {
    let blurred = make(Blur { radius: 0.037 }, formula("0.5"));
    assert_eq!(grey(&blurred, [90, 50]), [0.5; 4500]);
}

#[test]
fn white_next_to_transparent_stays_white() {
    let half = formula("u < 0.5 ? [1, 1, 1, 1] : [0, 0, 0, 0]");
    let warp = Warp { amount: 0.013, mode: WarpMode::Direction, ..Warp::default() };
    for filtered in [make(Blur { radius: 0.05 }, half.clone()), make(warp, (half, formula("1")))] {
        let picture = planes(&filtered, [100, 4]);
        assert!(picture[3].iter().any(|alpha| (0.1..0.9).contains(alpha)));
        assert!(
            picture[0].iter().zip(&picture[3]).all(|(&red, &alpha)| red == 1.0 || alpha == 0.0)
        );
    }
}

#[test]
fn data_is_not_weighted_by_its_alpha() {
    let packed = Formula { code: Code::new("[0.25, 0.5, 0.75, 0]"), content: Content::Data };
    let blurred = make(Blur::default(), make(packed, (None, None, None, None)));
    assert_eq!(planes(&blurred, [2, 1]), [[0.25; 2], [0.5; 2], [0.75; 2], [0.0; 2]]);
}

#[test]
fn a_warp_fills_in_from_beyond_the_edges() {
    let moved = |edges, amount, angle, size| {
        let warp = Warp { amount, angle, mode: WarpMode::Direction, edges };
        grey(&make(warp, (formula("floor(4 * u) + 10 * floor(4 * v)"), formula("1"))), size)
    };
    assert_eq!(moved(Edges::Wrap, 0.5, 0.0, [4, 1]), [22.0, 23.0, 20.0, 21.0]);
    assert_eq!(moved(Edges::Clamp, 0.5, 0.0, [4, 1]), [20.0, 20.0, 20.0, 21.0]);
    assert_eq!(moved(Edges::Mirror, 0.5, 0.0, [4, 1]), [21.0, 20.0, 20.0, 21.0]);
    assert_eq!(moved(Edges::Wrap, 0.125, 0.0, [4, 1]), [21.5, 20.5, 21.5, 22.5]);
    assert_eq!(moved(Edges::Wrap, 1.0, 90.0, [1, 4]), [12.0, 22.0, 32.0, 2.0], "up by one width");
}

#[test]
fn each_warp_mode_moves_as_its_map_says() {
    for (mode, map, [right, up]) in [
        (WarpMode::Direction, "0", [-0.1, 0.0]),
        (WarpMode::Vector, "[0.75, 1, 0]", [0.05, 0.1]),
        (WarpMode::Slope, "10 * v - 5 * u", [0.05, 0.1]),
    ] {
        let warp = Warp { amount: 0.1, mode, ..Warp::default() };
        let picture = planes(&make(warp, (formula("[u, v, 0]"), formula(map))), [41, 41]);
        assert_close(&[picture[0][840], picture[1][840]], &[0.5 - right, 0.5 + up], 1e-5);
    }
}

#[test]
fn normals_of_a_dome_point_outwards_with_green_up() {
    let dome = formula("sqrt(max(0.16 - dot([u, v] - 0.5, [u, v] - 0.5), 0))");
    let normals = make(Normals { depth: 1.0 }, dome);
    assert_eq!(normals.meaning(), Meaning::Normal);
    let picture = planes(&normals, [101, 101]);
    // Ten pixels left of the middle and twenty above it, on a sphere of radius 0.4.
    let (x, y) = (-10.0 / 101.0 / 0.4, 20.0_f32 / 101.0 / 0.4);
    let expected = [x, y, (1.0 - x * x - y * y).sqrt()].map(|part| part / 2.0 + 0.5);
    assert_close(&[0, 1, 2].map(|plane| picture[plane][30 * 101 + 40]), &expected, 1e-3);
}

#[test]
fn normals_of_one_raised_pixel_are_centred_on_it() {
    let picture = planes(&make(Normals::default(), dot(5)), [5, 5]);
    let tilt = 0.5 - picture[0][11];
    assert!(tilt > 0.01);
    let mut expected = [[0.5; 25]; 2];
    (expected[0][11], expected[0][13]) = (0.5 - tilt, 0.5 + tilt);
    (expected[1][7], expected[1][17]) = (0.5 + tilt, 0.5 - tilt);
    assert_close(&picture[..2].concat(), expected.as_flattened(), 1e-6);
}

#[test]
fn a_bump_lights_by_lambert_and_shades_behind_edges() {
    let paint = make(Flat { color: Color([0.4, 0.5, 0.6, 1.0]) }, ());
    let matt = Bump { depth: 0.1, angle: 180.0, elevation: 45.0, shine: 0.0, ..Bump::default() };
    let row = |bump: &Bump, height| {
        planes(&make(bump.clone(), (paint.clone(), Some(formula(height)))), [200, 1]).remove(1)
    };
    assert_close(&row(&matt, "0.7"), &[0.5; 200], 1e-6);
    // A slope of 45° faces the light squarely.
    let direct = Bump { ambient: 0.0, shadow: 0.0, ..matt };
    assert_close(&[row(&direct, "10 * u")[100]], &[0.5 * 2.0_f32.sqrt()], 1e-4);
    let block = row(&matt, "abs(u - 0.5) < 0.2 ? 1 : 0");
    assert!(block[143] < 0.3 && block[56] > 0.45, "the shadow falls to the right");
}
