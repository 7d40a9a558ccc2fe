//! Everything that the user can ask of the desktop, and what concerns no one document or project.

use std::path::PathBuf;

use werkbank_app::{AnyCommand, Edit, Request};
use werkbank_document::Guid;
use werkbank_gui::widgets::Severity;
use werkbank_store::{Action, Gesture, Weight};

use super::dialogs::{Dialog, Question};
use super::documents::{DocumentCommand, DocumentsCommand};
use super::projects::ProjectCommand;
use super::tools::ToolCommand;
use super::{Error, Shell, View};

#[derive(Clone)]
pub enum Command {
    /// For the editor of this document.
    Editor(Guid, AnyCommand),
    /// Looks whether the other Werkbank that has the current project open has done anything.
    Follow,
    /// For one document of the current project.
    Document(Guid, DocumentCommand),
    /// For the document in the editor, or the one that is selected.
    OnSubject(DocumentCommand),
    Documents(DocumentsCommand),
    /// For the project in this folder.
    Project(PathBuf, ProjectCommand),
    Tool(ToolCommand),
    /// From the editor to the desktop, or back.
    SwitchScreen,
    Show(View),
    /// Takes back the subject's last step, or a deletion if that was the last thing done.
    Undo,
    SaveAll,
    /// Opens or imports a file, whichever suits it.
    Take(PathBuf),
    Ask(Question),
    /// Shows a dialog as it is after an edit, or closes it.
    Dialog(Option<Dialog>),
    CancelExport,
    DismissNotice(String),
    /// Ends, after listing what is unsaved.
    Quit,
    End(Unsaved),
}

/// What becomes of unsaved work on closing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unsaved {
    Save,
    KeepInJournal,
}

impl Shell {
    pub(super) fn carry_out(&mut self, command: Command) -> Result<(), Error> {
        if let Command::DismissNotice(text) = &command {
            self.notices.retain(|notice| notice.text != *text);
            return Ok(());
        }
        if let (Command::Follow, Some(desk)) = (&command, self.desks.first_mut()) {
            desk.refreshes += 1;
            desk.project.refresh();
            return Ok(());
        }
        // A notice is about what was done last, and any answer closes a dialog.
        self.notices.retain(|notice| notice.is_lasting);
        let dialog = self.dialog.take();
        match command {
            Command::Follow => {}
            Command::Editor(document, command) => {
                let (registry, keys) = (&self.services.registry, &self.keys);
                let desk = self.desks.first_mut().filter(|desk| desk.current == Some(document));
                let request = desk.and_then(|it| {
                    it.with_editor(registry, keys, |editor, room| editor.update(command, room))
                });
                request.flatten().map_or(Ok(()), |request| self.grant(request))?;
            }
            Command::Document(document, command) => self.act_on_document(document, command)?,
            Command::OnSubject(command) => match self.subject() {
                Some(entry) => self.act_on_document(entry.guid(), command)?,
                None => self.dialog = dialog,
            },
            Command::Documents(command) => self.act_on_documents(command)?,
            Command::Project(root, command) => self.act_on_project(&root, command)?,
            Command::Tool(command) => self.act_on_tool(command)?,
            Command::SwitchScreen => self.switch_screen(),
            Command::Show(view) => {
                self.tools.close_if(self.view == view && !self.is_editing);
                (self.view, self.is_editing) = (view, false);
            }
            Command::Undo => self.undo()?,
            Command::SaveAll => self.save_all(..1)?,
            Command::Take(path) => self.take(&path)?,
            Command::Ask(question) => self.dialog = Some(self.dialog_for(question)?),
            Command::Dialog(dialog) => self.dialog = dialog,
            Command::CancelExport => self.export.cancel(),
            Command::DismissNotice(_) => {}
            Command::Quit => {
                self.dialog = self.closing_dialog(.., "Quit", Command::End);
                self.has_ended = self.dialog.is_none()
                    || matches!(dialog, Some(Dialog::Choice(it)) if it.title == "Quit");
            }
            Command::End(unsaved) => {
                if unsaved == Unsaved::Save {
                    self.save_all(..)?;
                }
                self.has_ended = true;
            }
        }
        Ok(())
    }

    fn grant(&mut self, request: Request) -> Result<(), Error> {
        let Some(document) = self.desk()?.current else { return Ok(()) };
        match request {
            Request::Edit(Edit { label, patch, gesture }) => {
                let gesture = gesture.map(|gesture| Gesture(gesture.0));
                // A drag is many actions; anything else is a decision, and worth a sync of its own.
                let weight = if gesture.is_some() { Weight::Normal } else { Weight::Important };
                self.desk()?.project.apply(document, Action { label, patch, gesture, weight })?;
            }
            Request::Open(other) => self.act_on_document(other, DocumentCommand::Open)?,
            Request::Move(operator) => {
                self.act_on_document(document, DocumentCommand::AskWhereToMove(operator))?
            }
            Request::Complain(text) => self.tell(Severity::Problem, text),
        }
        Ok(())
    }

    fn switch_screen(&mut self) {
        let Some(desk) = self.desks.first_mut() else { return };
        if let Some(document) = desk.current {
            desk.documents.reveal(document);
            self.is_editing = !self.is_editing;
        }
        self.view = View::Documents;
    }
}
