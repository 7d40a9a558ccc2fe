//! Paths, text and scratches.

use std::f32::consts::PI;

use kurbo::{BezPath, Point, Shape as _};
use werkbank_fonts::{Face, Shaper};
use werkbank_graph::Operator;
use werkbank_texture::*;

use crate::{assert_close, grey, make, mean, with_context};

fn path(text: &str) -> VectorPath {
    VectorPath { path: text.into(), ..VectorPath::default() }
}

fn text(text: &str) -> Lettering {
    Lettering { text: text.into(), size: 0.1, ..Lettering::default() }
}

fn drawn<T: Operator<Inputs = (), Outputs = Bitmap>>(operator: T, side: u32) -> Vec<f32> {
    grey(&make(operator, ()), [side; 2])
}

#[track_caller]
fn assert_refused<T: Operator<Inputs = (), Outputs = Bitmap>>(operator: T, cause: &str) {
    let failure = with_context(|context| operator.evaluate((), context)).err().expect("a failure");
    assert!(failure.to_string().contains(cause), "{failure}");
}

#[test]
fn a_fill_covers_pixels_by_area_and_overlaps_once() {
    let twice = VectorPath { view: 4.0, ..path(&"M 0.25 1 H 2.5 V 2.3 H 0.25 Z".repeat(2)) };
    let truth = [[0.0; 4], [0.75, 1.0, 0.5, 0.0], [0.225, 0.3, 0.15, 0.0], [0.0; 4]];
    assert_close(&drawn(twice.clone(), 4), truth.as_flattened(), 1e-6);
    assert_eq!(drawn(VectorPath { rule: FillRule::EvenOdd, ..twice }, 4), [0.0; 16]);
    assert_close(&drawn(path("M 0 0 H 1 L 0 .5"), 2), &[0.75, 0.25, 0.0, 0.0], 1e-6);
}

#[test]
fn tangled_paths_are_filled_as_their_winding_numbers_say() {
    let mut random = fastrand::Rng::with_seed(5);
    for rule in [FillRule::NonZero, FillRule::EvenOdd].repeat(4) {
        let mut points = |command: &str, count: usize| {
            (0..count * 2).fold(command.to_owned(), |all, _| format!("{all} {:.3}", random.f32()))
        };
        let data = [("M", 1), ("L", 2), ("C", 3), ("L", 1), ("Q", 2), ("Z", 0)]
            .map(|(it, n)| points(it, n))
            .concat();
        let outline = BezPath::from_svg(&data).unwrap();
        let is_inside = |x: usize, y: usize| {
            let winding =
                outline.winding(Point::new((x as f64 + 0.5) / 320.0, (y as f64 + 0.5) / 320.0));
            f32::from(if rule == FillRule::NonZero { winding != 0 } else { winding % 2 != 0 })
        };
        let pixel = |n: usize| {
            mean((0..256).map(|it| is_inside(n % 20 * 16 + it % 16, n / 20 * 16 + it / 16)))
        };
        let truth = Vec::from_iter((0..400).map(pixel));
        assert_close(&drawn(VectorPath { rule, ..path(&data) }, 20), &truth, 0.08);
    }
}

#[test]
fn every_command_draws_what_another_parser_reads() {
    for data in [
        "m200 200 h300 v100 l100 100 c0 100-100 100-100 200 s-200 200-300 0z l-100 50 0-100",
        "M100,500 Q300,100 500,500 T900,500 t-200,300",
        "M300 400 A250 150 30 1 0 600 500",
        "M300 400 A250 150 30 0 1 600 500",
        "M300 600 a250 150 -20 11300 50",
        "M300 400 A20 10 70 0 0 500 500 A0 0 0 0 0 900 100",
    ] {
        let plain = BezPath::from_svg(data).unwrap().to_svg();
        let [ours, theirs] =
            [data, &plain].map(|it| drawn(VectorPath { view: 1000.0, ..path(it) }, 50));
        assert!(mean(ours.clone()) > 0.005, "{data}");
        assert_close(&ours, &theirs, 0.03);
    }
}

#[test]
fn fills_and_strokes_have_their_areas_and_wrap() {
    let circle = path("M .2 .5 a .3 .3 0 0 1 .6 0 a .3 .3 0 0 1 -.6 0");
    for (stroke, area) in [(0.0, PI * 0.09), (0.05, PI * 0.6 * 0.05)] {
        let at = |position| drawn(VectorPath { stroke, position, ..circle.clone() }, 200);
        let (middle, moved) = (at([0.5, 0.5]), at([-1.0, 2.125]));
        assert_close(&[mean(middle.clone()) / area], &[1.0], 0.002);
        let rolled = (0..200 * 200).map(|n| middle[(n / 200 + 75) % 200 * 200 + (n + 100) % 200]);
        assert_close(&moved, &Vec::from_iter(rolled), 1e-3);
    }
    assert_close(
        &drawn(VectorPath { position: [0.33, 0.71], ..path("M0 0H1V1H0") }, 9),
        &[1.0; 81],
        1e-6,
    );
}

#[test]
fn text_has_the_area_of_its_glyphs_and_its_capitals_their_height() {
    let line = Shaper::new().shape("Höfe 8", Face::Bold);
    let in_em: f64 = line.glyphs().iter().map(|it| it.glyph.outline().area().abs()).sum();
    let area = (in_em * (0.1 / Face::Bold.cap_height()).powi(2)) as f32;
    let turned = Lettering { angle: 70.0, position: [0.1, 0.9], tracking: 0.2, ..text("Höfe 8") };
    assert_close(&[mean(drawn(turned, 300)) / area], &[1.0], 0.005);

    let picture =
        drawn(Lettering { leading: 2.0, align: Alignment::Left, ..text("H\r\nHE\n") }, 100);
    let inked = picture.chunks(100).map(|row| row.iter().any(|&it| it > 0.01));
    assert!(inked.eq((0..100).map(|y| (35..45).contains(&y) || (55..65).contains(&y))));
    assert!(picture.chunks(100).all(|row| row[..50] == [0.0; 50]));
}

#[test]
fn bad_text_and_paths_are_refused_with_the_place() {
    assert_refused(text("ok\nä漢"), "no `漢`, U+6F22 (at line 2, column 2");
    assert_refused(text(&"a".repeat(4097)), "limit of 4096 characters");
    assert_refused(text(&"a".repeat(4096)), "limit of 16 picture widths");
    assert_refused(path("L 1 1"), "starts with `M` (at column 1");
    assert_refused(path("M 0 0\nL 1 x"), "expected a number (at line 2, column 5");
    assert_refused(path("M 0 0 L 1 1 ?"), "(at column 13");
    assert_refused(path("M 0 0 L 1"), "(at column 10");
    assert_refused(path("M 0 0 L 512 512"), "set `view`");
    assert_refused(path("M 0 0 l 1e308 0 1e308 0"), "set `view`");
    assert_refused(path(&format!("M0 0{}", "H9H0".repeat(200))), "limit of 2000");
    assert_refused(path(&" ".repeat(65_537)), "limit of 65536 bytes");
}

#[test]
fn a_scratch_keeps_its_area_wherever_it_falls_and_however_thin() {
    for (seed, side) in (0..16).zip([64, 500].repeat(8)) {
        let scratch = Scratches {
            count: 1,
            length: 0.9,
            width: 0.01,
            curvature: 0.0,
            size_jitter: 0.0,
            seed,
            ..Scratches::default()
        };
        // A parabola fills two thirds of its box, and a lopsided one up to a sixth less.
        assert_close(&[mean(drawn(scratch, side)) / (0.9 * 0.01 * 2.0 / 3.0)], &[0.92], 0.09);
    }
    let crowd = Scratches { count: 50_000, width: 0.05, ..Scratches::default() };
    assert_refused(crowd, "the limit is 64");
}

#[test]
fn a_stroke_that_paints_over_itself_without_end_is_refused() {
    let tangle = path(&format!("M 0 0 {}", "C .9 0 .1 .1 0 .7 ".repeat(1500)));
    let stroked = |stroke| VectorPath { stroke, size: 0.3, ..tangle.clone() };
    assert_refused(stroked(0.25), "the limit is 256");
    assert!(drawn(stroked(0.02), 64).contains(&1.0));
}
