//! The export dialog, and exports in the background, one at a time.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::time::Duration;

use werkbank_app::chrome;
use werkbank_document::Guid;
use werkbank_graph::{
    Cache, Context, Depth, EvaluationError, Evaluator, ExportOptions, Job, Registry, Size, Target,
};
use werkbank_gui::widgets::{self, Severity, TextField};
use werkbank_gui::{Flags, Layout, Waker};
use werkbank_store::{Entry, Project};

use super::dialogs::{Dialog, file_note, frame, labelled_row, typed_path};
use super::documents::DocumentCommand;
use super::{Command, Notice};
use crate::cli::{Error, ExportRequest, say};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// What an export's longer side can be, besides the document's own.
const SIDES: [Option<u32>; 6] = [None, Some(256), Some(512), Some(1024), Some(2048), Some(4096)];

/// The export dialog.
#[derive(Clone)]
pub struct ExportForm {
    document: Guid,
    /// The project's folder, where a relative path starts.
    root: PathBuf,
    text: String,
    /// The longer side in pixels. The proportions stay.
    side: Option<u32>,
    depth: Depth,
    /// Whether the user has seen that the file exists.
    replaces: bool,
}

impl ExportForm {
    fn file(&self) -> PathBuf {
        let path = typed_path(&self.text, &self.root);
        let is_png =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        if is_png { path } else { path.with_added_extension("png") }
    }

    pub fn show(&self, layout: &mut Layout<Command>) {
        let edited = |form| Command::Dialog(Some(Dialog::Export(form)));
        let verb = if self.replaces && self.file().exists() { "Replace" } else { "Export" };
        let confirm = Command::Document(self.document, DocumentCommand::Export(self.clone()));
        let answers = vec![(verb, (!self.text.trim().is_empty()).then_some(confirm))];
        frame(layout, "Export", 144.0, answers, |layout, mut room| {
            let (bounds, form) = (labelled_row(layout, &mut room, "File"), self.clone());
            (TextField::new("File", &self.text).live().selecting_all())
                .show(layout, bounds, move |edit| {
                    edited(Self { text: edit.value, replaces: false, ..form.clone() })
                })
                .flags(Flags::GRAB_FOCUS);
            file_note(layout, &mut room, &self.file(), "exists and will be replaced");
            let names = SIDES.map(|side| side.map_or("Own".into(), |side| side.to_string()));
            let chosen = SIDES.iter().position(|side| *side == self.side).unwrap_or(0);
            let bounds = labelled_row(layout, &mut room, "Long side");
            widgets::choice(layout, "Long side", bounds, (&names, chosen), |at| {
                edited(Self { side: SIDES[at], ..self.clone() })
            });
            let (depths, names) =
                ([Depth::Eight, Depth::Sixteen], ["8 bits", "16 bits"].map(String::from));
            let (bounds, chosen) = (
                labelled_row(layout, &mut room, "Depth"),
                usize::from(self.depth == Depth::Sixteen),
            );
            widgets::choice(layout, "Depth", bounds, (&names, chosen), |at| {
                edited(Self { depth: depths[at], ..self.clone() })
            });
        });
    }
}

struct Running {
    file: PathBuf,
    job: Job,
    outcome: Receiver<Result<(), String>>,
}

pub struct Exporter {
    registry: Registry,
    cache: Arc<Cache>,
    waker: Waker,
    running: Option<Running>,
    /// How each document was exported last, to offer again.
    last: HashMap<(PathBuf, Guid), ExportForm>,
}

impl Exporter {
    pub fn new(registry: &Registry, cache: Arc<Cache>, waker: Waker) -> Self {
        Self { registry: registry.clone(), cache, waker, running: None, last: HashMap::new() }
    }

    pub fn form(&self, project: &Project, entry: &Entry) -> ExportForm {
        let (root, document) = (project.root().to_owned(), entry.guid());
        let text = Path::new(entry.file()).with_extension("png").to_string_lossy().into();
        let last = self.last.get(&(root.clone(), document)).cloned();
        last.unwrap_or(ExportForm {
            document,
            root,
            text,
            side: None,
            depth: Depth::default(),
            replaces: false,
        })
    }

    /// Exports the document as it is on screen, saved or not. Gives the form back if the user has
    /// yet to confirm a replacement, or to wait for the export before.
    pub fn confirm(&mut self, project: &Project, form: ExportForm) -> Option<ExportForm> {
        let ExportForm { document, side, depth, replaces, .. } = form;
        let file = form.file();
        let form = ExportForm { replaces: true, ..form };
        if self.is_running() || (!replaces && file.exists()) {
            return Some(form);
        }
        let options = ExportOptions { depth, ..Default::default() };
        let mut request = ExportRequest { document, file: file.clone(), options, time: 0.0 };
        let (registry, cache, snapshot) =
            (self.registry.clone(), self.cache.clone(), project.snapshot().clone());
        let (job, waker) = (Job::default(), self.waker.clone());
        let (finish, outcome) = mpsc::channel();
        let (working, ended) = mpsc::channel::<()>();
        self.running = Some(Running { file, job: job.clone(), outcome });
        self.last.insert((form.root.clone(), document), form);
        std::thread::spawn(move || {
            let context = Context::new(&cache, &job);
            // If this fails, the export fails in the same way and says why.
            let object = Evaluator::new(&registry, &snapshot).evaluate(
                &Target::root(document),
                0.0,
                &context,
            );
            let sizes = side.zip(object.ok().map(|object| object.natural_size()));
            request.options.size =
                sizes.map(|(side, natural)| Size::Fit([side; 2]).resolve(natural));
            let outcome = request.run(&registry, &snapshot, &context);
            // Nobody listens if the desktop has ended.
            _ = finish.send(outcome.map_err(|error| match error {
                Error::Evaluation(EvaluationError::Problem(problem)) => problem.on_screen(),
                error => error.to_string(),
            }));
            drop(working);
        });
        std::thread::spawn(move || {
            while ended.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                waker.wake();
            }
            waker.wake();
        });
        None
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn progress(&self) -> Option<f64> {
        self.running.as_ref().map(|running| running.job.progress().into())
    }

    pub fn cancel(&self) {
        self.running.iter().for_each(|running| running.job.cancel());
    }

    /// How the export ended, once.
    pub fn poll(&mut self) -> Option<Notice> {
        let outcome = match self.running.as_ref()?.outcome.try_recv() {
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err("the export broke off".to_owned()),
            Ok(outcome) => outcome,
        };
        let file = self.running.take()?.file;
        Some(match outcome {
            Ok(()) => {
                let file = std::path::absolute(&file).unwrap_or(file);
                Notice {
                    text: format!("Exported {}", file.display()),
                    severity: Severity::Success,
                    is_lasting: false,
                }
            }
            Err(cause) => Notice {
                text: chrome::prose(&format!("Not exported: {cause}")),
                severity: Severity::Problem,
                is_lasting: true,
            },
        })
    }

    /// Lets an export that is under way finish its file.
    pub fn wait(&mut self) {
        let Some(running) = self.running.take() else { return };
        say("note", format!("finishing the export of {}", running.file.display()));
        if let Ok(Err(error)) = running.outcome.recv() {
            say("error", error);
        }
    }
}
