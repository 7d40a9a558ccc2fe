//! The queue of commands that wait for work in the background.
//!
//! No command overtakes one that concerns the same document, whether it is the desktop's or an
//! editor's. So the outcome is as if each had waited for the one before, however slow the work is.

#[cfg(test)]
mod tests;

use std::mem;
use std::path::PathBuf;

use werkbank_app::{AnyCommand, AnyEditor, Request, Workspace};
use werkbank_document::Guid;
use werkbank_gui::Layout;

use super::concern::Concern;
use super::desk::Tab;
use super::documents::DocumentCommand::{
    AskToDelete, Cancel, Close, Delete, ExportAgain, Save, Undo,
};
use super::{Command, Error, Shell};

/// A command that waits its turn.
pub struct Waiting {
    command: Command,
    concern: Concern,
    /// The folder of the project that was the current one when it was given.
    root: PathBuf,
    /// Whether it will change what later input acts on, such as the selection or a slider's value.
    holds_input: bool,
}

impl Waiting {
    /// A failure cancels what builds on success, such as a save or a quit. What the user has done in
    /// an editor exists nowhere else, and so is tried all the same.
    fn outlives_failure(&self) -> bool {
        matches!(self.command, Command::Editor(..) | Command::Document(_, Cancel(_)))
    }

    /// There is one export at a time, and waiting may have brought two close together.
    fn exports(&self) -> bool {
        matches!(self.command, Command::Export(_) | Command::Document(_, ExportAgain))
    }
}

impl Shell {
    /// The command, unless it has to wait. Then it joins the queue.
    pub(super) fn unless_waiting(&mut self, command: Command) -> Option<Command> {
        let concern = self.concern(&command).filter(|&it| self.is_blocked(it));
        let Some(concern) = concern else { return Some(command) };
        let command = self.pinned(command, concern);
        // It answers a dialog now. A quit looks at that in its turn.
        self.dialog.take_if(|_| !matches!(command, Command::Quit));
        let desk = self.desks.first_mut()?;
        let holds_input = match &command {
            Command::Editor(document, command) => !desk.tab_mut(*document)?.editor.foresee(command),
            Command::Document(document, Close) => {
                desk.leave_document(*document);
                false
            }
            Command::Document(_, Save | ExportAgain) | Command::SaveAll | Command::Export(_) => {
                false
            }
            _ => true,
        };
        let root = desk.project.root().into();
        self.waiting.push(Waiting { command, concern, root, holds_input });
        None
    }

    pub(super) fn input_waits(&self) -> bool {
        self.waiting.iter().any(|it| it.holds_input)
    }

    /// Names the subject, which may be another by the time of the command's turn.
    fn pinned(&self, command: Command, concern: Concern) -> Command {
        let last = self.waiting.iter().rfind(|it| it.concern == concern).map(|it| &it.command);
        let follows_deletion = matches!(last, Some(Command::Document(_, AskToDelete | Delete)));
        match (command, self.subject().map(|entry| entry.guid())) {
            (Command::OnSubject(command), Some(subject)) => Command::Document(subject, command),
            (Command::Undo, Some(subject)) if !follows_deletion => Command::Document(subject, Undo),
            (command, _) => command,
        }
    }

    fn is_blocked(&self, concern: Concern) -> bool {
        let mut tabs = self.desks.iter().flat_map(|desk| &desk.tabs);
        self.waiting.iter().any(|earlier| earlier.concern.overlaps(concern))
            || tabs.any(|tab| tab.editor.is_behind() && tab.is_in(concern))
    }

    /// Takes in what editors have finished, and carries out what no longer has to wait.
    pub(super) fn resume_waiting(&mut self) {
        let mut failures = self.catch_up(|tab| tab.editor.is_behind());
        // Those that go on waiting return one by one, so each finds only earlier ones there.
        for waiting in mem::take(&mut self.waiting) {
            let concern = waiting.concern;
            if self.has_ended {
                break;
            } else if failures.iter().any(|it| it.overlaps(concern)) && !waiting.outlives_failure()
            {
                self.cancel(waiting);
            } else if self.is_blocked(concern) || (waiting.exports() && self.export.is_running()) {
                self.waiting.push(waiting);
            } else {
                if let Err(error) = self.take_turn(waiting) {
                    self.warn(error.to_string());
                    failures.push(concern);
                }
                self.settle();
                failures.extend(self.catch_up(|tab| tab.is_in(concern)));
            }
        }
    }

    fn cancel(&mut self, Waiting { command, root, .. }: Waiting) {
        if let (Command::Document(document, Close), Some(desk)) = (command, self.desk_at(&root)) {
            self.desks[desk].tab_mut(document).into_iter().for_each(|tab| tab.is_left = false);
        }
        self.warn(
            "What waited behind the failure, such as saving or quitting, was not done.".into(),
        );
    }

    fn take_turn(&mut self, Waiting { command, root, .. }: Waiting) -> Result<(), Error> {
        // It was asked for before this dialog, and is no answer to it.
        let dialog = self.dialog.take_if(|_| !matches!(command, Command::Quit));
        let outcome = match (command, self.desk_at(&root)) {
            (Command::Editor(document, command), Some(desk)) => {
                self.notices.retain(|notice| notice.is_lasting);
                self.tell_editor((desk, document), command)
            }
            (Command::Document(document, Close), Some(desk)) => {
                self.desks[desk].renew_editor(document);
                Ok(())
            }
            (command, _) => self.carry_out(command),
        };
        self.dialog = self.dialog.take().or(dialog);
        outcome
    }

    /// Has these editors, shown or not, follow their documents and hand over what they have
    /// finished. Returns what has failed.
    pub(super) fn catch_up(&mut self, is_due: impl Fn(&Tab) -> bool) -> Vec<Concern> {
        let mut failures = Vec::new();
        for desk in 0..self.desks.len() {
            let due = self.desks[desk].tabs.iter().filter(|tab| is_due(tab));
            for document in Vec::from_iter(due.map(|tab| tab.document)) {
                let place = (desk, document);
                while let Some(request) = self.ask_editor(place, |it, room| it.catch_up(room)) {
                    let label = match &request {
                        Request::Edit(edit) | Request::EditWithData(edit, _) => edit.label.clone(),
                        _ => "The last command".into(),
                    };
                    if let Err(error) = self.grant(place, request) {
                        self.warn(format!("{label} could not be kept. {error}"));
                        failures.push(Concern::One(document));
                    }
                }
            }
        }
        failures
    }

    /// After anything has happened: tells tabs and projects what is still to come.
    pub(super) fn note_waiting(&mut self) {
        for desk in &mut self.desks {
            for tab in &mut desk.tabs {
                tab.is_awaited = self.waiting.iter().any(|it| match it.command {
                    Command::Editor(document, _) => document == tab.document,
                    _ => it.concern == Concern::One(tab.document),
                });
            }
            desk.tabs.retain(|tab| tab.is_awaited || !tab.is_left);
            let held = desk.tabs.iter().filter(|tab| tab.is_awaited || tab.editor.holds_work());
            desk.project.hold(held.map(|tab| tab.document).collect());
        }
    }

    pub(super) fn run_errands(&self, layout: &mut Layout<Command>) {
        for desk in &self.desks {
            for tab in desk.tabs.iter().filter(|tab| tab.editor.is_behind()) {
                let (root, document) = (desk.project.root().to_owned(), tab.document);
                layout.scope(("errands", root.clone(), document), |layout| {
                    layout.nest(
                        move |command| Command::Errand(root.clone(), document, command),
                        |layout| tab.editor.run_errands(layout),
                    );
                });
            }
        }
    }

    /// Gives a command to the editor of a document on one of the desks.
    pub(super) fn tell_editor(
        &mut self,
        place: (usize, Guid),
        command: AnyCommand,
    ) -> Result<(), Error> {
        let request = self.ask_editor(place, |editor, room| editor.update(command, room));
        request.map_or(Ok(()), |request| self.grant(place, request))
    }

    fn ask_editor(
        &mut self,
        (desk, document): (usize, Guid),
        ask: impl FnOnce(&mut dyn AnyEditor, &mut Workspace) -> Option<Request>,
    ) -> Option<Request> {
        let shared = (&self.services.registry, &self.keys);
        self.desks[desk].with_editor(document, shared, &mut self.arrangements, ask)?
    }
}
