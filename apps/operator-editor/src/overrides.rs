//! The knobs of the document that an operator runs, which each use may set for itself.

use werkbank_app::fields::{self, Rows};
use werkbank_app::{Latest, Workspace, chrome};
use werkbank_document::{Document, Guid, Name, Value};
use werkbank_graph::{Cache, Context, Evaluator, Job, Knob, Node, Overrides, Target};
use werkbank_gui::widgets::{self, Button, Emphasis};
use werkbank_gui::{Cut, GAP, Gesture, Layout, ROW, Rect, TextStyle};

use crate::action::Action;
use crate::change::Change;
use crate::model::Model;
use crate::reuse;

/// Finds the knobs of a linked document, for which that has to be evaluated.
#[derive(Default)]
pub(crate) struct KnobFinder(Latest<Document, (Guid, Option<Vec<Knob>>)>);

impl KnobFinder {
    /// `None` while they are not known, or cannot be for a fault in that document.
    pub fn knobs(&mut self, node: &Node, workspace: &Workspace) -> Option<Vec<Knob>> {
        let takes_overrides = node.declaration.as_ref()?.takes_overrides();
        let guid = node.link.filter(|_| takes_overrides && node.interface.is_none())?;
        let linked = workspace.snapshot.get(guid)?.document.clone();
        let mut evaluator = Evaluator::new(workspace.registry, workspace.snapshot);
        let found = self.0.ask(workspace.background, linked, move || {
            let (cache, job) = (Cache::default(), Job::default());
            let object = evaluator.evaluate(&Target::root(guid), 0.0, &Context::new(&cache, &job));
            (guid, object.ok().map(|object| object.knobs()))
        })?;
        found.1.clone().filter(|_| found.0 == guid)
    }
}

/// A row for each knob, and one for each override that is animated or fits none.
pub(crate) fn show(
    layout: &mut Layout<Action>,
    rows: &mut Rows,
    model: &Model,
    node: &Node,
    own: &Overrides,
) {
    if let Some(interface) = &node.interface {
        return reuse::show_values_of_link(layout, rows, model, (node, interface), own);
    }
    let values = &own.values;
    let knobs = model.knobs.as_deref().unwrap_or_default();
    let strays = values.keys().filter(|&name| knobs.iter().all(|knob| knob.name != *name));
    let known = knobs.iter().map(|knob| (&knob.name, Some(knob)));
    for (name, knob) in known.chain(strays.map(|name| (name, None))) {
        let written = model.graph.document().root().at(&["op", &node.id, "set", name]);
        let help = "An input of the linked document, which this operator may set for itself.";
        let mut bounds = rows.next(layout, &chrome::title_of(name), help, ROW);
        let button = bounds.cut_right(56.0);
        bounds.cut_right(GAP);
        let (operator, key) = (node.id.clone(), name.clone());
        let set = move |value: Option<Value>, gesture: Option<Gesture>| {
            let (operator, knob) = (operator.clone(), key.clone());
            Action::Change(Change::Override { operator, knob, value, gesture })
        };
        let reset = written.map(|_| set(None, None));
        let turned = knob.and_then(|knob| {
            let mut turned = knob.clone();
            let is_constant = written.is_none_or(|written| Knob::read(written).is_some());
            let fits = values.get(name).is_none_or(|numbers| turned.set(numbers).is_ok());
            (is_constant && fits).then_some((turned, &knob.value))
        });
        layout.scope(("override", name), |layout| {
            match turned {
                Some((turned, default)) => {
                    fields::knob_field(layout, bounds, (&turned, default), move |edit| {
                        set(Some(edit.value.written()), Some(edit.gesture))
                    });
                }
                None => {
                    let text = written.map(Value::to_string).unwrap_or_default();
                    widgets::label(layout, &text, bounds, TextStyle::mono(layout.theme().muted));
                }
            }
            reset.into_iter().for_each(|reset| show_reset(layout, button, name, reset));
        });
    }
}

fn show_reset(layout: &mut Layout<Action>, bounds: Rect, name: &Name, reset: Action) {
    (Button::new("Reset").small().emphasis(Emphasis::Quiet).color(layout.theme().accent))
        .show(layout, bounds, reset)
        .tooltip(format!("Leaves {name} to the linked document again"));
}
