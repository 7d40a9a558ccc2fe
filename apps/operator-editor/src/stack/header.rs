//! The tools in a stack window's title bar, and its context menu.

use std::collections::BTreeSet;

use werkbank_app::{Keys, Offer, chrome};
use werkbank_gui::widgets::{self, MenuEntry};
use werkbank_gui::{Id, Layout, Rect};

use super::outlook::type_of;
use super::{Look, Root, StackView};
use crate::action::Action;
use crate::commands;
use crate::model::Model;
use crate::offers::plain;
use crate::state::State;

pub(super) fn show(
    layout: &mut Layout<Action>,
    mut tools: Rect,
    view: &StackView,
    model: &Model,
    space: Id,
) {
    chrome::zoom_button(layout, &mut tools, "Stack zoom", space);
    chrome::tool(layout, &mut tools, "Add operator", Action::Run(commands::ADD))
        .tooltip("Below the selection");
    chrome::tool_menu(layout, &mut tools, "Root", || root_menu(view, model));
    let (back, forward) = view.can_go();
    for (label, look, possible) in [("Forward", Look::Forward, forward), ("Back", Look::Back, back)]
    {
        if possible {
            chrome::tool(layout, &mut tools, label, Action::Look(look));
        }
    }
}

fn types_in(model: &Model) -> BTreeSet<&str> {
    let types = model.graph.nodes().map(|(id, _)| type_of(&model.graph, id));
    types.filter(|object| !object.is_empty()).collect()
}

/// What the Root menu has for each type of object.
pub(crate) fn offers(view: &StackView, model: &Model) -> Vec<Offer<Action>> {
    let of_type = |object: &str| {
        let fold = if view.outlook.folded_types.contains(object) { "Unfold" } else { "Fold" };
        [("Show", Look::Go(Root::Type(object.into()))), (fold, Look::FoldType(object.into()))].map(
            |(verb, look)| {
                plain(&format!("{verb} every {object}"), "In the stack", Action::Look(look))
            },
        )
    };
    types_in(model).into_iter().flat_map(of_type).collect()
}

fn root_menu(view: &StackView, model: &Model) -> Vec<MenuEntry<Action>> {
    let graph = &model.graph;
    let go = |label: String, root: Root| {
        let is_current = root == *view.root();
        MenuEntry::new(label, Action::Look(Look::Go(root))).checked(is_current)
    };
    let types = types_in(model);
    let types = || types.iter().copied();
    let mut entries = vec![go("Whole document".into(), Root::Document)];
    let selected = model.selected.map(|node| Root::Operator(graph[node].id.clone()));
    entries.extend(selected.map(|root| go("Selected operator".into(), root)));
    entries.extend(types().map(|object| go(format!("Every {object}"), Root::Type(object.into()))));
    entries
        .extend([MenuEntry::new("Find…", Action::Run("find-operators")), MenuEntry::separator()]);
    entries.extend(types().map(|object| {
        MenuEntry::new(format!("Fold every {object}"), Action::Look(Look::FoldType(object.into())))
            .checked(view.outlook.folded_types.contains(object))
    }));
    entries
}

/// Offers the commands that apply to the selection. Returns the menu, for boxes to open it.
pub(super) fn context_menu(
    layout: &mut Layout<Action>,
    pane: Rect,
    state: &State,
    keys: &Keys,
) -> Id {
    widgets::context_menu(layout, "stack", pane, || {
        let mut entries = Vec::new();
        for group in commands::GROUPS {
            let possible = group.iter().filter(|command| command.action(state).is_some());
            entries.extend(possible.map(|command| {
                MenuEntry::new(command.title, Action::Run(command.name))
                    .shortcut(keys.hint(command.name))
            }));
            entries.push(MenuEntry::separator());
        }
        entries.pop();
        entries
    })
}
