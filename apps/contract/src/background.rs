//! Work that an editor has done away from the UI thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use werkbank_graph::Job;
use werkbank_gui::Waker;

/// For a host with a window: starts the threads that compute objects, one per core unless `threads`
/// is given. They take every core, so on Linux they give way to those that draw frames.
pub fn start_workers(threads: Option<usize>) -> Result<(), rayon::ThreadPoolBuildError> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
    // Other systems would lower the whole process.
    #[cfg(target_os = "linux")]
    let builder = builder.start_handler(|_| _ = rustix::process::nice(10));
    builder.build_global()
}

/// Runs the work of editors, and tells the host when to lay them out again.
#[derive(Clone)]
pub struct Background(Arc<State>);

struct State {
    running: AtomicUsize,
    has_news: AtomicBool,
    waker: Waker,
}

/// Counts as running until it is dropped, which a panic does too.
struct Running(Arc<State>);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.has_news.store(true, Ordering::SeqCst);
        self.0.running.fetch_sub(1, Ordering::SeqCst);
        self.0.waker.wake();
    }
}

impl Background {
    /// For the host, which `waker` tells of finished work.
    pub fn new(waker: Waker) -> Self {
        Self(Arc::new(State { running: 0.into(), has_news: false.into(), waker }))
    }

    /// For the host: whether any work has ended since the last call.
    pub fn poll(&self) -> bool {
        self.0.has_news.swap(false, Ordering::SeqCst)
    }

    /// For the host: whether any work is under way.
    pub fn is_busy(&self) -> bool {
        self.0.running.load(Ordering::SeqCst) > 0
    }

    /// Has the host look again, as it does when work has ended.
    pub fn announce(&self) {
        self.0.has_news.store(true, Ordering::SeqCst);
        self.0.waker.wake();
    }

    fn spawn(&self, work: impl FnOnce() + Send + 'static) {
        self.0.running.fetch_add(1, Ordering::SeqCst);
        let running = Running(self.0.clone());
        std::thread::spawn(move || {
            let _running = running;
            work();
        });
    }
}

/// The newest answer to a question that keeps changing, such as a text that is being typed.
///
/// One question is worked on at a time, and those that come and go meanwhile are skipped. Dropping
/// it cancels the [`Job`] of the work that is under way.
pub struct Latest<Question, Answer> {
    asked: Option<Question>,
    pending: Option<Pending<Answer>>,
    answer: Option<Arc<Answer>>,
    /// The answer before, which may be large and so is freed by the next thread.
    outdated: Option<Arc<Answer>>,
}

struct Pending<Answer> {
    receiver: Receiver<Answer>,
    job: Job,
}

impl<Answer> Drop for Pending<Answer> {
    fn drop(&mut self) {
        self.job.cancel();
    }
}

impl<Question, Answer> Default for Latest<Question, Answer> {
    fn default() -> Self {
        Self { asked: None, pending: None, answer: None, outdated: None }
    }
}

impl<Question: PartialEq, Answer: Send + Sync + 'static> Latest<Question, Answer> {
    /// Call this in every layout. It starts `work` if `question` is a new one, and returns at
    /// once with the last answer, which may be to an earlier question.
    pub fn ask(
        &mut self,
        background: &Background,
        question: Question,
        work: impl FnOnce() -> Answer + Send + 'static,
    ) -> Option<Arc<Answer>> {
        self.ask_with_job(background, question, |_| work())
    }

    /// The same for work that can be cancelled.
    pub fn ask_with_job(
        &mut self,
        background: &Background,
        question: Question,
        work: impl FnOnce(&Job) -> Answer + Send + 'static,
    ) -> Option<Arc<Answer>> {
        match self.pending.as_ref().map(|it| it.receiver.try_recv()) {
            Some(Err(TryRecvError::Empty)) => return self.answer.clone(),
            // What cancelled work gives is no answer.
            Some(Ok(answer)) if self.asked.is_none() => self.outdated = Some(Arc::new(answer)),
            Some(Ok(answer)) => self.outdated = self.answer.replace(Arc::new(answer)),
            Some(Err(TryRecvError::Disconnected)) => self.outdated = self.answer.take(),
            None => {}
        }
        self.pending = None;
        if self.asked.as_ref() != Some(&question) {
            let ((sender, receiver), outdated) = (mpsc::channel(), self.outdated.take());
            let job = Job::default();
            self.pending = Some(Pending { receiver, job: job.clone() });
            background.spawn(move || {
                // Nobody listens if the editor has been closed.
                _ = sender.send(work(&job));
                drop(outdated);
            });
            self.asked = Some(question);
        }
        self.answer.clone()
    }

    /// Whether an answer was still to come when it was last asked.
    pub fn is_pending(&self) -> bool {
        self.pending.is_some()
    }

    /// Cancels work on any other question. Without this it is finished, so that a question which
    /// never rests still gets answers.
    pub fn cancel_unless(&mut self, question: &Question) {
        self.cancel_if(|asked| asked != question);
    }

    /// Cancels the work that is under way, if its question is of no more use.
    pub fn cancel_if(&mut self, is_useless: impl FnOnce(&Question) -> bool) {
        if let Some(pending) = &self.pending
            && self.asked.take_if(|asked| is_useless(asked)).is_some()
        {
            pending.job.cancel();
        }
    }
}

#[cfg(test)]
mod tests {
    use werkbank_graph::{Cache, Context};

    use super::*;

    #[test]
    fn asking_never_waits_and_skips_what_has_been_overtaken() {
        let (woken, wakes) = mpsc::channel();
        let background = Background::new(Waker::new(move || _ = woken.send(())));
        let (release, gate) = mpsc::channel::<()>();
        let mut latest = Latest::default();
        assert_eq!(latest.ask(&background, 1, move || gate.recv().map_or(0, |()| 10)), None);
        assert_eq!(latest.ask(&background, 2, || unreachable!()), None);
        assert!(latest.is_pending() && background.is_busy() && !background.poll());
        release.send(()).unwrap();
        wakes.recv().unwrap();
        assert_eq!(latest.ask(&background, 3, || 30).as_deref(), Some(&10));
        wakes.recv().unwrap();
        assert!(background.poll() && !background.is_busy());
        assert_eq!(latest.ask(&background, 3, || unreachable!()).as_deref(), Some(&30));
        assert!(!latest.is_pending());
    }

    #[test]
    fn work_is_cancelled_on_request_and_on_drop_and_then_gives_no_answer() {
        let (woken, wakes) = mpsc::channel();
        let background = Background::new(Waker::new(move || _ = woken.send(())));
        let is_cancelled = |job: &Job| Context::new(&Cache::new(0), job).check().is_err();
        let start = |latest: &mut Latest<u32, u32>| {
            let ((started, jobs), (release, gate)) = (mpsc::channel(), mpsc::channel::<()>());
            let answer = latest.ask_with_job(&background, 1, move |job| {
                started.send(job.clone()).unwrap();
                gate.recv().map_or(0, |()| 10)
            });
            assert_eq!(answer, None);
            (jobs.recv().unwrap(), release)
        };
        let mut latest = Latest::default();
        let (job, release) = start(&mut latest);
        latest.cancel_unless(&1);
        latest.ask(&background, 2, || unreachable!());
        assert!(!is_cancelled(&job));
        latest.cancel_unless(&2);
        assert!(is_cancelled(&job));
        release.send(()).unwrap();
        wakes.recv().unwrap();

        let (job, _release) = start(&mut latest);
        assert!(!is_cancelled(&job));
        drop(latest);
        assert!(is_cancelled(&job));
    }
}
