//! Several numbers side by side.

use std::rc::Rc;

use super::{Edit, NumberField};
use crate::{Cut, GAP, Layout, Rect};

const AXES: [&str; 4] = ["x", "y", "z", "w"];

/// Shows `fields` in one row, and sends all their values when one changes. Several are told
/// apart by an axis after their labels, as in "Offset x". Each has `tooltip`.
pub fn vector_field<C: 'static>(
    layout: &mut Layout<C>,
    bounds: Rect,
    fields: Vec<NumberField>,
    tooltip: &str,
    change: impl Fn(Edit<Vec<f64>>) -> C + 'static,
) {
    let values: Rc<[f64]> = fields.iter().map(|field| field.value).collect();
    let change = Rc::new(change);
    for (at, (mut field, bounds)) in
        fields.into_iter().zip(bounds.columns(values.len(), 2.0 * GAP)).enumerate()
    {
        if values.len() > 1 {
            field.label +=
                &AXES.get(at).map_or_else(|| format!(" {}", at + 1), |axis| format!(" {axis}"));
        }
        let (values, change) = (Rc::clone(&values), Rc::clone(&change));
        let with_others = move |value| [&values[..at], &[value], &values[at + 1..]].concat();
        field.show(layout, bounds, move |edit| change(edit.map(&with_others))).tooltip(tooltip);
    }
}
