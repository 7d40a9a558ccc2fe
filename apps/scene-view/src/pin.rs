//! The handle of a point in the picture, such as the place of a title.

use werkbank_app::handles::FINE_DRAG;
use werkbank_graph::Argument;
use werkbank_gui::{Color, Layout, Modifiers, Painter, Rect, Role};
use werkbank_scene::glam::Vec2;
use werkbank_space::{Dials, point};

/// The parameters that are such points, if they are two numbers.
const NAMES: [&str; 2] = ["position", "center"];
const REACH: f32 = 14.0;

#[derive(Clone)]
pub(crate) struct Pin {
    name: &'static str,
    /// The top left and bottom right of the picture on screen.
    corners: [Vec2; 2],
    /// On screen.
    place: Vec2,
}

impl Pin {
    pub fn of((dials, draggable): (&Dials, &[&str]), corners: [Vec2; 2]) -> Option<Self> {
        NAMES.into_iter().filter(|it| draggable.contains(it)).find_map(|name| {
            let Argument::Floats(numbers) = dials.argument(name)? else { return None };
            let share = Vec2::from_array(numbers[..].try_into().ok()?);
            Some(Self { name, corners, place: corners[0] + (corners[1] - corners[0]) * share })
        })
    }

    pub fn is_at(&self, place: Vec2) -> bool {
        self.place.distance(place) <= REACH
    }

    /// Moves on, and gives its parameter. Shift is slow, and Ctrl takes steps.
    pub fn pull(&mut self, by: Vec2, keys: Modifiers) -> (&'static str, Vec<f64>) {
        self.place += by * if keys.contains(Modifiers::SHIFT) { FINE_DRAG as f32 } else { 1.0 };
        let share = (self.place - self.corners[0]) / (self.corners[1] - self.corners[0]);
        let steps = if keys.contains(Modifiers::CTRL) { 20.0 } else { 1000.0 };
        (self.name, share.to_array().map(|it| (f64::from(it) * steps).round() / steps + 0.0).into())
    }

    /// Names it for screen readers, in the view that fills `pane`.
    pub fn label<C: 'static>(&self, layout: &mut Layout<C>, pane: Rect) {
        let knob =
            Rect::from_center_size(pane.origin() + point(self.place).to_vec2(), (12.0, 12.0));
        if pane.contains_rect(knob) {
            layout.add("pin", knob).label(Role::Slider, "Picture handle");
        }
    }

    pub fn paint(&self, painter: &mut Painter, is_lit: bool) {
        let (side, fill) = if is_lit { (16.0, Color::WHITE) } else { (14.0, painter.theme.accent) };
        let knob = Rect::from_center_size(point(self.place), (side, side));
        painter.bordered(knob, side / 2.0, fill, 2.0, Color::hex(0x111317));
    }
}
