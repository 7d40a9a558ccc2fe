//! What chooses the stand and the light, and what the pointer does.

use werkbank_app::{Workspace, chrome, toggle_button};
use werkbank_document::Guid;
use werkbank_graph::Object;
use werkbank_gui::widgets::{self, MenuEntry, NumberField};
use werkbank_gui::{Cut, Drag, Layout, Modifiers, Phase, Rect, Reply};
use werkbank_scene::Look;
use werkbank_space::tools::{Words, show_tray, words};
use werkbank_space::{Drift, MARGIN};
use werkbank_texture::Bitmap;

use super::{Command, Setup};

pub(crate) const RELIEF: Words =
    words(["view-relief", "Relief", "Alt+R", "Lets the height move the surface"]);
const TILE: Words =
    words(["view-tile", "Tile", "Alt+T", "Repeats the material three times as often"]);

pub(crate) const LOOKS: [Look; 5] =
    [Look::Studio, Look::Day, Look::Sunset, Look::Night, Look::Plain];
const DEGREES_PER_UNIT: f32 = 0.6;
/// The widths of the environment's button, its turn, and the two switches.
const WIDTHS: [f64; 4] = [96.0, 64.0, 56.0, 44.0];

/// The project's documents of one type, by name.
fn documents(object: &str, workspace: &Workspace) -> Vec<(Guid, String)> {
    let headers = workspace.snapshot.sources().map(|source| source.document.header());
    let fitting = headers.filter(|it| it.object == object);
    let mut named = Vec::from_iter(fitting.map(|it| (it.guid, it.name.clone())));
    named.sort_by_cached_key(|(_, name)| name.to_lowercase());
    named
}

/// Makes the command that picks a document, or none.
type Choose<C> = fn(Option<Guid>) -> C;

/// Menu entries for those, or one that says why there are none.
pub(crate) fn document_entries<C: Clone + 'static>(
    (object, none): (&str, &str),
    (chosen, choose): (Option<Guid>, Choose<C>),
    workspace: &Workspace,
) -> Vec<MenuEntry<C>> {
    let entry =
        |(guid, name)| MenuEntry::new(name, choose(Some(guid))).checked(chosen == Some(guid));
    let mut entries = Vec::from_iter(documents(object, workspace).into_iter().map(entry));
    if entries.is_empty() {
        entries.push(MenuEntry::new(none, choose(None)).enabled(false));
    }
    entries
}

impl Setup {
    pub(super) fn show_tray(
        &self,
        layout: &mut Layout<Command>,
        (pane, is_tiled): (Rect, bool),
        workspace: &Workspace,
    ) {
        let (mut row, width) =
            (pane.shrink(MARGIN, MARGIN).cut_top(26.0), WIDTHS.iter().sum::<f64>());
        let tray = row.cut_left(width + 4.0);
        show_tray(layout, tray);
        let mut room = tray.shrink(2.0, 2.0);
        let share = room.width() / width;
        let [menu, turn, relief, tile] = WIDTHS.map(|width| room.cut_left(width * share));

        let panorama = self.panorama.and_then(|it| workspace.snapshot.get(it));
        let name = panorama.map(|it| it.document.header().name.clone());
        let button =
            toggle_button(layout, &name.unwrap_or(chrome::title_of(self.look.name())), true);
        widgets::menu_button(layout, button, menu, || self.environments(workspace));
        let field = NumberField::new("Environment's turn", self.turn.into(), -180.0..=180.0);
        (NumberField { default: 0.0, whole: true, unit: "°", ..field })
            .show(layout, turn.shrink(3.0, 0.0), |edit| Command::Turn(edit.value as f32))
            .tooltip("Turns the environment, as a drag with Alt does");
        let keys = workspace.keys;
        let (of_relief, of_tile) = (
            (Command::ToggleRelief, Some(!self.is_level)),
            (Command::ToggleTiling, Some(is_tiled)),
        );
        RELIEF.show_button(layout, (relief, RELIEF.title, false), of_relief, keys);
        TILE.show_button(layout, (tile, TILE.title, false), of_tile, keys);
    }

    fn environments(&self, workspace: &Workspace) -> Vec<MenuEntry<Command>> {
        let entry = |look: Look| {
            MenuEntry::new(chrome::title_of(look.name()), Command::Look(look))
                .checked(self.panorama.is_none() && self.look == look)
        };
        let kind = (Bitmap::TYPE, "Import an HDR picture first");
        let pictures = document_entries(kind, (self.panorama, Command::Panorama), workspace);
        let rest = [MenuEntry::separator(), MenuEntry::submenu("Panorama", pictures)];
        LOOKS.map(entry).into_iter().chain(rest).collect()
    }
}

/// A drag moves the camera, and with Alt the environment.
pub(super) fn drag(drag: &Drag, reply: &mut Reply<Command>) {
    let turns_light = drag.modifiers.contains(Modifiers::ALT);
    let drift: Option<Drift> = reply.forget().unwrap_or((!turns_light).then(|| Drift::of(drag)));
    match (drag.phase, drift) {
        (Phase::Press, _) => {}
        (Phase::Move, Some(drift)) => reply.send(Command::Move(drift.motion(drag, reply))),
        (Phase::Move, None) => reply.send(Command::TurnBy(drag.delta.x as f32 * DEGREES_PER_UNIT)),
        (Phase::Release, _) if !drag.moved && drag.clicks == 2 => {
            return reply.send(Command::Frame);
        }
        (Phase::Release | Phase::Cancel, _) => return,
    }
    reply.remember(drift);
}
