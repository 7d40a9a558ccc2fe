//! Rectangles that touch show nothing of what lies below them.

use werkbank_draw::kurbo::{Point, Rect};
use werkbank_draw::{Axis, Color, Element, Image, ImagePlacement};

use crate::random::Dice;
use crate::screen::{Screen, list_of, plain};

/// The screen and more, cut into tiles at random places, in random order.
fn tiling(dice: &mut Dice, count: usize) -> Vec<Rect> {
    let mut tiles = vec![Rect::new(-5.0, -5.0, 210.0, 120.0)];
    while tiles.len() < count {
        let index = dice.below(tiles.len());
        let (tile, share) = (tiles.swap_remove(index), dice.between(0.2, 0.8));
        let Point { x, y } = tile.origin().lerp(Point::new(tile.x1, tile.y1), share);
        tiles.extend(match tile.width() > tile.height() {
            true => [Rect { x1: x, ..tile }, Rect { x0: x, ..tile }],
            false => [Rect { y1: y, ..tile }, Rect { y0: y, ..tile }],
        });
    }
    tiles
}

#[test]
fn each_pixel_of_a_tiling_is_the_mean_of_its_tiles() {
    let mut dice = Dice::new(1);
    let white = Image::from_rgba8(1, 1, &[255; 4]);
    for case in 0..20 {
        let tiles: Vec<_> = tiling(&mut dice, 40)
            .into_iter()
            .map(|tile| (tile, dice.pick([90, 200, 255])))
            .collect();
        let list = |&(dest, green): &(Rect, u32)| {
            let (color, source) = (Color::hex(green << 8), Rect::new(0.0, 0.0, 1.0, 1.0));
            list_of(|list| match green {
                90 => list.rect(dest, color),
                200 => list.gradient(dest, Axis::Vertical, color, color),
                _ => list.image(&white, ImagePlacement { dest, source, radius: 0.0, opacity: 1.0 }),
            })
        };
        let lists: Vec<_> = tiles.iter().map(list).collect();
        let opacity = dice.pick([1.0, 0.5]);
        let mut screen = Screen::new();
        screen
            .draw(&lists.iter().map(|list| Element { opacity, ..plain(list) }).collect::<Vec<_>>());
        let error = screen.worst_error(|pixel| {
            let shares =
                tiles.iter().map(|(tile, green)| pixel.intersect(*tile).area() * f64::from(*green));
            shares.sum::<f64>() * opacity / 255.0
        });
        // Each of the tiles in a pixel is rounded.
        assert!(error < 3.0 / 255.0, "case {case}: {error}");
    }
}

#[test]
fn stripes_thinner_than_a_pixel_add_up() {
    let list = list_of(|list| {
        for stripe in 0..700 {
            let [left, right] = [stripe, stripe + 1].map(|edge| 0.3 * f64::from(edge));
            list.rect(Rect::new(left, 0.0, right, 110.0), Color::WHITE);
        }
    });
    assert!(Screen::showing(plain(&list)).worst_error(|_| 1.0) < 3.0 / 255.0);
}

#[test]
fn rectangles_on_top_of_each_other_do_not_add_up() {
    let rect = Rect::new(10.5, 10.0, 30.0, 30.0);
    let list = list_of(|list| {
        list.rect(rect, Color::hex(0xff0000));
        list.rect(rect, Color::hex(0x0000ff));
    });
    assert_eq!(Screen::showing(plain(&list)).at(10, 20) >> 16, 0x40);
}

#[test]
fn a_hairline_does_not_show_through_the_rectangle_over_it() {
    let list = list_of(|list| {
        list.rect(Rect::new(20.3, 0.0, 20.7, 110.0), Color::WHITE);
        list.rect(Rect::new(10.0, 0.0, 30.0, 110.0), Color::BLACK);
    });
    assert_eq!(Screen::showing(plain(&list)).ink(), 0.0);
}

#[test]
fn nothing_shows_between_a_fill_and_its_border() {
    let rect = Rect::new(10.0, 10.0, 90.0, 90.0);
    let list = list_of(|list| {
        list.rect(rect.inflate(-2.0, -2.0), Color::WHITE);
        list.bordered(rect, 0.0, Color::BLACK, 5.5, Color::BLACK);
    });
    assert_eq!(Screen::showing(plain(&list)).ink(), 0.0);
}
