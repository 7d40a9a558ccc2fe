//! Curves in the plane as runs of straight pieces that know their corners.

use std::f64::consts::FRAC_PI_2;

use kurbo::{BezPath, ParamCurve, PathEl, PathSeg, Point};
use werkbank_graph::Failure;
use werkbank_mesh::box_around;
use werkbank_mesh::glam::DVec2;

/// Where two curves meet at less than this, in radians, they are shaded as one.
const SMOOTH_TURN: f64 = 0.27;

/// The least length of a piece, as a share of its contour's size.
const SHORTEST: f64 = 1e-5;

#[derive(Clone, Copy, Default)]
pub(super) struct Knot {
    pub at: DVec2,
    pub is_corner: bool,
}

pub(super) struct Contour {
    /// Two or more. A closed contour does not repeat its first.
    pub knots: Vec<Knot>,
    pub is_closed: bool,
}

/// The least and the greatest corner of the box around some knots.
pub(super) fn bounds<'a>(knots: impl IntoIterator<Item = &'a Knot>) -> [DVec2; 2] {
    box_around(knots.into_iter().map(|knot| knot.at))
}

/// From y down to y up.
fn upright(point: Point) -> DVec2 {
    DVec2::new(point.x, -point.y)
}

fn turn(from: DVec2, to: DVec2) -> f64 {
    libm::atan2(from.perp_dot(to).abs(), from.dot(to))
}

/// The steps from control point to control point that are longer than `shortest`.
fn legs(segment: PathSeg, shortest: f64) -> Vec<DVec2> {
    let points = match segment {
        PathSeg::Line(it) => vec![it.p0, it.p1],
        PathSeg::Quad(it) => vec![it.p0, it.p1, it.p2],
        PathSeg::Cubic(it) => vec![it.p0, it.p1, it.p2, it.p3],
    };
    let steps = points.windows(2).map(|pair| upright(pair[1]) - upright(pair[0]));
    steps.filter(|step| step.length() > shortest).collect()
}

fn contour(elements: &[PathEl], detail: i32) -> Option<Contour> {
    let size = BezPath::from_vec(elements.to_vec()).control_box().size();
    let shortest = size.width.max(size.height) * SHORTEST;
    let pieces = kurbo::segments(elements.iter().copied()).map(|it| (it, legs(it, shortest)));
    let pieces = Vec::from_iter(pieces.filter(|(_, legs)| !legs.is_empty()));
    let (first, last) = (pieces.first()?, pieces.last()?);
    let end = upright(last.0.end());
    let is_closed = end.distance(upright(first.0.start())) <= 2.0 * shortest;
    let (mut arriving, mut knots) = (last.1.last().filter(|_| is_closed), Vec::new());
    for (segment, legs) in &pieces {
        let is_corner = arriving.is_none_or(|&leg| turn(leg, legs[0]) > SMOOTH_TURN);
        let quarters = legs.windows(2).map(|it| turn(it[0], it[1])).sum::<f64>() / FRAC_PI_2;
        // A quarter that is a little more by rounding gets no further step.
        let steps = (quarters * f64::from(detail) - 0.1).ceil().max(1.0);
        knots.extend((0..steps as u32).map(|step| Knot {
            at: upright(segment.eval(f64::from(step) / steps)),
            is_corner: is_corner && step == 0,
        }));
        arriving = legs.last();
    }
    knots.extend((!is_closed).then_some(Knot { at: end, is_corner: true }));
    (knots.len() > 1).then_some(Contour { knots, is_closed })
}

/// The parts of a path whose y runs down, with y up and `detail` pieces to each quarter turn.
pub(super) fn flatten(path: &BezPath, detail: i32) -> Result<Vec<Contour>, Failure> {
    let reach = path.control_box();
    if !path.is_finite() || [reach.x0, reach.x1, reach.y0, reach.y1].iter().any(|it| it.abs() > 1e9)
    {
        return Err(Failure::parameter("path", "its numbers reach past the limit of 1e9"));
    }
    let parts = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    Ok(parts.filter_map(|elements| contour(elements, detail)).collect())
}
