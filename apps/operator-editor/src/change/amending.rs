//! The changes that a view makes.

use werkbank_app::{Amendment, Edit, Settings};
use werkbank_document::{Name, Patch};
use werkbank_graph::{Placement, Refusal, Registry};

use super::{Change, InputName, declared, finishes};
use crate::action::Action;
use crate::controls::Written;
use crate::model::Model;

/// An operator with new values for several parameters.
#[derive(Clone, Debug)]
pub(crate) struct Amending {
    label: String,
    place: Place,
    settings: Settings,
}

#[derive(Clone, Debug)]
enum Place {
    Operator(Name),
    New { kind: &'static str, below: String },
}

/// What a view's amendment comes to. A drag changes what the parameter's own control would.
pub(crate) fn amend(model: &Model, amendment: Amendment) -> Option<Action> {
    let (label, place, settings) = match amendment {
        Amendment::Drag(name, edit) => {
            let mut all = Written::all(model, &model.graph[model.selected?]);
            let written = all.find(|it| it.parameter().name == name && it.can_be_dragged())?;
            let fields = written.fields().into_iter().zip(edit.value);
            let limited = fields.map(|(it, value)| value.clamp(*it.limit.start(), *it.limit.end()));
            return Some(written.set_numbers(&Vec::from_iter(limited), edit.gesture));
        }
        Amendment::Set { label, operator, settings } => {
            (label, Place::Operator(operator), settings)
        }
        Amendment::Insert { label, kind, below, settings } => {
            (label, Place::New { kind, below }, settings)
        }
    };
    Some(Action::Change(Change::Amending(Amending { label, place, settings })))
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
            Place::Operator(id) => {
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
        Ok((Edit { label: self.label.clone(), patch, gesture: None }, Some(id)))
    }
}
