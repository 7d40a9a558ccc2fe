//! Images at their own size, smaller and larger.

use werkbank_draw::kurbo::Rect;
use werkbank_draw::{Image, ImagePlacement};

use crate::random::Dice;
use crate::screen::{HEIGHT, Screen, WIDTH, list_of, plain};

const ALL: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

fn image_of(width: usize, height: usize, texel: impl Fn(usize, usize) -> [u8; 4]) -> Image {
    let rgba: Vec<u8> = (0..width * height).flat_map(|n| texel(n % width, n / width)).collect();
    Image::from_rgba8(width as u32, height as u32, &rgba)
}

fn shown(image: &Image, source: Rect, dest: Rect) -> Screen {
    let placement = ImagePlacement { dest, source, radius: 0.0, opacity: 1.0 };
    Screen::showing(plain(&list_of(|list| list.image(image, placement))))
}

fn square(side: f64) -> Rect {
    Rect::new(0.0, 0.0, side, side)
}

#[test]
fn at_its_own_size_an_image_is_copied() {
    let texel = |x: usize, y: usize| [x as u8, (y * 2) as u8, (x * y) as u8, 255];
    let image = image_of(WIDTH, HEIGHT, texel);
    let screen = shown(&image, ALL, Rect::new(0.0, 0.0, WIDTH as f64, HEIGHT as f64));
    for (n, pixel) in screen.pixels.iter().enumerate() {
        assert_eq!(*pixel, u32::from_be_bytes(texel(n % WIDTH, n / WIDTH)) >> 8);
    }
}

#[test]
fn a_fine_chequer_shrinks_to_even_grey() {
    let image = image_of(1000, 1000, |x, y| [0, 255 * ((x + y) % 2) as u8, 0, 255]);
    for side in [490.0, 333.0, 250.0, 210.0] {
        assert!(shown(&image, ALL, square(side)).worst_error(|_| 0.5) < 0.01, "{side}");
    }
    assert_eq!(shown(&image, ALL, square(1.0)).at(0, 0), 0x008000);
}

#[test]
fn a_ramp_stays_in_its_place_at_any_scale() {
    let image = image_of(256, 256, |x, _| [0, x as u8, 0, 255]);
    let mut dice = Dice::new(1);
    for _ in 0..60 {
        let source = Rect { x0: dice.between(0.1, 0.9), x1: dice.between(0.1, 0.9), ..ALL };
        let dest = Rect::new(dice.between(-9.0, 0.0), 0.0, dice.between(203.0, 300.0), 110.0);
        let error = shown(&image, source, dest).worst_error(|pixel| {
            let along = source.x0 + source.width() * (pixel.center().x - dest.x0) / dest.width();
            (along * 256.0 - 0.5) / 255.0
        });
        assert!(error < 2.0 / 255.0, "{source:?} on {dest:?}: {error}");
    }
}

#[test]
fn magnified_texels_are_sharp_squares_with_exact_edges() {
    let image = image_of(9, 9, |x, y| [0, if (x, y) == (1, 1) { 255 } else { 0 }, 0, 255]);
    for zoom in [3.6, 7.3, 41.5, 1e8] {
        let texel = Rect::from_origin_size((60.3, 40.6), (zoom, zoom));
        let dest = Rect::from_origin_size(texel.origin() - (zoom, zoom), texel.size() * 9.0);
        let error = shown(&image, ALL, dest).worst_error(|pixel| pixel.intersect(texel).area());
        assert!(error < 1.1 / 255.0, "{zoom}: {error}");
    }
}

#[test]
fn the_colour_of_transparent_texels_never_shows() {
    let image = image_of(64, 64, |x, _| if x % 2 == 0 { [255, 0, 0, 255] } else { [0, 255, 0, 0] });
    for side in [20.0, 50.0, 150.0] {
        assert_eq!(shown(&image, ALL, square(side)).ink(), 0.0);
    }
    assert_eq!(shown(&image, ALL, square(16.0)).at(8, 8), 0x800000);
}

#[test]
fn another_image_is_damage_and_a_clone_is_not() {
    let placement = ImagePlacement { dest: square(9.0), source: ALL, radius: 0.0, opacity: 1.0 };
    let mut screen = Screen::new();
    let mut damage =
        |image: &Image| screen.draw(&[plain(&list_of(|list| list.image(image, placement)))]);
    let image = image_of(1, 1, |_, _| [255; 4]);
    damage(&image);
    assert_eq!(damage(&image.clone()), []);
    assert_ne!(damage(&image_of(1, 1, |_, _| [9; 4])), []);
}
