//! Finds a file or a folder: by typing its path, or by walking there.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::rc::Rc;

use werkbank_gui::widgets::{Collection, Entry, Icon, Pick, Selection, TextField};
use werkbank_gui::{Cut, Flags, Key, Layout};
use werkbank_store::PROJECT_FILE;

use super::{Dialog, frame, labelled_row, shortened, typed_path};
use crate::shell::Command;
use crate::shell::tools::ToolCommand;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Project,
    Import,
    Dump,
}

#[derive(Clone)]
struct Found {
    name: String,
    path: PathBuf,
    is_folder: bool,
}

#[derive(Clone)]
pub struct Browser {
    wanted: Wanted,
    text: String,
    /// What is in the folder that the text leads to, and starts as the text ends.
    found: Rc<[Found]>,
    selection: Selection,
}

fn command(browser: Browser) -> Command {
    Command::Dialog(Some(Dialog::Browser(browser)))
}

impl Wanted {
    fn lists(self, file: &Path) -> bool {
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        match self {
            Self::Project => ["frp", "frd", "zip"].iter().any(|known| extension == *known),
            // An import goes by a file's content, not by its name.
            Self::Import | Self::Dump => true,
        }
    }

    /// What to do with `path`, if it is what is wanted.
    fn answer(self, path: PathBuf) -> Option<Command> {
        match self {
            Self::Project if path.is_file() || path.join(PROJECT_FILE).exists() => {
                Some(Command::Take(path))
            }
            Self::Import if path.is_file() => Some(Command::Take(path)),
            Self::Dump if path.is_file() => Some(Command::Tool(ToolCommand::Dump(path))),
            _ => None,
        }
    }
}

impl Browser {
    pub fn new(wanted: Wanted, folder: &Path) -> Self {
        Self::at(
            wanted,
            format!("{}{MAIN_SEPARATOR}", shortened(folder).trim_end_matches(MAIN_SEPARATOR)),
        )
    }

    fn at(wanted: Wanted, text: String) -> Self {
        let (folder, start) =
            text.split_at(text.rfind(std::path::is_separator).map_or(0, |at| at + 1));
        let (folder, start) = (typed_path(folder, Path::new(".")), start.to_lowercase());
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let found = entries.map(|it| Found {
            name: it.file_name().to_string_lossy().into(),
            is_folder: it.path().is_dir(),
            path: it.path(),
        });
        let is_shown = |it: &Found| {
            it.name.to_lowercase().starts_with(&start)
                && it.name.starts_with('.') == start.starts_with('.')
        };
        let mut found: Vec<Found> =
            found.filter(|it| is_shown(it) && (it.is_folder || wanted.lists(&it.path))).collect();
        found.sort_by_cached_key(|it| (!it.is_folder, it.name.to_lowercase()));
        let parent = folder
            .canonicalize()
            .ok()
            .and_then(|it| Some(it.parent()?.to_owned()))
            .filter(|_| start.is_empty());
        found.splice(0..0, parent.map(|path| Found { name: "..".into(), path, is_folder: true }));
        Self { wanted, text, found: found.into(), selection: Selection::default() }
    }

    /// Takes an entry if it is what is wanted, and else goes into it.
    fn enter(&self, position: usize) -> Command {
        let Found { path, name, .. } = &self.found[position];
        let answer = self.wanted.answer(path.clone()).filter(|_| name != "..");
        answer.unwrap_or_else(|| command(Self::new(self.wanted, path)))
    }

    pub(super) fn show(&self, layout: &mut Layout<Command>) {
        let (title, verb) = match self.wanted {
            Wanted::Project => ("Open a project, a document or a packed project", "Open"),
            Wanted::Import => ("Import a picture", "Import"),
            Wanted::Dump => ("Look at a file", "Open"),
        };
        let only = Some(0).filter(|_| self.found.len() == 1 && self.found[0].name != "..");
        let answer = match self.selection.current() {
            Some(position) => Some(self.enter(position)),
            None => self
                .wanted
                .answer(typed_path(&self.text, Path::new(".")))
                .or(only.map(|it| self.enter(it))),
        };
        frame(layout, title, 352.0, vec![(verb, answer)], |layout, mut room| {
            let (wanted, [stepped, picked]) = (self.wanted, [self.clone(), self.clone()]);
            layout.add("arrows", room).shortcuts(move |press| {
                let (current, last) =
                    (stepped.selection.current(), stepped.found.len().checked_sub(1)?);
                let next = match press.plain()? {
                    Key::Down => current.map_or(0, |current| (current + 1).min(last)),
                    Key::Up => current?.saturating_sub(1),
                    _ => return None,
                };
                Some(command(Self { selection: Selection::single(next), ..stepped.clone() }))
            });
            let bounds = labelled_row(layout, &mut room, "Path");
            (TextField::new("Path", &self.text).live())
                .show(layout, bounds, move |edit| command(Self::at(wanted, edit.value)))
                .flags(Flags::GRAB_FOCUS);
            room.cut_top(12.0);
            let files =
                Collection::new(
                    "Files",
                    self.found.len(),
                    &self.selection,
                    move |pick| match pick {
                        Pick::Select(selection) => command(Self { selection, ..picked.clone() }),
                        Pick::Activate(position) => picked.enter(position),
                    },
                );
            files.placeholder("Nothing here fits").list(layout, room, |position| {
                let Found { name, path, is_folder } = &self.found[position];
                let icon = if *is_folder { Icon::Folder } else { Icon::File };
                (Entry::new(name).detail(if name != ".." && path.join(PROJECT_FILE).exists() {
                    "project"
                } else {
                    ""
                }))
                .picture(move |painter, bounds| {
                    icon.paint(painter, bounds.center(), painter.theme.muted)
                })
            });
        });
    }
}
