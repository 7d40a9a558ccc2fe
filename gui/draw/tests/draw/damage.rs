//! The picture depends on the elements alone, and only what changed is redrawn.

use werkbank_draw::kurbo::{Rect, TranslateScale, Vec2};
use werkbank_draw::{Color, DrawList, Element, Elements, Options, PixelRect, Renderer, Target};

use crate::random::{Dice, elements};
use crate::screen::{HEIGHT, Screen, WIDTH, list_of, plain};

const WHOLE: PixelRect = PixelRect { x: 0, y: 0, width: WIDTH as u32, height: HEIGHT as u32 };

#[test]
fn redrawing_the_damage_equals_redrawing_everything() {
    let mut dice = Dice::new(1);
    let mut things = dice.things(12);
    let mut screen = Screen::new();
    for case in 0..1500 {
        let (index, other) = (dice.below(things.len()), dice.below(things.len()));
        match dice.below(10) {
            6 if things.len() > 6 => _ = things.remove(index),
            7 if things.len() < 20 => things.insert(index, dice.thing()),
            8 => things.iter_mut().step_by(other + 1).for_each(|thing| *thing = dice.thing()),
            0 => things[index].transform += Vec2::new(dice.size(9.0), -dice.size(9.0)),
            1 => things[index].opacity = dice.between(0.0, 2.0),
            2 => things[index].snap = dice.between(0.0, 1.0),
            3 => things[index].clip = dice.rect(),
            4 => things.swap(index, other),
            5 => things[index].list = dice.thing().list,
            _ => things[index] = dice.thing(),
        }
        let mut presented = screen.pixels.clone();
        for PixelRect { x, y, width, height } in screen.draw(&elements(&things)) {
            for row in y..y + height {
                let start = row as usize * WIDTH + x as usize;
                let span = start..start + width as usize;
                presented[span.clone()].copy_from_slice(&screen.pixels[span]);
            }
        }
        assert!(presented == screen.pixels, "case {case} drew outside its damage");
        let mut fresh = Screen::new();
        fresh.draw(&elements(&things));
        screen.assert_equals(&fresh, case);
    }
}

#[test]
fn the_portable_rasteriser_gives_the_same_bits() {
    let mut dice = Dice::new(2);
    let mut native = Screen::new();
    let mut portable = Screen::with(Options { portable: true, ..Options::default() });
    for case in 0..400 {
        let things = dice.things(8);
        native.draw(&elements(&things));
        portable.draw(&elements(&things));
        native.assert_equals(&portable, case);
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let mut dice = Dice::new(3);
    let mut screens = [1, 2, 3, 7].map(|threads| Screen {
        renderer: Renderer::with_threads(threads),
        pixels: vec![0; 25 * WIDTH * HEIGHT],
        width: 5 * WIDTH,
    });
    for case in 0..10 {
        let mut things = dice.things(150);
        for thing in &mut things {
            thing.transform += Vec2::new(dice.between(0.0, 800.0), dice.between(0.0, 440.0));
        }
        for screen in &mut screens {
            screen.draw(&elements(&things));
        }
        screens.iter().for_each(|screen| screen.assert_equals(&screens[0], case));
    }
}

#[test]
fn leaving_out_hidden_elements_changes_no_pixel() {
    let mut dice = Dice::new(4);
    for case in 0..400 {
        let things = dice.things(10);
        // Just below 1, an element hides nothing, and is still opaque in `f32`.
        let mut sheer = elements(&things);
        sheer.iter_mut().for_each(|element| element.opacity = element.opacity.min(1.0 - 1e-12));
        let (mut culled, mut complete) = (Screen::new(), Screen::new());
        culled.draw(&elements(&things));
        complete.draw(&sheer);
        culled.assert_equals(&complete, case);
    }
}

#[test]
fn appended_lists_look_like_the_lists_one_by_one() {
    let mut dice = Dice::new(5);
    for case in 0..300 {
        let (mut things, mut joined) = (dice.things(5), DrawList::default());
        for thing in &things {
            joined.append(&thing.list, thing.transform.translation);
        }
        // A list is cut off at its outer box. Specks far outside give all the same room.
        for list in things.iter_mut().map(|thing| &mut thing.list).chain([&mut joined]) {
            list.set_clip(None);
            for far in [-1e4, 1e4] {
                list.rect(Rect::new(far, far, far + 1.0, far + 1.0), Color::WHITE);
            }
        }
        let single = things.iter().map(|thing| Element {
            transform: TranslateScale::translate(thing.transform.translation),
            ..plain(&thing.list)
        });
        let (mut one, mut many) = (Screen::new(), Screen::new());
        one.draw(&[plain(&joined)]);
        many.draw(&single.collect::<Vec<_>>());
        let differ = |(a, b): &(&u32, &u32)| {
            a.to_be_bytes().into_iter().zip(b.to_be_bytes()).any(|(a, b)| a.abs_diff(b) > 1)
        };
        assert_eq!(one.pixels.iter().zip(&many.pixels).find(differ), None, "case {case}");
    }
}

#[test]
fn a_small_change_damages_little_and_a_hidden_one_nothing() {
    let dot = |color| list_of(|list| list.rect(Rect::new(80.0, 40.0, 90.0, 50.0), color));
    let (white, red) = (dot(Color::WHITE), dot(Color::hex(0xff0000)));
    let lid = list_of(|list| list.rounded(Rect::new(75.0, 35.0, 95.0, 55.0), 4.0, Color::WHITE));
    let mut screen = Screen::new();
    assert_eq!(screen.draw(&[plain(&white)]), [WHOLE]);
    assert_eq!(screen.draw(&[plain(&dot(Color::WHITE))]), []);
    assert_eq!(screen.draw(&[plain(&red)]), [PixelRect { x: 79, y: 32, width: 12, height: 32 }]);

    screen.draw(&[plain(&red), plain(&lid)]);
    assert_eq!(screen.draw(&[plain(&white), plain(&lid)]), []);
    let veil = Element { opacity: 0.9, ..plain(&lid) };
    screen.draw(&[plain(&red), veil]);
    assert_ne!(screen.draw(&[plain(&white), veil]), []);
}

#[test]
fn a_new_size_or_background_or_invalidating_redraws_everything() {
    let mut screen = Screen::new();
    screen.draw(&[]);
    screen.renderer.invalidate();
    assert_eq!(screen.draw(&[]), [WHOLE]);
    screen.width = HEIGHT;
    assert_eq!(screen.draw(&[]), [PixelRect { width: WHOLE.height, height: WHOLE.width, ..WHOLE }]);
    let target = Target { pixels: &mut screen.pixels, width: WHOLE.height, height: WHOLE.width };
    screen.renderer.render(target, Color::hex(0x123456), &[]);
    assert!(screen.pixels.iter().all(|&pixel| pixel == 0x123456));
}

/// Elements of which one is said to have changed.
struct OneChanged<'a>(Vec<Element<'a>>, [usize; 1]);

impl Elements for OneChanged<'_> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn element(&self, index: usize) -> Element<'_> {
        self.0[index]
    }

    fn changed(&self) -> Option<&[usize]> {
        Some(&self.1)
    }
}

#[test]
fn naming_what_changed_equals_comparing_everything() {
    let mut dice = Dice::new(6);
    let mut things = dice.things(12);
    let (mut told, mut compared) = (Screen::new(), Screen::new());
    for case in 0..200 {
        let index = dice.below(things.len());
        match dice.below(20) {
            0 => things.insert(index, dice.thing()),
            1 => [&mut told, &mut compared].into_iter().for_each(|it| it.renderer.invalidate()),
            _ => things[index] = dice.thing(),
        }
        let target = Target { pixels: &mut told.pixels, width: WHOLE.width, height: WHOLE.height };
        let changes = OneChanged(elements(&things), [index]);
        let damage = told.renderer.render_changes(target, Color::BLACK, &changes);
        assert_eq!(damage, compared.draw(&changes.0), "case {case}");
        told.assert_equals(&compared, case);
    }
}

#[test]
fn leaving_out_the_covered_parts_of_wires_does_not_show() {
    let mut dice = Dice::new(7);
    for case in 0..150 {
        let wires = list_of(|list| {
            (0..8).for_each(|_| list.spline(dice.curve(), dice.between(0.5, 9.0), Color::WHITE));
        });
        let boxes = list_of(|list| {
            for fill in [1.0, 1.0, 0.9, 1.0].map(|alpha| Color::hex(0x304050).with_alpha(alpha)) {
                let [radius, border] = [30.0, 3.0].map(|most| dice.between(-most / 2.0, most));
                list.bordered(dice.rect(), radius, fill, border, Color::WHITE.with_alpha(0.5));
            }
        });
        let front = Element { clip: dice.rect().inflate(40.0, 40.0), ..plain(&boxes) };
        // Just below 1 in `f32`, a box covers nothing, and its weights are as good as full.
        let sheer = Element { opacity: 1.0 - 1e-7, ..front };
        let (mut culled, mut complete) = (Screen::new(), Screen::new());
        culled.draw(&[plain(&wires), front]);
        complete.draw(&[plain(&wires), sheer]);
        let differ = |(a, b): &(&u32, &u32)| {
            a.to_be_bytes().into_iter().zip(b.to_be_bytes()).any(|(a, b)| a.abs_diff(b) > 1)
        };
        assert_eq!(culled.pixels.iter().zip(&complete.pixels).find(differ), None, "case {case}");
    }
}
