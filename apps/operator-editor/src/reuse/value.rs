//! The control for a value of a document's parameter, in that document and in a link to it.

use werkbank_app::{chrome, fields};
use werkbank_document::Value;
use werkbank_graph::{DocumentParameter, Knob, ValueType};
use werkbank_gui::widgets::{self, NumberField};
use werkbank_gui::{Gesture, Layout, Rect};

use crate::action::Action;

/// `set` gets the new value as files hold it.
pub(super) fn show(
    layout: &mut Layout<Action>,
    bounds: Rect,
    (parameter, value): (&DocumentParameter, &[f64]),
    set: impl Fn(Value, Option<Gesture>) -> Action + 'static,
) {
    let (kept, default) = (parameter.clone(), &parameter.knob.value);
    let label = chrome::title_of(&parameter.knob.name);
    if parameter.value_type == ValueType::Switch {
        let is_on = value != [0.0];
        widgets::checkbox(layout, &label, bounds, is_on, set((!is_on).into(), None));
    } else if let Some(slider) = parameter.slider.as_ref().or(parameter.range.as_ref()) {
        let field = |(&value, &default)| NumberField {
            label: label.clone(),
            value,
            slider: slider.clone(),
            limit: parameter.range.clone().unwrap_or(i32::MIN.into()..=i32::MAX.into()),
            whole: parameter.value_type == ValueType::Integer,
            default,
            unit: "",
            parse: fields::parse_number,
        };
        let numbers = value.iter().zip(default).map(field).collect();
        widgets::vector_field(
            layout,
            bounds,
            numbers,
            &chrome::prose(&parameter.help),
            move |edit| set(kept.written(&edit.value), Some(edit.gesture)),
        );
    } else {
        let knob = Knob { name: label.into(), value: value.into(), ..parameter.knob.clone() };
        fields::knob_field(layout, bounds, (&knob, default), move |edit| {
            set(kept.written(&edit.value.value), Some(edit.gesture))
        });
    }
}
