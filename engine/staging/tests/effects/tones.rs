//! Very bright light, and colours that are meant for the screen, on their way through effects.

use werkbank_graph::Key;
use werkbank_modelling::Cube;
use werkbank_render::Frame;
use werkbank_scene::{
    Attribute, Blend, Body, Bounds, Coat, Content, DepthTest, Interleaved, Model, Node, Number,
    Pass, Passes, Program, Scene, Shading, States, ToneCurve,
};
use werkbank_staging::{Add, Bloom, Blur, DepthOfField, Grade, PutMesh, Sprite, Tone, Vignette};
use werkbank_tests::{context, run};

use crate::lens::{card, glowing, seen};
use crate::{Spread, assert_color, assert_near, lay, square};

/// A line of light on black, 64 pixels long. It covers half of each pixel of column 64.
fn filament(light: f32) -> Scene {
    let put =
        PutMesh { scale: [0.5, 64.0, 0.001], translate: [0.25, 0.0, -5.0], ..Default::default() };
    let line = run(put, (run(Cube::default(), ()), Some(glowing([1.0; 3], light))));
    seen(line, card(500.0, 5.01, glowing([0.0; 3], 1.0)))
}

fn captioned(scene: Scene) -> Scene {
    lay(Sprite { position: [0.0; 2], size: [0.01; 2], ..Default::default() }, Some(scene))
}

#[test]
fn a_bright_edge_stays_smooth_under_layers_and_effects() {
    let lens = |it| run(DepthOfField { focus: 5.0, aperture: 0.02 }, it);
    let faint = Bloom { amount: 0.001, ..Default::default() };
    let line = || filament(30.0);
    for scene in [captioned(line()), run(Vignette::default(), line()), run(faint, lens(line()))] {
        assert_near(square(&scene).light_at(64, 64)[0], 0.5, 0.02);
    }
}

#[test]
fn effects_that_dim_or_spread_a_thin_light_get_all_of_it() {
    let sum = |scene: Scene| Spread::of(&square(&scene)).sum;
    let darker = Grade { exposure: -4.0, ..Default::default() };
    assert_near(sum(run(darker, filament(8.0))), 32.0 * 8.0 / 16.0, 0.5);
    assert_near(sum(run(Blur { radius: 0.03 }, filament(8.0))), 32.0 * 8.0, 8.0);
    let bloom = Bloom { amount: 0.05, threshold: 0.0, radius: 0.1, ..Default::default() };
    assert_near(sum(run(bloom, filament(8.0))), 32.0 + 32.0 * 8.0 * 0.05, 1.5);
}

#[test]
fn more_added_light_than_a_target_holds_is_white() {
    let added = Passes::change_last(&glowing([1.0; 3], 1000.0), |it| {
        (it.states, it.tint) = (States::of(Blend::Add), it.tint.with_x(16000.0).with_y(16000.0));
    });
    let add = |all, it: u8| {
        run(Add {}, (all, Some(card(500.0, 0.5 * f32::from(it), added.clone())), None, None))
    };
    let hot = (1..7).fold(filament(0.0), add);
    for scene in [hot.clone(), run(Bloom::default(), hot)] {
        for is_smooth in [true, false] {
            let frame = Frame { is_smooth, ..Frame::of(&scene, [3, 3]) };
            assert_eq!(frame.take(&context()).expect("a picture").pixels[16..20], [255; 4]);
        }
    }
}

/// A pass with stages of its own that fills the picture with a colour, as those of UPM files do.
fn shown(color: [f32; 4], blend: Blend) -> Scene {
    let [red, green, blue, alpha] = color;
    let mut program = Program::new(format!(
        "@vertex fn place(@location(0) corner: vec2f) -> @builtin(position) vec4f {{
            return vec4f(corner, 1.0, 1.0);
        }}
        @fragment fn fragment() -> @location(0) vec4f {{
            return finish_shown(vec4f({red:?}, {green:?}, {blue:?}, {alpha:?}), 1.0);
        }}"
    ));
    program.has_own_stages = true;
    let states = States { depth_test: DepthTest::Always, ..States::of(blend) };
    let pass = Pass { shading: Shading::Program(program), states, ..Pass::new(blend) };
    let corner = Attribute { location: 0, number: Number::Float, count: 2 };
    let corners = Interleaved::new(&[(corner, &[-1.0, -1.0, 3.0, -1.0, -1.0, 3.0])]);
    let body = Body::Triangles(corners, vec![[0, 1, 2]].into());
    let model = Model::new(vec![Coat::new(
        (body, Key::of("cover"), Bounds::around([Default::default()])),
        pass,
        (None, 1.0),
    )]);
    Scene::new(Node::holding(Content::Model(model.into())), &context()).expect("a scene")
}

#[test]
fn colours_for_the_screen_keep_their_levels_under_any_tone_and_effect() {
    let both = |first, second| run(Add {}, (first, Some(second), None, None));
    let lens = |it| run(Vignette::default(), it);
    for curve in [ToneCurve::Neutral, ToneCurve::Filmic, ToneCurve::Clip] {
        let toned = |it| run(Tone { curve, exposure: -2.0 }, Some(it));
        let product =
            both(shown([1.0; 4], Blend::Opaque), shown([1.0, 0.5, 0.0, 1.0], Blend::Multiply));
        for scene in [captioned(product.clone()), lens(product)] {
            assert_color(square(&toned(scene)).at(64, 64), [1.0, 0.5, 0.0, 1.0]);
        }
        for color in [[0.95, 0.9, 0.7, 1.0], [0.5, 0.6, 0.4, 1.0]] {
            let among_light = both(filament(1.0), shown(color, Blend::Opaque));
            assert_color(square(&toned(lens(among_light))).at(64, 64), color);
        }
    }
}
