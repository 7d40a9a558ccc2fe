//! What any 3D view needs: a camera that the user moves, pictures that are drawn in the
//! background, a compass, and handles that move, turn and scale.
//!
//! Places on screen count from the top left of the view, in the units of the GUI.

#![forbid(unsafe_code)]

pub mod compass;
mod frames;
mod gizmo;
mod motion;
pub mod notes;
mod orbit;
mod sight;
pub mod tools;

use werkbank_gui::{Axis, Cut, Painter, Point, Rect};
use werkbank_mesh::glam::Vec2;

pub use frames::{Frames, Grain, Haste};
pub use gizmo::{Dial, Dials, Gizmo, Grab, Grip, Handles, Outline};
pub use motion::{Drift, Motion};
pub use orbit::{Ball, Orbit, axis_of};
pub use sight::{Sight, circle, distance_to, edges_of_box, stroke};

/// Between the rim of a view and what lies on it.
pub const MARGIN: f64 = 10.0;

/// A point of the GUI as a place in a view.
pub fn flat(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

/// The reverse of [`flat`].
pub fn point(place: Vec2) -> Point {
    Point::new(place.x.into(), place.y.into())
}

/// The width and height of a view.
pub fn size_of(pane: Rect) -> Vec2 {
    flat(pane.size().to_vec2().to_point())
}

/// The part of a view that has no buttons.
pub fn free_room(mut pane: Rect) -> Rect {
    pane.cut_top(32.0);
    pane.cut_right(compass::SIDE);
    pane
}

/// Paints what shows where a picture is clear.
pub fn paint_backdrop(painter: &mut Painter, bounds: Rect) {
    painter.gradient(bounds, Axis::Vertical, painter.theme.control, painter.theme.canvas);
}
