//! The effects that work on each pixel by itself.

use werkbank_graph::{Argument, Color, ParameterType, ParameterValue};
use werkbank_scene::Scene;
use werkbank_staging::{
    BlendPictures, Crossfade, Grade, Grain, MaskChannel, MaskPicture, Picture, Vignette,
};
use werkbank_tests::{Drawn, context, run};
use werkbank_texture::{Blend, BlendMode, Flat, Size, linear_of, srgb_of};

use crate::{assert_color, assert_near, flat, grey, square};

const BASE: [f32; 4] = [0.8, 0.4, 0.2, 1.0];
const LAYER: [f32; 4] = [0.2, 0.6, 0.4, 1.0];

pub fn blend_modes() -> impl Iterator<Item = BlendMode> {
    let ParameterType::Choice(names) = BlendMode::TYPE else { panic!("no choice") };
    names.iter().filter_map(|it| BlendMode::from_argument(&Argument::Choice(it)))
}

fn pixel(scene: &Scene) -> [u8; 4] {
    Drawn::of(scene, [4, 4]).at(1, 2)
}

fn of_light(mix: impl Fn(f32, f32) -> f32) -> [f32; 4] {
    let band = |at: usize| srgb_of(mix(linear_of(BASE[at]), linear_of(LAYER[at])).clamp(0.0, 1.0));
    [band(0), band(1), band(2), 1.0]
}

#[test]
fn each_blend_mode_gives_what_the_arithmetic_or_the_blend_of_bitmaps_does() {
    for mode in blend_modes() {
        let expected = match mode {
            BlendMode::Add => of_light(|base, layer| base + layer),
            BlendMode::Subtract => of_light(|base, layer| base - layer),
            _ => {
                let [base, layer] = [BASE, LAYER].map(|it| run(Flat { color: Color(it) }, ()));
                let blended = run(Blend { mode, opacity: 1.0 }, (base, layer, None));
                let page = blended.sample(Size::new([1, 1]).unwrap(), &context()).unwrap();
                let band = |at: usize| page.planes()[at][0].clamp(0.0, 1.0);
                [band(0), band(1), band(2), 1.0]
            }
        };
        let blend = BlendPictures { mode, amount: 1.0 };
        println!("{mode:?}");
        assert_color(pixel(&run(blend, (flat(BASE), flat(LAYER)))), expected);
    }
}

#[test]
fn a_blend_goes_by_its_amount_and_by_what_covers() {
    let quarter = BlendPictures { amount: 0.25, ..Default::default() };
    let expected = of_light(|base, layer| 0.75 * base + 0.25 * layer);
    assert_color(pixel(&run(quarter, (flat(BASE), flat(LAYER)))), expected);
    assert_color(
        pixel(&run(Crossfade { amount: 0.25 }, (flat(BASE), Some(flat(LAYER))))),
        expected,
    );
    let multiply = || BlendPictures { mode: BlendMode::Multiply, amount: 1.0 };
    assert_color(pixel(&run(multiply(), (flat([0.0; 4]), flat(LAYER)))), LAYER);
    assert_color(pixel(&run(multiply(), (flat(BASE), flat([0.0; 4])))), BASE);
}

#[test]
fn a_mask_is_a_scene_or_a_bitmap_or_both() {
    let bitmap = || Some(run(Flat { color: Color([0.6, 0.6, 0.6, 1.0]) }, ()));
    let masked = |operator: MaskPicture, mask, bitmap| {
        pixel(&run(operator, (flat(BASE), Some(flat(LAYER)), mask, bitmap)))
    };
    let mixed = |kept: f32| of_light(|base, layer| kept * base + (1.0 - kept) * layer);
    assert_color(masked(MaskPicture::default(), Some(grey(0.2)), None), mixed(0.2));
    assert_color(masked(MaskPicture::default(), None, bitmap()), mixed(0.6));
    assert_color(masked(MaskPicture::default(), Some(grey(0.2)), bitmap()), mixed(0.12));
    let by_alpha = MaskPicture { channel: MaskChannel::Alpha, invert: true, amount: 1.0 };
    assert_color(masked(by_alpha, Some(flat([0.0, 0.0, 0.0, 0.2])), None), mixed(0.8));
    let cut = run(MaskPicture::default(), (flat(BASE), None, None, bitmap()));
    assert_color(pixel(&cut), [0.8, 0.4, 0.2, 0.6]);
}

#[test]
fn a_grade_follows_its_formulas() {
    let graded = |grade: Grade| pixel(&run(grade, flat(BASE)));
    let each = |curve: fn(f32) -> f32| [curve(BASE[0]), curve(BASE[1]), curve(BASE[2]), 1.0];
    let usual = Grade::default;
    assert_color(graded(Grade { exposure: -1.0, ..usual() }), of_light(|base, _| base / 2.0));
    let steep = each(|it| it * it / (it * it + (1.0 - it) * (1.0 - it)));
    assert_color(graded(Grade { contrast: 2.0, ..usual() }), steep);
    assert_color(graded(Grade { saturation: 0.0, ..usual() }), each(|_| 0.4706));
    let wheels = Grade { lift: [0.1; 3], gamma: [2.0; 3], gain: [0.9; 3], ..usual() };
    assert_color(graded(wheels), each(|it| 0.1 + 0.8 * it.sqrt()));
    let warm = square(&run(Grade { temperature: 1.0, ..usual() }, grey(0.4))).light_at(5, 5);
    assert!(warm[0] > warm[1] && warm[1] > warm[2]);
    assert_near(0.2126 * warm[0] + 0.7152 * warm[1] + 0.0722 * warm[2], linear_of(0.4), 0.003);
    assert_eq!(pixel(&run(Grade { lift: [0.5; 3], ..usual() }, flat([0.0; 4]))), [0; 4]);
}

#[test]
fn a_vignette_takes_its_amount_from_the_corners_and_nothing_from_the_middle() {
    let drawn = square(&run(Vignette { amount: 0.6, ..Default::default() }, grey(1.0)));
    assert_eq!(drawn.at(64, 64), [255; 4]);
    assert_near(drawn.light_at(0, 127)[0], 0.4, 0.008);
    assert_eq!(pixel(&run(Vignette::default(), flat([0.0; 4]))), [0; 4]);
}

#[test]
fn grain_has_its_deviation_and_goes_by_its_seed() {
    let grainy =
        |seed, size| square(&run(Grain { amount: 0.05, size, seed, color: 0.3 }, grey(0.5)));
    // A pixel that holds four grains has half their deviation.
    for (size, deviation) in [(1.5 / 128.0, 0.05), (0.5 / 128.0, 0.025)] {
        let levels =
            Vec::from_iter(grainy(1, size).pixels.iter().map(|it| f32::from(it[1]) / 255.0));
        let mean =
            |of: &dyn Fn(&f32) -> f32| levels.iter().map(of).sum::<f32>() / levels.len() as f32;
        assert_near(mean(&|it| *it), 0.502, 0.003);
        assert_near(mean(&|it| (it - 0.502).powi(2)).sqrt(), deviation, 0.002);
    }
    assert_eq!(grainy(1, 0.01).pixels, grainy(1, 0.01).pixels);
    assert_ne!(grainy(1, 0.01).pixels, grainy(2, 0.01).pixels);
}

#[test]
fn dither_shows_what_lies_between_two_levels() {
    let picture = run(Picture::default(), run(Flat { color: Color([0.0, 0.0, 0.0, 1.0]) }, ()));
    let drawn = square(&run(Grade { lift: [40.4 / 255.0; 3], ..Default::default() }, picture));
    assert!(drawn.pixels.iter().all(|it| [40, 41].contains(&it[0])));
    let sum = drawn.pixels.iter().map(|it| f32::from(it[0])).sum::<f32>();
    assert_near(sum / drawn.pixels.len() as f32, 40.4, 0.1);
}
