//! Per-pixel operators.

use werkbank_graph::{Code, Color, Failure, Gradient, Operator};
use werkbank_texture::*;

use crate::{assert_close, formula, grey, make, pixel, planes, with_context};

fn flat(color: [f32; 4]) -> Bitmap {
    make(Flat { color: Color(color) }, ())
}

fn of(code: &str, a: &Bitmap) -> Result<Bitmap, Failure> {
    let formula = Formula { code: Code::new(code), ..Formula::default() };
    with_context(|context| formula.evaluate((Some(a.clone()), None, None, None), context))
}

#[test]
fn pixel_centres_lie_at_halves_with_v_down() {
    let picture = planes(&formula("[u, v, 0]"), [300, 70]);
    let expected = |of: fn(usize) -> f32| (0..300 * 70).map(of).collect::<Vec<_>>();
    assert_eq!(picture[0], expected(|index| ((index % 300) as f32 + 0.5) / 300.0));
    assert_eq!(picture[1], expected(|index| ((index / 300) as f32 + 0.5) / 70.0));
}

#[test]
fn a_formula_sees_as_many_channels_as_it_asks_for() {
    let (quarter, color) = (formula("0.25"), flat([0.1, 0.2, 0.3, 1.0]));
    assert_eq!(pixel(&of("1 - a", &quarter).unwrap()), [0.75]);
    assert_eq!(pixel(&of("[a.r, a.b, a.a]", &quarter).unwrap()), [0.25, 0.25, 1.0]);
    assert_eq!(pixel(&of("a * 2", &color).unwrap()), [0.2, 0.4, 0.6]);
    assert_eq!(pixel(&of("a.bgra", &color).unwrap()), [0.3, 0.2, 0.1, 1.0]);
}

#[test]
fn a_bad_formula_says_what_and_where() {
    let error = |code| of(code, &formula("0")).err().expect(code).to_string();
    assert!(error("x = 1;\n a.g + oops").contains("oops"));
    assert!(error("x = 1;\n a.g + oops").contains("line 2, column 8"));
    assert!(error("[u, v]").contains("two numbers"));
    assert!(error("a + b").contains("`b`, but nothing is connected"));
    assert!(error("1 +").contains("column"));
}

#[test]
fn a_formula_gives_only_finite_numbers() {
    assert_eq!(pixel(&formula("[sqrt(-u), 1 / (u - u), -1 / (u - u)]")), [0.0, 1e12, -1e12]);
}

#[test]
fn levels_follow_their_formula() {
    let levels = Levels { range: [0.2, 0.7], gamma: 2.0, output: [1.0, 0.25] };
    let expected = grey(&formula("u"), [64, 1])
        .into_iter()
        .map(|u| 1.0 - 0.75 * ((u - 0.2) / 0.5).clamp(0.0, 1.0).sqrt());
    let actual = grey(&make(levels, formula("u")), [64, 1]);
    assert_close(&actual, &expected.collect::<Vec<_>>(), 1e-5);

    let step = Levels { range: [0.5, 0.5], ..Levels::default() };
    assert_eq!(grey(&make(step, formula("u")), [4, 1]), [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn colorize_holds_its_ends_and_keeps_hard_stops() {
    let [red, green, blue] = [[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]];
    let gradient = Gradient::new([(0.25, red), (0.75, green), (0.75, blue)]);
    let picture = planes(&make(Colorize { gradient }, formula("u")), [4, 1]);
    assert_eq!(picture, [[1.0, 0.75, 0.25, 0.0], [0.0, 0.25, 0.75, 0.0], [0.0, 0.0, 0.0, 1.0]]);
}

#[test]
fn blend_modes_follow_their_formulas() {
    // A base of 0.25 and of 0.75 under a layer of 0.6.
    for (mode, expected) in [
        (BlendMode::Normal, [0.6, 0.6]),
        (BlendMode::Add, [0.85, 1.35]),
        (BlendMode::Subtract, [-0.35, 0.15]),
        (BlendMode::Multiply, [0.15, 0.45]),
        (BlendMode::Screen, [0.7, 0.9]),
        (BlendMode::Overlay, [0.3, 0.8]),
        (BlendMode::SoftLight, [0.2875, 0.7875]),
        (BlendMode::Darken, [0.25, 0.6]),
        (BlendMode::Lighten, [0.6, 0.75]),
        (BlendMode::Difference, [0.35, 0.15]),
    ] {
        let blend = |opacity| {
            grey(&make(Blend { mode, opacity }, (formula("u"), formula("0.6"), None)), [2, 1])
        };
        assert_close(&blend(1.0), &expected, 1e-6);
        assert_close(&blend(0.5), &[(0.25 + expected[0]) / 2.0, (0.75 + expected[1]) / 2.0], 1e-6);
        assert_eq!(blend(0.0), [0.25, 0.75]);
    }
}

#[test]
fn transparent_pixels_lend_no_colour() {
    let over = Blend { mode: BlendMode::Normal, opacity: 1.0 };
    let (red, blue) = (flat([1.0, 0.0, 0.0, 0.5]), flat([0.0, 0.0, 1.0, 0.5]));
    let nothing = flat([0.0, 1.0, 0.0, 0.0]);
    assert_close(
        &pixel(&make(over, (red.clone(), blue, None))),
        &[1.0 / 3.0, 0.0, 2.0 / 3.0, 0.75],
        1e-6,
    );
    assert_eq!(pixel(&make(Blend::default(), (nothing.clone(), red.clone(), None))), pixel(&red));
    let faded = make(Mask::default(), (nothing, red, formula("0.5")));
    assert_eq!(pixel(&faded), [1.0, 0.0, 0.0, 0.25]);
}

#[test]
fn a_mask_fades_around_its_threshold() {
    let inputs = || (formula("2"), formula("4"), formula("u"));
    assert_eq!(grey(&make(Mask::default(), inputs()), [2, 1]), [2.5, 3.5]);
    let narrow = Mask { threshold: 0.5, softness: 0.5 };
    assert_eq!(grey(&make(narrow, inputs()), [4, 1]), [2.0, 2.5, 3.5, 4.0]);
    let hard = Mask { threshold: 0.25, softness: 0.0 };
    assert_eq!(grey(&make(hard, inputs()), [4, 1]), [2.0, 4.0, 4.0, 4.0]);
}
