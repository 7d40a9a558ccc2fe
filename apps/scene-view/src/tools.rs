//! The tools of the view. Their keys, buttons, menus and offers all come from the tables here.

use werkbank_app::{Keys, Offer, chrome};
use werkbank_gui::widgets::{self, Button, Icon, MenuEntry};
use werkbank_gui::{Cut, Id, Layout, Rect};
use werkbank_space::MARGIN;
use werkbank_space::tools::{self, Words, words};

use crate::viewer::{Command, Viewer};

/// What has a key.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tool {
    ThroughCameras,
    Lock,
    Fly,
    PutCamera,
    AddCamera,
    FrameAll,
    FrameSelection,
    LookAlong(usize),
    Perspective,
    Toggle(Overlay),
}

/// Something that the view can show or leave out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Overlay {
    Effects,
    Grid,
    Icons,
    Outline,
    Gizmo,
}

type Entry = (Tool, Words);

#[rustfmt::skip]
const CAMERAS: &[Entry] = &[
    (Tool::ThroughCameras, words(["scene-cameras", "Camera view", "9", "Shows what the scene's cameras see, or else looks with a free eye"])),
    (Tool::Lock, words(["scene-lock", "Lock to the camera", "8", "Orbiting and flying move the scene's camera"])),
    (Tool::Fly, words(["scene-fly", "Fly", "6", "The keys fly and a drag looks around, as they do while the right button is held"])),
    (Tool::PutCamera, words(["scene-put-camera", "Put the camera here", "Alt+9", "Moves the scene's camera to the free eye"])),
    (Tool::AddCamera, words(["scene-add-camera", "Add a camera here", "", "Adds a camera that sees what the view shows"])),
];

const LOOKING: &[Entry] = &[
    (Tool::FrameAll, tools::FRAME_ALL),
    (Tool::FrameSelection, tools::FRAME_SELECTION),
    (Tool::LookAlong(2), tools::FRONT),
    (Tool::LookAlong(0), tools::SIDE),
    (Tool::LookAlong(1), tools::TOP),
    (Tool::Perspective, tools::PERSPECTIVE),
];

#[rustfmt::skip]
const SHOWING: &[Entry] = &[
    (Tool::Toggle(Overlay::Effects), words(["scene-effects", "Effects", "Alt+Z", "Shows the picture with its effects and layers"])),
    (Tool::Toggle(Overlay::Grid), tools::GRID),
    (Tool::Toggle(Overlay::Icons), words(["scene-icons", "Icons", "Alt+J", "Shows where the lights and cameras are"])),
    (Tool::Toggle(Overlay::Outline), tools::SELECTION),
    (Tool::Toggle(Overlay::Gizmo), tools::GIZMO),
];

/// The labels of the first of [`CAMERAS`], which have buttons on the view.
const MODES: [&str; 3] = ["Camera view", "Lock", "Fly"];

fn all() -> impl Iterator<Item = &'static Entry> {
    [CAMERAS, LOOKING, SHOWING].into_iter().flatten()
}

pub(crate) fn bind_keys(keys: Keys) -> Keys {
    all().fold(keys, |keys, it| it.1.bind(keys))
}

/// What an action of the keymap means.
pub(crate) fn command(action: &str) -> Option<Command> {
    all().find(|it| it.1.action == action).map(|it| Command::Tool(it.0))
}

fn width_of(layout: &mut Layout<Command>, label: &str) -> f64 {
    Button::new(label).small().width(layout)
}

impl Viewer {
    fn state(&self, tool: Tool) -> (Command, Option<bool>) {
        (Command::Tool(tool), self.is_on(tool))
    }

    /// Without a camera there is none to look through or to move.
    fn usable(&self, entries: &'static [Entry]) -> impl Iterator<Item = &'static Entry> {
        let needs_camera =
            |tool| matches!(tool, Tool::ThroughCameras | Tool::Lock | Tool::PutCamera);
        entries.iter().filter(move |it| self.has_camera() || !needs_camera(it.0))
    }

    pub fn offers(&self, keys: &Keys) -> Vec<Offer<Command>> {
        let usable = [CAMERAS, LOOKING, SHOWING].into_iter().flat_map(|it| self.usable(it));
        usable.map(|(tool, words)| words.offer(Icon::Eye, self.state(*tool), keys)).collect()
    }

    fn menu(&self, groups: &[&'static [Entry]], keys: &Keys) -> Vec<MenuEntry<Command>> {
        let entry = |(tool, words): &Entry| words.menu_entry(self.state(*tool), keys);
        let groups = groups.iter().map(|it| Vec::from_iter(self.usable(it).map(entry)));
        Vec::from_iter(groups).join(&MenuEntry::separator())
    }

    pub fn context_menu(&self, layout: &mut Layout<Command>, pane: Rect, keys: &Keys) -> Id {
        widgets::context_menu(layout, "view", pane, || {
            self.menu(&[CAMERAS, LOOKING, SHOWING], keys)
        })
    }

    pub fn show_title_bar(&self, layout: &mut Layout<Command>, mut room: Rect, keys: &Keys) {
        for (label, groups) in [("Look", &[CAMERAS, LOOKING][..]), ("Show", &[SHOWING])] {
            layout.scope(label, |it| {
                chrome::tool_menu(it, &mut room, label, || self.menu(groups, keys))
            });
        }
        room.cut_right(8.0);
        for (tool, words) in SHOWING[..3].iter().rev() {
            let width = width_of(layout, words.title);
            if width + 2.0 <= room.width() {
                let place = room.cut_right(width + 2.0).cut_left(width);
                words.show_button(layout, (place, words.title, false), self.state(*tool), keys);
            }
        }
    }

    pub fn show_modes(&self, layout: &mut Layout<Command>, pane: Rect, keys: &Keys) {
        let mut modes = Vec::from_iter(CAMERAS.iter().zip(MODES));
        if !self.has_camera() {
            modes.splice(..2, CAMERAS.last().map(|it| (it, "Add camera")));
        }
        let width = modes.iter().map(|it| width_of(layout, it.1) + 2.0).sum::<f64>() + 2.0;
        let mut row = pane.shrink(MARGIN, MARGIN).cut_top(26.0);
        if width > row.width() {
            return;
        }
        row = row.cut_left(width);
        tools::show_tray(layout, row);
        for ((tool, words), label) in modes {
            row.cut_left(2.0);
            let place = row.cut_left(width_of(layout, label)).shrink(0.0, 2.0);
            words.show_button(
                layout,
                (place, label, *tool != Tool::ThroughCameras),
                self.state(*tool),
                keys,
            );
        }
    }
}
