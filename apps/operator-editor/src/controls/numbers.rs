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

pub(super) fn show(layout: &mut Layout<Action>, bounds: Rect, written: &Written, anchor: &Anchor) {
    let fields = written.fields();
    let places = bounds.columns(fields.len(), 2.0 * GAP);
    for (at, (field, bounds)) in fields.into_iter().zip(places).enumerate() {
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
