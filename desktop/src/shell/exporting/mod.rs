//! Exports from the window: what the dialog starts, and the work in the background, one at a time.

mod controls;
mod dialog;
mod editor;
mod form;
mod listing;
mod scores;
mod worker;

use std::path::{Path, PathBuf};

use werkbank_app::chrome;
use werkbank_document::Guid;
use werkbank_graph::EvaluationError;
use werkbank_gui::widgets::Severity;
use werkbank_store::{Action, Project, Weight};

pub use self::form::ExportForm;
use self::form::USUAL_FOLDER;
use self::listing::Listing;
use self::scores::Scores;
use self::worker::{Follower, Worker};
use super::dialogs::{Choice, Dialog, shortened};
use super::{Command, Error, Notice, Shell, side};
use crate::cli::say;
use crate::counting::count;
use crate::export::{self, Consent, Note, Report};

/// More would hide the window.
const NOTES_SHOWN: usize = 4;

#[derive(Clone)]
pub enum ExportCommand {
    /// Stores the settings.
    Keep(ExportForm),
    /// Stores them and exports, but asks before replacing what no export wrote.
    Start(ExportForm),
    /// Exports with the answer to that.
    Answer(ExportForm, Consent),
    Cancel,
}

#[derive(Default)]
pub struct Exporter {
    running: Option<(ExportForm, Worker<Report>)>,
    lister: Follower<Listing>,
    scorer: Follower<Scores>,
}

impl Exporter {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_running() || self.lister.is_busy() || self.scorer.is_busy()
    }

    pub fn progress(&self) -> Option<f64> {
        self.running.as_ref().map(|(_, worker)| worker.progress.fraction())
    }

    /// Lets an export that is under way finish its files.
    pub fn wait(&mut self) {
        let Some((form, worker)) = self.running.take() else { return };
        say("note", format!("finishing the export into {}", form.base().display()));
        if let Some(Err(error)) = worker.wait() {
            say("error", error);
        }
    }
}

/// An error for someone who sees documents in their apps.
fn on_screen(error: &export::Error) -> String {
    match error {
        export::Error::Evaluation(EvaluationError::Problem(problem)) => problem.on_screen(),
        error => error.to_string(),
    }
}

impl Shell {
    fn project_at(&self, root: &Path) -> Result<&Project, Error> {
        let desk = self.desk_at(root).map(|desk| &self.desks[desk].project);
        desk.ok_or_else(|| Error::Refused("That project is not open.".into()))
    }

    /// The form for a document of an open project as it is stored, or for all of them.
    pub(super) fn export_form(
        &self,
        root: &Path,
        document: Option<Guid>,
    ) -> Result<ExportForm, Error> {
        let pictures = self.desk_at(root).map(|desk| &self.desks[desk].pictures);
        if pictures.zip(document).is_some_and(|(pictures, it)| pictures.has_none_of(it)) {
            return Err(Error::Refused("This document has no picture to export.".into()));
        }
        let chosen = self.settings.export_folders.get(&*root.to_string_lossy());
        let folder = chosen.map_or(USUAL_FOLDER, String::as_str);
        let time = pictures.zip(document).map_or(0.0, |(pictures, it)| pictures.time(it));
        Ok(ExportForm::new(self.project_at(root)?, document, folder).at_time(time))
    }

    pub(super) fn act_on_export(&mut self, command: ExportCommand) -> Result<(), Error> {
        match command {
            ExportCommand::Keep(form) => self.keep_export_settings(&form),
            ExportCommand::Start(form) => {
                // What is read-only can still be exported in any way.
                let project = self.project_at(&form.root)?;
                let is_locked = form.document.is_some_and(|it| project.document_lock(it).is_some());
                let document = form.document.filter(|_| !is_locked);
                let kept = self.keep_export_settings(&ExportForm { document, ..form.clone() });
                self.start_export(form, Consent::Unasked).and(kept)
            }
            ExportCommand::Answer(form, consent) => self.start_export(form, consent),
            ExportCommand::Cancel => {
                self.export.running.iter().for_each(|(_, worker)| worker.progress.cancel());
                Ok(())
            }
        }
    }

    /// The folder is the user's own, so that no document can send files anywhere.
    fn keep_export_settings(&mut self, form: &ExportForm) -> Result<(), Error> {
        let patch = form.patch(self.project_at(&form.root)?.snapshot());
        if let Some((desk, document)) = self.desk_at(&form.root).zip(form.document)
            && !patch.is_empty()
        {
            let (label, weight) = ("Change export settings".into(), Weight::Important);
            self.desks[desk]
                .project
                .apply(document, Action { label, patch, gesture: None, weight })?;
        }
        let (root, folder) = (form.root.to_string_lossy(), form.chosen_folder());
        self.change_settings(|settings| match folder {
            Some(folder) => _ = settings.export_folders.insert(root.to_string(), folder.into()),
            None => _ = settings.export_folders.remove(&*root),
        })
    }

    /// Exports documents as they are on screen, saved or not.
    fn start_export(&mut self, form: ExportForm, consent: Consent) -> Result<(), Error> {
        if self.export.is_running() {
            return Err(Error::Refused("Another export is under way.".into()));
        }
        let project = self.project_at(&form.root)?;
        if let Some((_, error)) = project.rejected().first().filter(|_| form.document.is_none()) {
            return Err(Error::Refused(format!("Not exported: {error}")));
        }
        let (snapshot, own) = (project.snapshot().clone(), form.clone());
        let worker = Worker::start(&self.services, move |workshop| {
            own.plan(&snapshot, workshop)?.write(&own.destination(consent), workshop)
        });
        self.export.running = Some((form, worker));
        Ok(())
    }

    /// Takes in what the background has finished. Tells whether the screen has to change.
    pub(super) fn poll_export(&mut self) -> bool {
        let has_changed =
            self.export.lister.poll() | self.export.scorer.poll() || self.export.is_running();
        let Some(outcome) = self.export.running.as_ref().and_then(|(_, worker)| worker.poll())
        else {
            return has_changed;
        };
        let Some((form, _)) = self.export.running.take() else { return has_changed };
        self.export.lister = Follower::default();
        match outcome {
            Ok(report) => {
                self.tell(Severity::Success, tidings(&report, &form));
                for Note { file, text, is_foreseen } in report.notes.iter().take(NOTES_SHOWN) {
                    let name = file.file_name().unwrap_or_default().display();
                    let severity = if *is_foreseen { Severity::Success } else { Severity::Problem };
                    self.tell(severity, format!("{name} {text}."));
                }
            }
            Err(export::Error::Foreign(files)) if self.dialog.is_none() => {
                self.dialog = Some(question(&files, form));
            }
            Err(export::Error::Evaluation(EvaluationError::Cancelled)) => {
                self.tell(Severity::Success, "Stopped. All files are as they were.");
            }
            Err(error) => self.notices.push(Notice {
                text: chrome::prose(&format!("Not exported: {}", on_screen(&error))),
                severity: Severity::Problem,
                is_lasting: true,
            }),
        }
        true
    }

    /// Keeps the list of files and the scores in step with the dialog.
    pub(super) fn follow_export_dialog(&mut self) {
        let form = if let Some(Dialog::Export(form)) = &self.dialog { Some(form) } else { None };
        let snapshot = form.and_then(|it| Some(self.project_at(&it.root).ok()?.snapshot().clone()));
        let Some((form, snapshot)) = form.zip(snapshot) else {
            (self.export.lister, self.export.scorer) = Default::default();
            return;
        };
        let whole = ExportForm { map: None, ..form.clone() };
        self.export.lister.follow((whole, snapshot.clone()), &self.services, listing::list);
        let source = form.source(&snapshot);
        if source.is_some_and(|it| self.export_editor(form, &it).offers_compressions()) {
            self.export.scorer.follow((form.clone(), snapshot), &self.services, scores::measure);
        } else {
            self.export.scorer = Follower::default();
        }
    }
}

fn tidings(report: &Report, form: &ExportForm) -> String {
    match (&report.written[..], report.current) {
        ([file], 0) if report.kept == 0 => format!("Exported {}", shortened(file)),
        _ => format!("{} in {}", chrome::title_of(&report.summary()), shortened(&form.base())),
    }
}

fn question(files: &[PathBuf], form: ExportForm) -> Dialog {
    let names = files.iter().map(|file| file.file_name().unwrap_or_default().to_string_lossy());
    let names = Vec::from_iter(names);
    let names = side::listing(&Vec::from_iter(names.iter().map(|name| &**name)));
    let folder = shortened(files[0].parent().unwrap_or(&files[0]));
    let answer = |consent| Command::Export(ExportCommand::Answer(form.clone(), consent));
    Dialog::Choice(Choice {
        title: format!("Replace {}?", count(files.len(), "file")),
        text: format!("Another program or document made or changed {names}, in {folder}."),
        answers: vec![
            ("Keep theirs", answer(Consent::Refused)),
            ("Replace", answer(Consent::Foreign)),
        ],
    })
}
