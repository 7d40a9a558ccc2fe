//! Turns the path syntax of SVG into curves, with the same numbers on every machine.

use std::f64::consts::{FRAC_PI_4, TAU};

use kurbo::{Affine, BezPath, PathEl, Point, Vec2};
use svgtypes::{Error, PathParser, PathSegment};
use werkbank_graph::place_after;

/// The curves, or what is wrong and where.
pub(super) fn parse(text: &str) -> Result<BezPath, String> {
    let text = text.trim_start_matches('\u{feff}');
    let mut pen = Pen::default();
    for segment in PathParser::from(text) {
        let (cause, position) = match segment {
            Ok(segment) => {
                pen.draw(segment);
                continue;
            }
            Err(Error::UnexpectedData(at)) if pen.path.elements().is_empty() => {
                ("a path starts with `M`", at)
            }
            Err(Error::UnexpectedData(at)) => {
                ("expected a command such as `L`, or an arc's flag", at)
            }
            Err(Error::InvalidNumber(at)) => ("expected a number", at),
            Err(_) => ("the last command lacks a number", text.trim_end().chars().count() + 1),
        };
        let before: String = text.chars().take(position.saturating_sub(1)).collect();
        return Err(format!("{cause} (at {} of the path)", place_after(&before)));
    }
    Ok(pen.path)
}

#[derive(Default)]
struct Pen {
    path: BezPath,
    at: Point,
    /// Where this part of the path began.
    start: Point,
}

impl Pen {
    fn draw(&mut self, segment: PathSegment) {
        let (at, last) = (self.at, self.path.elements().last().copied());
        let origin = if segment.is_abs() { Point::ORIGIN } else { at };
        let point = |x: f64, y: f64| origin + Vec2::new(x, y);
        let mirrored = |control: Point| at + (at - control);
        if last == Some(PathEl::ClosePath) && !matches!(segment, PathSegment::MoveTo { .. }) {
            self.path.move_to(at);
        }
        let element = match segment {
            PathSegment::MoveTo { x, y, .. } => {
                self.start = point(x, y);
                PathEl::MoveTo(self.start)
            }
            PathSegment::LineTo { x, y, .. } => PathEl::LineTo(point(x, y)),
            PathSegment::HorizontalLineTo { x, .. } => PathEl::LineTo((origin.x + x, at.y).into()),
            PathSegment::VerticalLineTo { y, .. } => PathEl::LineTo((at.x, origin.y + y).into()),
            PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => {
                PathEl::CurveTo(point(x1, y1), point(x2, y2), point(x, y))
            }
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
                let first =
                    if let Some(PathEl::CurveTo(_, it, _)) = last { mirrored(it) } else { at };
                PathEl::CurveTo(first, point(x2, y2), point(x, y))
            }
            PathSegment::Quadratic { x1, y1, x, y, .. } => {
                PathEl::QuadTo(point(x1, y1), point(x, y))
            }
            PathSegment::SmoothQuadratic { x, y, .. } => {
                let first = if let Some(PathEl::QuadTo(it, _)) = last { mirrored(it) } else { at };
                PathEl::QuadTo(first, point(x, y))
            }
            PathSegment::EllipticalArc {
                rx, ry, x_axis_rotation, large_arc, sweep, x, y, ..
            } => {
                let (sine, cosine) = libm::sincos(x_axis_rotation.to_radians());
                let [rx, ry] = [rx.abs(), ry.abs()];
                let ellipse =
                    Affine::new([rx * cosine, rx * sine, -ry * sine, ry * cosine, 0.0, 0.0]);
                self.arc(ellipse, point(x, y), large_arc, sweep);
                // This ends it exactly, and leaves a following `S` nothing to mirror.
                PathEl::LineTo(point(x, y))
            }
            PathSegment::ClosePath { .. } => PathEl::ClosePath,
        };
        self.at = element.end_point().unwrap_or(self.start);
        self.path.push(element);
    }

    /// An arc of the ellipse that `ellipse` makes of the unit circle, enlarged if it cannot reach.
    fn arc(&mut self, ellipse: Affine, to: Point, is_large: bool, is_clockwise: bool) {
        let half = (ellipse.inverse() * (to - self.at).to_point()).to_vec2() / 2.0;
        let span = half.hypot2().sqrt();
        if !span.is_normal() {
            return;
        }
        let radius = span.max(1.0);
        let side = if is_large == is_clockwise { -1.0 } else { 1.0 };
        let apothem = (radius * radius - span * span).sqrt();
        let centre = half + half.turn_90() * (side * apothem / span);
        let small = 2.0 * libm::atan2(span, apothem);
        let sweep =
            if is_large { TAU - small } else { small } * if is_clockwise { 1.0 } else { -1.0 };

        let pieces = (sweep.abs() / FRAC_PI_4).ceil();
        let (sine, cosine) = libm::sincos(sweep / pieces);
        let arm = libm::tan(sweep / pieces / 4.0) * 4.0 / 3.0;
        let placed = |spoke: Vec2| self.at + (ellipse * (centre + spoke).to_point()).to_vec2();
        let mut from = -centre;
        for _ in 0..pieces as usize {
            let to = from * cosine + from.turn_90() * sine;
            let controls = [from + from.turn_90() * arm, to - to.turn_90() * arm, to].map(placed);
            self.path.curve_to(controls[0], controls[1], controls[2]);
            from = to;
        }
    }
}
