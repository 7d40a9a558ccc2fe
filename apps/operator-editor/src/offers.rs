//! What the host's search finds of the editor: commands, kinds to add, and operators.

use werkbank_app::{Offer, Part, Workspace, chrome, offer, offer_action};
use werkbank_document::{Document, Value};
use werkbank_graph::Registry;
use werkbank_gui::widgets::Icon;

use crate::action::Action;
use crate::change::Change;
use crate::commands;
use crate::state::State;

pub(crate) fn all(state: &State, workspace: &Workspace) -> Vec<Offer<Action>> {
    let (mut possible, mut impossible) = (Vec::new(), Vec::new());
    for command in commands::all() {
        let (list, help, action) = match command.action(state) {
            Some(_) => (&mut possible, "In the operator editor", Action::Run(command.name)),
            None => (&mut impossible, "Not for what is selected", command.excuse()),
        };
        let offer = offer_action(workspace.keys, command.name, help, action);
        list.push(Offer { title: command.title.into(), ..offer });
    }
    let kinds = workspace.registry.declarations();
    let kinds = kinds.filter(|it| it.linked_object().is_none() && !it.needs_data()).map(|it| {
        let add = Action::Change(Change::Add { kind: it.kind, document: None, into: None });
        offer(Icon::Plus, &format!("Add {}", it.title), &chrome::prose(&it.help), "new", add)
    });
    possible.into_iter().chain(kinds).chain(impossible).collect()
}

/// The operators of a graph document, for [`App::parts`](werkbank_app::App::parts).
pub fn operators_of(document: &Document, registry: &Registry) -> Vec<Part> {
    let operators = document.root().get("op").and_then(Value::as_table);
    let parts = operators.into_iter().flat_map(|it| it.iter()).filter_map(|(id, operator)| {
        let text = |key| operator.as_table()?.get(key)?.as_text();
        let kind = text("kind")?;
        let kind = registry.declaration(kind).map_or(kind, |declaration| &declaration.title);
        Some(Part { id: id.clone(), kind: kind.into(), name: text("name").map(String::from) })
    });
    parts.collect()
}
