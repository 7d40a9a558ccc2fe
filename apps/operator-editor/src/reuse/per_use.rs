//! What one link sets for itself: a mark, a variant, and values for the parameters.

use werkbank_app::chrome;
use werkbank_app::fields::Rows;
use werkbank_document::{Name, Table, Value};
use werkbank_graph::{DocumentParameter, Graph, Interface, Node, Overrides};
use werkbank_gui::widgets::{self, Button, Emphasis, Icon, TextField};
use werkbank_gui::{Cut, Gesture, Layout, ROW, Rect, TextStyle};

use super::{Reuse, value};
use crate::action::Action;
use crate::change::Change;
use crate::controls::MARKS_WIDTH;

pub(crate) fn show(
    layout: &mut Layout<Action>,
    rows: &mut Rows,
    graph: &Graph,
    (node, interface): (&Node, &Interface),
    own: &Overrides,
) {
    show_choices(layout, rows, node, interface);
    let inherited = interface.variables(node.variant.as_deref(), &Overrides::default());
    let present = interface.variables(node.variant.as_deref(), own);
    let written = |key: &str| graph.document().root().at(&["op", &node.id, "set", key]);
    let mut strays: Vec<&Name> = own.values.keys().collect();
    for parameter in interface.parameters.iter().filter(|it| it.fault.is_none()) {
        let name = &parameter.knob.name;
        let key = [name].into_iter().chain(&parameter.was).find(|key| written(key).is_some());
        let key = key.unwrap_or(name);
        strays.retain(|&stray| stray != key);
        // A reset gives what the variant says, so that is the default here.
        let mut parameter = parameter.clone();
        parameter.knob.value = inherited.get(name).to_vec();
        let bounds = rows.next(layout, &chrome::title_of(name), &parameter.help, ROW);
        let entry = Entry { link: node.id.clone(), key: key.clone() };
        layout.scope(("own", name), |layout| {
            entry.show(layout, bounds, written(key), Some((&parameter, present.get(name))));
        });
    }
    for key in strays {
        let help = "The linked document has no use for this value. It is kept until you reset it.";
        let bounds = rows.next(layout, &chrome::title_of(key), help, ROW);
        let entry = Entry { link: node.id.clone(), key: key.clone() };
        layout.scope(("stray", key), |layout| entry.show(layout, bounds, written(key), None));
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

/// One key of a link's `set`.
#[derive(Clone)]
struct Entry {
    link: Name,
    key: Name,
}

impl Entry {
    fn set(&self, value: Option<Value>, gesture: Option<Gesture>) -> Action {
        let (operator, knob) = (self.link.clone(), self.key.clone());
        Action::Change(Change::Override { operator, knob, value, gesture })
    }

    fn drive(&self, expression: &str) -> Action {
        self.set(Some(Table::default().with("expr", expression).into()), None)
    }

    fn show(
        &self,
        layout: &mut Layout<Action>,
        mut bounds: Rect,
        written: Option<&Value>,
        known: Option<(&DocumentParameter, &[f64])>,
    ) {
        let (mut marks, entry, muted) =
            (bounds.cut_right(MARKS_WIDTH), self.clone(), layout.theme().muted);
        let place = marks.cut_right(ROW);
        let expression = written.and_then(|it| it.as_table()?.get("expr")?.as_text());
        let label = format!("Expression for {}", self.key);
        match (known, expression) {
            (Some(_), Some(text)) => {
                let field = TextField::new(label, text).monospaced().selecting_all();
                field.show(layout, bounds, move |edit| entry.drive(&edit.value));
            }
            (Some(known), None) if written.is_none_or(|it| known.0.fit_value(it).is_ok()) => {
                let numbers = Value::from_iter(known.1.iter().map(|&it| it as f32));
                let text = if let [one] = known.1 { one.to_string() } else { numbers.to_string() };
                value::show(layout, bounds, known, move |value, gesture| {
                    entry.set(Some(value), gesture)
                });
                (Button::new("fx").small().emphasis(Emphasis::Quiet).color(muted))
                    .show(layout, place, self.drive(&text))
                    .tooltip("Computes it from the time and this document's parameters");
            }
            _ => {
                let text = written.map(Value::to_string).unwrap_or_default();
                widgets::label(layout, &text, bounds, TextStyle::mono(muted));
            }
        }
        if written.is_some() {
            let reset = Button::new(format!("Reset {}", chrome::title_of(&self.key)));
            (reset.icon(Icon::Reset).emphasis(Emphasis::Quiet).color(muted))
                .show(layout, marks, self.set(None, None))
                .tooltip("Leaves it to the variant or the linked document again");
        }
    }
}
