//! The control of a mask, which is eight switches and no amount.

use werkbank_graph::{Argument, Declaration, Parameter, ParameterType};
use werkbank_gui::{Cut, Flags, Layout, Rect, Role};

use super::Written;
use crate::action::Action;

pub(super) fn is_mask(parameter: &Parameter) -> bool {
    parameter.name.ends_with("mask")
        && parameter.value_type == ParameterType::Int
        && parameter.limit == Some(0.0..=255.0)
}

/// The letter that drags each parameter. That of a mask goes to the next one.
pub(crate) fn drag_letters(declaration: &Declaration) -> Vec<Option<char>> {
    let all = declaration.parameters.iter().zip(declaration.tuning_letters());
    let mut free = all.filter(|it| it.0.letter.is_none()).filter_map(|it| it.1);
    let letter = |it: &Parameter| {
        (it.follows_a_drag() && !is_mask(it)).then(|| it.letter.or_else(|| free.next()))?
    };
    declaration.parameters.iter().map(letter).collect()
}

pub(super) fn show(layout: &mut Layout<Action>, bounds: Rect, written: &Written, bits: i32) {
    for (bit, place) in (0..8).zip(bounds.columns(8, 2.0)) {
        let (number, is_on) = ((bit + 1).to_string(), bits >> bit & 1 == 1);
        let button = werkbank_app::toggle_button(layout, &number, is_on);
        let button = if is_on { button.color(layout.theme().accent) } else { button };
        (button.show(layout, place, written.set(Argument::Int(bits ^ 1 << bit), None)))
            .label(Role::Button, format!("{} switch {number}", written.title()))
            .tooltip("A light falls on what has one of its switches on")
            .flags_if(is_on, Flags::SELECTED);
    }
}
