//! The dialogs that ask for one line of text.

use std::path::PathBuf;

use werkbank_catalog::DOCUMENT_TYPES;
use werkbank_document::{Guid, Name};
use werkbank_gui::widgets::{self, TextField};
use werkbank_gui::{Flags, Layout, Rect};

use super::{Dialog, file_note, frame, labelled_row, typed_path};
use crate::shell::Command;
use crate::shell::documents::{DocumentCommand, DocumentsCommand};
use crate::shell::projects::ProjectCommand;

/// So few that each is a button of its own.
const TYPES_IN_A_ROW: usize = 4;

#[derive(Clone)]
pub enum Purpose {
    /// Of the type at this position in the catalog.
    NewDocument(usize),
    Rename(Guid),
    Label,
    /// The name of the document that an operator moves into.
    MoveIntoNew(Guid, Name),
    /// The name of the document that operators are extracted into.
    Extract(Guid, Vec<Name>),
    /// A bare name is a folder in this one.
    NewProject(PathBuf),
    /// The file to pack this project into.
    Pack(PathBuf),
}

#[derive(Clone)]
pub struct Form {
    purpose: Purpose,
    text: String,
}

impl Form {
    pub fn new(purpose: Purpose, text: String) -> Self {
        Self { purpose, text }
    }

    /// The file or folder that was typed, and what happens if it exists.
    fn path(&self) -> Option<(PathBuf, &'static str)> {
        match &self.purpose {
            Purpose::NewProject(base) => {
                Some((typed_path(&self.text, base), "exists and will become the project"))
            }
            Purpose::Pack(root) => Some((typed_path(&self.text, root.parent()?), "exists")),
            _ => None,
        }
    }

    pub(super) fn show(&self, layout: &mut Layout<Command>) {
        let (text, path) = (self.text.trim().to_owned(), self.path());
        let file = path.clone().unwrap_or_default().0;
        let (title, field, verb, command) = match self.purpose.clone() {
            Purpose::NewDocument(kind) => (
                "New document",
                "Name",
                "Create",
                Command::Documents(DocumentsCommand::Create(&DOCUMENT_TYPES[kind], text)),
            ),
            Purpose::Rename(document) => (
                "Rename",
                "Name",
                "Rename",
                Command::Document(document, DocumentCommand::Rename(text)),
            ),
            Purpose::Label => (
                "Label this moment",
                "Name",
                "Add",
                Command::Documents(DocumentsCommand::SetLabel(text)),
            ),
            Purpose::MoveIntoNew(document, operator) => (
                "Move into a new document",
                "Name",
                "Move",
                Command::Document(document, DocumentCommand::MoveIntoNew(operator, text)),
            ),
            Purpose::Extract(document, operators) => (
                "Extract into a new document",
                "Name",
                "Extract",
                Command::Document(document, DocumentCommand::Extract(operators, text)),
            ),
            Purpose::NewProject(_) => {
                ("New project", "Folder", "Create", Command::Project(file, ProjectCommand::Create))
            }
            Purpose::Pack(root) => (
                "Pack into one file",
                "File",
                "Pack",
                Command::Project(root, ProjectCommand::AskToPack(file)),
            ),
        };
        let answers = vec![(verb, (!self.text.trim().is_empty()).then_some(command))];
        let height = match self.purpose {
            Purpose::NewDocument(_) => {
                40.0 * (1 + DOCUMENT_TYPES.len().div_ceil(TYPES_IN_A_ROW)) as f64
            }
            _ if path.is_some() => 64.0,
            _ => 40.0,
        };
        frame(layout, title, height, answers, |layout, mut room| {
            let (bounds, purpose) = (labelled_row(layout, &mut room, field), self.purpose.clone());
            // With another type the field is a new one, and so takes the focus back.
            let kind = if let Purpose::NewDocument(kind) = purpose { Some(kind) } else { None };
            layout.scope(kind, |layout| {
                (TextField::new(field, &self.text).live().selecting_all())
                    .show(layout, bounds, move |edit| {
                        Command::Dialog(Some(Dialog::Form(Self::new(purpose.clone(), edit.value))))
                    })
                    .flags(Flags::GRAB_FOCUS);
            });
            path.iter().for_each(|(file, if_taken)| file_note(layout, &mut room, file, if_taken));
            if let Some(chosen) = kind {
                self.show_types(layout, &mut room, chosen);
            }
        });
    }

    fn show_types(&self, layout: &mut Layout<Command>, room: &mut Rect, chosen: usize) {
        let titles: Vec<String> = DOCUMENT_TYPES.iter().map(|it| it.title.into()).collect();
        for (row, titles) in titles.chunks(TYPES_IN_A_ROW).enumerate() {
            let bounds = labelled_row(layout, room, if row == 0 { "Type" } else { "" });
            let first = row * TYPES_IN_A_ROW;
            let chosen = chosen.checked_sub(first).unwrap_or(titles.len());
            layout.scope(row, |layout| {
                widgets::choice(layout, "Type", bounds, (titles, chosen), |kind| {
                    let form = Self::new(Purpose::NewDocument(first + kind), self.text.clone());
                    Command::Dialog(Some(Dialog::Form(form)))
                });
            });
        }
    }
}
