//! The words and numbers that lie on a view.

use werkbank_gui::{Align, Cut, Layout, Rect, Role, Size, TextStyle, widgets};
use werkbank_render::Camera;

use crate::MARGIN;

/// The height of one line.
pub const LINE: f64 = 16.0;
/// A camera is from this many to ten times as many cells of the grid away.
pub const FEWEST_CELLS: f32 = 7.0;

/// With a comma between thousands.
pub fn grouped(number: usize) -> String {
    let digits = number.to_string().into_bytes();
    Vec::from_iter(digits.rchunks(3).rev().map(String::from_utf8_lossy)).join(",")
}

/// The power of ten of the metres between the finest lines of the grid.
pub fn magnitude(camera: &Camera) -> i32 {
    (camera.distance / FEWEST_CELLS).log10().floor() as i32
}

/// The size of the cells of a grid, which are ten to this power of metres.
pub fn cell(magnitude: i32) -> String {
    let (unit, first) = match magnitude {
        3.. => ("km", 3),
        0.. => ("m", 0),
        -2.. => ("cm", -2),
        -3 => ("mm", -3),
        _ => ("µm", -6),
    };
    format!("{} {unit}", 10_f64.powi(magnitude - first))
}

/// A line in the middle of the foot, if there is room for it between the figures.
pub fn show_note<C: 'static>(layout: &mut Layout<C>, pane: Rect, note: &str) {
    let (room, width) = (pane.shrink(180.0, MARGIN).cut_bottom(LINE), width_of(layout, note));
    if width <= room.width() {
        show_tag(layout, note, room.centered(Size::new(width, LINE)));
    }
}

/// Call this in every layout. It says above the foot that the picture is not the newest, once
/// that has lasted for a moment.
pub fn show_busy<C: 'static>(layout: &mut Layout<C>, pane: Rect, is_busy: bool) {
    let has_lasted = layout.transition("busy", is_busy.into()) == 1.0;
    if is_busy && has_lasted {
        let room = pane.shrink(MARGIN, MARGIN + 2.0 * LINE).cut_bottom(24.0);
        let place = room.centered(Size::new(92.0, 24.0)).round();
        layout.add("busy", place).label(Role::Progress, "Drawing").paint(|painter| {
            let (bounds, theme) = (painter.bounds, painter.theme);
            painter.bordered(bounds, 12.0, theme.panel, 1.0, theme.accent);
            let style = TextStyle::body(theme.text).size(11.0).align(Align::Center);
            painter.label("Drawing…", bounds, style);
        });
    }
}

fn small<C: 'static>(layout: &Layout<C>) -> TextStyle {
    TextStyle::body(layout.theme().muted).size(11.0)
}

fn width_of<C: 'static>(layout: &mut Layout<C>, text: &str) -> f64 {
    layout.text_width(text, small(layout)).ceil() + 1.0
}

/// Keeps text legible over a picture.
pub fn show_plate<C: 'static>(layout: &mut Layout<C>, text: Rect) {
    layout.add("plate", text.inflate(6.0, 2.0)).paint(|painter| {
        painter.rounded(painter.bounds, 5.0, painter.theme.canvas.with_alpha(0.78));
    });
}

fn show_tag<C: 'static>(layout: &mut Layout<C>, text: &str, bounds: Rect) {
    show_plate(layout, bounds);
    widgets::label(layout, text, bounds, small(layout));
}

/// Cuts a line off the bottom of `room`, and puts a few words at its right.
pub fn show_in_corner<C: 'static>(layout: &mut Layout<C>, room: &mut Rect, note: &str) {
    let place = room.cut_bottom(LINE + 5.0).cut_bottom(LINE).cut_right(width_of(layout, note));
    show_tag(layout, note, place);
}

#[test]
fn figures_are_written_as_people_read_them() {
    assert_eq!([0, 999, 1000, 12_345_678].map(grouped), ["0", "999", "1,000", "12,345,678"]);
    assert_eq!(
        [-4, -3, -1, 0, 2, 3].map(cell),
        ["100 µm", "1 mm", "10 cm", "1 m", "100 m", "1 km"]
    );
}
