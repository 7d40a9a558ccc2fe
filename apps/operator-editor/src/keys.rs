//! The editor's keys.

use werkbank_app::{Hint, Keys};
use werkbank_gui::{Key, KeyPress};

use crate::editor::Action;
use crate::search::Search;

pub(crate) const ADD: &str = "add-operator";
pub(crate) const SHOW: &str = "show-operator";
pub(crate) const DELETE: &str = "delete-operator";
pub(crate) const FIT: &str = "fit-stack";

/// What a key does to the selection.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stroke {
    /// One of the arrows.
    Move(Key),
    Edit,
    Show,
    Delete,
}

/// Adds the editor's actions with their default keys, unless another app has done so.
pub fn bind_keys(keys: Keys) -> Keys {
    if keys.bindings().iter().any(|binding| binding.name == ADD) {
        return keys;
    }
    keys.bind(ADD, "Add an operator", ADD, &["Tab"])
        .bind(SHOW, "Show the operator", SHOW, &["S"])
        .bind(DELETE, "Delete the operator", DELETE, &["Delete", "Backspace"])
        .bind(FIT, "Fit the stacks", FIT, &["F"])
}

pub(crate) fn action(keys: &Keys, press: &KeyPress) -> Option<Action> {
    Some(Action::Stroke(match (keys.action(press), press.plain()) {
        (Some(ADD), _) => return Some(Action::OpenSearch(Search::Addition)),
        (Some(SHOW), _) => Stroke::Show,
        (Some(DELETE), _) => Stroke::Delete,
        (None, Some(Key::Enter)) => Stroke::Edit,
        (None, Some(arrow @ (Key::Up | Key::Down | Key::Left | Key::Right))) => Stroke::Move(arrow),
        _ => return None,
    }))
}

pub(crate) fn hints(keys: &Keys) -> Vec<Hint> {
    vec![
        (keys.hint(ADD), "add operator"),
        ("↑ ↓ ← →".into(), "move"),
        ("Enter".into(), "edit"),
        (keys.hint(SHOW), "show"),
        (keys.hint(DELETE), "delete"),
        ("Ctrl+wheel".into(), "zoom"),
        (keys.hint(FIT), "fit"),
    ]
}
