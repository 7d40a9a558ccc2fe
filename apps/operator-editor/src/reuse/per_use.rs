//! What one link sets for itself: a mark, a variant, and values for the parameters.

use werkbank_app::chrome;
use werkbank_app::fields::Rows;
use werkbank_document::{Name, Value};
use werkbank_graph::{Interface, Node, Overrides};
use werkbank_gui::widgets::{self, Button, Emphasis, Icon, TextField};
use werkbank_gui::{Cut, Flags, Layout, ROW, Rect, TextStyle};

use super::own_value::Entry;
use super::{OwnValue, Reuse, value};
use crate::action::Action;
use crate::controls::{MARKS_WIDTH, cut_die, show_letter};
use crate::model::Model;

pub(crate) fn show(
    layout: &mut Layout<Action>,
    rows: &mut Rows,
    model: &Model,
    (node, interface): (&Node, &Interface),
    own: &Overrides,
) {
    show_choices(layout, rows, node, interface);
    let values = OwnValue::all(model, node);
    let is_edited = model.selected.is_some_and(|it| model.graph[it].id == node.id);
    for value in &values {
        let (title, parameter) = (value.title(), &value.parameter);
        let mut bounds = rows.next(layout, &title, &parameter.help, ROW);
        layout.scope(("own", &parameter.knob.name), |layout| {
            if let Some(letter) = value.letter.filter(|_| is_edited && value.is_constant()) {
                show_letter(layout, bounds, &title, letter);
            }
            let mut marks = bounds.cut_right(MARKS_WIDTH);
            show_value(layout, (bounds, marks.cut_right(ROW)), value, model);
            show_reset(layout, marks, &value.entry);
        });
    }
    for key in own.values.keys().filter(|&key| values.iter().all(|it| it.entry.key != *key)) {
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

/// The control, and in `mark` the button that makes an expression of it.
fn show_value(
    layout: &mut Layout<Action>,
    (mut bounds, mark): (Rect, Rect),
    own: &OwnValue,
    model: &Model,
) {
    let entry = own.entry.clone();
    let written = own.entry.written.as_ref();
    let stored = written.and_then(|it| it.as_table()?.get("expr")?.as_text());
    let draft = model.drafts.text(&entry.target());
    let fx = Button::new("fx").small().emphasis(Emphasis::Quiet).color(layout.theme().muted);
    if let Some(text) = stored.or(draft) {
        let field = TextField::new(format!("Expression for {}", entry.key), text);
        field
            .monospaced()
            .selecting_all()
            .show(layout, bounds, move |it| entry.drive(&it.value))
            .flags_if(stored.is_none(), Flags::GRAB_FOCUS);
        if stored.is_none() {
            fx.show(layout, mark, own.entry.target().discard()).tooltip("Closes the expression");
        }
    } else if own.is_constant() {
        let numbers = Value::from_iter(own.present.iter().map(|&it| it as f32));
        let text = if let [one] = own.present[..] { one.to_string() } else { numbers.to_string() };
        let show_die = cut_die(&mut bounds, own.new_seed());
        value::show(layout, bounds, (&own.parameter, &own.present), move |value, gesture| {
            entry.set(Some(value), gesture)
        });
        show_die(layout);
        fx.show(layout, mark, own.entry.target().open(text))
            .tooltip("Computes it from the time and this document's parameters");
    } else {
        show_as_written(layout, bounds, &entry);
    }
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
