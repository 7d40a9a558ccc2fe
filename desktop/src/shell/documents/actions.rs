//! What can be done to the documents of the current project.

use werkbank_catalog::DocumentType;
use werkbank_document::{Guid, Name};
use werkbank_gui::Gesture;
use werkbank_gui::widgets::{Icon, Severity};
use werkbank_store::{Conflict, Destination, Entry, Keep, Saved};

use crate::counting::count;
use crate::shell::dialogs::{Choice, Dialog, Form, Pick, Purpose};
use crate::shell::exporting::ExportCommand;
use crate::shell::{Command, Error, Shell, View, side};

/// What is done to one document.
#[derive(Clone)]
pub enum DocumentCommand {
    Open,
    Close,
    Save,
    Discard,
    Undo,
    Redo,
    /// To the state after so many steps.
    GoTo(usize),
    /// Forgets the step that a drag made.
    Cancel(Gesture),
    AskForName,
    Rename(String),
    Copy,
    /// Deletes it, after saying what links to it if anything does.
    AskToDelete,
    Delete,
    Share,
    BreakShare,
    AskForVersion,
    RestoreVersion(usize),
    AskForExport,
    /// By the stored settings, with no dialog.
    ExportAgain,
    AskWhereToMove(Name),
    MoveInto(Name, Guid),
    MoveIntoNew(Name, String),
    /// Asks for the name of the document that these operators are extracted into.
    AskWhatToCall(Vec<Name>),
    Extract(Vec<Name>, String),
}

/// What is done to the view, or to the documents together.
#[derive(Clone)]
pub enum DocumentsCommand {
    Filter(String),
    FilterWindow(String),
    Select(usize),
    Create(&'static DocumentType, String),
    Restore(Guid),
    /// Gives a copied file a GUID of its own.
    MakeUnique(String),
    Settle(Conflict, Keep),
    SetLabel(String),
    ReturnToLabel(String),
    AskToRemoveLabel(String),
    RemoveLabel(String),
    ClearSuspects,
}

impl Shell {
    pub(in crate::shell) fn act_on_documents(
        &mut self,
        command: DocumentsCommand,
    ) -> Result<(), Error> {
        let desk = self.desk()?;
        let (project, documents) = (&mut desk.project, &mut desk.documents);
        if !matches!(command, DocumentsCommand::Filter(_) | DocumentsCommand::Select(_)) {
            documents.just_deleted.clear();
        }
        match command {
            DocumentsCommand::Filter(filter) => {
                (documents.filter, documents.last_position) = (filter, 0)
            }
            DocumentsCommand::FilterWindow(filter) => documents.window_filter = filter,
            DocumentsCommand::Select(position) => documents.select(position, project),
            DocumentsCommand::Create(kind, name) => {
                let document = project.create_document(&name, kind.app, kind.object, kind.body)?;
                self.act_on_document(document, DocumentCommand::Open)?;
            }
            DocumentsCommand::Restore(document) => {
                project.restore(document)?;
                documents.reveal(document);
            }
            DocumentsCommand::MakeUnique(file) => documents.reveal(project.make_unique(&file)?),
            DocumentsCommand::Settle(conflict, keep) => {
                project.settle(conflict, keep)?;
                documents.reveal(conflict.theirs);
            }
            DocumentsCommand::SetLabel(name) => {
                project.set_label(&name)?;
                let name = project.labels().last().map_or(name, |label| label.name.clone());
                self.tell(
                    Severity::Success,
                    format!("“{name}” is in the history of every document."),
                );
            }
            DocumentsCommand::ReturnToLabel(name) => {
                let changed = project.return_to_label(&name)?;
                // Undo acts on the selection, so that has to be one of those which went back.
                let selected =
                    documents.selected(project).and_then(|file| Some(file.entry()?.guid()));
                changed
                    .first()
                    .filter(|_| selected.is_none_or(|it| !changed.contains(&it)))
                    .into_iter()
                    .for_each(|&it| documents.reveal(it));
                self.tell(
                    Severity::Success,
                    format!("Took {} back to “{name}”.", count(changed.len(), "document")),
                );
            }
            DocumentsCommand::AskToRemoveLabel(name) => {
                let title = format!("Remove the label “{name}”?");
                let text =
                    "A state that only this label leads back to is then out of reach.".into();
                let answers =
                    vec![("Remove", Command::Documents(DocumentsCommand::RemoveLabel(name)))];
                self.dialog = Some(Dialog::Choice(Choice { title, text, answers }));
            }
            DocumentsCommand::RemoveLabel(name) => project.remove_label(&name)?,
            DocumentsCommand::ClearSuspects => project.clear_suspects(),
        }
        Ok(())
    }

    pub(in crate::shell) fn act_on_document(
        &mut self,
        document: Guid,
        command: DocumentCommand,
    ) -> Result<(), Error> {
        if let DocumentCommand::Save = command {
            self.recover_shared_data();
        }
        let registry = self.services.registry.clone();
        let desk = self.desk()?;
        if !matches!(command, DocumentCommand::AskToDelete | DocumentCommand::Delete) {
            desk.documents.just_deleted.clear();
        }
        let project = &mut desk.project;
        let missing = || Error::Refused("That document is not in the project.".into());
        let name = project.entry(document).ok_or_else(missing)?.name().to_owned();
        match command {
            DocumentCommand::Open => {
                desk.open_document(document)?;
                (self.is_editing, self.view) = (true, View::Documents);
            }
            DocumentCommand::Close => desk.close_document(document),
            DocumentCommand::Save => {
                if let Saved::AsCopy(copy) = project.save(document)? {
                    desk.documents.reveal(copy);
                    self.is_editing = false;
                }
            }
            DocumentCommand::Discard => project.discard(document)?,
            DocumentCommand::Undo => _ = project.undo(document)?,
            DocumentCommand::Redo => _ = project.redo(document)?,
            DocumentCommand::GoTo(done) => project.go_to(document, done)?,
            DocumentCommand::Cancel(gesture) => {
                project.cancel(document, werkbank_store::Gesture(gesture.0))?
            }
            DocumentCommand::AskForName => {
                self.dialog = Some(Dialog::Form(Form::new(Purpose::Rename(document), name)))
            }
            DocumentCommand::Rename(name) => {
                project.rename(document, &name)?;
                desk.documents.reveal(document);
            }
            DocumentCommand::Copy => {
                desk.documents.reveal(project.copy(document)?);
                self.is_editing = false;
            }
            DocumentCommand::AskToDelete if !project.users(document).is_empty() => {
                let users: Vec<&str> =
                    project.users(document).into_iter().map(Entry::name).collect();
                let text = format!(
                    "It is used by {}, which will show an error until it is back.",
                    side::listing(&users)
                );
                let answers =
                    vec![("Delete", Command::Document(document, DocumentCommand::Delete))];
                self.dialog = Some(Dialog::Choice(Choice {
                    title: format!("Delete {name}?"),
                    text,
                    answers,
                }));
            }
            DocumentCommand::AskToDelete | DocumentCommand::Delete => {
                desk.documents.last_position = project.position(document).unwrap_or(0);
                project.delete(document)?;
                desk.documents.just_deleted.push(document);
                self.tell(
                    Severity::Success,
                    format!("Deleted {name}. {} brings it back.", self.keys.hint("undo")),
                );
            }
            DocumentCommand::Share => self.share(document, &name)?,
            DocumentCommand::BreakShare => desk.documents.reveal(project.break_share(document)?),
            DocumentCommand::AskForVersion => {
                let versions = project
                    .entry(document)
                    .map_or(&[][..], Entry::versions)
                    .iter()
                    .enumerate()
                    .rev();
                let entries = versions.map(|(at, version)| {
                    let command = Command::Document(document, DocumentCommand::RestoreVersion(at));
                    Pick::entry(
                        format!("Version {}", at + 1),
                        side::age(version.time),
                        Icon::Clock,
                        command,
                    )
                });
                self.dialog = Some(Pick::dialog("Go back to what was saved earlier", entries));
            }
            DocumentCommand::RestoreVersion(version) => {
                project.restore_version(document, version)?
            }
            DocumentCommand::AskForExport => {
                let form = self.export_form(self.desks[0].project.root(), Some(document))?;
                self.dialog = Some(Dialog::Export(form));
            }
            DocumentCommand::ExportAgain => {
                let form = self.export_form(self.desks[0].project.root(), Some(document))?;
                self.act_on_export(ExportCommand::Start(form))?;
            }
            DocumentCommand::AskWhereToMove(operator) => {
                let into = |command| Command::Document(document, command);
                let new = Dialog::Form(Form::new(
                    Purpose::MoveIntoNew(document, operator.clone()),
                    format!("Part of {name}"),
                ));
                let new = Pick::entry(
                    "A new document".into(),
                    String::new(),
                    Icon::Plus,
                    Command::Dialog(Some(new)),
                );
                let own = project.entry(document).map(|entry| &entry.header().app);
                let others = project
                    .entries()
                    .into_iter()
                    .filter(|it| it.guid() != document && Some(&it.header().app) == own);
                let others = others.map(|other| {
                    let state = project.document_lock(other.guid()).map_or("", |_| "locked");
                    let command = into(DocumentCommand::MoveInto(operator.clone(), other.guid()));
                    Pick::entry(other.name().into(), state.into(), Icon::ArrowUpRight, command)
                });
                self.dialog = Some(Pick::dialog(
                    "Move it, with all that only it uses, into",
                    [new].into_iter().chain(others),
                ));
            }
            DocumentCommand::MoveInto(operator, other) => {
                project.move_operators(
                    &registry,
                    document,
                    &operator,
                    Destination::Document(other),
                )?;
            }
            DocumentCommand::AskWhatToCall(operators) => {
                let purpose = Purpose::Extract(document, operators);
                self.dialog = Some(Dialog::Form(Form::new(purpose, format!("Part of {name}"))));
            }
            DocumentCommand::Extract(operators, name) => {
                project.extract_operators(&registry, document, &operators, &name)?;
            }
            DocumentCommand::MoveIntoNew(operator, name) => {
                project.move_operators(&registry, document, &operator, Destination::New(&name))?;
            }
        }
        Ok(())
    }

    fn share(&mut self, document: Guid, name: &str) -> Result<(), Error> {
        let secondary = self
            .secondary()
            .ok_or_else(|| Error::Refused("No project is the secondary one.".into()))?;
        let (current, others) = self.desks.split_at_mut(1);
        let (from, to) = (&mut current[0].project, &mut others[secondary - 1].project);
        werkbank_store::share(from, document, to)?;
        let text = format!("{name} is shared with {}, as it was last saved.", to.name());
        self.tell(Severity::Success, text);
        Ok(())
    }

    pub(in crate::shell) fn recover_shared_data(&self) {
        let projects = Vec::from_iter(self.desks.iter().map(|desk| &desk.project));
        werkbank_store::recover_shared_data(&projects);
    }

    /// Whether Undo would bring back a document that was just deleted.
    pub(in crate::shell) fn undo_restores(&self) -> bool {
        let on_desktop = !self.is_editing && self.view == View::Documents;
        on_desktop && self.desks.first().is_some_and(|it| !it.documents.just_deleted.is_empty())
    }

    pub(in crate::shell) fn undo(&mut self) -> Result<(), Error> {
        let restores = self.undo_restores();
        let subject = self.subject().map(Entry::guid);
        let Some(desk) = self.desks.first_mut() else { return Ok(()) };
        match (desk.documents.just_deleted.pop_if(|_| restores), subject) {
            (Some(deleted), _) => {
                desk.project.restore(deleted)?;
                desk.documents.reveal(deleted);
            }
            (None, Some(document)) => _ = desk.project.undo(document)?,
            (None, None) => {}
        }
        Ok(())
    }
}
