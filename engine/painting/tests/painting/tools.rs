//! Brush, shapes, fill and moving.

use std::f64::consts::PI;

use kurbo::{BezPath, Circle, Point, Rect, Shape};
use werkbank_painting::{Brush, Coverage, Floating, Flood, Ink, Inking, Sheet, Stroke};

use crate::positions;

const SIZE: [usize; 2] = [300, 200];
const SOFT: Brush = Brush { size: 40.0, hardness: 0.5, flow: 1.0, spacing: 0.1 };

fn stroke(brush: Brush, wraps: bool, points: &[(f64, f64)]) -> Coverage {
    let mut stroke = Stroke::new(SIZE, brush, wraps, points[0].into());
    points[1..].iter().for_each(|&point| stroke.extend(point.into()));
    stroke.coverage().clone()
}

fn area(coverage: &Coverage) -> f64 {
    positions(coverage.size()).map(|at| f64::from(coverage.at(at))).sum()
}

fn assert_alike(found: &Coverage, expected: impl Fn([usize; 2]) -> f64) {
    for at in positions(found.size()) {
        let (found, expected) = (f64::from(found.at(at)), expected(at));
        assert!((found - expected).abs() < 1e-4, "{found} and not {expected} at {at:?}");
    }
}

/// A smooth step down from the hard core to the rim, each half a pixel further out.
fn profile(brush: Brush, centre: Point, [x, y]: [usize; 2]) -> f64 {
    let (core, rim) = (brush.size / 2.0 * brush.hardness - 0.5, brush.size / 2.0 + 0.5);
    let distance = centre.distance(Point::new(x as f64 + 0.5, y as f64 + 0.5));
    let t = ((distance - core) / (rim - core)).clamp(0.0, 1.0);
    brush.flow * (1.0 - 3.0 * t * t + 2.0 * t * t * t)
}

#[test]
fn a_dab_follows_its_profile_and_a_hard_one_has_the_area_of_its_circle() {
    for hardness in [0.0, 0.5, 1.0] {
        let brush = Brush { hardness, flow: 0.7, ..SOFT };
        let dab = stroke(brush, false, &[(127.3, 120.9)]);
        assert_alike(&dab, |at| profile(brush, Point::new(127.3, 120.9), at));
    }
    let hard = stroke(Brush { hardness: 1.0, ..SOFT }, false, &[(100.2, 100.7)]);
    assert!((area(&hard) / (PI * 400.0) - 1.0).abs() < 0.002);
}

#[test]
fn dabs_are_evenly_spaced_however_fast_the_pointer_is() {
    let brush = Brush { flow: 0.2, ..SOFT };
    let expected = |at| {
        let dabs = (0..=60).map(|dab| Point::new(30.0 + 4.0 * f64::from(dab), 100.0));
        1.0 - dabs.map(|centre| 1.0 - profile(brush, centre, at)).product::<f64>()
    };
    assert_alike(&stroke(brush, false, &[(30.0, 100.0), (271.0, 100.0)]), expected);
    let halting = [30.0, 30.0, 31.5, 37.0, 150.1, 151.0, 271.0].map(|x| (x, 100.0));
    assert_alike(&stroke(brush, false, &halting), expected);
}

#[test]
fn what_leaves_at_an_edge_comes_in_at_the_other_only_where_it_wraps() {
    let shift = |[x, y]: [usize; 2]| [(x + 150) % 300, (y + 100) % 200];
    let inside = stroke(SOFT, false, &[(130.0, 90.0), (175.0, 115.0)]);
    let across = [(-20.0, 190.0), (25.0, 215.0)];
    assert_alike(&stroke(SOFT, true, &across), |at| inside.at(shift(at)).into());
    let is_near = |[x, y]: [usize; 2]| x < 150 && y >= 100;
    let clipped = |at| if is_near(at) { inside.at(shift(at)).into() } else { 0.0 };
    assert_alike(&stroke(SOFT, false, &across), clipped);

    let circle = |x, y, wraps| Coverage::of_shape(SIZE, &Circle::new((x, y), 30.5), wraps);
    let inside = circle(155.0, 90.0, false);
    assert_alike(&circle(305.0, -10.0, true), |at| inside.at(shift(at)).into());
}

#[test]
fn a_shape_covers_each_pixel_by_its_share() {
    let frame = Rect::new(100.25, -5.0, 140.6, 130.5);
    assert_alike(&Coverage::of_shape(SIZE, &frame, false), |[x, y]| {
        frame.intersect(Rect::from_origin_size((x as f64, y as f64), (1.0, 1.0))).area()
    });
    let disc = Coverage::of_shape(SIZE, &Circle::new((150.3, 99.1), 80.0), false);
    assert!((area(&disc) / (PI * 6400.0) - 1.0).abs() < 5e-4);
    let open = BezPath::from_svg("M10 10L210 30L60 190").unwrap();
    assert!((area(&Coverage::of_shape(SIZE, &open, false)) - 17_500.0).abs() < 1.0);
}

#[test]
fn an_outline_is_as_long_as_the_border() {
    let length = |it: &Coverage| it.outline().iter().map(|line| line.perimeter(0.1)).sum::<f64>();
    let selection = Coverage::of_shape(SIZE, &Rect::new(20.0, 30.0, 128.0, 150.0), false);
    assert_eq!(length(&selection), 2.0 * (108.0 + 120.0));
    assert_eq!(length(&selection.inverted()), 2.0 * (108.0 + 120.0) + 1000.0);
}

#[test]
fn a_stroke_never_passes_its_opacity_or_its_selection() {
    let (black, ink) = (Sheet::new(SIZE, [0, 0, 0, u16::MAX]), Ink::Paint([1.0, 0.5, 0.0, 0.4]));
    let left = Coverage::of_shape(SIZE, &Rect::new(0.0, 0.0, 150.0, 200.0), false);
    let mut inking = Inking::new(&black, ink, Some(&left));
    let mut stroke = Stroke::new(SIZE, SOFT, false, Point::new(50.0, 100.0));
    for x in [250.0, 50.0, 250.0] {
        stroke.extend(Point::new(x, 100.0));
        let sheet = inking.through(stroke.coverage());
        assert_eq!(sheet.at([149, 100]), [26_214, 13_107, 0, u16::MAX]);
        assert_eq!(sheet.at([150, 100]), black.ground());
    }
    let erased = black.inked(Ink::Erase(0.75), stroke.coverage(), None);
    assert_eq!(erased.at([200, 100]), [0, 0, 0, 16_384]);
}

#[test]
fn a_fill_reaches_what_growing_from_the_seed_reaches() {
    let (size, mut random) = ([37, 23], fastrand::Rng::with_seed(7));
    for round in 0..40 {
        let levels = Vec::from_iter(positions(size).map(|_| random.u16(0..5) * 10_000));
        let level = |[x, y]: [usize; 2]| levels[y * size[0] + x];
        let sheet = Sheet::from_fn(size, [0; 4], |at| [0, level(at), 0, u16::MAX]);
        let (seed, wraps) = ([random.usize(..37), random.usize(..23)], round % 2 == 0);
        let touch = |a: [usize; 2], b: [usize; 2]| {
            let apart = |axis: usize| match a[axis].abs_diff(b[axis]) {
                far if wraps => far.min(size[axis] - far),
                far => far,
            };
            apart(0) + apart(1) == 1
        };
        let mut left = Vec::from_iter(
            positions(size).filter(|&at| at != seed && level(at).abs_diff(level(seed)) <= 10_000),
        );
        let (mut grown, mut next) = (vec![seed], 0);
        while let Some(&from) = grown.get(next) {
            grown.extend(left.extract_if(.., |at| touch(from, *at)));
            next += 1;
        }
        let filled = sheet.area_around(Flood {
            seed,
            tolerance: 0.2,
            wraps,
            selection: None,
            edge_color: None,
        });
        assert_alike(&filled, |at| u8::from(grown.contains(&at)).into());
    }
}

#[test]
fn shifting_moves_every_pixel() {
    let mut random = fastrand::Rng::with_seed(3);
    for (size, wraps) in [([384, 256], true), ([384, 256], false), ([270, 130], true)] {
        let spot =
            |[x, y]: [usize; 2]| if x > 250 && y < 9 { [x as u16, y as u16, 1, 9] } else { [0; 4] };
        let sheet = Sheet::from_fn(size, [0; 4], spot);
        for _ in 0..8 {
            let offset = [random.i64(-300..300), random.i64(-200..200)];
            let shifted = sheet.shifted(size, offset, wraps);
            for at in positions(size) {
                let from = [0, 1].map(|axis| at[axis] as i64 - offset[axis]);
                let wrapped = [0, 1].map(|axis| from[axis].rem_euclid(size[axis] as i64));
                let is_there = wraps || wrapped == from;
                let expected = if is_there { spot(wrapped.map(|it| it as usize)) } else { [0; 4] };
                assert_eq!(shifted.at(at), expected);
            }
        }
    }
}

#[test]
fn a_fill_leaves_no_seam_in_its_outline_and_spares_the_outside() {
    let (white, centre) = ([1.0; 4], Point::new(150.0, 100.0));
    for (size, hardness, ground) in [(40.0, 0.0, u16::MAX), (40.0, 0.0, 0), (5.0, 1.0, u16::MAX)] {
        let around = |step| centre + kurbo::Vec2::from_angle(f64::from(step) * PI / 50.0) * 70.0;
        let points = Vec::from_iter((0..=100).map(around).map(|it| (it.x, it.y)));
        let ring = stroke(Brush { size, hardness, ..SOFT }, false, &points);
        let before = Sheet::new(SIZE, [0, 0, 0, ground]).inked(Ink::Paint(white), &ring, None);
        let edge_color = Some(white);
        let flood =
            Flood { seed: [150, 100], tolerance: 0.1, wraps: false, selection: None, edge_color };
        let after = before.inked(Ink::Paint(white), &before.area_around(flood), None);
        for at in positions(SIZE) {
            let radius = centre.distance(Point::new(at[0] as f64 + 0.5, at[1] as f64 + 0.5));
            assert!(radius > 70.0 || after.at(at).iter().all(|&it| it > 64_500), "{at:?}");
            assert!(radius < 73.0 || after.at(at) == before.at(at), "{at:?}");
        }
    }
}

#[test]
fn four_packed_channels_move_together() {
    let sheet = Sheet::from_fn(SIZE, [0; 4], |[x, y]| [x as u16, y as u16, 7, x as u16 % 2]);
    let area = Coverage::of_shape(SIZE, &Rect::new(10.0, 10.0, 20.0, 20.0), false);
    let moved = Floating::new(sheet, Some(&area), true).placed(SIZE, [101, 0], false);
    let found = [[113, 15], [114, 15], [12, 15], [30, 15]].map(|at| moved.at(at));
    assert_eq!(found, [[12, 15, 7, 0], [13, 15, 7, 1], [0; 4], [30, 15, 7, 0]]);
}
