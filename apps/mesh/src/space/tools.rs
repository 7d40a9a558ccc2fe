//! The tools of the 3D view. Their keys, buttons, menus and offers all come from one table.

use werkbank_app::{Keys, Offer, chrome, offer, tip_with_key, toggle_button};
use werkbank_gui::widgets::{self, Button, Icon, MenuEntry};
use werkbank_gui::{Cut, Flags, Id, Layout, Rect, TextStyle};
use werkbank_mesh::Element::{Edges, Faces, Vertices};

use super::overlays::Overlay::{Checker, Gizmo, Ground, Normals, Pivots, Selection, Wireframe};
use super::{Command, SpaceView, Tool};

pub(super) struct Entry {
    pub tool: Tool,
    action: &'static str,
    title: &'static str,
    key: &'static str,
    help: &'static str,
}

const fn entry(tool: Tool, [action, title, key, help]: [&'static str; 4]) -> Entry {
    Entry { tool, action, title, key, help }
}

#[rustfmt::skip]
pub(super) const ALL: &[Entry] = &[
    entry(Tool::Toggle(Wireframe), ["mesh-wireframe", "Wireframe", "Alt+W", "Shows the edges: creases in pink, and hard edges in blue"]),
    entry(Tool::Toggle(Normals), ["mesh-normals", "Normals", "Alt+N", "Shows the directions that the shading follows"]),
    entry(Tool::Toggle(Checker), ["mesh-checker", "UV checker", "Alt+U", "Covers the faces with a pattern that shows how their UVs lie"]),
    entry(Tool::Toggle(Ground), ["mesh-grid", "Grid", "Alt+G", "Shows the ground, with lines that give the scale"]),
    entry(Tool::Toggle(Selection), ["mesh-selection", "Selection", "Alt+S", "Shows what is selected in orange, unless everything is"]),
    entry(Tool::Toggle(Pivots), ["mesh-pivots", "Pivots", "Alt+O", "Shows the name and the pivot of each part"]),
    entry(Tool::Toggle(Gizmo), ["mesh-gizmo", "Gizmo", "Alt+X", "Shows handles that move, turn and scale for the selected operator"]),
    entry(Tool::NextUvSet, ["mesh-next-uvs", "Checker on the next UV set", "Alt+Shift+U", "Lays the checker on another of the mesh's sets of UVs"]),
    entry(Tool::FrameAll, ["mesh-frame-all", "Frame all", "0", "Fits the mesh into the view, and keeps it there as it changes"]),
    entry(Tool::FrameSelection, ["mesh-frame-selection", "Frame the selection", ".", "Fits what is selected into the view"]),
    entry(Tool::LookAlong(2), ["mesh-front", "Front view", "1", "Looks from the front, and the next time from the back"]),
    entry(Tool::LookAlong(0), ["mesh-side", "Side view", "3", "Looks from the right, and the next time from the left"]),
    entry(Tool::LookAlong(1), ["mesh-top", "Top view", "7", "Looks from above, and the next time from below"]),
    entry(Tool::TogglePerspective, ["mesh-perspective", "Perspective", "5", "Makes what is far away smaller"]),
    entry(Tool::Pick(Faces), ["mesh-pick-faces", "Pick faces", "Alt+F", "Selects faces by clicking on them"]),
    entry(Tool::Pick(Edges), ["mesh-pick-edges", "Pick edges", "Alt+E", "Selects edges by clicking on them"]),
    entry(Tool::Pick(Vertices), ["mesh-pick-vertices", "Pick vertices", "Alt+V", "Selects vertices by clicking on them"]),
];

const SHOWING: &[Entry] = ALL.split_at(8).0;
const LOOKING: &[Entry] = ALL.split_at(8).1.split_at(6).0;
const PICKING: &[Entry] = ALL.split_at(14).1;
/// So many of [`SHOWING`] have a button, as far as there is room.
const BUTTONS: usize = 4;

pub(crate) fn bind_keys(keys: Keys) -> Keys {
    ALL.iter().fold(keys, |keys, it| keys.bind(it.action, it.title, it.action, &[it.key]))
}

/// What an action of the keymap means. A key only starts picking, since it is pressed without a look.
pub(crate) fn command(action: &str) -> Option<Command> {
    Some(match ALL.iter().find(|entry| entry.action == action)?.tool {
        Tool::Pick(element) => Command::StartPicking(element),
        tool => Command::Tool(tool),
    })
}

impl Entry {
    pub fn offer(&self, is_on: Option<bool>, keys: &Keys) -> Offer<Command> {
        let title = format!("{}{}", self.title, if is_on == Some(true) { " off" } else { "" });
        let icon = if let Tool::Pick(_) = self.tool { Icon::Crosshair } else { Icon::Eye };
        let offer =
            offer(icon, &title, self.help, &keys.hint(self.action), Command::Tool(self.tool));
        Offer { keywords: "view".into(), ..offer }
    }
}

impl SpaceView {
    fn menu(&self, entries: &[Entry], keys: &Keys) -> Vec<MenuEntry<Command>> {
        let line = |it: &Entry| {
            let line =
                MenuEntry::new(it.title, Command::Tool(it.tool)).shortcut(keys.hint(it.action));
            self.is_on(it.tool).into_iter().fold(line, MenuEntry::checked)
        };
        entries.iter().map(line).collect()
    }

    fn button(&self, layout: &mut Layout<Command>, place: Rect, it: (&Entry, &str), keys: &Keys) {
        let ((entry, label), is_on) = (it, self.is_on(it.0.tool) == Some(true));
        let button = toggle_button(layout, label, is_on);
        let is_mode = is_on && matches!(entry.tool, Tool::Pick(_));
        let button = if is_mode { button.color(layout.theme().accent) } else { button };
        (button.show(layout, place, Command::Tool(entry.tool)))
            .tooltip(tip_with_key(entry.help, keys, entry.action))
            .flags_if(is_on, Flags::SELECTED);
    }

    pub(super) fn context_menu(&self, layout: &mut Layout<Command>, pane: Rect, keys: &Keys) -> Id {
        widgets::context_menu(layout, "view", pane, || {
            let groups = [PICKING, LOOKING, SHOWING].map(|group| self.menu(group, keys));
            groups.join(&MenuEntry::separator())
        })
    }

    pub(super) fn show_title_bar(&self, layout: &mut Layout<Command>, mut room: Rect, keys: &Keys) {
        for (label, entries) in [("Camera", LOOKING), ("Show", SHOWING)] {
            layout.scope(label, |it| {
                chrome::tool_menu(it, &mut room, label, || self.menu(entries, keys))
            });
        }
        room.cut_right(8.0);
        let width = |entry: &Entry| Button::new(entry.title).small().width(layout);
        let widths = Vec::from_iter(SHOWING[..BUTTONS].iter().map(width));
        if widths.iter().map(|width| width + 2.0).sum::<f64>() <= room.width() {
            for (entry, width) in SHOWING.iter().zip(widths).rev() {
                self.button(
                    layout,
                    room.cut_right(width + 2.0).cut_left(width),
                    (entry, entry.title),
                    keys,
                );
            }
        }
    }

    pub(super) fn show_pick_buttons(
        &self,
        layout: &mut Layout<Command>,
        mut row: Rect,
        keys: &Keys,
    ) {
        const LABELS: [&str; 3] = ["Faces", "Edges", "Vertices"];
        const CAPTION: f64 = 38.0;
        let widths = LABELS.map(|label| Button::new(label).small().width(layout));
        let width = CAPTION + widths.iter().sum::<f64>() + 2.0;
        if width > row.width() {
            return;
        }
        let mut row = row.cut_left(width);
        layout.add("pick tools", row).flags(Flags::BLOCK_FOCUS).paint(|painter| {
            let theme = painter.theme;
            painter.bordered(painter.bounds, 6.0, theme.panel, 1.0, theme.line);
        });
        let style = TextStyle::bold(layout.theme().text).size(12.0);
        widgets::label(layout, "Pick", row.cut_left(CAPTION).cut_right(CAPTION - 9.0), style);
        for ((entry, label), width) in PICKING.iter().zip(LABELS).zip(widths) {
            self.button(layout, row.cut_left(width).shrink(0.0, 2.0), (entry, label), keys);
        }
    }
}
