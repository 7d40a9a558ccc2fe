//! The Projects view: every project that the user has opened, and which of them are open now.

mod actions;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use werkbank_app::chrome;
use werkbank_gui::widgets::{self, Icon};
use werkbank_gui::{Cut, Key, Layout, Rect, Track};

pub use self::actions::ProjectCommand;
use super::documents::{File, census};
use super::grid::Grid;
use super::side::{self, Offer};
use super::tile::{State, Tile, paint_sign};
use super::{Command, Shell};
use crate::counting::count;

#[derive(Default)]
pub struct Projects {
    selected: Option<PathBuf>,
    /// What the project files of those that are closed say: the name, or why there is none.
    names: HashMap<PathBuf, Result<String, String>>,
}

impl Shell {
    pub(super) fn desk_at(&self, root: &Path) -> Option<usize> {
        self.desks.iter().position(|desk| desk.project.root() == root)
    }

    /// The position of the secondary project among the open ones. It is never the current one.
    pub(super) fn secondary(&self) -> Option<usize> {
        self.desk_at(self.settings.projects.secondary.as_ref()?).filter(|&desk| desk > 0)
    }

    pub(super) fn secondary_name(&self) -> Option<String> {
        Some(self.desks[self.secondary()?].project.name().to_owned())
    }

    pub(super) fn project_name(&mut self, root: &Path) -> Result<String, String> {
        if let Some(desk) = self.desk_at(root) {
            return Ok(self.desks[desk].project.name().to_owned());
        }
        let disk = self.services.home.disk();
        let read = || {
            disk.read_project_file(root).map(|file| file.name).map_err(|error| error.to_string())
        };
        self.projects.names.entry(root.into()).or_insert_with(read).clone()
    }

    fn project_state(&self, root: &Path) -> &'static str {
        match self.desk_at(root) {
            Some(0) => "Current",
            Some(desk) if self.secondary() == Some(desk) => "Secondary",
            Some(_) => "Open",
            None => "Closed",
        }
    }

    pub(super) fn project_offers(&self, root: &Path, is_there: bool) -> Vec<Offer> {
        let offer = |label, help, is_possible, command| {
            Offer::new(label, help, is_possible, Command::Project(root.into(), command))
        };
        let desk = self.desk_at(root);
        let can_be_secondary = is_there
            && desk != Some(0)
            && !self.desks.is_empty()
            && (desk.is_none() || desk != self.secondary());
        vec![
            offer(
                "Open",
                "Makes it the current project and shows its documents",
                is_there,
                ProjectCommand::Open,
            ),
            offer(
                "Secondary",
                "Opens it as the project that Share copies into",
                can_be_secondary,
                ProjectCommand::MakeSecondary,
            ),
            offer(
                "Close",
                "Unsaved work stays in its journal",
                desk.is_some(),
                ProjectCommand::AskToClose,
            ),
            offer(
                "Export",
                "Writes every bitmap, material and mesh that is not up to date",
                is_there,
                ProjectCommand::AskForExport,
            ),
            offer(
                "Pack",
                "Writes its saved documents into one file",
                is_there,
                ProjectCommand::AskWhereToPack,
            ),
            offer(
                "Forget",
                "Takes it off this list and leaves its folder alone",
                desk.is_none(),
                ProjectCommand::Forget,
            ),
            offer(
                "Delete",
                "Moves its folder to the system's trash",
                is_there,
                ProjectCommand::AskToDelete,
            ),
        ]
    }

    pub(super) fn show_projects(&mut self, layout: &mut Layout<Command>, mut room: Rect) {
        let pane = side::cut(&mut room);
        let roots: Rc<[PathBuf]> = self.settings.projects.known.clone().into();
        let selected = roots
            .iter()
            .position(|root| Some(root) == self.projects.selected.as_ref())
            .unwrap_or(0);
        let open =
            roots.get(selected).map(|root| Command::Project(root.clone(), ProjectCommand::Open));
        layout
            .add("project keys", room)
            .shortcuts(move |press| open.clone().filter(|_| press.key == Key::Enter));
        let listed = Rc::clone(&roots);
        let grid = Grid {
            title: "Projects",
            census: format!("{}, {} open", count(roots.len(), "project"), self.desks.len()),
            placeholder: "There is no project yet. Make one, or drop a project's folder on the window.",
            count: roots.len(),
            unfiltered: roots.len(),
            largest_tile: 280.0,
            selected,
            select: Rc::new(move |at| Command::Project(listed[at].clone(), ProjectCommand::Select)),
        };
        grid.show(layout, room, |layout, at, bounds| {
            self.show_project(layout, &roots[at], bounds, at == selected)
        });
        side::show(layout, roots.get(selected), pane, |layout, room| {
            let Some(root) = roots.get(selected) else { return };
            let name = self.project_name(root);
            side::title(layout, room, name.as_deref().unwrap_or("Missing"));
            if let Err(problem) = &name {
                chrome::alert(layout, room, problem);
                room.cut_top(8.0);
            }
            side::fact(layout, room, "State", self.project_state(root).into());
            if let Some(desk) = self.desk_at(root) {
                side::fact(layout, room, "Holds", census(&self.desks[desk].project));
            }
            side::fact(
                layout,
                room,
                "Folder",
                root.file_name().unwrap_or_default().to_string_lossy().into(),
            );
            side::fact(
                layout,
                room,
                "In",
                crate::shell::dialogs::shortened(root.parent().unwrap_or(root)),
            );
            side::buttons(layout, room, self.project_offers(root, name.is_ok()));
        });
    }

    fn show_project(
        &mut self,
        layout: &mut Layout<Command>,
        root: &Path,
        bounds: Rect,
        is_selected: bool,
    ) {
        let (theme, name, desk) = (layout.theme(), self.project_name(root), self.desk_at(root));
        let is_there = name.is_ok();
        let (kind, color) = match self.project_state(root) {
            _ if !is_there => ("Missing", theme.error),
            state @ "Current" => (state, theme.accent),
            state @ "Closed" => (state, theme.raised),
            state => (state, chrome::object_color("bitmap")),
        };
        // An open project shows its first four documents.
        let mut pictures = Vec::new();
        if let Some(desk) = desk.map(|desk| &mut self.desks[desk]) {
            for entry in (0..4).filter_map(|position| desk.project.entry_at(position)) {
                let item = layout.add((root, entry.guid()), bounds);
                pictures.push(File::Document(entry).portrait(
                    item,
                    bounds.width() / 2.0,
                    &mut desk.pictures,
                ));
            }
        }
        let has_unsaved = desk.is_some_and(|desk| !self.desks[desk].project.unsaved().is_empty());
        let command = |command| Command::Project(root.into(), command);
        let tile = Tile {
            name: name
                .unwrap_or_else(|_| root.file_name().unwrap_or_default().to_string_lossy().into()),
            kind: kind.into(),
            color,
            state: if has_unsaved { State::Unsaved } else { State::Plain },
            is_selected,
            select: command(ProjectCommand::Select),
            open: is_there.then(|| command(ProjectCommand::Open)),
        };
        tile.show(layout.add(root, bounds), move |painter, bounds| {
            if pictures.is_empty() {
                return paint_sign(
                    painter,
                    bounds,
                    if is_there { Icon::Folder } else { Icon::Warning },
                );
            }
            let cells = bounds.grid(&[Track::Share(1.0); 2], &[Track::Share(1.0); 2], 4.0);
            for at in 0..4 {
                match pictures.get(at) {
                    Some(picture) => picture.paint(painter, cells.cell(at % 2, at / 2)),
                    None => painter.rounded(cells.cell(at % 2, at / 2), 6.0, theme.canvas),
                }
            }
        });
        widgets::context_menu(layout, root, bounds, || {
            side::menu(self.project_offers(root, is_there))
        });
    }
}
