//! All that can be done by a key or found by name, and the keys that the bottom line shows.

use std::sync::LazyLock;

use werkbank_app::Hint;
use werkbank_gui::Keymap;

use crate::tools::{FACES, Tool};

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

const DEEDS: &[(Deed, &str, &[&str])] = &[
    (Deed::Wider(false), "Smaller brush", &["["]),
    (Deed::Wider(true), "Larger brush", &["]"]),
    (Deed::Harder(false), "Softer brush", &["{"]),
    (Deed::Harder(true), "Harder brush", &["}"]),
    (Deed::SwapColors, "Swap colours", &["X"]),
    (Deed::ResetColors, "White and black", &["D"]),
    (Deed::SelectAll, "Select all", &["Ctrl+A"]),
    (Deed::SelectNone, "Select none", &["Escape", "Ctrl+Shift+A"]),
    (Deed::InvertSelection, "Invert the selection", &["Ctrl+Shift+I"]),
    (Deed::Clear, "Delete pixels", &["Delete", "Backspace"]),
    (Deed::Flood, "Fill with the colour", &["Shift+G"]),
    (Deed::Cut, "Cut pixels", &["Ctrl+X"]),
    (Deed::Copy, "Copy pixels", &["Ctrl+C"]),
    (Deed::Paste, "Paste as a layer", &["Ctrl+V"]),
    (Deed::AddLayer, "Add layer", &["Ctrl+Shift+N"]),
    (Deed::DuplicateLayer, "Duplicate layer", &["Ctrl+J"]),
    (Deed::DeleteLayer, "Delete layer", &["Ctrl+Delete"]),
    (Deed::RaiseLayer, "Raise layer", &["Ctrl+Up"]),
    (Deed::LowerLayer, "Lower layer", &["Ctrl+Down"]),
    (Deed::MergeDown, "Merge down", &["Ctrl+M"]),
    (Deed::ToggleLayer, "Show or hide the layer", &["Shift+H"]),
    (Deed::ToggleWrap, "Wrap around", &["W"]),
    (Deed::ToggleTiling, "Tile", &["T"]),
    (Deed::ToggleUnderlay, "Show or hide the underlay", &["U"]),
];

/// A binding's name is its title.
pub(crate) static KEYS: LazyLock<Keymap<Deed>> = LazyLock::new(|| {
    let tools =
        FACES.iter().map(|it| (Deed::Take(it.tool), it.title, std::slice::from_ref(&it.key)));
    let all = tools.chain(DEEDS.iter().copied());
    all.fold(Keymap::default(), |map, (deed, title, keys)| map.bind(title, title, deed, keys))
});

impl Deed {
    pub fn title(self) -> &'static str {
        KEYS.bindings().iter().find(|it| it.action == self).map_or("", |it| it.title)
    }

    pub fn key(self) -> String {
        KEYS.hint(self.title())
    }

    /// Its title with its key, for a tooltip.
    pub fn tip(self) -> String {
        format!("{}  ({})", self.title(), self.key())
    }

    /// Whether a key that is held does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Wider(_) | Self::Harder(_))
    }
}

pub(crate) fn hints(tool: Tool, has_selection: bool) -> Vec<Hint> {
    let (size, pick, swap) = (("[ ]", "size"), ("Alt", "pick"), ("X", "swap colours"));
    let of_tool: &[(&str, &str)] = match tool {
        Tool::Brush => &[size, ("Shift", "straight"), pick, swap, ("E", "eraser")],
        Tool::Eraser => &[size, ("Shift", "straight"), ("B", "brush")],
        Tool::Line => &[size, ("Shift", "by 45°"), pick, swap],
        Tool::Rectangle | Tool::Ellipse => &[size, ("Shift", "equal sides"), pick, swap],
        Tool::Fill => &[pick, swap, ("B", "brush")],
        _ if tool.selects() => &[("Shift", "add"), ("Alt", "subtract"), ("V", "move")],
        Tool::Move => &[("Shift", "by 45°"), ("B", "brush")],
        _ => &[("B", "brush")],
    };
    let of_selection: &[(&str, &str)] =
        &[("Delete", "delete"), ("Ctrl+C", "copy"), ("Esc", "select none")];
    let rest = if has_selection { of_selection } else { &[("T", "tile"), ("Wheel", "zoom")] };
    of_tool.iter().chain(rest).map(|&(keys, effect)| (keys.into(), effect)).collect()
}
