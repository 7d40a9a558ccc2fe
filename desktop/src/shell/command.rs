//! Everything that the user can ask of the desktop, and what concerns no one document or project.

use std::path::PathBuf;

use werkbank_app::windows::Change;
use werkbank_app::{AnyCommand, Edit, Request};
use werkbank_document::{Guid, Name};
use werkbank_gui::widgets::Severity;
use werkbank_store::{Action, Gesture, Weight};

use super::dialogs::{Dialog, Question};
use super::documents::{DocumentCommand, DocumentsCommand};
use super::exporting::ExportCommand;
use super::projects::ProjectCommand;
use super::tools::ToolCommand;
use super::{Error, Shell, View};

#[derive(Clone)]
pub enum Command {
    /// For the editor of this document.
    Editor(Guid, AnyCommand),
    /// For the editor of a document of the project in this folder, from one of its errands.
    Errand(PathBuf, Guid, AnyCommand),
    /// Opens a document, and selects this part of it.
    GoTo(Guid, Name),
    /// For the windows of the current document's app.
    Windows(Change),
    StoreArrangements,
    /// Opens the search for everything.
    Find,
    /// Closes it, with what was taken from it.
    Found(Option<Box<Command>>),
    /// One after the other, up to the first that fails.
    All(Vec<Command>),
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
    Export(ExportCommand),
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
        if let Command::StoreArrangements = command {
            self.store_arrangements();
            return Ok(());
        }
        if let (Command::Follow, Some(desk)) = (&command, self.desks.first_mut()) {
            desk.refreshes += 1;
            desk.project.refresh();
            return Ok(());
        }
        if let Command::Errand(root, document, command) = command {
            let desk = self.desk_at(&root);
            return desk.map_or(Ok(()), |desk| self.tell_editor((desk, document), command));
        }
        // A notice is about what the user did last, and any answer closes a dialog.
        self.notices.retain(|notice| notice.is_lasting);
        let Some(command) = self.unless_waiting(command) else { return Ok(()) };
        let dialog = self.dialog.take();
        match command {
            Command::Follow | Command::StoreArrangements | Command::Errand(..) => {}
            Command::Editor(document, command) => {
                if self.desks.first().is_some_and(|desk| desk.current == Some(document)) {
                    self.tell_editor((0, document), command)?;
                }
            }
            Command::GoTo(document, part) => {
                self.act_on_document(document, DocumentCommand::Open)?;
                let command = self.with_editor(|editor, _| editor.go_to(part)).flatten();
                command.map_or(Ok(()), |it| self.carry_out(Command::Editor(document, it)))?;
            }
            Command::Windows(change) => {
                self.windows().map_or(Ok(()), |it| it.change(change)).map_err(Error::Refused)?
            }
            Command::Find => self.open_finder(),
            Command::Found(command) => {
                self.finder = None;
                command.map_or(Ok(()), |command| self.carry_out(*command))?;
            }
            Command::All(commands) => commands.into_iter().try_for_each(|it| self.carry_out(it))?,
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
            Command::Export(command) => self.act_on_export(command)?,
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

    /// Does what the editor of a document on one of the desks asks for.
    pub(super) fn grant(
        &mut self,
        (desk, document): (usize, Guid),
        request: Request,
    ) -> Result<(), Error> {
        let project = &mut self.desks[desk].project;
        match request {
            Request::Edit(Edit { label, patch, gesture }) => {
                let gesture = gesture.map(|gesture| Gesture(gesture.0));
                // A drag is many actions; anything else is a decision, and worth a sync of its own.
                let weight = if gesture.is_some() { Weight::Normal } else { Weight::Important };
                project.apply(document, Action { label, patch, gesture, weight })?;
            }
            Request::EditWithData(edit, files) => {
                project.store_data_for(document, &files)?;
                self.grant((desk, document), Request::Edit(edit))?;
            }
            Request::Open(other) => self.act_on_document(other, DocumentCommand::Open)?,
            Request::Move(operator) => {
                self.act_on_document(document, DocumentCommand::AskWhereToMove(operator))?
            }
            Request::Extract(operators) => {
                self.act_on_document(document, DocumentCommand::AskWhatToCall(operators))?
            }
            Request::Host(command) => command.open().map_or(Ok(()), |it| self.carry_out(it))?,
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
