//! The fields of a scalar or a vector.

use werkbank_app::chrome;
use werkbank_gui::widgets::RADIUS;
use werkbank_gui::{Align, Color, Cut, GAP, KeyEvent, Layout, Rect, Role, TextStyle};

use super::row::Anchor;
use super::written::Written;
use crate::action::Action;

/// A value that keys or an expression give, and that no drag can change.
pub(super) fn show_present(layout: &mut Layout<Action>, label: &str, bounds: Rect, text: String) {
    (layout.add(("present", label), bounds).label(Role::Text, label).value(&text))
        .tooltip("Its value at the view's time. The context menu makes it constant.")
        .paint(move |painter| {
            let (bounds, theme) = (painter.bounds, painter.theme);
            painter.bordered(bounds, RADIUS, Color::TRANSPARENT, 1.0, theme.line);
            let style = TextStyle::mono(theme.accent).align(Align::Right);
            painter.label(&text, bounds.shrink(8.0, 0.0), style);
        });
}

/// Cuts the letter of an axis, in its colour, off the left of a field that can spare the room.
fn show_axis(layout: &mut Layout<Action>, axis: usize, field: &mut Rect) {
    if field.width() >= 84.0 {
        layout.add(("axis", axis), field.cut_left(13.0)).paint(move |painter| {
            let color = chrome::AXIS_COLORS[axis].mix(painter.theme.text, 0.15);
            painter.label(["X", "Y", "Z"][axis], painter.bounds, TextStyle::bold(color).size(11.0));
        });
    }
}

pub(super) fn show(layout: &mut Layout<Action>, bounds: Rect, written: &Written, anchor: &Anchor) {
    let fields = written.fields();
    let places = bounds.columns(fields.len(), 2.0 * GAP);
    let is_spatial = fields.len() == 3;
    for (at, (field, mut bounds)) in fields.into_iter().zip(places).enumerate() {
        if is_spatial {
            show_axis(layout, at, &mut bounds);
        }
        let part = written.part(at);
        if !written.can_change(part) {
            show_present(layout, &field.label, bounds, field.shown());
            continue;
        }
        let (kept, open) = (written.clone(), written.open_expression(part));
        let item = field.show(layout, bounds, move |edit| {
            let mut numbers = kept.numbers();
            numbers[at] = edit.value;
            kept.set_numbers(&numbers, edit.gesture)
        });
        anchor.offer_menu(item);
        if let Some(driver) = &written.driver {
            item.tooltip(format!("Changes the document's parameter {}", driver.knob.name));
            continue;
        }
        let anchor = anchor.clone();
        item.tooltip(chrome::prose(&written.parameter().help)).on_key(move |event, reply| {
            let opens = matches!(event, KeyEvent::Press(press) if press.text == "=");
            if opens {
                anchor.expect_expression(reply);
                reply.release_focus();
                reply.send(open.clone());
            }
            opens
        });
    }
}
