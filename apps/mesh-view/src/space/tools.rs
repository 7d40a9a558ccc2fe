//! The tools of the 3D view. Their keys, buttons, menus and offers all come from one table.

use werkbank_app::{Keys, Offer, chrome};
use werkbank_gui::widgets::{self, Button, Icon, MenuEntry};
use werkbank_gui::{Cut, Id, Layout, Rect, TextStyle};
use werkbank_mesh::Element::{Edges, Faces, Vertices};
use werkbank_space::tools::{self, Words, words};

use super::overlays::Overlay::{Checker, Gizmo, Ground, Normals, Pivots, Selection, Wireframe};
use super::{Command, SpaceView, Tool};

type Entry = (Tool, Words);

#[rustfmt::skip]
const ALL: &[Entry] = &[
    (Tool::Toggle(Wireframe), words(["mesh-wireframe", "Wireframe", "Alt+W", "Shows the edges: creases in pink, and hard edges in blue"])),
    (Tool::Toggle(Normals), words(["mesh-normals", "Normals", "Alt+N", "Shows the directions that the shading follows"])),
    (Tool::Toggle(Checker), words(["mesh-checker", "UV checker", "Alt+U", "Covers the faces with a pattern that shows how their UVs lie"])),
    (Tool::Toggle(Ground), tools::GRID),
    (Tool::Toggle(Selection), tools::SELECTION),
    (Tool::Toggle(Pivots), words(["mesh-pivots", "Pivots", "Alt+O", "Shows the name and the pivot of each part"])),
    (Tool::Toggle(Gizmo), tools::GIZMO),
    (Tool::NextUvSet, words(["mesh-next-uvs", "Checker on the next UV set", "Alt+Shift+U", "Lays the checker on another of the mesh's sets of UVs"])),
    (Tool::FrameAll, tools::FRAME_ALL),
    (Tool::FrameSelection, tools::FRAME_SELECTION),
    (Tool::LookAlong(2), tools::FRONT),
    (Tool::LookAlong(0), tools::SIDE),
    (Tool::LookAlong(1), tools::TOP),
    (Tool::TogglePerspective, tools::PERSPECTIVE),
    (Tool::Pick(Faces), words(["mesh-pick-faces", "Pick faces", "Alt+F", "Selects faces by clicking on them"])),
    (Tool::Pick(Edges), words(["mesh-pick-edges", "Pick edges", "Alt+E", "Selects edges by clicking on them"])),
    (Tool::Pick(Vertices), words(["mesh-pick-vertices", "Pick vertices", "Alt+V", "Selects vertices by clicking on them"])),
];

const SHOWING: &[Entry] = ALL.split_at(8).0;
const LOOKING: &[Entry] = ALL.split_at(8).1.split_at(6).0;
const PICKING: &[Entry] = ALL.split_at(14).1;
/// So many of [`SHOWING`] have a button, as far as there is room.
const BUTTONS: usize = 4;

pub(crate) fn bind_keys(keys: Keys) -> Keys {
    ALL.iter().fold(keys, |keys, it| it.1.bind(keys))
}

/// What an action of the keymap means. A key only starts picking, since it is pressed without a look.
pub(crate) fn command(action: &str) -> Option<Command> {
    Some(match ALL.iter().find(|entry| entry.1.action == action)?.0 {
        Tool::Pick(element) => Command::StartPicking(element),
        tool => Command::Tool(tool),
    })
}

impl SpaceView {
    fn state(&self, tool: Tool) -> (Command, Option<bool>) {
        (Command::Tool(tool), self.is_on(tool))
    }

    pub fn offers(&self, keys: &Keys) -> Vec<Offer<Command>> {
        let icon = |tool| if let Tool::Pick(_) = tool { Icon::Crosshair } else { Icon::Eye };
        ALL.iter().map(|(tool, words)| words.offer(icon(*tool), self.state(*tool), keys)).collect()
    }

    fn menu(&self, entries: &[Entry], keys: &Keys) -> Vec<MenuEntry<Command>> {
        entries.iter().map(|(tool, words)| words.menu_entry(self.state(*tool), keys)).collect()
    }

    fn button(&self, layout: &mut Layout<Command>, place: Rect, it: (&Entry, &str), keys: &Keys) {
        let ((tool, words), label) = it;
        words.show_button(
            layout,
            (place, label, matches!(tool, Tool::Pick(_))),
            self.state(*tool),
            keys,
        );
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
        let width = |entry: &Entry| Button::new(entry.1.title).small().width(layout);
        let widths = Vec::from_iter(SHOWING[..BUTTONS].iter().map(width));
        if widths.iter().map(|width| width + 2.0).sum::<f64>() <= room.width() {
            for (entry, width) in SHOWING.iter().zip(widths).rev() {
                self.button(
                    layout,
                    room.cut_right(width + 2.0).cut_left(width),
                    (entry, entry.1.title),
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
        tools::show_tray(layout, row);
        let style = TextStyle::bold(layout.theme().text).size(12.0);
        widgets::label(layout, "Pick", row.cut_left(CAPTION).cut_right(CAPTION - 9.0), style);
        for ((entry, label), width) in PICKING.iter().zip(LABELS).zip(widths) {
            self.button(layout, row.cut_left(width).shrink(0.0, 2.0), (entry, label), keys);
        }
    }
}
