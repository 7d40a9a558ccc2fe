//! What becomes of the effects of scenes that are added or blended.

use werkbank_scene::{Scene, TargetSize, ToneCurve};
use werkbank_staging::{
    Add, BlendPictures, Blur, CopyPicture, Fxaa, Grain, LayerBlend, Sprite, Tone, Vignette,
};
use werkbank_tests::run;
use werkbank_texture::BlendMode;

use crate::lens::{card, glowing, seen};
use crate::{Spread, assert_near, lay, square};

fn lamp(light: f32) -> Scene {
    seen(card(32.0, 5.0, glowing([1.0; 3], light)), card(500.0, 9.0, glowing([0.0; 3], 1.0)))
}

fn both(first: Scene, second: Scene) -> Scene {
    run(Add {}, (first, Some(second), None, None))
}

fn marked(x: f32, scene: Scene) -> Scene {
    let (position, size, blend) = ([x, 0.1], [0.1; 2], LayerBlend::Add);
    lay(Sprite { position, size, blend, ..Default::default() }, Some(scene))
}

#[test]
fn effects_after_a_smaller_target_still_see_the_whole_picture() {
    let small = run(CopyPicture { size: TargetSize::Medium, ..Default::default() }, lamp(1.0));
    let spread = Spread::of(&square(&both(small, run(Fxaa::default(), lamp(1.0)))));
    assert_near(spread.middle[0], 64.0, 0.5);
    assert_near(spread.sum, 32.0 * 32.0, 40.0);
}

#[test]
fn what_several_inputs_begin_with_counts_once() {
    let dark = || run(Vignette::default(), lamp(1.0));
    let (titled, grainy) = (|| marked(0.2, dark()), |it| run(Grain::default(), it));
    let same = |added: Scene, expected: Scene| assert_eq!(added.chain.key(), expected.chain.key());
    same(both(dark(), titled()), titled());
    same(both(titled(), dark()), titled());
    same(both(titled(), grainy(titled())), grainy(titled()));
    same(both(marked(0.5, titled()), marked(0.8, titled())), marked(0.8, marked(0.5, titled())));
}

#[test]
fn light_comes_first_and_layers_come_last_whichever_input_has_them() {
    let (blurred, grainy) = (|it| run(Blur::default(), it), |it| run(Grain::default(), it));
    let added = both(marked(0.2, grainy(lamp(1.0))), blurred(lamp(1.0)));
    assert_eq!(added.chain.key(), marked(0.2, grainy(blurred(lamp(1.0)))).chain.key());
}

#[test]
fn a_blended_scene_has_its_own_tone_whatever_is_upstream() {
    let dim = run(Tone { curve: ToneCurve::Clip, exposure: -3.0 }, Some(lamp(4.0)));
    for mode in [BlendMode::Normal, BlendMode::Add] {
        for source in [lamp(0.0), run(Fxaa::default(), lamp(0.0))] {
            let blended = run(BlendPictures { mode, amount: 1.0 }, (source, dim.clone()));
            assert_near(square(&blended).light_at(64, 64)[0], 0.5, 0.006);
        }
    }
}
