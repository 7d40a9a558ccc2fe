//! Numbers and sizes that no caller means, but some will pass.

use werkbank_draw::fonts::{Face, Shaper};
use werkbank_draw::kurbo::{Line, Point, Rect, Shape, TranslateScale};
use werkbank_draw::{Color, Element, Image, ImagePlacement, Options, Renderer, Stroke, Target};

use crate::random::{Dice, elements};
use crate::screen::{Screen, list_of, plain};

#[test]
fn odd_numbers_anywhere_give_one_picture_and_no_panic() {
    let mut native = Screen::new();
    let mut portable = Screen::with(Options { portable: true, ..Options::default() });
    let mut dice = Dice::new(1);
    for case in 0..2000 {
        dice.oddness = dice.pick([0.03, 0.1, 0.3]);
        let things = dice.things(6);
        native.draw(&elements(&things));
        portable.renderer.invalidate();
        portable.draw(&elements(&things));
        native.assert_equals(&portable, case);
    }
}

#[test]
fn any_scene_can_be_zoomed_into_and_out_of() {
    let mut dice = Dice::new(2);
    let mut screen = Screen::new();
    for _ in 0..40 {
        let mut things = dice.things(6);
        let center = dice.point();
        for exponent in -4..=8 {
            for thing in &mut things {
                thing.transform = TranslateScale::from_scale_about(10_f64.powi(exponent), center);
            }
            screen.draw(&elements(&things));
            assert!(screen.pixels.iter().all(|pixel| pixel >> 24 == 0));
        }
    }
}

#[test]
fn an_endless_rectangle_fills_the_screen_and_a_senseless_one_nothing() {
    let endless = Rect::ZERO.inflate(f64::INFINITY, f64::INFINITY);
    for radius in [0.0, 5.0] {
        let list = list_of(|list| list.rounded(endless, radius, Color::WHITE));
        assert_eq!(Screen::showing(plain(&list)).worst_error(|_| 1.0), 0.0);
    }
    for rect in [Rect::new(f64::NAN, 0.0, 9.0, 9.0), Rect::new(9.0, 9.0, 0.0, 0.0)] {
        assert!(list_of(|list| list.rect(rect, Color::WHITE)).is_empty());
    }
}

#[test]
fn a_target_without_pixels_has_no_damage() {
    let things = Dice::new(3).things(10);
    let mut renderer = Renderer::new();
    for (width, height, length) in [(0, 0, 0), (0, 7, 0), (7, 0, 0), (7, 7, 3)] {
        let target = Target { pixels: &mut vec![0; length], width, height };
        assert_eq!(renderer.render(target, Color::BLACK, &elements(&things)), []);
    }
}

#[test]
fn ten_megabytes_in_one_line_are_drawn_at_any_zoom() {
    let line = Shaper::new().shape(&"Werkbank! ".repeat(1 << 20), Face::Regular);
    let list = list_of(|list| list.text(&line, Point::new(0.0, 0.0), 13.0, Color::WHITE));
    for zoom in [1e-2, 0.2, 1.0, 10.0] {
        let transform = TranslateScale::new((0.0, 100.0).into(), zoom);
        assert!(Screen::showing(Element { transform, ..plain(&list) }).ink() > 1.0, "{zoom}");
    }
}

#[test]
fn countless_dashes_become_a_fainter_line() {
    let path = Line::new((-1e12, 20.5), (1e12, 20.5)).to_path(0.0);
    let stroke = Stroke { width: 1.0, dash: Some([1.0, 9.0]) };
    let list = list_of(|list| list.stroke_path(&path, stroke, Color::WHITE));
    assert_eq!(Screen::showing(plain(&list)).at(100, 20), 0x333333);
}

#[test]
fn an_image_without_texels_draws_nothing() {
    let (dest, source) = (Rect::new(0.0, 0.0, 50.0, 50.0), Rect::new(0.0, 0.0, 1.0, 1.0));
    for (width, height) in [(0, 0), (0, 5), (5, 5)] {
        let image = Image::from_rgba8(width, height, &[]);
        let placement = ImagePlacement { dest, source, radius: 0.0, opacity: 1.0 };
        let list = list_of(|list| list.image(&image, placement));
        assert_eq!(Screen::showing(plain(&list)).ink(), 0.0);
    }
}
