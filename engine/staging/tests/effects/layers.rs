//! Sprites and texts.

use werkbank_graph::{Color, Operator};
use werkbank_modelling::Cube;
use werkbank_scene::Scene;
use werkbank_staging::{Caption, Fit, LayerBlend, Picture, Sprite};
use werkbank_tests::{Drawn, context, run};
use werkbank_texture::{Alignment, Bitmap, Checker, Done, Flat, Lettering, Pack, Size, linear_of};

use crate::{SIDE, Spread, assert_color, assert_near, flat, grey, lay, square};

fn on_black(sprite: Sprite) -> Spread {
    Spread::of(&Drawn::of(&lay(sprite, Some(grey(0.0))), [200, 100]))
}

fn small(bitmap: Bitmap, size: [i32; 2]) -> Bitmap {
    run(Done { size }, bitmap)
}

#[test]
fn a_sprite_has_its_place_and_its_area_between_pixels_too() {
    for (size, angle) in [([0.305, 0.1], 0.0), ([0.305, 0.1], 33.0), ([0.5, 0.004], 10.0)] {
        let spread =
            on_black(Sprite { position: [0.3013, 0.457], size, angle, ..Sprite::default() });
        let area = 100.0 * size[0] * 100.0 * size[1];
        assert_near(spread.sum, area, 0.015 * area);
        assert_near(spread.middle[0], 60.26, 0.15);
        assert_near(spread.middle[1], 45.7, 0.05);
    }
}

#[test]
fn a_sprite_turns_to_the_left_about_its_anchor() {
    let hand = Sprite { size: [0.4, 0.1], anchor: [0.0, 0.5], angle: 30.0, ..Sprite::default() };
    let spread = on_black(hand);
    assert_near(spread.middle[0], 100.0 + 20.0 * 0.866, 0.05);
    assert_near(spread.middle[1], 50.0 - 20.0 * 0.5, 0.05);
}

#[test]
fn every_level_of_a_layer_reaches_the_screen() {
    let bar = |scene, level: u8| {
        let [x, tint] = [f32::from(level) / 256.0, f32::from(level) / 255.0];
        let (tint, anchor) = (Color([tint, 1.0 - tint, tint, 1.0]), [0.0; 2]);
        Some(lay(
            Sprite { position: [x, 0.0], size: [1.0; 2], anchor, tint, ..Sprite::default() },
            scene,
        ))
    };
    let drawn = Drawn::of(&(0..=255).fold(None, bar).unwrap(), [256, 64]);
    for (at, pixel) in drawn.pixels.iter().enumerate() {
        assert_eq!(*pixel, [at as u8, 255 - at as u8, at as u8, 255]);
    }
    assert_color(square(&flat([0.8, 0.4, 0.2, 0.6])).at(7, 7), [0.8, 0.4, 0.2, 0.6]);
}

#[test]
fn layers_blend_as_light_does() {
    let [below, above] = [0.6, 0.4].map(linear_of);
    for (blend, whole) in [
        (LayerBlend::Normal, above),
        (LayerBlend::Add, below + above),
        (LayerBlend::Multiply, below * above),
        (LayerBlend::Screen, below + above - below * above),
    ] {
        let sprite = Sprite { tint: Color([0.4, 0.4, 0.4, 0.8]), blend, ..Sprite::default() };
        let light = square(&lay(sprite, Some(grey(0.6)))).light_at(64, 64)[0];
        assert_near(light, 0.2 * below + 0.8 * whole, 0.006);
    }
}

#[test]
fn a_bitmap_is_upright_keeps_its_shape_and_shows_its_region() {
    let bitmap = small(run(Checker { count: [1, 1] }, ()), [64, 32]);
    let [white, black] = [1.0, 0.0].map(|it| [it, it, it, 1.0]);
    let laid = |sprite| square(&run(sprite, (None, Some(bitmap.clone()), None, None)));
    let whole = Sprite { size: [1.0; 2], ..Sprite::default() };
    for drawn in [laid(whole.clone()), square(&run(Picture { fit: Fit::Contain }, bitmap.clone()))]
    {
        assert_color(drawn.at(30, 48), white);
        assert_color(drawn.at(30, 80), black);
        assert_eq!([31, 32, 95, 96].map(|y| drawn.at(30, y)[3]), [0, 255, 255, 0]);
    }
    let mirrored = laid(Sprite { region: [1.0, 0.0, -1.0, 0.5], keeps_shape: false, ..whole });
    assert_color(mirrored.at(30, 100), black);
    let covering = square(&run(Picture::default(), bitmap));
    assert!(covering.pixels.iter().all(|it| it[3] == 255));
}

#[test]
fn the_colour_of_clear_texels_does_not_seep_into_an_outline() {
    let checker = || run(Checker { count: [1, 1] }, ());
    let packed =
        run(Pack::default(), (Some(checker()), Some(checker()), Some(checker()), Some(checker())));
    let drawn = square(&run(Picture::default(), small(packed, [8, 8])));
    let edge = Vec::from_iter(drawn.pixels.iter().filter(|it| (64..192).contains(&it[3])));
    assert!(edge.len() > 1000 && edge.iter().all(|it| it[0] > 250));
}

#[test]
fn there_is_a_sprite_at_each_point_of_a_mesh() {
    let sprite = Sprite { size: [0.125; 2], spread: 0.5, ..Sprite::default() };
    let drawn = square(&run(sprite, (Some(grey(0.0)), None, None, Some(run(Cube::default(), ())))));
    assert_near(Spread::of(&drawn).sum, 4.0 * 16.0 * 16.0, 0.5);
    assert_eq!(
        [[32, 32], [96, 32], [32, 96], [96, 96]].map(|[x, y]| drawn.at(x, y)),
        [[255; 4]; 4]
    );
    assert_eq!(drawn.counts.calls, 1);
}

#[test]
fn a_run_of_one_texture_and_blend_is_one_call_and_is_uploaded_once() {
    let bitmap = small(run(Flat::default(), ()), [4, 4]);
    let textured = |it| run(Sprite::default(), (Some(it), Some(bitmap.clone()), None, None));
    let plain = |it: Scene, blend| lay(Sprite { blend, ..Sprite::default() }, Some(it));
    let scene = plain(run(Caption::default(), Some(grey(0.123))), LayerBlend::Normal);
    let scene = plain(plain(textured(textured(scene)), LayerBlend::Add), LayerBlend::Add);
    // On the shared device, other tests would change what is uploaded.
    let device = werkbank_render::Device::start(1 << 30).unwrap();
    let (frame, context) = (werkbank_render::Frame::of(&scene, [64; 2]), werkbank_tests::context());
    let [first, second] = [(); 2].map(|()| device.render(&frame, &context).unwrap().counts);
    assert_eq!((first.calls, first.targets), (3, [2, 0, 0, 0]));
    assert!(first.uploaded > 0);
    assert_eq!(second.uploaded, 0);
}

#[test]
fn twenty_thousand_layers_are_one_step_and_one_call() {
    let pixel = |scene, at: u32| {
        let position = [at % 200, at / 200].map(|it| it as f32 + 0.5);
        let position = [position[0] / 200.0, position[1] / 100.0];
        Some(lay(Sprite { position, size: [0.01; 2], ..Sprite::default() }, scene))
    };
    let scene = (0..20_000).fold(None, pixel).unwrap();
    let drawn = Drawn::of(&scene, [200, 100]);
    assert_eq!((scene.chain.steps().len(), drawn.counts.calls), (3, 1));
    assert!(drawn.pixels.iter().all(|it| it[3] > 250));
}

#[test]
fn text_has_the_ink_of_the_same_text_in_a_bitmap() {
    let (text, position, align) = ("Fig. 8\r\nWave", [0.2, 0.55], Alignment::Left);
    let (size, angle) = (0.14, 20.0);
    let caption = Caption { text: text.into(), position, align, size, angle, ..Default::default() };
    let drawn = square(&run(caption, None));
    let bitmap =
        Lettering { text: text.into(), position, align, size, angle, ..Default::default() };
    let page = run(bitmap, ()).sample(Size::new([SIDE; 2]).unwrap(), &context()).unwrap();
    let pairs = drawn.pixels.iter().zip(&page.planes()[0]);
    let gaps = Vec::from_iter(pairs.map(|(pixel, ink)| (f32::from(pixel[3]) / 255.0 - ink).abs()));
    assert!(gaps.iter().all(|&it| it < 0.3));
    assert!(gaps.iter().sum::<f32>() < 0.05 * page.planes()[0].iter().sum::<f32>());
}

#[test]
fn a_capital_has_its_height_and_a_sharp_edge_at_any_size() {
    for (height, size) in [(40, 0.5), (600, 0.5), (100, 16.0)] {
        let letter = Caption { text: "I".into(), size, ..Default::default() };
        let drawn = Drawn::of(&run(letter, None), [200, height]);
        let column = Vec::from_iter((0..height).map(|y| f32::from(drawn.at(100, y)[3]) / 255.0));
        assert_near(column.iter().sum(), size.min(1.0) * height as f32, 0.3);
        assert!(column.iter().filter(|&&it| it > 0.0 && it < 1.0).count() <= 2);
    }
}

#[test]
fn what_cannot_be_seen_draws_nothing_and_what_cannot_be_drawn_is_refused() {
    let empty = run(Caption { text: " ".into(), ..Default::default() }, None);
    let away = run(Caption { position: [-50.0, 3.0], ..Default::default() }, Some(empty));
    let drawn = square(&lay(Sprite { size: [0.0, 1.0], ..Sprite::default() }, Some(away)));
    assert_eq!((drawn.counts.calls, drawn.at(64, 64)), (0, [0; 4]));
    let unknown =
        Caption { text: "a\u{10FFFD}".into(), ..Default::default() }.evaluate(None, &context());
    assert!(unknown.err().unwrap().to_string().contains("U+10FFFD"));
}
