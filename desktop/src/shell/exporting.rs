//! Exports in the background, one at a time.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::time::Duration;

use werkbank_document::Guid;
use werkbank_graph::{
    Cache, Context, Depth, Evaluator, ExportOptions, Job, Registry, Size, Target,
};
use werkbank_gui::Waker;
use werkbank_gui::widgets::Severity;
use werkbank_store::{Entry, Project};

use super::Notice;
use super::dialogs::{Dialog, Purpose};
use crate::cli::{ExportRequest, say};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// What the export dialog asks for besides the file.
#[derive(Clone, Copy, Default)]
pub struct ExportSettings {
    /// The longer side in pixels, unless it is the document's own. The proportions stay.
    pub side: Option<u32>,
    pub depth: Depth,
    /// Whether the user has seen that the file exists.
    pub replaces: bool,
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
    last: HashMap<Guid, Dialog>,
}

impl Exporter {
    pub fn new(registry: &Registry, cache: Arc<Cache>, waker: Waker) -> Self {
        Self { registry: registry.clone(), cache, waker, running: None, last: HashMap::new() }
    }

    pub fn dialog(&self, entry: &Entry) -> Dialog {
        let document = entry.header().guid;
        self.last.get(&document).cloned().unwrap_or_else(|| Dialog {
            purpose: Purpose::Export(document, ExportSettings::default()),
            text: Path::new(entry.file()).with_extension("png").to_string_lossy().into(),
        })
    }

    /// Exports the document as it is on screen, saved or not.
    pub fn start(
        &mut self,
        project: &Project,
        document: Guid,
        settings: ExportSettings,
        dialog: Dialog,
    ) {
        let file = dialog.path(project);
        let options = ExportOptions { size: None, depth: settings.depth };
        let mut request = ExportRequest { document, file: file.clone(), options, time: 0.0 };
        let (registry, cache, snapshot) =
            (self.registry.clone(), self.cache.clone(), project.snapshot().clone());
        let (job, waker) = (Job::default(), self.waker.clone());
        let (finish, outcome) = mpsc::channel();
        let (working, ended) = mpsc::channel::<()>();
        self.running = Some(Running { file, job: job.clone(), outcome });
        self.last
            .insert(document, dialog.with_settings(ExportSettings { replaces: true, ..settings }));
        std::thread::spawn(move || {
            let context = Context::new(&cache, &job);
            // If this fails, the export fails in the same way and says why.
            let object = Evaluator::new(&registry, &snapshot).evaluate(
                &Target::root(document),
                0.0,
                &context,
            );
            let sizes = settings.side.zip(object.ok().map(|object| object.natural_size()));
            request.options.size =
                sizes.map(|(side, natural)| Size::Fit([side; 2]).resolve(natural));
            let outcome = request.run(&registry, &snapshot, &context);
            // Nobody listens if the desktop has ended.
            _ = finish.send(outcome.map_err(|error| error.to_string()));
            drop(working);
        });
        std::thread::spawn(move || {
            while ended.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                waker.wake();
            }
            waker.wake();
        });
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
                Notice { text: format!("Exported {}", file.display()), severity: Severity::Success }
            }
            Err(cause) => {
                Notice { text: format!("Not exported: {cause}"), severity: Severity::Problem }
            }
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
