//! Takes files that are dropped or chosen, and imports them in the background.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

use werkbank_catalog::links_imported;
use werkbank_document::Guid;
use werkbank_graph::{Evaluator, ImportNotes, Registry};
use werkbank_gui::Waker;
use werkbank_gui::widgets::Severity;
use werkbank_operator_editor::link_imported;
use werkbank_store::{Action, DataFolder, Import, Project, Weight};

use super::tools::ToolCommand;
use super::{Error, Shell, View};

/// The folder of a project, and the document that was open in it.
type Place = (PathBuf, Option<Guid>);
type Finished = (Place, Result<Import, werkbank_store::Error>);

/// Reads one file after the other, so that a dropped hundred are never in memory together.
pub struct Importer {
    jobs: Sender<(Place, DataFolder, PathBuf)>,
    finished: Receiver<Finished>,
    pending: usize,
}

impl Importer {
    pub fn new(registry: Registry, waker: Waker) -> Self {
        let (jobs, queue) = mpsc::channel::<(Place, DataFolder, PathBuf)>();
        let (finish, finished) = mpsc::sync_channel(1);
        std::thread::spawn(move || {
            for (place, data, file) in queue {
                let import = Import::read(&registry, &file)
                    .and_then(|import| import.store(&data).map(|()| import));
                if finish.send((place, import)).is_ok() {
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
        let open = self.edited().map(|entry| entry.guid());
        let project = &self.desk()?.project;
        if let Some(lock) = project.lock() {
            return Err(Error::Refused(format!("Nothing can be added: {lock}.")));
        }
        let job = ((project.root().to_owned(), open), project.data(), path.to_owned());
        self.import.pending += usize::from(self.import.jobs.send(job).is_ok());
        Ok(())
    }

    /// Makes documents of what has been read. Says whether there was any.
    pub(super) fn take_imports(&mut self) -> bool {
        let Ok(((root, open), import)) = self.import.finished.try_recv() else { return false };
        self.import.pending -= 1;
        let Some(desk) = self.desks.iter_mut().find(|desk| desk.project.root() == root) else {
            self.tell(
                Severity::Problem,
                format!("{} was closed before the import ended.", root.display()),
            );
            return true;
        };
        match import.and_then(|import| Ok((desk.project.import(&import)?, import))) {
            Ok((document, import)) => {
                desk.documents.reveal(document);
                let registry = &self.services.registry;
                let linked = open.and_then(|it| link(&mut desk.project, registry, [it, document]));
                let name_of = |it| desk.project.entry(it).map_or("", |entry| entry.name());
                let (ImportNotes { taken, warnings }, name) = (import.notes(), name_of(document));
                let mut text = format!("Imported {name}");
                if !taken.is_empty() {
                    text += &format!(" with {}", first_of(taken, ", "));
                }
                text += &format!(" into {}", desk.project.name());
                let warning = format!("{name}: {}.", first_of(warnings, "; "));
                if let Some((open, Ok(()))) = open.zip(linked.as_ref()) {
                    text += &format!(", and linked it in {}", name_of(open));
                }
                self.notices.retain(|notice| notice.severity == Severity::Problem);
                self.tell(Severity::Success, text + ".");
                if !warnings.is_empty() {
                    self.tell(Severity::Problem, warning);
                }
                self.report(linked.unwrap_or(Ok(())));
            }
            Err(error) => self.report(Err(error)),
        }
        true
    }
}

/// As many as a notice has room for.
fn first_of(items: &[String], separator: &str) -> String {
    let (shown, rest) = items.split_at(items.len().min(4));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    shown.join(separator) + &more
}

/// Adds a link to what was imported, if the open document is a graph that has a use for one.
fn link(
    project: &mut Project,
    registry: &Registry,
    [open, imported]: [Guid; 2],
) -> Option<Result<(), werkbank_store::Error>> {
    let snapshot = project.snapshot().clone();
    let [user, used] = [open, imported].map(|it| snapshot.get(it).map(|it| it.document.header()));
    if !links_imported(&user?.app, &used?.object) {
        return None;
    }
    let mut evaluator = Evaluator::new(registry, &snapshot);
    let graph = evaluator.graph(open)?;
    let patch = link_imported((&graph, registry), imported, &mut || fastrand::u64(..)).ok()?;
    let action =
        Action { label: "Add Link".into(), patch, gesture: None, weight: Weight::Important };
    Some(project.apply(open, action).map(drop))
}
