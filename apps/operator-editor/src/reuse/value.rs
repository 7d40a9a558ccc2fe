//! The control for a value of a document's parameter, in that document and in a link to it.

use werkbank_app::{chrome, fields};
use werkbank_document::{Name, Value};
use werkbank_graph::{DocumentParameter, Knob, ValueType};
use werkbank_gui::widgets::{self, NumberField};
use werkbank_gui::{Gesture, Layout, Rect};

use super::Reuse;
use crate::action::Action;

/// What the die of a seed does. `link` names the link and key that hold `value`, unless that is the
/// default.
pub(super) fn new_seed(
    (parameter, value): (&DocumentParameter, &[f64]),
    link: Option<(Name, Name)>,
) -> Option<Action> {
    let is_named_so = parameter.knob.name.to_lowercase().contains("seed");
    let is_one_integer = parameter.value_type == ValueType::Integer && value.len() == 1;
    (is_named_so && is_one_integer && parameter.fault.is_none()).then(|| {
        let mut parameter = Box::new(parameter.clone());
        parameter.knob.value = value.into();
        Reuse::NewSeed { parameter, link }.into()
    })
}

fn titled_knob(parameter: &DocumentParameter, value: &[f64]) -> Knob {
    let name = chrome::title_of(&parameter.knob.name).into();
    Knob { name, value: value.into(), ..parameter.knob.clone() }
}

/// A field for each number of a value.
pub(super) fn number_fields(parameter: &DocumentParameter, value: &[f64]) -> Vec<NumberField> {
    let mut all = fields::knob_numbers(&titled_knob(parameter, value), &parameter.knob.value);
    for field in &mut all {
        if let Some(slider) = parameter.knob.slider.as_ref().or(parameter.range.as_ref()) {
            field.slider = slider.clone();
        }
        if let Some(range) = &parameter.range {
            field.limit = range.clone();
        }
    }
    all
}

/// `set` gets the new value as files hold it.
pub(super) fn show(
    layout: &mut Layout<Action>,
    bounds: Rect,
    (parameter, value): (&DocumentParameter, &[f64]),
    set: impl Fn(Value, Option<Gesture>) -> Action + 'static,
) {
    let (kept, knob) = (parameter.clone(), titled_knob(parameter, value));
    match parameter.value_type {
        ValueType::Switch => {
            let is_on = value != [0.0];
            widgets::checkbox(layout, &knob.name, bounds, is_on, set((!is_on).into(), None));
        }
        ValueType::Color => {
            fields::knob_field(layout, bounds, (&knob, &parameter.knob.value), move |edit| {
                set(kept.written(&edit.value.value), Some(edit.gesture))
            });
        }
        ValueType::Number | ValueType::Integer | ValueType::Vector => {
            let (numbers, help) =
                (number_fields(parameter, value), chrome::prose(&parameter.knob.help));
            widgets::vector_field(layout, bounds, numbers, &help, move |edit| {
                set(kept.written(&edit.value), Some(edit.gesture))
            });
        }
    }
}
