//! Handles on a picture, which keep their size on screen at any zoom.

use werkbank_graph::Handle;
use werkbank_gui::draw::Stroke;
use werkbank_gui::kurbo::{BezPath, Circle, Line, Shape};
use werkbank_gui::widgets::Edit;
use werkbank_gui::{
    Align, Color, Id, Layout, Modifiers, Painter, Phase, Placement, Point, Rect, Role, Size,
    TextStyle, Vec2,
};

/// How much slower a drag is with Shift.
pub const FINE_DRAG: f64 = 0.1;
/// The length of an angle's arm, on screen.
const ARM: f64 = 90.0;
/// The side of what takes the pointer, on screen.
const GRIP: f64 = 18.0;
/// How far a readout reaches from its handle.
const REACH: f64 = 260.0;
const SHADE: Color = Color::hex(0x111317);

/// A parameter that can be dragged in a view.
#[derive(Clone, Debug)]
pub struct Draggable {
    /// What it is called.
    pub title: String,
    /// Its value in words.
    pub readout: String,
    /// Its value.
    pub numbers: Vec<f64>,
    /// Where that shows.
    pub handle: Handle,
}

/// New numbers for the [`Draggable`] at this position of the list.
pub type Dragged = (usize, Edit<Vec<f64>>);

/// A handle on a picture of `size` units, on which an angle's arm is `arm` units long.
#[derive(Clone, Copy)]
struct Geometry {
    handle: Handle,
    size: Size,
    arm: f64,
}

fn heading(degrees: f64) -> Vec2 {
    Vec2::from_angle(-degrees.to_radians())
}

impl Geometry {
    /// What the value is measured from.
    fn origin(self) -> Point {
        let [u, v] = match self.handle {
            Handle::Position | Handle::Count => [0.0; 2],
            Handle::Length { from, .. } | Handle::Radius(from) | Handle::Angle(from) => from,
        };
        Point::new(f64::from(u) * self.size.width, f64::from(v) * self.size.height)
    }

    fn point(self, numbers: &[f64]) -> Point {
        let (Size { width, height }, first) = (self.size, numbers[0]);
        let last = numbers[numbers.len() - 1];
        self.origin()
            + match self.handle {
                Handle::Position => Vec2::new(first * width, last * height),
                Handle::Count => Vec2::new(width / first, height / last),
                Handle::Length { degrees, start, scale, .. } => {
                    heading(degrees.into()) * (f64::from(start) + f64::from(scale) * first) * width
                }
                Handle::Radius(_) => Vec2::new(first * width, 0.0),
                Handle::Angle(_) => heading(first) * self.arm,
            }
    }

    /// The value whose handle is nearest to `point`.
    fn numbers(self, point: Point) -> Vec<f64> {
        let (Size { width, height }, away) = (self.size, point - self.origin());
        match self.handle {
            Handle::Position => vec![away.x / width, away.y / height],
            Handle::Count => vec![width / away.x.max(1.0), height / away.y.max(1.0)],
            Handle::Length { degrees, start, scale, .. } => {
                let distance = away.dot(heading(degrees.into())) / width;
                vec![(distance - f64::from(start)) / f64::from(scale)]
            }
            Handle::Radius(_) => vec![away.length() / width],
            Handle::Angle(_) => vec![(-away.angle().to_degrees()).rem_euclid(360.0)],
        }
    }

    /// The lines that explain a handle at `point`.
    fn guide(self, point: Point) -> BezPath {
        let origin = self.origin();
        match self.handle {
            Handle::Position => BezPath::new(),
            Handle::Count => Rect::from_points(origin, point).to_path(0.1),
            Handle::Radius(_) => Circle::new(origin, origin.distance(point)).to_path(0.1),
            Handle::Length { .. } | Handle::Angle(_) => Line::new(origin, point).to_path(0.1),
        }
    }
}

/// The zoom of the current space, rounded down to an eighth of an octave. A layout follows when
/// that changes.
fn stepped_zoom<C: 'static>(layout: &mut Layout<C>) -> f64 {
    let zoom_of = |step: i32| (f64::from(step) / 8.0).exp2();
    let (mut low, mut high) = (-128, 128);
    while high - low > 1 {
        let middle = (low + high) / 2;
        *(if layout.zoom_reaches(zoom_of(middle)) { &mut low } else { &mut high }) = middle;
    }
    zoom_of(low)
}

/// Where a drag has taken a handle before its value is rounded, as a fraction of the width.
struct Held(Vec2);

/// Shows handles on a picture of `size` at the origin of the current space, which is `space`.
pub(crate) fn show(layout: &mut Layout<Dragged>, space: Id, size: Size, handles: &[Draggable]) {
    if handles.is_empty() {
        return;
    }
    // In a space of their own, a unit is about one of the screen, and they widen no content.
    let zoom = stepped_zoom(layout);
    let margin = size.max_side() + REACH / zoom;
    let offset = Vec2::new(margin, margin);
    let placement =
        Placement { offset, zoom: zoom.recip(), snapped: false, ..Placement::default() };
    let unit = move |painter: &mut Painter| painter.sight(space).map_or(1.0, |it| zoom / it.zoom);
    layout.placed("handles", size.to_rect().inflate(margin, margin), placement, |layout| {
        let geometry = |it: &Draggable| Geometry { handle: it.handle, size: size * zoom, arm: ARM };
        for draggable in handles {
            let guide = geometry(draggable).guide(geometry(draggable).point(&draggable.numbers));
            let bounds = guide.bounding_box().inflate(1.0, 1.0);
            let guide = werkbank_gui::kurbo::Affine::translate(-bounds.origin().to_vec2()) * guide;
            layout.add(("guide", &draggable.title), bounds).paint(move |painter| {
                let unit = unit(painter);
                for (width, color) in [(3.0, SHADE.with_alpha(0.55)), (1.0, Color::WHITE)] {
                    painter.stroke_path(&guide, Stroke { width: width * unit, dash: None }, color);
                }
            });
        }
        for (at, draggable) in handles.iter().enumerate() {
            let (geometry, title) = (geometry(draggable), &draggable.title);
            let point = geometry.point(&draggable.numbers);
            let caption = format!("{title} {}", draggable.readout);
            (layout.add(("handle", title), Rect::from_center_size(point, (GRIP, GRIP))))
                .label(Role::Slider, format!("{title} handle"))
                .value(&draggable.readout)
                .overflow(REACH)
                .on_drag(move |drag, reply| {
                    let (width, held) = (geometry.size.width, reply.forget::<Held>());
                    if drag.phase == Phase::Move {
                        let is_fine = drag.modifiers.contains(Modifiers::SHIFT);
                        let from = held.map_or(point.to_vec2(), |Held(at)| at * width);
                        let to = from + drag.delta * if is_fine { FINE_DRAG } else { 1.0 };
                        reply.remember(Held(to / width));
                        let value = geometry.numbers(to.to_point());
                        reply.send((at, Edit { value, gesture: reply.gesture() }));
                    }
                })
                .paint(move |painter| {
                    let unit = unit(painter);
                    paint_handle(painter, &caption, unit);
                });
        }
    });
}

fn paint_handle(painter: &mut Painter, caption: &str, unit: f64) {
    let (middle, standing) = (painter.bounds.center(), painter.standing());
    let is_live = standing.hovered || standing.pressed;
    let side = if is_live { 14.0 } else { 12.0 } * unit;
    let fill = if is_live { Color::WHITE } else { Color::hex(0xffb454) };
    painter.bordered(
        Rect::from_center_size(middle, (side, side)),
        side / 2.0,
        fill,
        2.0 * unit,
        SHADE,
    );
    if is_live {
        paint_readout(painter, caption, middle + Vec2::new(14.0, 8.0) * unit, unit);
    }
}

/// Draws a value so that it can be read on any picture, from its top left corner.
pub fn paint_readout(painter: &mut Painter, text: &str, corner: Point, unit: f64) {
    let style = TextStyle::mono(Color::WHITE).size(12.0 * unit).align(Align::Center);
    let size = (painter.text_width(text, style) + 20.0 * unit, 24.0 * unit);
    let pill = Rect::from_origin_size(corner, size);
    painter.rounded(pill, 6.0 * unit, SHADE.with_alpha(0.88));
    painter.label(text, pill, style);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_handle_sits_where_its_value_says_and_gives_it_back() {
        let down = Handle::Length { from: [0.25, 0.5], degrees: -90.0, start: 0.05, scale: 0.5 };
        for (handle, numbers, expected) in [
            (Handle::Position, vec![0.25, 0.75], (50.0, 75.0)),
            (Handle::Count, vec![4.0, 10.0], (50.0, 10.0)),
            (down, vec![0.1], (50.0, 70.0)),
            (Handle::Radius(Handle::MIDDLE), vec![0.1], (120.0, 50.0)),
            (Handle::Angle(Handle::MIDDLE), vec![90.0], (100.0, 20.0)),
        ] {
            let geometry = Geometry { handle, size: Size::new(200.0, 100.0), arm: 30.0 };
            assert!(geometry.point(&numbers).distance(expected.into()) < 1e-4, "{handle:?}");
            let back = geometry.numbers(expected.into());
            assert!(back.iter().zip(&numbers).all(|(a, b)| (a - b).abs() < 1e-4), "{handle:?}");
        }
    }
}
