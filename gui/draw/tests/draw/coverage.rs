//! Each primitive against the true area that it covers in each pixel.

use std::f64::consts::PI;

use werkbank_draw::kurbo::{
    BezPath, Circle, Line, ParamCurveNearest, Point, Rect, Shape, TranslateScale, Vec2,
};
use werkbank_draw::{Axis, Color, DrawList, Element, Stroke};

use crate::random::Dice;
use crate::screen::{Screen, list_of, plain, sampled, sampled_by_distance};

const WHITE: Color = Color::WHITE;

/// Rounding to eight bits, and a little for `f32`.
const EXACT: f64 = 0.6 / 255.0;

/// On a slope, coverage from distance is off by up to 0.043, and counting samples by 1/32.
const BY_DISTANCE: f64 = 0.1;

fn drawn(build: impl FnOnce(&mut DrawList)) -> Screen {
    Screen::showing(plain(&list_of(build)))
}

fn box_distance(rect: Rect, radius: f64, point: Point) -> f64 {
    let x = (point.x - rect.center().x).abs() - rect.width() / 2.0 + radius;
    let y = (point.y - rect.center().y).abs() - rect.height() / 2.0 + radius;
    x.max(0.0).hypot(y.max(0.0)) + x.max(y).min(0.0) - radius
}

#[test]
fn a_clipped_rectangle_covers_exactly_its_area() {
    let mut dice = Dice::new(1);
    for _ in 0..200 {
        let (rect, clip) = (dice.rect(), dice.rect().inflate(50.0, 50.0));
        let list = list_of(|list| list.rect(rect, WHITE));
        let screen = Screen::showing(Element { clip, ..plain(&list) });
        let error = screen.worst_error(|pixel| pixel.intersect(rect).intersect(clip).area());
        assert!(error < EXACT, "{rect:?} in {clip:?}: {error}");
    }
}

#[test]
fn a_square_border_covers_exactly_its_area_under_any_clip() {
    let mut dice = Dice::new(2);
    for _ in 0..100 {
        let (rect, width) = (dice.rect().inflate(9.0, 9.0), dice.size(8.0));
        let clip = dice.rect().inflate(30.0, 30.0);
        let ring = drawn(|list| list.bordered(rect, 0.0, Color::TRANSPARENT, width, WHITE));
        let hole = rect.inflate(-width, -width);
        let error = ring.worst_error(|p| p.intersect(rect).area() - p.intersect(hole).area());
        assert!(error < EXACT, "{rect:?}, {width}: {error}");

        let clipped = drawn(|list| {
            list.set_clip(Some(clip));
            list.bordered(rect, 0.0, WHITE, width, WHITE);
        });
        let error = clipped.worst_error(|pixel| pixel.intersect(rect).intersect(clip).area());
        assert!(error < 2.0 * EXACT, "{rect:?} in {clip:?}: {error}");
    }
}

#[test]
fn a_rounded_box_and_its_border_match_their_outlines() {
    let mut dice = Dice::new(3);
    for _ in 0..60 {
        let rect = dice.rect().inflate(8.0, 8.0);
        let (radius, width) = (dice.between(2.0, 8.0), dice.between(1.0, 2.0));
        let outer = |pixel| sampled_by_distance(pixel, |p| box_distance(rect, radius, p));
        let inner = |pixel| sampled_by_distance(pixel, |p| box_distance(rect, radius, p) + width);
        let error = drawn(|list| list.rounded(rect, radius, WHITE)).worst_error(outer);
        assert!(error < BY_DISTANCE, "{rect:?}, {radius}: {error}");
        let ring = drawn(|list| list.bordered(rect, radius, Color::BLACK, width, WHITE));
        let error = ring.worst_error(|pixel| outer(pixel) - inner(pixel));
        assert!(error < 1.5 * BY_DISTANCE, "{rect:?}, {radius}, {width}: {error}");
    }
}

#[test]
fn discs_and_lines_have_the_area_of_their_formula() {
    let mut dice = Dice::new(4);
    for _ in 0..60 {
        let center = Point::new(dice.between(90.0, 110.0), dice.between(54.0, 56.0));
        let disc = Circle::new(center, dice.between(3.0, 50.0));
        let area = PI * disc.radius * disc.radius;
        let rounded = drawn(|list| list.rounded(disc.bounding_box(), 1e3, WHITE)).ink();
        assert!((rounded - area).abs() < 1.0, "{rounded} for {area}");
        // Chords cut a little off a flattened circle.
        let filled = drawn(|list| list.fill_path(&disc.to_path(1e-3), WHITE)).ink();
        assert!((filled - area).abs() < 0.05 * disc.perimeter(0.0), "{filled} for {area}");

        let arm = Vec2::from_angle(dice.between(0.0, PI)) * 35.0;
        let width = 0.2 + dice.size(32.0);
        let area = 70.0 * width + PI * width * width / 4.0;
        let line = drawn(|list| list.line(center - arm, center + arm, width, WHITE)).ink();
        // Near 45°, the centres of pixels meet a thin line at few different distances.
        let tolerance = 0.13 / width.max(1.0);
        assert!((line / area - 1.0).abs() < tolerance, "{line} for {area}");
    }
}

#[test]
fn a_translucent_spline_is_painted_once_even_where_it_crosses_itself() {
    let mut dice = Dice::new(5);
    for width in [1.5, 2.0, 3.0, 8.0, 20.0, 30.0] {
        let curve = dice.curve();
        let distance = |point| curve.nearest(point, 1e-2).distance_sq.sqrt() - width / 2.0;
        let screen = drawn(|list| list.spline(curve, width, WHITE.with_alpha(0.6)));
        let error = screen.worst_error(|pixel| 0.6 * sampled_by_distance(pixel, distance));
        // In the crook of a crossing, the nearest distance sees only one of the two edges.
        assert!(error < 0.6 * 0.3, "{curve:?}, {width}: {error}");
    }
}

#[test]
fn a_polygon_that_leaves_the_screen_fills_by_the_non_zero_rule() {
    let mut dice = Dice::new(6);
    for _ in 0..20 {
        let far = TranslateScale::from_scale_about(dice.pick([1.0, 5.0, 1e6]), (90.0, 45.0));
        let corners = [(); 6].map(|()| far * dice.point());
        let edges = [0, 1, 2, 3, 4, 5].map(|n| Line::new(corners[n], corners[(n + 1) % 6]));
        let path = BezPath::from_path_segments(edges.into_iter().map(Into::into));
        let error = drawn(|list| list.fill_path(&path, WHITE)).worst_error(|pixel| {
            match edges.iter().any(|edge| edge.nearest(pixel.center(), 0.0).distance_sq < 0.5) {
                true => sampled(pixel, |point| path.contains(point)),
                false => f64::from(u8::from(path.contains(pixel.center()))),
            }
        });
        // tiny-skia has four samples along each axis.
        assert!(error < 0.26, "{path:?}: {error}");
    }
}

#[test]
fn dashes_follow_their_pattern() {
    let path = Line::new((10.0, 20.5), (190.0, 20.5)).to_path(0.0);
    let stroke = Stroke { width: 1.0, dash: Some([12.0, 8.0]) };
    let screen = drawn(|list| list.stroke_path(&path, stroke, WHITE));
    for start in (10..190).step_by(20) {
        assert_eq!([1, 10, 14, 18].map(|x| screen.at(start + x, 20)), [0xffffff, 0xffffff, 0, 0]);
    }
}

#[test]
fn a_shadow_is_close_to_a_gaussian_blur() {
    let rect = Rect::new(50.0, 35.0, 150.0, 75.0);
    for blur in [2.0, 8.0, 16.0] {
        let blurred = |from: f64, to: f64, at: f64| {
            let sigma = blur / 2.0;
            let bell = |x: f64| (-0.5 * (x / sigma).powi(2)).exp() / (sigma * (2.0 * PI).sqrt());
            let step = (to - from) / 200.0;
            (0..200).map(|n| bell(from + (f64::from(n) + 0.5) * step - at) * step).sum::<f64>()
        };
        let error = drawn(|list| list.shadow(rect, 0.0, blur, WHITE)).worst_error(|pixel| {
            blurred(rect.x0, rect.x1, pixel.center().x)
                * blurred(rect.y0, rect.y1, pixel.center().y)
        });
        assert!(error < 0.07, "{blur}: {error}");
    }
}

#[test]
fn gradients_are_linear_and_fade_without_darkening() {
    let rect = Rect::new(0.0, 0.0, 203.0, 110.0);
    let across = drawn(|list| list.gradient(rect, Axis::Horizontal, Color::BLACK, WHITE));
    assert!(across.worst_error(|pixel| pixel.center().x / 203.0) < EXACT);
    let down = drawn(|list| list.gradient(rect, Axis::Vertical, WHITE, Color::TRANSPARENT));
    assert!(down.worst_error(|pixel| 1.0 - pixel.center().y / 110.0) < EXACT);
    assert_eq!(WHITE.mix(Color::TRANSPARENT, 0.5), Color { a: 128, ..WHITE });
    assert_eq!(Color::hex(0x204060).mix(Color::hex(0x406000), 0.25), Color::hex(0x284848));
}

#[test]
fn at_rest_boxes_borders_and_level_lines_lie_on_whole_pixels() {
    let mut dice = Dice::new(7);
    for _ in 0..60 {
        let rect = dice.rect().inflate(5.0, 5.0);
        let list = list_of(|list| {
            list.rect(rect + Vec2::new(30.0, 0.0), WHITE);
            list.bordered(rect, 0.0, Color::BLACK, 1.0, WHITE);
            list.line(
                Point::new(-99.0, rect.y0 / 2.0),
                Point::new(999.0, rect.y0 / 2.0),
                1.0,
                WHITE,
            );
        });
        let transform = TranslateScale::scale(dice.between(0.6, 2.0));
        let screen = Screen::showing(Element { transform, snap: 1.0, ..plain(&list) });
        assert!(screen.pixels.iter().all(|pixel| [0, 0xffffff].contains(pixel)), "{rect:?}");
    }
    let list = list_of(|list| list.rect(Rect::new(10.4, 10.0, 20.0, 20.0), WHITE));
    let halfway = Screen::showing(Element { snap: 0.5, ..plain(&list) });
    assert_eq!(halfway.at(10, 15), 0xcccccc);
}

#[test]
fn edges_are_exact_from_the_smallest_zoom_to_the_largest() {
    let anchor = Point::new(100.3, 50.7);
    for zoom in [1e-4, 1e-2, 1.0, 1e2, 1e4, 1e6, 1e8] {
        let size = 10.0_f64.max(1e3 / zoom);
        // Draws a list so that one of its points lies on the anchor.
        let shown = |list: DrawList, at: Point| {
            let transform = TranslateScale::new(anchor.to_vec2() - at.to_vec2() * zoom, zoom);
            Screen::showing(Element { transform, ..plain(&list) })
        };
        let rect = Rect::from_origin_size((123.0, 456.0), (size, size));
        let quadrant = Rect::from_origin_size(anchor, (1e3, 1e3));
        let screen = shown(list_of(|list| list.rect(rect, WHITE)), rect.origin());
        assert!(screen.worst_error(|pixel| pixel.intersect(quadrant).area()) < EXACT, "{zoom}");

        let disc = Circle::new(rect.center(), size / 2.0);
        let outward = Vec2::new(-0.6, -0.8);
        let (rim, radius) = (disc.center + outward * disc.radius, disc.radius * zoom);
        let distance = |point: Point| point.distance(anchor - outward * radius) - radius;
        let outline = disc.to_path(0.01 / zoom);
        let thin = Stroke { width: 3.0 / zoom, dash: None };
        let hub = Line::new(disc.center, disc.center + outward.turn_90() * (1e-3 / zoom));
        for (shape, list) in [
            list_of(|list| list.rounded(rect, size, WHITE)),
            list_of(|list| list.fill_path(&outline, WHITE)),
            list_of(|list| list.line(hub.p0, hub.p1, size, WHITE)),
        ]
        .into_iter()
        .enumerate()
        {
            let error = shown(list, rim).worst_error(|pixel| sampled_by_distance(pixel, distance));
            assert!(error < 0.26, "shape {shape} at {zoom}: {error}");
        }
        let ring = shown(list_of(|list| list.stroke_path(&outline, thin, WHITE)), rim);
        let error =
            ring.worst_error(|pixel| sampled_by_distance(pixel, |p| distance(p).abs() - 1.5));
        assert!(error < 1.5 * BY_DISTANCE, "{zoom}: {error}");
    }
}
