//! The changes that a view makes.

use werkbank_app::{Amendment, Edit, Settings};
use werkbank_document::{Name, Patch};
use werkbank_graph::{Argument, Placement, Refusal, Registry};
use werkbank_gui::Gesture;

use super::{Change, InputName, declared, finishes};
use crate::action::{Action, Spot};
use crate::controls::Written;
use crate::model::Model;
use crate::naming::operator_name;

/// An operator with new values for several parameters.
#[derive(Clone, Debug)]
pub(crate) struct Amending {
    label: String,
    place: Place,
    settings: Settings,
    gesture: Option<Gesture>,
}

#[derive(Clone, Debug)]
enum Place {
    Operator(Name),
    /// One that is not to become the selected one.
    Other(Name),
    New {
        kind: &'static str,
        below: String,
    },
}

/// What a view's amendment comes to. A drag changes what the parameter's own control would.
pub(crate) fn amend(model: &Model, amendment: Amendment) -> Option<Action> {
    let (label, place, settings, gesture) = match amendment {
        Amendment::Drag(name, edit) => {
            let mut all = Written::all(model, &model.graph[model.selected?]);
            let written = all.find(|it| it.parameter().name == name && it.can_be_dragged())?;
            let fields = written.fields().into_iter().zip(edit.value);
            let limited = fields.map(|(it, value)| value.clamp(*it.limit.start(), *it.limit.end()));
            return Some(written.set_numbers(&Vec::from_iter(limited), edit.gesture));
        }
        Amendment::Set { label, operator, settings } => {
            (label, Place::Operator(operator), settings, None)
        }
        Amendment::Insert { label, kind, below, settings, gesture } => {
            (label, Place::New { kind, below }, settings, gesture)
        }
        Amendment::Move { operator, mut settings, gesture } => {
            let node = &model.graph[model.graph.find(&operator)?];
            for written in Written::all(model, node) {
                let Some((name, value)) =
                    settings.iter_mut().find(|it| it.0 == written.parameter().name)
                else {
                    continue;
                };
                if written.is_animated() {
                    return Some(Action::Complain(format!(
                        "Not done: the {name} of {} is animated",
                        operator_name(node)
                    )));
                }
                keep_within_limit(value, &written);
            }
            (format!("Move {}", operator_name(node)), Place::Other(operator), settings, gesture)
        }
        Amendment::Link { document, onto, at } => {
            return Some(Action::Change(Change::Stage { document, onto, at }));
        }
        Amendment::Select(operator) => {
            return model.graph.find(&operator).map(|_| Action::Visit(Spot::Operator(operator)));
        }
    };
    Some(Action::Change(Change::Amending(Amending { label, place, settings, gesture })))
}

fn keep_within_limit(value: &mut Argument, written: &Written) {
    let numbers = match value {
        Argument::Float(number) => std::slice::from_mut(number),
        Argument::Floats(numbers) => numbers,
        _ => return,
    };
    for (number, field) in numbers.iter_mut().zip(written.fields()) {
        *number = number.clamp(*field.limit.start() as f32, *field.limit.end() as f32);
    }
}

impl Amending {
    pub(super) fn adds(&self) -> bool {
        matches!(self.place, Place::New { .. })
    }

    /// The edit, and the operator to select afterwards.
    pub(super) fn to_edit(
        &self,
        model: &Model,
        registry: &Registry,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<(Edit, Option<Name>), Refusal> {
        let graph = &*model.graph;
        let (id, patch) = match &self.place {
            Place::Operator(id) | Place::Other(id) => {
                graph.wire(id).map_err(Refusal::NotFound)?;
                (id.clone(), Patch::default())
            }
            Place::New { kind, below } => {
                let above = graph.wire(below).map_err(Refusal::NotFound)?.node;
                let placement = match finishes(&graph[above].kind) {
                    true => InputName::of(graph, above, 0).placement(),
                    false => Placement::Below(below.clone()),
                };
                let added = graph.add_operator(declared(registry, kind)?, &placement, random)?;
                (added.id.into(), added.patch)
            }
        };
        let settings = self.settings.iter();
        let patch = settings.fold(patch, |all, (name, value)| all.set(&["op", &id, name], value));
        let selected = Some(id).filter(|_| !matches!(self.place, Place::Other(_)));
        Ok((Edit { label: self.label.clone(), patch, gesture: self.gesture }, selected))
    }
}
