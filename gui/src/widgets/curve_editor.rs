//! A curve with points to drag.

use std::rc::Rc;

use super::curve_plot::{self, Plot, decimals};
use super::nudge::{FINE, is_removal, nudge};
use super::{Edit, Interpolation, evaluate_curve};
use crate::{
    Drag, Flags, Id, Key, KeyEvent, Layout, Modifiers, MouseButton, Movement, Phase, Point, Rect,
    Reply, Role, Vec2,
};

/// A press this near to a point takes it.
const REACH: f64 = 10.0;
const LARGEST_ZOOM: f64 = 32.0;
/// A curve keeps this many points.
const FEWEST: usize = 2;
/// Values are rounded to about this share of the range, and points stay as far apart.
const PRECISION: f64 = 1e-4;

type Points = Edit<Vec<Point>>;

/// Edits the points for [`evaluate_curve`]. A press adds a point or takes one to drag, with
/// Shift for fine steps, and the secondary button removes one. Tab reaches the points: arrows
/// move them, Enter adds one and Delete removes one. Ctrl with the wheel zooms.
pub struct CurveEditor {
    /// Its name. Its points are called "Point 1" and so on.
    pub label: String,
    /// Sorted by x. No edit changes their order.
    pub points: Vec<Point>,
    /// What no point leaves. Its `y0` is at the bottom.
    pub range: Rect,
    /// How the points are joined.
    pub interpolation: Interpolation,
}

/// The point that has the key focus.
struct Chosen(Option<usize>);

/// A point that is being dragged.
struct Held {
    index: usize,
    /// Where the drag has taken it before rounding.
    exact: Point,
    before: Vec<Point>,
}

/// The editor in one layout.
struct Shown {
    curve: CurveEditor,
    owner: Id,
    sheet: Id,
}

fn rounded(value: f64, step: f64) -> f64 {
    let steps = 10_f64.powi(decimals(step) as i32);
    (value * steps).round() / steps + 0.0
}

impl CurveEditor {
    /// A smooth curve in the square from 0 to 1.
    pub fn new(label: impl Into<String>, points: impl Into<Vec<Point>>) -> Self {
        Self {
            label: label.into(),
            points: points.into(),
            range: Rect::new(0.0, 0.0, 1.0, 1.0),
            interpolation: Interpolation::Smooth,
        }
    }

    /// Adds it to the layout.
    pub fn show<C: 'static>(
        self,
        layout: &mut Layout<C>,
        bounds: Rect,
        change: impl Fn(Edit<Vec<Point>>) -> C + 'static,
    ) {
        let change = Rc::new(change);
        layout.scope(("curve", self.label.clone()), |layout| {
            let shown = Shown { curve: self, owner: layout.id("plot"), sheet: layout.id("sheet") };
            layout.nest(move |edit| change(edit), |layout| Rc::new(shown).lay_out(layout, bounds));
        });
    }

    fn precision(&self) -> Vec2 {
        self.range.size().to_vec2() * PRECISION
    }

    pub(super) fn readout(&self, index: usize) -> String {
        let written = |value: f64, step: f64| {
            let is_fine = (rounded(value, 10.0 * step) - value).abs() > step / 20.0;
            format!("{value:.*}", decimals(if is_fine { step } else { 10.0 * step }))
        };
        let (point, step) = (self.points[index], self.precision());
        format!("{}, {}", written(point.x, step.x), written(point.y, step.y))
    }

    /// The nearest place to `to` in the range and between the neighbours of point `index`.
    fn confined(&self, points: &[Point], index: usize, to: Point) -> Point {
        let (range, gap) = (self.range, self.precision().x);
        let low = index.checked_sub(1).map_or(range.x0, |before| points[before].x + gap);
        let high = points.get(index + 1).map_or(range.x1, |after| after.x - gap);
        let x = if low <= high { to.x.max(low).min(high) } else { points[index].x };
        Point::new(x, to.y.max(range.y0).min(range.y1))
    }

    /// `points` with one moved to `to`, rounded to multiples of about `step`.
    fn moved(&self, mut points: Vec<Point>, index: usize, to: Point, step: Vec2) -> Vec<Point> {
        let finest = self.precision();
        let to =
            Point::new(rounded(to.x, step.x.max(finest.x)), rounded(to.y, step.y.max(finest.y)));
        points[index] = self.confined(&points, index, to);
        points
    }

    /// The points with one more, and its place among them.
    fn added(&self, at: Point, step: Vec2) -> (Vec<Point>, usize) {
        let at = Point::new(at.x.max(self.range.x0).min(self.range.x1), at.y);
        let mut points = self.points.clone();
        let after = points.partition_point(|point| point.x <= at.x);
        let is_last_at_edge = after > 0 && points[after - 1].x >= self.range.x1;
        let index = after - usize::from(is_last_at_edge);
        points.insert(index, at);
        (self.moved(points, index, at, step), index)
    }
}

impl Shown {
    fn lay_out(self: Rc<Self>, layout: &mut Layout<Points>, bounds: Rect) {
        let chosen = layout.recall(self.owner).and_then(|Chosen(chosen)| *chosen);
        let (dragged, painted, curve) = (Rc::clone(&self), Rc::clone(&self), &self.curve);
        (layout.add("plot", bounds).label(Role::Group, &curve.label))
            .value(format!("{} points", curve.points.len()))
            .flags(Flags::CONTEXT_FOCUS | Flags::KEY_FOCUS)
            .on_drag(move |drag, reply| dragged.drag(drag, reply))
            .on_key(|event, _| matches!(event, KeyEvent::Press(press) if is_removal(press)))
            .paint(move |painter| {
                if let Some(sight) = painter.sight(painted.sheet) {
                    let plot = Plot::new(painted.curve.range, painter.bounds.size(), sight);
                    plot.paint(painter, &painted.curve, chosen);
                }
            });
        let movement = Movement::SHEET.zoom_limits(1.0, LARGEST_ZOOM);
        layout.movable("sheet", curve_plot::viewport(bounds), movement, |layout| {
            layout.extend(curve_plot::content(bounds.size()));
            let to_sheet = curve_plot::to_sheet(curve.range, bounds.size());
            // These are for the keyboard and screen readers. The plot takes the pointer, since
            // its handles do not grow with the zoom.
            for (index, &point) in curve.points.iter().enumerate() {
                let (shown, place) = (Rc::clone(&self), to_sheet * point);
                (layout.add(index, Rect::from_center_size(place, (4.0, 4.0))))
                    .label(Role::Item, format!("Point {}", index + 1))
                    .value(curve.readout(index))
                    .flags(Flags::TAB_STOP)
                    .flags_if(chosen == Some(index), Flags::SELECTED)
                    .on_key(move |event, reply| shown.hear(index, event, reply));
            }
        });
    }

    fn choose(&self, index: usize, reply: &mut Reply<Points>) {
        reply.give_focus(self.sheet.child(index));
        reply.remember_for(self.owner, Chosen(Some(index)));
        reply.lay_out();
    }

    fn propose(&self, points: Vec<Point>, reply: &mut Reply<Points>) {
        if points != self.curve.points {
            reply.send(Edit::within(reply, points));
        }
    }

    fn remove(&self, index: usize, reply: &mut Reply<Points>) {
        let mut points = self.curve.points.clone();
        if points.len() > FEWEST {
            points.remove(index);
        }
        self.choose(index.min(points.len() - 1), reply);
        self.propose(points, reply);
    }

    fn drag(&self, drag: &Drag, reply: &mut Reply<Points>) {
        let (Some(sight), curve) = (reply.sight(self.sheet), &self.curve) else { return };
        let plot = Plot::new(curve.range, reply.size(), sight);
        let distances =
            curve.points.iter().map(|&it| (plot.transform * it).distance(drag.position));
        let near = distances.enumerate().filter(|(_, distance)| *distance <= REACH);
        let nearest = near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index);
        match (drag.button, drag.phase, reply.forget::<Held>()) {
            (MouseButton::Secondary, Phase::Release, _) => {
                nearest.into_iter().for_each(|index| self.remove(index, reply));
            }
            (MouseButton::Primary, Phase::Press, _) => {
                let at = plot.transform.inverse() * drag.position;
                let (points, index) = match nearest {
                    Some(index) => (curve.points.clone(), index),
                    None if plot.contains(drag.position) => curve.added(at, plot.resolution()),
                    None => return,
                };
                reply.remember(Held { index, exact: points[index], before: curve.points.clone() });
                self.choose(index, reply);
                self.propose(points, reply);
            }
            (_, Phase::Move, Some(held)) if held.index < curve.points.len() => {
                let fine = drag.modifiers.contains(Modifiers::SHIFT);
                let step = plot.resolution() * if fine { FINE } else { 1.0 };
                let exact = held.exact + (drag.delta.x * step.x, -drag.delta.y * step.y);
                self.propose(curve.moved(curve.points.clone(), held.index, exact, step), reply);
                reply.remember(Held { exact, ..held });
            }
            (_, Phase::Cancel, Some(held)) => self.propose(held.before, reply),
            _ => {}
        }
    }

    fn hear(&self, index: usize, event: &KeyEvent, reply: &mut Reply<Points>) -> bool {
        let CurveEditor { points, range, interpolation, .. } = &self.curve;
        let KeyEvent::Press(press) = event else {
            // The focus may have been lost to a new point, which has not heard of it.
            let chosen = reply.call.memory.get(self.owner).and_then(|Chosen(chosen)| *chosen);
            let chosen =
                if reply.has_focus() { Some(index) } else { chosen.filter(|&it| it != index) };
            reply.remember_for(self.owner, Chosen(chosen));
            reply.lay_out();
            return true;
        };
        if let Some(share) = nudge(press) {
            let to = points[index] + (share.x * range.width(), -share.y * range.height());
            self.propose(self.curve.moved(points.clone(), index, to, Vec2::ZERO), reply);
        } else if is_removal(press) {
            self.remove(index, reply);
        } else if press.plain() == Some(Key::Enter) {
            let other = points.get(index + 1).unwrap_or(&points[index.saturating_sub(1)]);
            let x = points[index].midpoint(*other).x;
            let at = Point::new(x, evaluate_curve(points, *interpolation, x));
            let (points, index) = self.curve.added(at, Vec2::ZERO);
            self.choose(index, reply);
            self.propose(points, reply);
        } else {
            return false;
        }
        true
    }
}
