//! What the frames of one device share, and how they take turns.

use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use werkbank_graph::Failure;

use super::Drawing;
use super::layouts::Layouts;
use super::pool::Pool;
use super::ring::Ring;
use crate::Detail;

/// How many benches of one kind are kept while no frame has them.
const MOST_IDLE: usize = 2;
/// The longest that a draft lets other frames go first. More than its picture may wait for its thread.
const COURTESY: Duration = Duration::from_millis(500);

/// What each frame that is being drawn has to itself.
pub(super) type Bench = (Ring, Pool);

#[derive(Default)]
pub(crate) struct Workshop {
    pub(super) layouts: OnceLock<Layouts>,
    state: Mutex<State>,
    frame_ended: Condvar,
}

#[derive(Default)]
struct State {
    /// Those of drafts are apart, so that thumbnails never take a view's targets and shadows.
    idle: [Vec<Bench>; 2],
    /// How many frames that are no drafts are under way.
    urgent: usize,
}

/// One frame's stay in the workshop.
pub(super) struct Turn<'a> {
    workshop: &'a Workshop,
    is_draft: bool,
}

impl Workshop {
    /// A draft, as thumbnails are, first waits a while for the other frames.
    pub(super) fn enter(&self, detail: Detail) -> (Turn<'_>, Bench) {
        let is_draft = detail == Detail::Draft;
        let must_wait = |state: &mut State| is_draft && state.urgent > 0;
        let waited = self.frame_ended.wait_timeout_while(self.lock(), COURTESY, must_wait);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner).0;
        state.urgent += usize::from(!is_draft);
        let bench = state.idle[usize::from(is_draft)].pop().unwrap_or_default();
        (Turn { workshop: self, is_draft }, bench)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Turn<'_> {
    /// Leaves a bench for the next frame.
    pub fn leave(self, bench: Bench) {
        let idle = &mut self.workshop.lock().idle[usize::from(self.is_draft)];
        idle.push(bench);
        idle.drain(..idle.len().saturating_sub(MOST_IDLE));
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.workshop.lock().urgent -= usize::from(!self.is_draft);
        self.workshop.frame_ended.notify_all();
    }
}

impl Drawing<'_> {
    /// Has a software adapter do the commands so far. Nothing can stop what it has been given, or
    /// pass that, so a frame that is cancelled must not have handed over all its work.
    pub(super) fn pace(&mut self) -> Result<(), Failure> {
        if self.device.is_software() {
            let submission = self.device.queue.submit([self.take_encoder().finish()]);
            self.device.wait_for(&submission, self.context)?;
        }
        self.context.check()
    }
}

#[test]
fn a_view_keeps_its_bench_among_thumbnails_and_few_benches_stay() {
    let workshop = Workshop::default();
    let draw = |detail| {
        let (turn, mut bench) = workshop.enter(detail);
        bench.1.begin();
        let frames = bench.1.frame;
        turn.leave(bench);
        frames
    };
    assert_eq!(
        [Detail::Full, Detail::Draft, Detail::Draft, Detail::AtHand].map(draw),
        [1, 1, 2, 2]
    );
    let crowd = Vec::from_iter((0..9).map(|_| workshop.enter(Detail::Full)));
    crowd.into_iter().for_each(|(turn, bench)| turn.leave(bench));
    let state = workshop.lock();
    assert_eq!((state.idle[0].len(), state.urgent), (MOST_IDLE, 0));
}
