//! What one use of a document sets for itself: a mark, a variant, and values.

use werkbank_app::chrome;
use werkbank_app::fields::Rows;
use werkbank_document::{Name, Value};
use werkbank_graph::{Interface, Node, Overrides};
use werkbank_gui::widgets::{self, Button, Emphasis, Icon};
use werkbank_gui::{Cut, Layout, ROW, Rect, TextStyle};

use super::own_value::Entry;
use super::{OwnValue, Reuse};
use crate::action::Action;
use crate::controls::{MARKS_WIDTH, Written, show_row};
use crate::model::Model;

/// A row for each value that can be set, and one for each that is set but fits none.
pub(crate) fn show(
    layout: &mut Layout<Action>,
    rows: &mut Rows,
    model: &Model,
    node: &Node,
    own: &Overrides,
) {
    if let Some(interface) = &node.interface {
        show_choices(layout, rows, node, interface);
    }
    let values = OwnValue::all(model, node);
    let is_edited = model.selected.is_some_and(|it| model.graph[it].id == node.id);
    let mut shown = Vec::new();
    for value in &values {
        let written = Written::of_own(model, value.clone());
        if written.is_animated() || value.is_constant() {
            shown.push(&value.entry.key);
            layout.scope(("own", &value.parameter.knob.name), |layout| {
                show_row(layout, rows, model, &written, value.letter.filter(|_| is_edited));
            });
        }
    }
    for key in own.values.keys().filter(|&key| !shown.contains(&key)) {
        let help = "The linked document has no use for this value. It is kept until you reset it.";
        let mut bounds = rows.next(layout, &chrome::title_of(key), help, ROW);
        let (entry, mut marks) =
            (Entry::of(&model.graph, node, key), bounds.cut_right(MARKS_WIDTH));
        marks.cut_right(ROW);
        layout.scope(("stray", key), |layout| {
            show_as_written(layout, bounds, &entry);
            show_reset(layout, marks, &entry);
        });
    }
}

fn show_choices(layout: &mut Layout<Action>, rows: &mut Rows, node: &Node, interface: &Interface) {
    let link = || node.id.clone();
    // What is written is among the options even if it is gone, so that it can be seen and left.
    let mut choose = |[label, help, none]: [&str; 3],
                      (mut names, chosen): (Vec<Name>, Option<Name>),
                      change: &dyn Fn(Option<Name>) -> Reuse| {
        names.extend(chosen.clone().filter(|chosen| !names.contains(chosen)));
        if names.is_empty() {
            return;
        }
        let options: Vec<_> = [None].into_iter().chain(names.into_iter().map(Some)).collect();
        let titles: Vec<_> =
            options.iter().map(|it| it.as_deref().unwrap_or(none).into()).collect();
        let chosen = options.iter().position(|option| *option == chosen).unwrap_or(0);
        let mut bounds = rows.next(layout, label, help, ROW);
        bounds.cut_right(MARKS_WIDTH);
        widgets::choice(layout, label, bounds, (&titles, chosen), |at| {
            change(options[at].clone()).into()
        });
    };
    let taken = node.linked_output.as_ref().map(|output| {
        let label = interface.marks.iter().find(|(_, id)| *id == output).map(|(label, _)| &**label);
        label.unwrap_or(output.trim_start_matches('@')).into()
    });
    if !interface.marks.is_empty() {
        let words = ["Takes", "The document's result, or one of its marks.", "Result"];
        let labels = interface.marks.keys().cloned().collect();
        choose(words, (labels, taken), &|label| Reuse::ChooseMark { link: link(), label });
    }
    let words = ["Variant", "The stored values that this use starts from.", "Default"];
    let variants = (interface.variants.keys().cloned().collect(), node.variant.clone());
    choose(words, variants, &|variant| Reuse::ChooseVariant { link: link(), variant });
}

fn show_as_written(layout: &mut Layout<Action>, bounds: Rect, entry: &Entry) {
    let text = entry.written.as_ref().map(Value::to_string).unwrap_or_default();
    widgets::label(layout, &text, bounds, TextStyle::mono(layout.theme().muted));
}

fn show_reset(layout: &mut Layout<Action>, bounds: Rect, entry: &Entry) {
    let Some(reset) = entry.reset() else { return };
    let button = Button::new(format!("Reset {}", chrome::title_of(&entry.key)));
    (button.icon(Icon::Reset).emphasis(Emphasis::Quiet).color(layout.theme().muted))
        .show(layout, bounds, reset)
        .tooltip("Leaves it to the variant or the linked document again");
}
