//! Tones, colour corrections, channels, and the blending of colours, heights and normals.

use werkbank_graph::{Code, Curve, Operator};
use werkbank_texture::{
    Bitmap, Blend, BlendMode, ChannelChoice, ColorBalance, Content, Curves, Formula, HeightBlend,
    Hscb, Invert, Levels, Light, Mask, Matrix, Meaning, NormalBlend, Pack, Posterize, Scatter,
    Split, StampMode, Threshold,
};

use crate::{assert_close, formula, grey, make, pixel};

type Rgb = [f32; 3];

fn rgb(color: Rgb) -> Bitmap {
    formula(&format!("{color:?}"))
}

#[test]
fn curves_follow_the_curve_that_the_editor_draws() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in [2, 3, 7, 32] {
        let mut points: Vec<_> = (0..count).map(|_| [random.f32(), random.f32()]).collect();
        points[0][0] = points[count / 3 + 1][0];
        let curve = Curve::new(points);
        let expected =
            Vec::from_iter((0..64).map(|x| curve.at((f64::from(x) + 0.5) / 64.0) as f32));
        let curved = make(Curves { curve, ..Curves::default() }, formula("u"));
        assert_close(&grey(&curved, [64, 1]), &expected, 1e-5);
    }
}

#[test]
fn one_channel_changes_alone() {
    let invert = |channel, code| pixel(&make(Invert { channel }, formula(code)));
    assert_eq!(invert(ChannelChoice::All, "[0.25, 0, 1, 0.25]"), [0.75, 1.0, 0.0, 0.25]);
    assert_eq!(invert(ChannelChoice::Green, "0.25"), [0.25, 0.75, 0.25]);
    assert_eq!(invert(ChannelChoice::Alpha, "[0, 1, 0]"), [0.0, 1.0, 0.0, 0.0]);
}

#[test]
fn thresholds_and_steps_fall_where_they_should() {
    let mask = |softness| grey(&make(Threshold { threshold: 0.5, softness }, formula("u")), [4, 1]);
    assert_eq!(mask(0.0), [0.0, 0.0, 1.0, 1.0]);
    assert_eq!(mask(0.5), [0.0, 0.25, 0.75, 1.0]);
    assert_eq!(pixel(&make(Threshold::default(), formula("[1, 1, 1, 0]"))), [0.0]);

    let steps = |softness| grey(&make(Posterize { steps: 3, softness }, formula("u")), [6, 1]);
    assert_eq!(steps(0.0), [0.0, 0.0, 0.5, 0.5, 1.0, 1.0]);
    assert_close(&steps(1.0), &[0.0, 0.125, 0.375, 0.625, 0.875, 1.0], 1e-6);
}

#[test]
fn hscb_turns_the_colour_wheel_and_scales() {
    let changed = |operator, color| pixel(&make(operator, rgb(color)));
    let turn = |hue| Hscb { hue, ..Hscb::default() };
    assert_close(&changed(turn(30.0), [1.0, 0.0, 0.0]), &[1.0, 0.5, 0.0], 1e-6);
    assert_eq!(changed(turn(77.0), [0.5; 3]), [0.5; 3]);
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20 {
        let color @ [red, green, blue] = [(); 3].map(|()| random.f32());
        assert_eq!(changed(Hscb::default(), color), color);
        assert_close(&changed(turn(120.0), color), &[blue, red, green], 1e-5);
        assert_close(&changed(turn(-120.0), color), &[green, blue, red], 1e-5);
        let brightness = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        let all = Hscb { hue: 0.0, saturation: 0.0, contrast: 2.0, brightness: 0.5 };
        assert_close(&changed(all, color), &[brightness - 0.25; 3], 1e-5);
    }
}

#[test]
fn colour_balance_tints_each_range_alone() {
    let (shadows, midtones, highlights) = ([0.1, 0.0, 0.0], [0.0, 0.1, 0.0], [0.0, 0.0, -0.1]);
    let tinted = |code, keep_brightness| {
        pixel(&make(ColorBalance { shadows, midtones, highlights, keep_brightness }, formula(code)))
    };
    assert_close(&tinted("0", false), &[0.1, 0.0, 0.0], 1e-6);
    assert_close(&tinted("0.5", false), &[0.5, 0.6, 0.5], 1e-6);
    assert_close(&tinted("1", false), &[1.0, 1.0, 0.9], 1e-6);
    assert_close(&tinted("0.5", true), &[0.42848, 0.52848, 0.42848], 1e-6);
}

#[test]
fn channels_are_mixed_split_and_packed() {
    let matrix =
        Matrix { red: [0.0, 1.0, 2.0, 0.0], offset: [0.5, 0.0, 0.0, 0.0], ..Matrix::default() };
    assert_eq!(pixel(&make(matrix, formula("[1, 2, 3]"))), [8.5, 2.0, 3.0]);
    let keyed = Matrix { alpha: [1.0, 0.0, 0.0, 0.0], ..Matrix::default() };
    assert_eq!(pixel(&make(keyed, formula("0.25"))), [0.25; 4]);

    let (red, green, blue, alpha) = make(Split {}, formula("[1, 2, 3, 0]"));
    let packed = make(Pack::default(), (Some(alpha), Some(blue), Some(green), Some(red.clone())));
    assert_eq!((pixel(&packed), packed.meaning()), (vec![0.0, 3.0, 2.0, 1.0], Meaning::Data));
    let filled =
        make(Pack { fill: [0.5; 3], content: Content::Color }, (None, Some(red), None, None));
    assert_eq!((pixel(&filled), filled.meaning()), (vec![0.5, 1.0, 0.5], Meaning::Color));
}

/// The functions of "Compositing and Blending Level 1", sections 10.1 and 10.2.
fn w3c(mode: BlendMode, base: Rgb, layer: Rgb) -> Rgb {
    let each = |mix: fn(f32, f32) -> f32| [0, 1, 2].map(|it| mix(base[it], layer[it]));
    let lum = |[r, g, b]: Rgb| 0.3 * r + 0.59 * g + 0.11 * b;
    let range = |[r, g, b]: Rgb| (r.min(g).min(b), r.max(g).max(b));
    let set_lum = |color: Rgb, l: f32| {
        let color = color.map(|it| it + l - lum(color));
        let (n, x) = range(color);
        color
            .map(|it| if n < 0.0 { l + (it - l) * l / (l - n) } else { it })
            .map(|it| if x > 1.0 { l + (it - l) * (1.0 - l) / (x - l) } else { it })
    };
    let set_sat = |color: Rgb, like: Rgb| {
        let ((n, x), s) = (range(color), range(like).1 - range(like).0);
        color.map(|it| if x > n { (it - n) * s / (x - n) } else { 0.0 })
    };
    match mode {
        BlendMode::Exclusion => each(|b, s| b + s - 2.0 * b * s),
        BlendMode::Dodge => each(|b, s| if b == 0.0 { 0.0 } else { (b / (1.0 - s)).min(1.0) }),
        BlendMode::Burn => each(|b, s| if b == 1.0 { 1.0 } else { 1.0 - ((1.0 - b) / s).min(1.0) }),
        BlendMode::HardLight => {
            each(|b, s| if s <= 0.5 { b * 2.0 * s } else { b + (2.0 * s - 1.0) * (1.0 - b) })
        }
        BlendMode::Hue => set_lum(set_sat(layer, base), lum(base)),
        BlendMode::Saturation => set_lum(set_sat(base, layer), lum(base)),
        BlendMode::Color => set_lum(layer, lum(base)),
        BlendMode::Luminosity => set_lum(base, lum(layer)),
        _ => unreachable!(),
    }
}

#[test]
fn blend_modes_match_the_w3c() {
    use BlendMode::{Burn, Color, Dodge, Exclusion, HardLight, Hue, Luminosity, Saturation};
    let mut random = fastrand::Rng::with_seed(3);
    for mode in [Exclusion, Dodge, Burn, HardLight, Hue, Saturation, Color, Luminosity] {
        for _ in 0..30 {
            let [base, layer] =
                [[(); 3]; 2].map(|it| it.map(|()| f32::from(random.u8(0..6)) / 5.0));
            let blended = make(Blend { mode, opacity: 1.0 }, (rgb(base), rgb(layer), None));
            assert_close(&pixel(&blended), &w3c(mode, base, layer), 1e-5);
        }
    }
}

#[test]
fn a_mask_weakens_a_blend() {
    for (mode, full) in
        [(BlendMode::Divide, 2.0), (BlendMode::LinearBurn, -0.25), (BlendMode::LinearLight, 0.0)]
    {
        let inputs = (formula("0.5"), formula("0.25"), Some(formula("floor(u * 3) / 2")));
        let blended = grey(&make(Blend { mode, opacity: 1.0 }, inputs), [3, 1]);
        assert_eq!(blended, [0.5, (0.5 + full) / 2.0, full]);
    }
}

#[test]
fn the_higher_height_wins_and_the_crease_is_filled() {
    let blend = HeightBlend { offset: 0.1, softness: 0.2 };
    let (height, mask) = make(blend.clone(), (formula("0.6"), formula("u"), None));
    assert_close(&grey(&height, [5, 1]), &[0.6, 0.6, 0.625, 0.8, 1.0], 1e-6);
    assert_close(&grey(&mask, [5, 1]), &[0.0, 0.0, 0.5, 1.0, 1.0], 1e-6);
    let (height, mask) = make(blend, (formula("0.25"), formula("1"), Some(formula("0"))));
    assert_eq!([pixel(&height), pixel(&mask)], [[0.25], [0.0]]);
}

#[test]
fn blended_normals_add_their_angles() {
    let leaning = |degrees: f32, towards: f32| {
        let ((lean, out), (up, right)) =
            (degrees.to_radians().sin_cos(), towards.to_radians().sin_cos());
        [lean * right, lean * up, out].map(|it| it * 0.5 + 0.5)
    };
    let blend =
        |base, detail, amount| pixel(&make(NormalBlend { amount }, (rgb(base), rgb(detail), None)));
    for towards in [0.0, 70.0, 200.0] {
        for (base, detail) in [(0.0, 25.0), (40.0, 0.0), (30.0, 45.0), (50.0, -20.0)] {
            let [sum, base, detail] = [base + detail, base, detail].map(|it| leaning(it, towards));
            assert_close(&blend(base, detail, 1.0), &sum, 1e-5);
            assert_close(&blend(base, detail, 0.0), &base, 1e-5);
        }
    }
}

#[test]
fn amplifiers_leave_the_brightest_value_bright_and_far_from_overflow() {
    let gain = [100.0, 0.0, 0.0, 0.0];
    let heap = Scatter { mode: StampMode::Add, size: [1.0; 2], ..Scatter::default() };
    let amplifiers: [&dyn Fn(Bitmap) -> Bitmap; 5] = [
        &|it| make(Matrix { red: gain, green: gain, blue: gain, ..Matrix::default() }, it),
        &|it| make(Hscb { brightness: 100.0, ..Hscb::default() }, it),
        &|it| make(Light { strength: 100.0, ..Light::default() }, (it, Some(formula("0")))),
        &|it| make(Blend::default(), (it.clone(), it, None)),
        &|it| make(heap.clone(), (it, None, None, None)).0,
    ];
    for amplify in amplifiers {
        let loud = pixel(&(0..8).fold(formula("1e12"), |it, _| amplify(it)));
        assert!(loud.iter().all(|it| (1e6..1e20).contains(it)), "{loud:?}");
    }
}

#[test]
fn summaries_tell_what_was_changed() {
    assert_eq!(Levels { output: [1.0, 0.2], ..Levels::default() }.summary(), "output 1 to 0.2");
    assert_eq!(Levels { gamma: 2.0, ..Levels::default() }.summary(), "gamma 2");
    assert_eq!(Blend { opacity: 0.035, ..Blend::default() }.summary(), "multiply, 3.5 %");
}

#[test]
fn a_mix_of_two_normal_maps_has_the_length_1() {
    let leaning = |degrees: f32| {
        let (right, out) = degrees.to_radians().sin_cos();
        [right, 0.0, out].map(|part| part * 0.5 + 0.5)
    };
    let map = |degrees, content| {
        let code = Code::new(&format!("{:?}", leaning(degrees)));
        make(Formula { code, content }, (None, None, None, None))
    };
    let mixes = |base: &Bitmap, layer: &Bitmap| {
        let blend = Blend { mode: BlendMode::Normal, opacity: 0.5 };
        let blended = make(blend, (base.clone(), layer.clone(), None));
        [blended, make(Mask::default(), (base.clone(), layer.clone(), formula("0.5")))]
    };
    let [base, layer] = [-30.0, 70.0].map(|degrees| map(degrees, Content::Normal));
    for mix in mixes(&base, &layer) {
        assert_eq!(mix.meaning(), Meaning::Normal);
        assert_close(&pixel(&mix), &leaning(20.0), 1e-5);
    }
    for mode in [BlendMode::Overlay, BlendMode::Multiply, BlendMode::Add] {
        let mix = make(Blend { mode, opacity: 0.8 }, (base.clone(), layer.clone(), None));
        let square: f32 = pixel(&mix).iter().map(|it| (it * 2.0 - 1.0).powi(2)).sum();
        assert_close(&[square], &[1.0], 1e-5);
    }
    let mean = [0, 1, 2].map(|at| (leaning(-30.0)[at] + leaning(70.0)[at]) / 2.0);
    for mix in mixes(&base, &map(70.0, Content::Data)) {
        assert_close(&pixel(&mix), &mean, 1e-5);
    }
}
