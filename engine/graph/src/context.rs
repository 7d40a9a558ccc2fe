//! What running work is given, and how it ends early.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use crate::course::History;
use crate::{Cache, Key, Problem};

/// A handle on running work, shared between the threads that do it and the one that waits.
#[derive(Clone, Debug, Default)]
pub struct Job(Arc<JobState>);

#[derive(Debug, Default)]
struct JobState {
    cancelled: AtomicBool,
    progress_bits: AtomicU32,
}

impl Job {
    /// Asks the work to stop at its next check.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.0.progress_bits.load(Ordering::Relaxed))
    }
}

/// The surroundings of an operator, a preview or an export.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    cache: &'a Cache,
    job: &'a Job,
    key: Key,
    pub(crate) history: Option<&'a Arc<History>>,
}

impl<'a> Context<'a> {
    /// The context for one job.
    pub fn new(cache: &'a Cache, job: &'a Job) -> Self {
        Self { cache, job, key: Key::default(), history: None }
    }

    pub(crate) fn with_key(self, key: Key) -> Self {
        Self { key, ..self }
    }

    pub(crate) fn with_history(self, history: Option<&'a Arc<History>>) -> Self {
        Self { history, ..self }
    }

    /// The key of the operator being evaluated: its kind, arguments and inputs.
    /// Derive those of outputs and pages from it with [`Key::with`].
    pub fn key(&self) -> Key {
        self.key
    }

    /// The cache that all evaluation shares.
    pub fn cache(&self) -> &'a Cache {
        self.cache
    }

    /// Fails once the job is cancelled. Long work calls this every few milliseconds.
    pub fn check(&self) -> Result<(), Failure> {
        if self.job.0.cancelled.load(Ordering::Relaxed) { Err(Failure::Cancelled) } else { Ok(()) }
    }

    /// Tells whoever waits how much is done, from 0 to 1.
    pub fn report(&self, fraction: f32) {
        self.job.0.progress_bits.store(fraction.clamp(0.0, 1.0).to_bits(), Ordering::Relaxed);
    }
}

/// Why an operator, a preview or an export gave no result. The evaluator adds file and line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The job was cancelled.
    #[error("cancelled")]
    Cancelled,
    /// The work cannot be done.
    #[error("{cause}")]
    Refused {
        /// The parameter to blame, if there is one.
        parameter: Option<&'static str>,
        /// What is wrong.
        cause: String,
    },
    /// An earlier operator is to blame, whose work was put off until now.
    #[error("{0}")]
    Placed(Arc<Problem>),
}

impl Failure {
    /// A failure of the work as a whole.
    pub fn new(cause: impl Into<String>) -> Self {
        Self::Refused { parameter: None, cause: cause.into() }
    }

    /// A failure that is reported at the line of one parameter.
    pub fn parameter(name: &'static str, cause: impl Into<String>) -> Self {
        Self::Refused { parameter: Some(name), cause: cause.into() }
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::new(error.to_string())
    }
}

/// Runs an operator's or object's code, so that a bug in it costs one result and not the program.
pub(crate) fn contain<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure::new(format!("internal error: {message}")))
    })
}
