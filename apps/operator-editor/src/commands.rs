//! The editor's commands. Keys, the context menu and the search for commands all come from here.

use werkbank_app::{Hint, Keys};
use werkbank_document::Name;
use werkbank_graph::NodeId;
use werkbank_gui::{Key, KeyPress, Modifiers};

use crate::action::{Action, Errand, Spot};
use crate::change::{Change, InputName, Structure};
use crate::controls::Written;
use crate::model::{Inlet, Model, offered_inputs};
use crate::prompt::Prompt;
use crate::reuse::OwnValue;
use crate::search::Search;
use crate::stack::{Look, Root};
use crate::state::State;

pub(crate) const ADD: &str = "add-operator";
pub(crate) const DELETE: &str = "delete-operator";

pub(crate) struct Named {
    pub name: &'static str,
    pub title: &'static str,
    /// `None` for an action of the desktop, whose keys mean the selection while the editor is open.
    keys: Option<&'static [&'static str]>,
    action: fn(&Model, &State) -> Option<Action>,
}

impl Named {
    /// What it does where it does not apply.
    pub fn excuse(&self) -> Action {
        Action::Complain(format!("“{}” does not apply to what is selected.", self.title))
    }

    /// What it does now, if it applies to the selection.
    pub fn action(&self, state: &State) -> Option<Action> {
        (self.action)(state.model.as_ref()?, state)
    }
}

const fn command(
    name: &'static str,
    title: &'static str,
    keys: &'static [&'static str],
    action: fn(&Model, &State) -> Option<Action>,
) -> Named {
    Named { name, title, keys: Some(keys), action }
}

fn make(structure: Structure) -> Option<Action> {
    Some(Action::Change(structure.into()))
}

/// The edited operator, unless the cursor is on an empty slot.
fn operator(model: &Model) -> Option<Name> {
    Some(model.graph[model.wire()?.node].id.clone())
}

/// The selected operators, unless the cursor is on an input.
fn boxes(model: &Model) -> Option<Vec<Name>> {
    Some(model.chosen_ids()).filter(|ids| !ids.is_empty() && model.inlet.is_none())
}

/// They stand in groups, as the context menu shows them.
pub(crate) const GROUPS: &[&[Named]] = &[
    &[
        command(ADD, "Add an operator", &["Tab"], |model, _| {
            Some(Action::OpenSearch(match model.input_name().filter(|_| model.wire().is_none()) {
                Some(slot) => Search::Input(slot),
                None => Search::Addition,
            }))
        }),
        command("show-operator", "Show in the view", &["S"], |model, _| {
            Some(Action::Show(model.graph.wire_text(model.wire()?)))
        }),
        command("bypass", "Bypass", &["B"], |model, _| {
            let bypass = !model.graph[model.selected?].is_bypassed;
            make(Structure::Bypass(boxes(model)?, bypass))
        }),
        Named {
            keys: None,
            ..command("rename", "Rename", &[], |model, _| {
                Some(Action::Ask(Some(Prompt::Name(operator(model)?))))
            })
        },
        command("comment", "Comment", &["C"], |model, _| {
            Some(Action::Ask(Some(Prompt::Comment(operator(model)?))))
        }),
        command("new-seed", "New seed", &["N"], |model, _| {
            let node = &model.graph[model.selected?];
            let own = OwnValue::all(model, node).into_iter().find_map(|it| it.new_seed());
            own.or_else(|| Written::all(model, node).find_map(|it| it.new_seed()))
        }),
        command("reset-parameters", "Reset all", &[], |model, _| {
            crate::parameters::reset_all(model, &operator(model)?)
        }),
    ],
    &[
        command("cut-operators", "Cut", &["Ctrl+X"], |model, _| {
            Some(Action::Clipboard(Some(Errand::Cut(boxes(model)?))))
        }),
        command("copy-operators", "Copy", &["Ctrl+C"], |model, _| copy(model)),
        command("paste-operators", "Paste", &["Ctrl+V"], |model, _| {
            Some(Action::Clipboard(Some(Errand::Paste(model.input_name()))))
        }),
        Named {
            keys: None,
            ..command("copy", "Duplicate", &[], |model, _| {
                make(Structure::Duplicate(boxes(model)?))
            })
        },
        command(DELETE, "Delete", &["Delete", "Backspace"], |model, _| match model.input_name() {
            Some(chip) => model.wire().map(|_| Action::Change(Change::Disconnect(chip))),
            None => make(Structure::Delete(boxes(model)?)),
        }),
    ],
    &[
        command("replace-operator", "Replace by another kind", &["Ctrl+R"], |model, _| {
            Some(Action::OpenSearch(match model.input_name() {
                Some(input) => Search::Input(input),
                None => Search::Replacement(operator(model)?),
            }))
        }),
        command("replace-uses", "Replace all uses", &["Ctrl+Shift+R"], |model, _| {
            let wire = model.wire().filter(|wire| !model.graph[wire.node].users.is_empty())?;
            Some(Action::OpenSearch(Search::Uses(model.graph.wire_text(wire))))
        }),
        command("extract", "Extract into a document", &["Ctrl+G"], |model, _| {
            boxes(model).map(Action::Extract)
        }),
        command("make-unique", "Make unique", &["U"], |model, _| {
            model.wire().filter(|wire| model.graph[wire.node].users.len() > 1)?;
            make(Structure::MakeUnique(model.input_name()?))
        }),
        command("swap-inputs", "Swap inputs", &["X"], |model, _| swap(model)),
        command("set-aside", "Set aside as a spare", &["P"], |model, _| {
            let node = model.selected.filter(|_| model.inlet.is_none())?;
            let node = Some(&model.graph[node]).filter(|node| !node.users.is_empty())?;
            make(Structure::SetAside(node.id.clone()))
        }),
        command("use-as-result", "Use as the result", &[], |model, _| {
            let wire = model.wire().filter(|&wire| Some(wire) != model.graph.root())?;
            Some(Action::Change(Change::Root(model.graph.wire_text(wire))))
        }),
        command("move-operator", "Move into another document", &[], |model, _| {
            Some(Action::Move(operator(model)?))
        }),
    ],
    &[
        command("fold", "Fold or unfold", &["Space"], |model, _| {
            let has_branch = model.graph[model.wire()?.node].wires().next().is_some();
            Some(Action::Look(match model.input_name() {
                Some(chip) => Look::Unfold(chip),
                None => Look::Fold(operator(model).filter(|_| has_branch)?),
            }))
        }),
        command("stack-from-here", "Show only this branch", &["O"], |model, _| {
            Some(Action::Look(Look::Go(Root::Operator(operator(model)?))))
        }),
        command("whole-stack", "Show the whole document", &["Home"], |_, state| {
            let is_whole = *state.stack.root() == Root::Document;
            (!is_whole).then_some(Action::Look(Look::Go(Root::Document)))
        }),
        command("find-operators", "Find operators", &["Ctrl+F"], |_, state| {
            let words = if let Root::Search(words) = state.stack.root() { words } else { "" };
            Some(Action::Ask(Some(Prompt::Find(words.into()))))
        }),
        command("stack-back", "Back", &["Alt+Left"], |_, state| {
            state.stack.can_go().0.then_some(Action::Look(Look::Back))
        }),
        command("stack-forward", "Forward", &["Alt+Right"], |_, state| {
            state.stack.can_go().1.then_some(Action::Look(Look::Forward))
        }),
        command("fit-stack", "Fit the stacks", &["F"], |_, _| Some(Action::Look(Look::Fit))),
    ],
    &[
        command("select-branch", "Select the branch", &["Ctrl+B"], |model, _| {
            let (mut branch, mut at) = (vec![model.selected?], 0);
            // A cycle that nothing else uses would lead round for ever.
            while let Some(&node) = branch.get(at).filter(|_| at < model.graph.nodes().len()) {
                let inputs = model.graph[node].wires().map(|wire| wire.node);
                branch.extend(inputs.filter(|&input| !model.graph.ends_stack(input)));
                at += 1;
            }
            add_to_selection(model, branch.into_iter())
        }),
        command("select-all", "Select all", &["Ctrl+A"], |model, state| {
            add_to_selection(model, state.stack.operators())
        }),
    ],
];

fn add_to_selection(model: &Model, nodes: impl Iterator<Item = NodeId>) -> Option<Action> {
    let missing: Vec<_> = nodes.filter(|&node| !model.is_chosen(node)).collect();
    missing.first()?;
    // With the edited operator among them, the cursor stays on it.
    let all = missing.into_iter().chain(model.selected);
    Some(Action::Toggle(all.map(|node| model.graph[node].id.clone()).collect()))
}

fn copy(model: &Model) -> Option<Action> {
    let ids = boxes(model).or_else(|| Some(vec![operator(model)?]))?;
    Some(Action::Clipboard(Some(Errand::Copy(ids))))
}

/// The first two inputs of the operator; on an input or a generator, that one and its neighbour.
fn swap(model: &Model) -> Option<Action> {
    let (graph, node) = (&model.graph, model.selected?);
    let own = (graph[node].inputs.len() > 1).then_some(Inlet { node, input: 0 });
    let used = graph[node].users.first().map(|used| Inlet { node: used.node, input: used.input });
    let Inlet { node, input } = model.inlet.or(own).or(used)?;
    let other = input.checked_sub(1).unwrap_or(1);
    (other < offered_inputs(&graph[node])).then_some(())?;
    make(Structure::Swap([input, other].map(|at| InputName::of(graph, node, at))))
}

pub(crate) fn all() -> impl Iterator<Item = &'static Named> {
    GROUPS.iter().copied().flatten()
}

pub(crate) fn named(name: &str) -> Option<&'static Named> {
    all().find(|command| command.name == name)
}

/// Adds the editor's actions with their default keys, unless another app has done so.
pub fn bind_keys(keys: Keys) -> Keys {
    if keys.bindings().iter().any(|binding| binding.name == ADD) {
        return keys;
    }
    let own = all().filter_map(|command| Some((command, command.keys?)));
    let keys =
        own.fold(keys, |keys, (it, defaults)| keys.bind(it.name, it.title, it.name, defaults));
    werkbank_app::bind_view_keys(keys)
}

/// What the keys do with this selection.
pub(crate) fn listener(model: &Model, keys: &Keys) -> impl Fn(&KeyPress) -> Option<Action> + use<> {
    let (keys, graph) = (keys.clone(), &model.graph);
    let to_box = |node| Action::Select(Spot::Operator(graph[node].id.clone()));
    let enter = match (model.input_name(), model.wire()) {
        (Some(_), Some(_)) => Action::Walk(Key::Up),
        (Some(slot), None) => Action::OpenSearch(Search::Input(slot)),
        (None, _) => Action::Edit,
    };
    let escape = model.selected.filter(|_| model.chosen.len() > 1).map(to_box);
    let escape = model.drafts.closing_untouched().or(escape);
    let escape = escape.or(model.variant.as_ref().map(|_| Action::ShowVariant(None)));
    move |press| match (keys.action(press), press.plain()) {
        (None, Some(arrow @ (Key::Up | Key::Down | Key::Left | Key::Right))) => {
            Some(Action::Walk(arrow))
        }
        // A held Delete would eat its way through the document.
        (Some(name), _) if press.is_repeat => named(name).map(|_| Action::Nothing),
        (Some(name), _) => named(name).map(|_| Action::Run(name)),
        (None, Some(Key::Enter)) => Some(enter.clone()),
        (None, Some(Key::Escape)) => escape.clone(),
        _ => match press.key {
            Key::Char(letter @ 'a'..='z') if press.modifiers == Modifiers::SHIFT => {
                Some(Action::Insert(letter))
            }
            _ => None,
        },
    }
}

pub(crate) fn hints(model: &Model, keys: &Keys) -> Vec<Hint> {
    let named = |name, verb| (keys.hint(name), verb);
    let mut hints = vec![named(ADD, "add operator"), ("↑ ↓ ← →".into(), "move")];
    hints.extend(match (model.inlet, model.wire()) {
        (Some(_), Some(_)) => vec![
            ("Enter".into(), "source"),
            named("fold", "unfold"),
            named("make-unique", "make unique"),
            named(DELETE, "disconnect"),
        ],
        (Some(_), None) => vec![("Enter".into(), "fill"), named("paste-operators", "paste")],
        (None, _) => vec![
            ("Enter".into(), "edit"),
            named("show-operator", "show"),
            named("bypass", "bypass"),
            named(DELETE, "delete"),
        ],
    });
    hints.extend(crate::direct::hints(model));
    hints.extend([("Ctrl+wheel".into(), "zoom"), named("fit-stack", "fit")]);
    hints
}
