//! Text against the area and place of its outlines.

use werkbank_draw::fonts::{Face, Shaper};
use werkbank_draw::kurbo::{ParamCurveNearest, PathSeg, Point, Rect, Shape, TranslateScale, Vec2};
use werkbank_draw::{Color, DrawList, Element};

use crate::random::Dice;
use crate::screen::{Screen, list_of, plain, sampled};

fn written(text: &str, origin: Point, size: f64) -> DrawList {
    let line = Shaper::new().shape(text, Face::Regular);
    list_of(|list| list.text(&line, origin, size, Color::WHITE))
}

#[test]
fn a_glyph_matches_its_outline_at_any_size_and_place() {
    let mut dice = Dice::new(1);
    for size in [3.0, 7.7, 11.0, 12.4, 13.0, 25.9, 26.3, 41.0, 90.0, 128.0, 129.0] {
        let letter = dice.pick(["g", "R", "&"]);
        let outline = Shaper::new().shape(letter, Face::Regular).glyphs()[0].glyph.outline();
        let origin = Point::new(dice.between(50.0, 70.0), dice.between(70.0, 80.0));
        let outline = TranslateScale::new(origin.to_vec2(), size) * outline;
        let bounds = outline.bounding_box();
        let screen = Screen::showing(plain(&written(letter, origin, size)));
        let error = screen.worst_error(|pixel| {
            let crosses = |edge: PathSeg| {
                Shape::bounding_box(&edge).overlaps(pixel)
                    && edge.nearest(pixel.center(), 0.01).distance_sq < 0.5
            };
            match pixel.overlaps(bounds) && outline.segments().any(crosses) {
                true => sampled(pixel, |point| outline.contains(point)),
                false => f64::from(u8::from(outline.contains(pixel.center()))),
            }
        });
        // Larger masks have two positions per pixel, and tiny-skia has four.
        assert!(error < if size < 20.0 { 0.13 } else { 0.3 }, "{letter} at {size}: {error}");
    }
}

#[test]
fn a_line_keeps_its_ink_from_a_speck_to_a_headline() {
    let text = "the quick brown fox";
    let line = Shaper::new().shape(text, Face::Regular);
    let area: f64 = line.glyphs().iter().map(|placed| placed.glyph.outline().area().abs()).sum();
    for size in [0.5, 1.9, 2.1, 5.0, 12.0, 20.0] {
        let ink = Screen::showing(plain(&written(text, Point::new(5.2, 50.4), size))).ink();
        let tolerance = if size < 2.0 { 0.2 } else { 0.03 };
        assert!((ink / (area * size * size) - 1.0).abs() < tolerance, "{size}: {ink}");
    }
}

#[test]
fn text_moves_by_any_fraction_of_a_pixel() {
    let center = |origin: Point| {
        let screen = Screen::showing(plain(&written("Hello", origin, 12.0)));
        let moments = screen.greens().map(|(pixel, green)| pixel.center().to_vec2() * green);
        moments.sum::<Vec2>() / screen.ink() - origin.to_vec2()
    };
    let first = center(Point::new(20.0, 40.0));
    for step in 1..20 {
        let shift = Vec2::new(0.053, 0.047) * f64::from(step);
        assert!((center(Point::new(20.0, 40.0) + shift) - first).length() < 0.03, "{shift:?}");
    }
}

#[test]
fn at_rest_the_tops_and_feet_of_letters_are_sharp() {
    for size in [11.0, 12.0, 13.0, 16.25, 19.5] {
        for letter in ["z", "Z"] {
            let list = written(letter, Point::new(20.3, 40.4), size);
            let screen = Screen::showing(Element { snap: 1.0, ..plain(&list) });
            let brightest = |y| (15..40).map(|x| screen.at(x, y) & 0xff).max().unwrap();
            let rows: Vec<u32> = (0..60).map(brightest).filter(|&value| value > 16).collect();
            // The bars of a z are 0.08 em thick, so not quite a pixel at the smallest size.
            assert!(rows[0] > 200 && rows[rows.len() - 1] > 200, "{letter} at {size}: {rows:?}");
        }
    }
}

#[test]
fn the_edges_of_light_text_are_weighed_by_their_light() {
    let list = written("Hamburgefonts", Point::new(10.0, 40.0), 13.0);
    let mut corrected = Screen::new();
    corrected.draw(&[plain(&list)]);
    let coverage = Screen::showing(plain(&list));
    let green = |pixel: Rect| f64::from(coverage.at(pixel.x0 as usize, pixel.y0 as usize) & 0xff);
    // The curve is a parabola, which stays below the steep start of the true one.
    assert!(corrected.worst_error(|pixel| (green(pixel) / 255.0).powf(1.0 / 1.8)) < 0.125);
    assert!(corrected.ink() > 1.1 * coverage.ink());
}
