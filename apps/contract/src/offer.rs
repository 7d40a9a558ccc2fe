//! What an app adds to the host's search for commands, operators and documents.

use werkbank_document::{Document, Name};
use werkbank_graph::Registry;
use werkbank_gui::widgets::{Icon, PaletteEntry};

use crate::Keys;

/// Something that can be done.
pub type Offer<C> = PaletteEntry<C>;

/// An offer with a line of `help`, and `tag` at its right.
pub fn offer<C>(icon: Icon, title: &str, help: &str, tag: &str, command: C) -> Offer<C> {
    let [title, help, tag] = [title, help, tag].map(String::from);
    PaletteEntry { title, help, keywords: String::new(), tag, icon, command }
}

/// An action of the keymap, by its title there and with its key.
pub fn offer_action<C>(keys: &Keys, action: &str, help: &str, command: C) -> Offer<C> {
    let binding = keys.bindings().iter().find(|binding| binding.name == action);
    let title = binding.map_or(action, |binding| binding.title);
    offer(Icon::ChevronRight, title, help, &keys.hint(action), command)
}

/// The same offer with another command.
pub fn wrap_offer<C, Outer>(offer: Offer<C>, wrap: impl FnOnce(C) -> Outer) -> Offer<Outer> {
    let PaletteEntry { title, help, keywords, tag, icon, command } = offer;
    PaletteEntry { title, help, keywords, tag, icon, command: wrap(command) }
}

/// Something within a document that can be found by name, such as an operator.
#[derive(Clone, Debug)]
pub struct Part {
    /// What [`Editor::go_to`](crate::Editor::go_to) is given.
    pub id: Name,
    /// What it is, such as "Blur".
    pub kind: String,
    /// What the user has called it.
    pub name: Option<String>,
    /// What tells it from others of its kind, such as "map of Warp".
    pub role: Option<String>,
}

/// Lists the parts of a document. It runs in the background.
pub type PartsOf = fn(&Document, &Registry) -> Vec<Part>;
