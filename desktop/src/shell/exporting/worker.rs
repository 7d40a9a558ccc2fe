//! A thread that plans or writes an export.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::time::Duration;

use werkbank_graph::Snapshot;

use super::{ExportForm, on_screen};
use crate::export::{Error, Progress, Workshop};
use crate::shell::Services;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Dropping it cancels the work.
pub struct Worker<T> {
    pub progress: Arc<Progress>,
    outcome: Receiver<Result<T, Error>>,
}

impl<T: Send + 'static> Worker<T> {
    /// It wakes the window now and then while it works, and when it has ended.
    pub fn start(
        services: &Services,
        work: impl FnOnce(Workshop) -> Result<T, Error> + Send + 'static,
    ) -> Self {
        let Services { registry, cache, waker, .. } = services.clone();
        let (progress, (finish, outcome)) = (Arc::new(Progress::default()), mpsc::channel());
        let (shared, (working, ended)) = (progress.clone(), mpsc::channel::<()>());
        std::thread::spawn(move || {
            // Nobody listens if the desktop has lost interest.
            _ = finish.send(work(Workshop {
                registry: &registry,
                cache: &cache,
                progress: &shared,
            }));
            drop(working);
        });
        std::thread::spawn(move || {
            while ended.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                waker.wake();
            }
            waker.wake();
        });
        Self { progress, outcome }
    }

    /// How it ended, once it has.
    pub fn poll(&self) -> Option<Result<T, Error>> {
        match self.outcome.try_recv() {
            Err(TryRecvError::Empty) => None,
            outcome => Some(outcome.unwrap_or(Err(Error::BrokeOff))),
        }
    }

    pub fn wait(self) -> Option<Result<T, Error>> {
        self.outcome.recv().ok()
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// Works something out whenever the dialog's form changes, and keeps the last answer meanwhile.
pub struct Follower<T> {
    asked: Option<(ExportForm, Snapshot)>,
    worker: Option<Worker<T>>,
    pub answer: Option<Result<T, String>>,
}

impl<T> Default for Follower<T> {
    fn default() -> Self {
        Self { asked: None, worker: None, answer: None }
    }
}

impl<T: Send + 'static> Follower<T> {
    pub fn follow(
        &mut self,
        (form, snapshot): (ExportForm, Snapshot),
        services: &Services,
        work: fn(&ExportForm, &Snapshot, Workshop) -> Result<T, Error>,
    ) {
        if self.asked.as_ref().is_none_or(|it| it.0 != form || !it.1.is_same(&snapshot)) {
            self.asked = Some((form.clone(), snapshot.clone()));
            self.worker = Some(Worker::start(services, move |it| work(&form, &snapshot, it)));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_some()
    }

    /// Whether a new answer has come.
    pub fn poll(&mut self) -> bool {
        let Some(outcome) = self.worker.as_ref().and_then(Worker::poll) else { return false };
        (self.worker, self.answer) = (None, Some(outcome.map_err(|error| on_screen(&error))));
        true
    }
}
