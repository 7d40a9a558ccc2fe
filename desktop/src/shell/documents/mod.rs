//! The Documents view: the current project's files as live tiles, with a filter.

mod actions;
mod details;
pub mod history;

use std::rc::Rc;

use werkbank_app::{DraggedDocument, Frame, Outline, Pictures, Shown, chrome};
use werkbank_document::Guid;
use werkbank_graph::{Problem, Target};
use werkbank_gui::widgets::{self, Icon, TextField};
use werkbank_gui::{Flags, Item, Key, Layout, Painter, Point, Rect};
use werkbank_store::{Entry, Error, Project};

pub use self::actions::{DocumentCommand, DocumentsCommand};
use super::desk::{Desk, is_working};
use super::grid::Grid;
use super::tile::{State, Tile, paint_sign};
use super::{Command, app_of, side};
use crate::counting::count;

/// One file of the project.
#[derive(Clone, Copy)]
pub enum File<'a> {
    Document(&'a Entry),
    Unreadable(&'a str, &'a Error),
}

/// A file, by what stays the same while others come and go.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum FileKey {
    Document(Guid),
    Unreadable(String),
}

impl<'a> File<'a> {
    pub fn entry(self) -> Option<&'a Entry> {
        if let Self::Document(entry) = self { Some(entry) } else { None }
    }

    fn key(self) -> FileKey {
        match self {
            Self::Document(entry) => FileKey::Document(entry.guid()),
            Self::Unreadable(file, _) => FileKey::Unreadable(file.into()),
        }
    }

    fn name(self) -> &'a str {
        match self {
            Self::Document(entry) => entry.name(),
            Self::Unreadable(file, _) => file,
        }
    }

    /// Asks for its picture on behalf of `item`. There is none without an app.
    pub fn portrait(
        self,
        item: &mut Item<Command>,
        side: f64,
        pictures: &mut Pictures,
    ) -> Portrait {
        let Some((entry, app)) = self.entry().and_then(|it| Some((it, app_of(it)?))) else {
            return Portrait::default();
        };
        let target = Target::root(entry.guid());
        let picture = pictures.show(item.watch().id(), target, Frame::Thumbnail, side);
        let outline = app.outline.filter(|_| picture.is_missing());
        Portrait { picture: Some(picture), outline: outline.map(|it| it(entry.document())) }
    }
}

/// What stands for a file: its picture, or what its app draws where there is none.
#[derive(Default)]
pub struct Portrait {
    picture: Option<Shown>,
    outline: Option<Outline>,
}

impl Portrait {
    fn problem(&self) -> Option<&Problem> {
        self.picture.as_ref()?.problem.as_ref()
    }

    pub fn paint(&self, painter: &mut Painter, bounds: Rect) {
        match (&self.outline, &self.picture) {
            (Some(outline), _) => {
                outline(painter, bounds);
                if self.problem().is_some() {
                    let corner = Point::new(bounds.x1 - 16.0, bounds.y0 + 16.0);
                    let plate = Rect::from_center_size(corner, (24.0, 24.0));
                    painter.rounded(plate, 5.0, painter.theme.control);
                    Icon::Warning.paint(painter, corner, painter.theme.error);
                }
            }
            (None, Some(picture)) => chrome::paint_thumbnail(painter, picture, bounds, 6.0, 1.0),
            (None, None) => paint_sign(painter, bounds, Icon::Warning),
        }
    }
}

/// The files that pass the filter: documents by name, and then those that cannot be read.
struct Listing<'a> {
    project: &'a Project,
    /// Positions among the project's documents; `None` for all.
    matches: Option<Vec<usize>>,
    unreadable: Vec<File<'a>>,
}

impl<'a> Listing<'a> {
    fn documents(&self) -> usize {
        self.matches.as_ref().map_or(self.project.len(), Vec::len)
    }

    fn len(&self) -> usize {
        self.documents() + self.unreadable.len()
    }

    fn get(&self, position: usize) -> Option<File<'a>> {
        if let Some(past) = position.checked_sub(self.documents()) {
            return self.unreadable.get(past).copied();
        }
        self.project
            .entry_at(self.matches.as_ref().map_or(position, |it| it[position]))
            .map(File::Document)
    }

    fn position(&self, key: &FileKey) -> Option<usize> {
        let FileKey::Document(document) = key else {
            return Some(
                self.documents() + self.unreadable.iter().position(|file| file.key() == *key)?,
            );
        };
        let position = self.project.position(*document)?;
        self.matches
            .as_ref()
            .map_or(Some(position), |matches| matches.binary_search(&position).ok())
    }
}

#[derive(Default)]
pub struct Documents {
    filter: String,
    /// That of the documents window in an editor.
    pub window_filter: String,
    selected: Option<FileKey>,
    /// Where the selection was, to stay there when its document goes.
    last_position: usize,
    /// The deletions since anything else was done, which Undo takes back.
    just_deleted: Vec<Guid>,
}

impl Documents {
    /// Selects a document, and shows all so that it is in view.
    pub fn reveal(&mut self, document: Guid) {
        (self.filter, self.selected) = (String::new(), Some(FileKey::Document(document)));
    }

    fn listing<'a>(&self, project: &'a Project) -> Listing<'a> {
        let filter = self.filter.to_lowercase();
        let passes =
            |file: &str| filter.split_whitespace().all(|word| file.to_lowercase().contains(word));
        let unreadable = project.rejected().iter().filter(|(file, _)| passes(file));
        Listing {
            project,
            matches: (!filter.is_empty()).then(|| project.filter(&filter)),
            unreadable: unreadable.map(|(file, error)| File::Unreadable(file, error)).collect(),
        }
    }

    fn position(&self, listing: &Listing) -> usize {
        let found = self.selected.as_ref().and_then(|key| listing.position(key));
        found.unwrap_or(self.last_position.min(listing.len().saturating_sub(1)))
    }

    pub fn selected<'a>(&self, project: &'a Project) -> Option<File<'a>> {
        let listing = self.listing(project);
        listing.get(self.position(&listing))
    }

    fn select(&mut self, position: usize, project: &Project) {
        (self.selected, self.last_position) =
            (self.listing(project).get(position).map(File::key), position);
    }

    pub fn show_filter(&self, layout: &mut Layout<Command>, bounds: Rect) {
        (TextField::new("Filter", &self.filter).placeholder("Type to filter").live())
            .show(layout, bounds, |edit| Command::Documents(DocumentsCommand::Filter(edit.value)))
            .flags_if(!self.filter.is_empty(), Flags::GRAB_FOCUS);
    }

    fn listen(&self, layout: &mut Layout<Command>, room: Rect) {
        let filter = self.filter.clone();
        layout.add("document keys", room).shortcuts(move |press| {
            let filtered = |text| Some(Command::Documents(DocumentsCommand::Filter(text)));
            match press.key {
                Key::Escape | Key::Backspace if !filter.is_empty() => filtered(String::new()),
                Key::Enter => Some(Command::OnSubject(DocumentCommand::Open)),
                Key::Delete => Some(Command::OnSubject(DocumentCommand::AskToDelete)),
                _ if !press.text.trim().is_empty() => filtered(filter.clone() + &press.text),
                _ => None,
            }
        });
    }
}

pub fn census(project: &Project) -> String {
    let troubles = [
        (project.unsaved().len(), "with unsaved changes"),
        (project.rejected().len(), "unreadable"),
    ];
    let troubles = troubles.into_iter().filter(|(number, _)| *number > 0);
    troubles.fold(count(project.len(), "document"), |text, (number, state)| {
        format!("{text}, {number} {state}")
    })
}

impl Desk {
    /// Returns where the selected tile is in the window.
    pub fn show_documents(
        &mut self,
        layout: &mut Layout<Command>,
        room: Rect,
        secondary: Option<&str>,
    ) -> Option<Rect> {
        let Self { project, pictures, documents, tabs, .. } = self;
        let listing = documents.listing(project);
        let selected = documents.position(&listing);
        documents.listen(layout, room);
        let select = |position| Command::Documents(DocumentsCommand::Select(position));
        let grid = Grid {
            title: project.name(),
            census: census(project),
            placeholder: "No document is here. Make one, drop a picture on the window, or clear the filter.",
            count: listing.len(),
            unfiltered: project.len() + project.rejected().len(),
            largest_tile: 400.0,
            selected,
            select: Rc::new(select),
        };
        grid.show(layout, room, |layout, position, bounds| {
            let Some(file) = listing.get(position) else { return };
            let (kind, color, state) = match file.entry() {
                Some(entry) => {
                    let shared =
                        if project.shared_with(entry.guid()).is_empty() { "" } else { ", shared" };
                    let state = match project.document_lock(entry.guid()) {
                        _ if entry.is_unsaved() || is_working(tabs, entry.guid()) => State::Unsaved,
                        Some(_) => State::Locked,
                        None => State::Saved,
                    };
                    (
                        chrome::title_of(&entry.header().app) + shared,
                        chrome::object_color(&entry.header().object),
                        state,
                    )
                }
                None => ("Unreadable".into(), layout.theme().error, State::Plain),
            };
            let open =
                file.entry().map(|entry| Command::Document(entry.guid(), DocumentCommand::Open));
            let item = layout.add(file.key(), bounds);
            let portrait = file.portrait(item, bounds.width(), pictures);
            let is_selected = position == selected;
            Tile {
                name: file.name().into(),
                kind,
                color,
                state,
                is_selected,
                select: select(position),
                open,
            }
            .show(item, move |painter, bounds| portrait.paint(painter, bounds));
            if let Some(entry) = file.entry().filter(|_| !tabs.is_empty()) {
                item.draggable(entry.name(), DraggedDocument(entry.guid()));
            }
            widgets::context_menu(layout, file.key(), bounds, || {
                side::menu(details::offers(file, (project, pictures), tabs, secondary))
            });
        })
    }
}
