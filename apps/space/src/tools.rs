//! The tools of 3D views. The key, the button, the menu entry and the offer of each come from its words.

use werkbank_app::{Keys, Offer, offer, tip_with_key, toggle_button};
use werkbank_gui::widgets::{Icon, MenuEntry};
use werkbank_gui::{Flags, Item, Layout, Rect};

/// What a tool is called, and its default key.
pub struct Words {
    /// In the keymap.
    pub action: &'static str,
    /// On screen.
    pub title: &'static str,
    key: &'static str,
    help: &'static str,
}

/// Of an action, a title, a key that may be empty, and a line of help.
pub const fn words([action, title, key, help]: [&'static str; 4]) -> Words {
    Words { action, title, key, help }
}

/// Shows or hides the grid.
pub const GRID: Words =
    words(["mesh-grid", "Grid", "Alt+G", "Shows the ground, with lines that give the scale"]);
/// Shows or hides the gizmo.
pub const GIZMO: Words = words([
    "mesh-gizmo",
    "Gizmo",
    "Alt+X",
    "Shows handles that move, turn and scale for the selected operator",
]);
/// Shows or hides what is selected.
pub const SELECTION: Words = words([
    "mesh-selection",
    "Selection",
    "Alt+S",
    "Shows what is selected in orange, unless everything is",
]);
/// Has the view follow the whole.
pub const FRAME_ALL: Words = words([
    "mesh-frame-all",
    "Frame all",
    "0",
    "Fits everything into the view, and keeps it there as it changes",
]);
/// Goes to what is selected.
pub const FRAME_SELECTION: Words = words([
    "mesh-frame-selection",
    "Frame the selection",
    ".",
    "Fits what is selected into the view",
]);
/// Looks along Z.
pub const FRONT: Words = words([
    "mesh-front",
    "Front view",
    "1",
    "Looks from the front, and the next time from the back",
]);
/// Looks along X.
pub const SIDE: Words =
    words(["mesh-side", "Side view", "3", "Looks from the right, and the next time from the left"]);
/// Looks along Y.
pub const TOP: Words =
    words(["mesh-top", "Top view", "7", "Looks from above, and the next time from below"]);
/// Switches perspective.
pub const PERSPECTIVE: Words =
    words(["mesh-perspective", "Perspective", "5", "Makes what is far away smaller"]);

/// `is_on` is `None` for a tool that is no switch.
impl Words {
    /// Adds its action, unless another view has done so.
    pub fn bind(&self, keys: Keys) -> Keys {
        if keys.bindings().iter().any(|binding| binding.name == self.action) {
            return keys;
        }
        let defaults = Vec::from_iter(Some(self.key).filter(|key| !key.is_empty()));
        keys.bind(self.action, self.title, self.action, &defaults)
    }

    /// For the host's search.
    pub fn offer<C>(
        &self,
        icon: Icon,
        (command, is_on): (C, Option<bool>),
        keys: &Keys,
    ) -> Offer<C> {
        let title = format!("{}{}", self.title, if is_on == Some(true) { " off" } else { "" });
        let offer = offer(icon, &title, self.help, &keys.hint(self.action), command);
        Offer { keywords: "view".into(), ..offer }
    }

    /// For a menu.
    pub fn menu_entry<C: Clone + 'static>(
        &self,
        (command, is_on): (C, Option<bool>),
        keys: &Keys,
    ) -> MenuEntry<C> {
        let entry = MenuEntry::new(self.title, command).shortcut(keys.hint(self.action));
        is_on.into_iter().fold(entry, MenuEntry::checked)
    }

    /// Shows its button. One that starts a mode has the accent while it is on.
    pub fn show_button<'a, C: Clone + 'static>(
        &self,
        layout: &'a mut Layout<C>,
        (place, label, is_mode): (Rect, &str, bool),
        (command, is_on): (C, Option<bool>),
        keys: &Keys,
    ) -> &'a mut Item<C> {
        let is_on = is_on == Some(true);
        let button = toggle_button(layout, label, is_on);
        let button = if is_mode && is_on { button.color(layout.theme().accent) } else { button };
        (button.show(layout, place, command))
            .tooltip(tip_with_key(self.help, keys, self.action))
            .flags_if(is_on, Flags::SELECTED)
    }
}

/// Paints the plate under a row of buttons that lies on a view.
pub fn show_tray<C: 'static>(layout: &mut Layout<C>, row: Rect) {
    layout.add("tray", row).flags(Flags::BLOCK_FOCUS).paint(|painter| {
        let theme = painter.theme;
        painter.bordered(painter.bounds, 6.0, theme.panel, 1.0, theme.line);
    });
}
