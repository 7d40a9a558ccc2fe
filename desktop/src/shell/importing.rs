//! Takes files that are dropped or chosen, and imports them in the background.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

use werkbank_graph::Registry;
use werkbank_gui::Waker;
use werkbank_gui::widgets::Severity;
use werkbank_store::{DataFolder, Import};

use super::tools::ToolCommand;
use super::{Error, Shell, View};

/// An import for the project in this folder.
type Finished = (PathBuf, Result<Import, werkbank_store::Error>);

/// Reads one file after the other, so that a dropped hundred are never in memory together.
pub struct Importer {
    jobs: Sender<(PathBuf, DataFolder, PathBuf)>,
    finished: Receiver<Finished>,
    pending: usize,
}

impl Importer {
    pub fn new(registry: Registry, waker: Waker) -> Self {
        let (jobs, queue) = mpsc::channel::<(PathBuf, DataFolder, PathBuf)>();
        let (finish, finished) = mpsc::sync_channel(1);
        std::thread::spawn(move || {
            for (root, data, file) in queue {
                let import = Import::read(&registry, &file)
                    .and_then(|import| import.store(&data).map(|()| import));
                if finish.send((root, import)).is_ok() {
                    waker.wake();
                }
            }
        });
        Self { jobs, finished, pending: 0 }
    }

    pub fn is_busy(&self) -> bool {
        self.pending > 0
    }

    pub fn status(&self) -> &'static str {
        if self.is_busy() { "importing" } else { "" }
    }
}

impl Shell {
    /// Opens what belongs to a project, and imports anything else into the current one.
    pub(super) fn take(&mut self, path: &Path) -> Result<(), Error> {
        let is_ours = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("frd") || it.eq_ignore_ascii_case("frp"));
        if self.view == View::Tools
            && !self.is_editing
            && self.tools.takes_files()
            && path.is_file()
        {
            return self.act_on_tool(ToolCommand::Dump(path.into()));
        }
        if is_ours || path.is_dir() || werkbank_store::is_pack(path) {
            return self.open_path(path);
        }
        let project = &self.desk()?.project;
        if let Some(lock) = project.lock() {
            return Err(Error::Refused(format!("Nothing can be added: {lock}.")));
        }
        let job = (project.root().to_owned(), project.data(), path.to_owned());
        self.import.pending += usize::from(self.import.jobs.send(job).is_ok());
        Ok(())
    }

    /// Makes documents of what has been read. Says whether there was any.
    pub(super) fn take_imports(&mut self) -> bool {
        let Ok((root, import)) = self.import.finished.try_recv() else { return false };
        self.import.pending -= 1;
        let Some(desk) = self.desks.iter_mut().find(|desk| desk.project.root() == root) else {
            self.tell(
                Severity::Problem,
                format!("{} was closed before the import ended.", root.display()),
            );
            return true;
        };
        match import.and_then(|import| desk.project.import(&import)) {
            Ok(document) => {
                desk.documents.reveal(document);
                let name = desk.project.entry(document).map_or("", |entry| entry.name());
                let text = format!("Imported {name} into {}.", desk.project.name());
                self.notices.retain(|notice| notice.severity == Severity::Problem);
                self.tell(Severity::Success, text);
            }
            Err(error) => self.report(Err(error)),
        }
        true
    }
}
