//! Turns paths of any size into short lines on the screen, all in `f64`.

use kurbo::{Affine, CubicBez, ParamCurve, PathEl, Point, Rect};

/// How far, in pixels, the edge of a filled area may stray from its curve.
pub(crate) const FILL_TOLERANCE: f64 = 0.04;

/// The same for a thin stroke, where it shows less, because the width stays the same.
const STROKE_TOLERANCE: f64 = 0.1;

/// A larger curve is halved first, so that only the parts near the screen are flattened.
const MAX_FLATTENED_SIZE: f64 = 4096.0;

/// Enough to bring the largest curve down to that size.
const MAX_HALVINGS: u32 = 100;

/// What a path is flattened for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Stroke,
    /// An open subpath gets a line back to its start.
    Fill,
}

/// Calls `line` for each piece of the transformed path. What misses `view` stays coarse.
pub(crate) fn flatten(
    path: &[PathEl],
    transform: Affine,
    purpose: Purpose,
    view: Rect,
    line: &mut impl FnMut(Point, Point),
) {
    let tolerance = match purpose {
        Purpose::Stroke => STROKE_TOLERANCE,
        Purpose::Fill => FILL_TOLERANCE,
    };
    let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
    for &element in path {
        let element = transform * element;
        match element {
            PathEl::MoveTo(to) => {
                if purpose == Purpose::Fill && pen != start {
                    line(pen, start);
                }
                start = to;
            }
            PathEl::LineTo(to) => line(pen, to),
            PathEl::QuadTo(a, to) => {
                curve(kurbo::QuadBez::new(pen, a, to).raise(), view, tolerance, 0, line)
            }
            PathEl::CurveTo(a, b, to) => {
                curve(CubicBez::new(pen, a, b, to), view, tolerance, 0, line)
            }
            PathEl::ClosePath => line(pen, start),
        }
        pen = element.end_point().unwrap_or(start);
    }
    if purpose == Purpose::Fill && pen != start {
        line(pen, start);
    }
}

fn curve(
    cubic: CubicBez,
    view: Rect,
    tolerance: f64,
    halvings: u32,
    line: &mut impl FnMut(Point, Point),
) {
    let CubicBez { p0, p1, p2, p3 } = cubic;
    let hull = Rect::from_points(p0, p1).union(Rect::from_points(p2, p3));
    if !hull.overlaps(view) || !cubic.is_finite() || halvings == MAX_HALVINGS {
        line(p0, p3);
    } else if hull.size().max_side() > MAX_FLATTENED_SIZE {
        let (first, second) = cubic.subdivide();
        curve(first, view, tolerance, halvings + 1, line);
        curve(second, view, tolerance, halvings + 1, line);
    } else {
        let [from, ctrl1, ctrl2, to] = [p0, p1, p2, p3].map(|p| lyon_geom::point(p.x, p.y));
        let cubic = lyon_geom::CubicBezierSegment { from, ctrl1, ctrl2, to };
        cubic.for_each_flattened(tolerance, &mut |piece| {
            line(Point::new(piece.from.x, piece.from.y), Point::new(piece.to.x, piece.to.y));
        });
    }
}

/// The part of a line inside `view`.
#[inline(always)]
pub(crate) fn clip_line(from: Point, to: Point, view: Rect) -> Option<[Point; 2]> {
    let inside = |Point { x, y }| (x >= view.x0) & (x < view.x1) & (y >= view.y0) & (y < view.y1);
    if inside(from) & inside(to) { Some([from, to]) } else { cut_line(from, to, view) }
}

#[cold]
fn cut_line(from: Point, to: Point, view: Rect) -> Option<[Point; 2]> {
    let upright = between([from, to], view.x0, view.x1)?.map(transposed);
    let ends = between(upright, view.y0, view.y1)?.map(transposed);
    Some(ends.map(|end| pressed(end, view)))
}

/// Calls `corner` for the points after `from` of a line that is pressed into `view`. Inside the
/// view, a polygon of such lines has the winding numbers of the original.
pub(crate) fn press_line(from: Point, to: Point, view: Rect, corner: &mut impl FnMut(Point)) {
    // Pressing sideways first, and cutting at the top and bottom after that, keeps the order.
    let inside = between([from, to], view.x0, view.x1).unwrap_or([to, to]);
    let mut pen = Point::new(from.x.clamp(view.x0, view.x1), from.y);
    for point in [inside[0], inside[1], to] {
        let next = Point::new(point.x.clamp(view.x0, view.x1), point.y);
        if next != pen {
            let crossings = between([pen, next].map(transposed), view.y0, view.y1);
            for point in crossings.into_iter().flatten().map(transposed).chain([next]) {
                corner(pressed(point, view));
            }
        }
        pen = next;
    }
}

/// The part of a line whose x is from `low` to `high`.
fn between([a, b]: [Point; 2], low: f64, high: f64) -> Option<[Point; 2]> {
    if a.x.max(b.x) < low || a.x.min(b.x) > high {
        return None;
    }
    let moved = |end: Point| {
        let x = end.x.clamp(low, high);
        // Starting from the nearer end loses the fewest digits.
        let near = if (a.x - x).abs() < (b.x - x).abs() { a } else { b };
        if x == end.x {
            end
        } else {
            Point::new(x, near.y + (x - near.x) * (b.y - a.y) / (b.x - a.x))
        }
    };
    Some([moved(a), moved(b)])
}

fn transposed(point: Point) -> Point {
    Point::new(point.y, point.x)
}

/// The nearest point of `view`, and one of its corners for NaN.
pub(crate) fn pressed(point: Point, view: Rect) -> Point {
    Point::new(point.x.max(view.x0).min(view.x1), point.y.max(view.y0).min(view.y1))
}
