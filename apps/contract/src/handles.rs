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
const TAG_HEIGHT: f64 = 16.0;
pub(crate) const SHADE: Color = Color::hex(0x111317);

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
pub fn stepped_zoom<C: 'static>(layout: &mut Layout<C>) -> f64 {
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
        let points: Vec<_> = handles.iter().map(|it| geometry(it).point(&it.numbers)).collect();
        let style = TextStyle::medium(Color::WHITE).size(10.0).align(Align::Center);
        let widths = handles.iter().map(|it| layout.text_width(&it.title, style) + 12.0);
        let tags = place_tags(&points, widths, (size * zoom).to_rect());
        for (draggable, &tag) in handles.iter().zip(&tags) {
            let title = draggable.title.clone();
            (layout.add(("tag", &title), tag).label(Role::Text, format!("{title} tag"))).paint(
                move |painter| {
                    painter.rounded(painter.bounds, 4.0, SHADE.with_alpha(0.72));
                    painter.label(&title, painter.bounds, style);
                },
            );
        }
        for (at, draggable) in handles.iter().enumerate() {
            let (geometry, title) = (geometry(draggable), &draggable.title);
            let (point, tag) = (points[at], tags[at] - points[at].to_vec2());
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
                    paint_handle(painter, &caption, tag, unit);
                });
        }
    });
}

/// For each handle, the nearest place for its name that covers the least of the other handles and
/// names, and of what is outside the picture.
fn place_tags(points: &[Point], widths: impl Iterator<Item = f64>, picture: Rect) -> Vec<Rect> {
    let mut taken: Vec<_> =
        points.iter().map(|&it| Rect::from_center_size(it, (12.0, 12.0))).collect();
    for (&point, width) in points.iter().zip(widths) {
        let across = (GRIP + width) / 2.0;
        let beside = [0.0, 1.0, -1.0]
            .into_iter()
            .flat_map(|line| [across, -across].map(|x| Vec2::new(x, line * (TAG_HEIGHT + 2.0))));
        let places = beside.map(|away| Rect::from_center_size(point + away, (width, TAG_HEIGHT)));
        let harm = |place: &Rect| {
            let covered: f64 = taken.iter().map(|it| it.intersect(*place).area()).sum();
            let outside = place.area() - place.intersect(picture).area();
            // On another line, a name could be taken for that of a neighbour.
            let astray = (place.center().y - point.y).abs();
            (4.0 * covered + 0.3 * outside + 20.0 * astray).round() as u64
        };
        let best = places.min_by_key(harm);
        taken.extend(best);
    }
    taken.split_off(points.len())
}

/// Under the pointer, the caption takes the place of the name, whose `tag` is seen from the handle.
fn paint_handle(painter: &mut Painter, caption: &str, tag: Rect, unit: f64) {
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
        let left =
            if tag.x0 > 0.0 { tag.x0 } else { tag.x1 - readout(painter, caption, unit).0.width };
        let corner = middle + Vec2::new(left, tag.center().y - 12.0 * unit);
        paint_readout(painter, caption, corner, unit);
    }
}

fn readout(painter: &mut Painter, text: &str, unit: f64) -> (Size, TextStyle) {
    let style = TextStyle::mono(Color::WHITE).size(12.0 * unit).align(Align::Center);
    (Size::new(painter.text_width(text, style) + 20.0 * unit, 24.0 * unit), style)
}

/// Draws a value so that it can be read on any picture, from its top left corner.
pub fn paint_readout(painter: &mut Painter, text: &str, corner: Point, unit: f64) {
    let (size, style) = readout(painter, text, unit);
    let pill = Rect::from_origin_size(corner, size);
    painter.rounded(pill, 6.0 * unit, SHADE);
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
