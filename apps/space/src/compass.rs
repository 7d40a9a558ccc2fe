//! The three axes as the camera sees them. A click on one looks along it.

use werkbank_app::chrome::AXIS_COLORS;
use werkbank_gui::{Align, Color, Cut, Layout, Rect, Role, TextStyle, Vec2};
use werkbank_render::Camera;

/// The width and height that it takes, at the top right.
pub const SIDE: f64 = 88.0;
const ARM: f64 = 27.0;
const KNOB: f64 = 16.0;
const LETTERS: [&str; 3] = ["X", "Y", "Z"];

/// Shows it if there is room. `look_along` is given the number of an axis.
pub fn show<C: Clone + 'static>(
    layout: &mut Layout<C>,
    mut pane: Rect,
    camera: Camera,
    look_along: impl Fn(usize) -> C,
) {
    if pane.size().min_side() < 2.0 * SIDE {
        return;
    }
    let (square, axes) = (pane.cut_top(SIDE).cut_right(SIDE), camera.axes());
    let arm =
        move |axis: usize| Vec2::new(axes.x_axis[axis].into(), (-axes.y_axis[axis]).into()) * ARM;
    let angles = format!("{:.0}° around, {:.0}° above", camera.yaw, camera.pitch);
    layout.add("axes", square).label(Role::Group, "Axes").value(angles).paint(move |painter| {
        let middle = painter.bounds.center();
        for (axis, color) in AXIS_COLORS.into_iter().enumerate() {
            painter.line(middle, middle + arm(axis), 2.0, color);
            let tail = Rect::from_center_size(middle - arm(axis), (9.0, 9.0));
            painter.bordered(tail, 4.5, color.with_alpha(0.18), 1.0, color.with_alpha(0.5));
        }
    });
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| axes.z_axis[a].total_cmp(&axes.z_axis[b]));
    for axis in order {
        let (knob, letter) =
            (Rect::from_center_size(square.center() + arm(axis), (KNOB, KNOB)), LETTERS[axis]);
        (layout.add(("axis", axis), knob).label(Role::Button, format!("Look along {letter}")))
            .tooltip(format!("Looks along {letter}"))
            .on_click(look_along(axis))
            .paint(move |painter| {
                let (bounds, standing) = (painter.bounds, painter.standing());
                let light = if standing.hovered || standing.focused { 0.4 } else { 0.0 };
                painter.rounded(bounds, KNOB / 2.0, AXIS_COLORS[axis].mix(Color::WHITE, light));
                let style = TextStyle::bold(Color::hex(0x111317)).size(10.0).align(Align::Center);
                painter.label(letter, bounds, style);
            });
    }
}
