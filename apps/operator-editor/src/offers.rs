//! What the host's search finds of the editor: commands, kinds to add, and operators.

use std::collections::HashMap;

use werkbank_app::{Offer, Part, Workspace, chrome, offer, offer_action};
use werkbank_document::{Document, Value};
use werkbank_graph::{Argument, LINK, Registry};
use werkbank_gui::widgets::Icon;

use crate::action::Action;
use crate::change::{Change, is_resettable, runner_of};
use crate::controls::Written;
use crate::model::Model;
use crate::naming::operator_name;
use crate::reuse::{self, OwnValue};
use crate::state::State;
use crate::{commands, parameters, stack};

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
    // Several types of object have a Blur or a Transform, and the document's own comes first.
    let own = state.model.as_ref().map(|model| &*model.graph.document().header().object);
    let mut kinds = Vec::from_iter(workspace.registry.declarations());
    kinds.retain(|it| it.linked_object().is_none() && !it.needs_data());
    kinds.sort_by_key(|it| (Some(it.outputs[0].object) != own, it.position));
    let kinds = kinds.into_iter().map(|it| {
        let add = Action::Change(Change::Add { kind: it.kind, into: None });
        let tag = crate::direct::key_tag(it.letter);
        offer(Icon::Plus, &format!("Add {}", it.title), &chrome::prose(&it.help), &tag, add)
    });
    let situated = state.model.iter().flat_map(|model| {
        [of_selection(model), stack::offers(&state.stack, model), reuse::offers(model, workspace)]
    });
    let additions = kinds.chain(runners(workspace));
    possible.into_iter().chain(additions).chain(situated.flatten()).chain(impossible).collect()
}

/// Each operator that runs a document, once for each document that it can run.
fn runners(workspace: &Workspace) -> Vec<Offer<Action>> {
    let registry = workspace.registry;
    let documents = workspace.snapshot.sources().map(|it| &it.document);
    let runnable =
        Vec::from_iter(documents.filter_map(|it| Some((runner_of(registry, it)?, it.header()))));
    let mut offers = Vec::new();
    for runner in registry.declarations().filter(|it| it.kind != LINK) {
        let Some(object) = runner.linked_object() else { continue };
        let (title, help, count) = (&runner.title, chrome::prose(&runner.help), offers.len());
        offers.extend(runnable.iter().filter(|it| it.0.kind == runner.kind).map(|(_, other)| {
            let add = Action::Change(Change::Use { document: other.guid, into: None });
            offer(Icon::Plus, &format!("Add {title}: {}", other.name), &help, "new", add)
        }));
        if offers.len() == count {
            let excuse =
                format!("Not done: the project has no {object} document for {title} to run");
            offers.push(plain(&format!("Add {title}"), &help, Action::Complain(excuse)));
        }
    }
    offers
}

/// An offer without a key.
pub(crate) fn plain(title: &str, help: &str, action: Action) -> Offer<Action> {
    offer(Icon::ChevronRight, title, help, "", action)
}

/// What the parameter window can do with the edited operator, beyond the commands.
fn of_selection(model: &Model) -> Vec<Offer<Action>> {
    let Some(id) = model.selected else { return Vec::new() };
    let (graph, node) = (&*model.graph, &model.graph[id]);
    let (mut offers, help) = (Vec::new(), format!("Of {}", operator_name(node)));
    let mut add = |title: String, action: Option<Action>| {
        offers.extend(action.map(|action| plain(&title, &help, action)));
    };
    let declared =
        Written::all(model, node).filter(|it| !matches!(it.value, Argument::Overrides(_)));
    let own = OwnValue::all(model, node).into_iter().map(|it| Written::of_own(model, it));
    for written in declared.chain(own).filter(|it| it.replaced_by.is_none()) {
        let (title, parameter) = (written.title().to_lowercase(), written.parameter());
        add(format!("Expose {title}"), written.expose(model));
        let resets = is_resettable(parameter) && !written.is_default();
        add(format!("Reset {title}"), resets.then(|| written.reset()));
        let opens = written.takes_expression() && !written.is_animated();
        add(format!("Expression for {title}"), opens.then(|| written.open_expression(None)));
        add(format!("Make {title} constant"), written.is_animated().then(|| written.freeze(None)));
    }
    add("Open the linked document".into(), parameters::open_linked(graph, node));
    add("Repair".into(), parameters::repair(graph, node));
    offers
}

/// The operators of a graph document, for [`App::parts`](werkbank_app::App::parts).
pub fn operators_of(document: &Document, registry: &Registry) -> Vec<Part> {
    let Some(operators) = document.root().get("op").and_then(Value::as_table) else {
        return Vec::new();
    };
    let text = |id: &str, key: &str| operators.at(&[id, key])?.as_text();
    let kind_of = |id: &str| {
        let kind = text(id, "kind")?;
        Some(registry.declaration(kind).map_or(kind, |declaration| &declaration.title))
    };
    let mut first_uses = HashMap::new();
    for (user, _) in operators.iter() {
        let inputs = operators.at(&[user, "in"]).and_then(Value::as_table);
        for (input, output) in inputs.into_iter().flat_map(|it| it.iter()) {
            let source = output.as_text().and_then(|it| it.split('.').next());
            first_uses.entry(source).or_insert((input, user));
        }
    }
    let parts = operators.iter().filter_map(|(id, _)| {
        let role = first_uses.get(&Some(&**id)).and_then(|(input, user)| {
            Some(format!("{input} of {}", text(user, "name").or_else(|| kind_of(user))?))
        });
        let name = text(id, "name").map(String::from);
        Some(Part { id: id.clone(), kind: kind_of(id)?.into(), name, role })
    });
    parts.collect()
}
