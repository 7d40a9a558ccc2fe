//! Exporting, for the command line and the window alike.
//!
//! A document's [`Settings`] give an [`Order`] for each variant and mark. A [`Plan`] evaluates the
//! orders, which computes no pixel, and names every file with a key of its content. Only then is
//! anything written to a [`Destination`], as drafts that get their names once all are whole.

mod destination;
mod encoding;
mod manifest;
mod models;
mod naming;
mod order;
mod plan;
mod report;
mod settings;
#[cfg(test)]
mod tests;
mod writer;
mod writing;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use werkbank_graph::{Cache, Context, EvaluationError, Failure, Job, Problem, Registry};

pub use self::destination::{Consent, Destination, Standing};
pub use self::encoding::{Encoding, Needs};
pub use self::order::{Naming, Order};
pub use self::plan::{Content, Output, Plan};
pub use self::report::{Note, Report};
pub use self::settings::{Chosen, FPS, FRAME_LIMIT, Settings, TEXTURE_SIZE, frame_range};
use crate::counting::some_of;

/// Why nothing was exported.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] werkbank_store::Error),
    #[error(transparent)]
    Evaluation(#[from] EvaluationError),
    #[error("{}: {cause}", file.display())]
    File { file: PathBuf, cause: String },
    #[error("another program or document made or changed {}", names(.0))]
    Foreign(Vec<PathBuf>),
    #[error("the export broke off")]
    BrokeOff,
}

fn names(files: &[PathBuf]) -> String {
    some_of(&Vec::from_iter(files.iter().map(|file| file.display().to_string())))
}

impl Error {
    pub fn at(file: &Path, cause: impl ToString) -> Self {
        Self::File { file: file.into(), cause: cause.to_string() }
    }

    fn failed(file: &Path) -> impl Fn(Failure) -> Self {
        move |failure| match failure {
            Failure::Cancelled => EvaluationError::Cancelled.into(),
            failure => Self::at(file, failure),
        }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Evaluation(problem.into())
    }
}

/// How far an export is. Any thread may ask, or cancel it.
#[derive(Default)]
pub struct Progress {
    job: Job,
    steps: AtomicUsize,
    done: AtomicUsize,
}

impl Progress {
    /// From 0 to 1.
    pub fn fraction(&self) -> f64 {
        let [steps, done] = [&self.steps, &self.done].map(|it| it.load(Ordering::Relaxed) as f64);
        if steps == 0.0 { 0.0 } else { ((done + f64::from(self.job.progress())) / steps).min(1.0) }
    }

    pub fn cancel(&self) {
        self.job.cancel();
    }
}

/// What an export works with.
#[derive(Clone, Copy)]
pub struct Workshop<'a> {
    pub registry: &'a Registry,
    pub cache: &'a Cache,
    pub progress: &'a Progress,
}

impl<'a> Workshop<'a> {
    pub fn context(&self) -> Context<'a> {
        Context::new(self.cache, &self.progress.job)
    }

    fn expect_steps(&self, steps: usize) {
        self.context().report(0.0);
        self.progress.done.store(0, Ordering::Relaxed);
        self.progress.steps.store(steps, Ordering::Relaxed);
    }

    fn finish_step(&self) {
        self.context().report(0.0);
        self.progress.done.fetch_add(1, Ordering::Relaxed);
    }
}
