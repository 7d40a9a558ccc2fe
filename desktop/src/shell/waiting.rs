//! Editors that still work on a change in the background, and the commands that wait for them.

use werkbank_app::Request;
use werkbank_document::Guid;

use super::documents::DocumentCommand::{Cancel, ExportAgain, Open, Save};
use super::{Command, Error, Shell};

impl Shell {
    /// The command, unless it would miss changes that an editor still works on. Then saving,
    /// exporting and quitting wait. Anything else is refused, since it might cost later work.
    pub(super) fn unless_overtaking(&mut self, command: Command) -> Result<Option<Command>, Error> {
        let Some(name) = self.busy_document(&command) else { return Ok(Some(command)) };
        let waiting = match (command, self.subject()) {
            (Command::OnSubject(it @ (Save | ExportAgain)), Some(subject)) => {
                Command::Document(subject.guid(), it)
            }
            (
                it @ (Command::Document(_, Save | ExportAgain) | Command::SaveAll | Command::Quit),
                _,
            ) => it,
            _ => {
                let cause = format!("“{name}” was still busy, so nothing was done. Try again.");
                return Err(Error::Refused(cause));
            }
        };
        self.waiting.push(waiting);
        Ok(None)
    }

    /// The name of a document that a command concerns, and whose editor is behind.
    fn busy_document(&self, command: &Command) -> Option<String> {
        let subject = || self.subject().map(|entry| entry.guid());
        let concerns = |document: Guid| match command {
            Command::Document(_, Open | Cancel(_)) | Command::OnSubject(Open) => false,
            Command::Document(other, _) => *other == document,
            Command::OnSubject(_) | Command::Undo => subject() == Some(document),
            Command::SaveAll | Command::Quit | Command::End(_) | Command::Project(..) => true,
            _ => false,
        };
        self.desks.iter().find_map(|desk| {
            let tab = desk.tabs.iter().find(|tab| tab.is_behind() && concerns(tab.document))?;
            Some(desk.project.entry(tab.document)?.name().to_string())
        })
    }

    /// Takes in what editors have finished in the background, also those that are not shown.
    pub(super) fn catch_up(&mut self) {
        for desk in 0..self.desks.len() {
            let behind = self.desks[desk].tabs.iter().filter(|tab| tab.is_behind());
            for document in Vec::from_iter(behind.map(|tab| tab.document)) {
                while let Some(request) = self.next_request((desk, document)) {
                    let outcome = self.grant((desk, document), request);
                    self.report(outcome);
                }
            }
        }
    }

    /// Carries out the commands that no longer have to wait.
    pub(super) fn resume_waiting(&mut self) {
        while self.waiting.first().is_some_and(|it| self.busy_document(it).is_none()) {
            let (command, dialog) = (self.waiting.remove(0), self.dialog.take());
            let outcome = self.carry_out(command);
            self.report(outcome);
            // It was asked for before this dialog, and is no answer to it.
            self.dialog = self.dialog.take().or(dialog);
        }
    }

    fn next_request(&mut self, (desk, document): (usize, Guid)) -> Option<Request> {
        let (shared, arrangements) =
            ((&self.services.registry, &self.keys), &mut self.arrangements);
        self.desks[desk]
            .with_editor(document, shared, arrangements, |it, room| it.catch_up(room))?
    }
}
