//! All that can be done by a key or found by name, and the keys that the bottom line shows.

use std::slice::from_ref;

use werkbank_app::{Hint, Keys};
use werkbank_gui::KeyPress;

use crate::tools::{FACES, Face, Tool};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Deed {
    Take(Tool),
    Wider(bool),
    Harder(bool),
    SwapColors,
    ResetColors,
    SelectAll,
    SelectNone,
    InvertSelection,
    Nudge([i64; 2]),
    Clear,
    Flood,
    Cut,
    Copy,
    Paste,
    AddLayer,
    DuplicateLayer,
    DeleteLayer,
    RaiseLayer,
    LowerLayer,
    MergeDown,
    ToggleLayer,
    ToggleWrap,
    ToggleTiling,
    ToggleUnderlay,
}

/// Its letters mean other things in other apps.
const SCOPE: &str = "Painter";

/// A deed with its name in the settings, its title and its default keys.
type Entry = (Deed, &'static str, &'static str, &'static [&'static str]);

const DEEDS: &[Entry] = &[
    (Deed::Wider(false), "painter.smaller", "Smaller brush", &["["]),
    (Deed::Wider(true), "painter.larger", "Larger brush", &["]"]),
    (Deed::Harder(false), "painter.softer", "Softer brush", &["{"]),
    (Deed::Harder(true), "painter.harder", "Harder brush", &["}"]),
    (Deed::SwapColors, "painter.swap-colors", "Swap colours", &["X"]),
    (Deed::ResetColors, "painter.reset-colors", "White and black", &["D"]),
    (Deed::SelectAll, "painter.select-all", "Select all", &["Ctrl+A"]),
    (Deed::SelectNone, "painter.select-none", "Select none", &["Escape", "Ctrl+D", "Ctrl+Shift+A"]),
    (Deed::InvertSelection, "painter.invert-selection", "Invert the selection", &["Ctrl+Shift+I"]),
    (Deed::Nudge([-1, 0]), "painter.nudge-left", "Nudge left", &["Left"]),
    (Deed::Nudge([1, 0]), "painter.nudge-right", "Nudge right", &["Right"]),
    (Deed::Nudge([0, -1]), "painter.nudge-up", "Nudge up", &["Up"]),
    (Deed::Nudge([0, 1]), "painter.nudge-down", "Nudge down", &["Down"]),
    (Deed::Nudge([-10, 0]), "painter.nudge-left-10", "Nudge left by 10", &["Shift+Left"]),
    (Deed::Nudge([10, 0]), "painter.nudge-right-10", "Nudge right by 10", &["Shift+Right"]),
    (Deed::Nudge([0, -10]), "painter.nudge-up-10", "Nudge up by 10", &["Shift+Up"]),
    (Deed::Nudge([0, 10]), "painter.nudge-down-10", "Nudge down by 10", &["Shift+Down"]),
    (Deed::Clear, "painter.clear", "Delete pixels", &["Delete", "Backspace"]),
    (Deed::Flood, "painter.flood", "Fill with the colour", &["Shift+G"]),
    (Deed::Cut, "painter.cut", "Cut pixels", &["Ctrl+X"]),
    (Deed::Copy, "painter.copy", "Copy pixels", &["Ctrl+C"]),
    (Deed::Paste, "painter.paste", "Paste as a layer", &["Ctrl+V"]),
    (Deed::AddLayer, "painter.add-layer", "Add layer", &["Ctrl+Shift+N"]),
    (Deed::DuplicateLayer, "painter.duplicate-layer", "Duplicate layer", &["Ctrl+J"]),
    (Deed::DeleteLayer, "painter.delete-layer", "Delete layer", &["Ctrl+Delete"]),
    (Deed::RaiseLayer, "painter.raise-layer", "Raise layer", &["Ctrl+Up"]),
    (Deed::LowerLayer, "painter.lower-layer", "Lower layer", &["Ctrl+Down"]),
    (Deed::MergeDown, "painter.merge-down", "Merge down", &["Ctrl+M"]),
    (Deed::ToggleLayer, "painter.toggle-layer", "Show or hide the layer", &["Shift+H"]),
    (Deed::ToggleWrap, "painter.wrap", "Wrap around", &["W"]),
    (Deed::ToggleTiling, "painter.tile", "Tile", &["T"]),
    (Deed::ToggleUnderlay, "painter.underlay", "Show or hide the underlay", &["U"]),
];

fn entries() -> impl Iterator<Item = Entry> {
    let faces: &'static [Face] = &FACES;
    let tools = faces.iter().map(|it| (Deed::Take(it.tool), it.name, it.title, from_ref(&it.key)));
    tools.chain(DEEDS.iter().copied())
}

pub(crate) fn bind_keys(keys: Keys) -> Keys {
    let bind = |own: Keys, (_, name, title, keys): Entry| own.bind(name, title, name, keys);
    keys.with_scope(SCOPE, entries().fold(Keys::default(), bind))
}

impl Deed {
    pub fn all() -> impl Iterator<Item = Self> {
        entries().map(|entry| entry.0)
    }

    pub fn of(press: &KeyPress, keys: &Keys) -> Option<Self> {
        let name = keys.action_in(Some(SCOPE), press)?;
        entries().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    pub fn title(self) -> &'static str {
        entries().find(|entry| entry.0 == self).map_or("", |entry| entry.2)
    }

    pub fn key(self, keys: &Keys) -> String {
        entries().find(|entry| entry.0 == self).map(|entry| keys.hint(entry.1)).unwrap_or_default()
    }

    /// Its title with its key, for a tooltip.
    pub fn tip(self, keys: &Keys) -> String {
        match self.key(keys) {
            key if key.is_empty() => self.title().into(),
            key => format!("{}  ({key})", self.title()),
        }
    }

    /// Whether a key that is held does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Wider(_) | Self::Harder(_) | Self::Nudge(_))
    }
}

pub(crate) fn hints(keys: &Keys, tool: Tool, has_selection: bool) -> Vec<Hint> {
    let of = |deed: Deed, effect| (deed.key(keys), effect);
    let held = |key: &str, effect| (key.to_owned(), effect);
    let size = ([false, true].map(|it| Deed::Wider(it).key(keys)).join(" "), "size");
    let (pick, swap) = (held("Alt", "pick"), of(Deed::SwapColors, "swap colours"));
    let (brush, straight) = (of(Deed::Take(Tool::Brush), "brush"), held("Shift", "straight"));
    let mut hints = match tool {
        Tool::Brush => vec![size, straight, pick, swap, of(Deed::Take(Tool::Eraser), "eraser")],
        Tool::Eraser => vec![size, straight, brush],
        Tool::Line => vec![size, held("Shift", "by 45°"), pick, swap],
        Tool::Rectangle | Tool::Ellipse => vec![size, held("Shift", "equal sides"), pick, swap],
        Tool::Fill => vec![pick, swap, brush],
        _ if tool.selects() => {
            vec![held("Shift", "add"), held("Alt", "subtract"), of(Deed::Take(Tool::Move), "move")]
        }
        Tool::Move => vec![held("Shift", "by 45°"), brush],
        _ => vec![brush],
    };
    hints.extend(if has_selection {
        [of(Deed::Clear, "delete"), of(Deed::Copy, "copy"), of(Deed::SelectNone, "select none")]
    } else {
        [of(Deed::ToggleTiling, "tile"), held("Space", "pan"), held("Wheel", "zoom")]
    });
    hints.retain(|(key, _)| !key.trim().is_empty());
    hints
}
