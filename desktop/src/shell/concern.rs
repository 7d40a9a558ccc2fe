//! Which documents a command depends on or changes, and so what it may not overtake.

use werkbank_app::Turn;
use werkbank_document::Guid;

use super::documents::{DocumentCommand, DocumentsCommand};
use super::exporting::ExportCommand;
use super::projects::ProjectCommand;
use super::{Command, Shell};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Concern {
    One(Guid),
    All,
}

impl Concern {
    pub fn overlaps(self, other: Self) -> bool {
        self == other || self == Self::All || other == Self::All
    }

    fn of(document: Guid, command: &DocumentCommand) -> Option<Self> {
        use DocumentCommand::{AskForExport, AskForName, BreakShare, ExportAgain, Open, Share};
        match command {
            Open | AskForName | AskForExport => None,
            // These follow links.
            ExportAgain | Share | BreakShare => Some(Self::All),
            _ => Some(Self::One(document)),
        }
    }
}

impl Shell {
    /// `None` for a command that only changes what is on screen, and so never waits.
    pub(super) fn concern(&self, command: &Command) -> Option<Concern> {
        use DocumentsCommand::{AskToRemoveLabel, Create, Filter, FilterWindow, Select};
        match command {
            Command::Editor(document, command) => {
                let desk = self.desks.first().filter(|desk| desk.current == Some(*document))?;
                match desk.tab(*document)?.editor.turn(command) {
                    Turn::AtOnce => None,
                    Turn::InDocument => Some(Concern::One(*document)),
                    Turn::AfterAll => Some(Concern::All),
                }
            }
            Command::Document(document, command) => Concern::of(*document, command),
            Command::OnSubject(command) => Concern::of(self.subject()?.guid(), command),
            Command::Undo if self.undo_restores() => None,
            Command::Undo => Some(Concern::One(self.subject()?.guid())),
            Command::All(commands) => {
                commands.iter().find_map(|it| self.concern(it)).and(Some(Concern::All))
            }
            Command::Documents(
                Filter(_) | FilterWindow(_) | Select(_) | Create(..) | AskToRemoveLabel(_),
            )
            | Command::Project(
                _,
                ProjectCommand::Select
                | ProjectCommand::AskForExport
                | ProjectCommand::AskWhereToPack,
            )
            | Command::Export(ExportCommand::Cancel)
            | Command::Errand(..)
            | Command::GoTo(..)
            | Command::Windows(_)
            | Command::StoreArrangements
            | Command::Find
            | Command::Found(_)
            | Command::Follow
            | Command::Tool(_)
            | Command::SwitchScreen
            | Command::Show(_)
            | Command::Ask(_)
            | Command::Dialog(_)
            | Command::DismissNotice(_) => None,
            Command::Documents(_)
            | Command::Project(..)
            | Command::Export(_)
            | Command::SaveAll
            | Command::Take(_)
            | Command::Quit
            | Command::End(_) => Some(Concern::All),
        }
    }
}
