//! Pictures for a UI, computed in the background.
//!
//! One thread turns each request into content keys, which tells it what has changed and what to
//! cancel. Another paints. The UI only ever takes a lock that is held for bookkeeping.

mod costs;
mod keeper;
mod lens;
mod schedule;
mod workers;

use std::hash::Hash;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

pub use self::costs::{Cost, Costs};
use self::keeper::Keeper;
pub use self::keeper::ObjectStore;
pub use self::lens::Lens;
use self::schedule::Schedule;
use crate::{AnyObject, Cache, Evaluator, Key, Problem, Registry, Snapshot, Target};

/// How large a picture is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    /// This many pixels.
    Exact([u32; 2]),
    /// As large as fits into this many pixels with the object's natural proportions.
    Fit([u32; 2]),
    /// As `Fit`, but never larger than the object's natural size.
    AtMost([u32; 2]),
}

/// How urgent a picture is. During a drag, the two kinds take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Priority {
    /// What the user is looking at.
    View,
    /// One of many small pictures.
    Thumbnail,
}

/// A picture that the UI wants now.
#[derive(Clone, Debug, PartialEq)]
pub struct Want<S> {
    /// The UI's name for the place that shows it.
    pub slot: S,
    /// What it shows.
    pub target: Target,
    /// How it is looked at, unless by its own picture.
    pub lens: Option<Lens>,
    /// Its size.
    pub size: Size,
    /// The moment, in seconds.
    pub time: f32,
    /// Its urgency.
    pub priority: Priority,
}

/// A finished picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Its width and height.
    pub size: [u32; 2],
    /// RGBA with 8 bits each and straight alpha, rows from the top.
    pub pixels: Arc<Vec<u8>>,
    /// The size that the object has unless another is asked for.
    pub natural_size: [u32; 2],
    /// Whether this is a smaller stand-in, which the picture that was asked for will follow.
    pub is_coarse: bool,
    /// Pictures with equal keys have equal pixels.
    pub key: Key,
    /// What each operator took. Only the finished picture of a view has this.
    pub costs: Option<Arc<Costs>>,
    /// Whether its alpha says how much is there. If not, it is one more channel.
    pub has_coverage: bool,
    /// For a view, what it shows.
    pub object: Option<AnyObject>,
    /// For a view, whether its document depends on the time.
    pub is_animated: bool,
}

fn picture_key(content: Key, size: [u32; 2]) -> Key {
    content.with(("preview", size))
}

/// What a slot should show from now on.
pub type Preview = Result<Picture, Problem>;

/// The service. Dropping it cancels its work, stores what waits for that, and ends its threads.
pub struct Previews<S> {
    shared: Arc<Shared<S>>,
    last_request: Option<Request<S>>,
}

#[derive(Clone)]
struct Request<S> {
    snapshot: Snapshot,
    wants: Arc<[Want<S>]>,
}

struct Shared<S> {
    state: Mutex<State<S>>,
    changed: Condvar,
    cache: Arc<Cache>,
    keeper: Option<Keeper<S>>,
    wake: Box<dyn Fn() + Send + Sync>,
}

struct State<S> {
    /// The newest request that the planner has not taken yet.
    request: Option<Request<S>>,
    is_planning: bool,
    is_closed: bool,
    schedule: Schedule<S>,
}

impl<S: Clone + Eq + Hash + Send + Sync + 'static> Previews<S> {
    /// Starts the service. It calls `wake`, on a thread of its own, when there is something to
    /// [`take`](Self::take) or it has become idle.
    pub fn new(
        registry: &Registry,
        cache: Arc<Cache>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        Self::with_store(registry, cache, None, wake)
    }

    /// The same with a store, which keeps the thumbnails of whole documents for the next run.
    pub fn with_store(
        registry: &Registry,
        cache: Arc<Cache>,
        store: Option<Arc<dyn ObjectStore>>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let state = State {
            request: None,
            is_planning: false,
            is_closed: false,
            schedule: Schedule::new(),
        };
        let (state, keeper, wake) = (Mutex::new(state), store.map(Keeper::new), Box::new(wake));
        let shared = Arc::new(Shared { state, changed: Condvar::new(), cache, keeper, wake });
        let evaluator = Evaluator::new(registry, &Snapshot::default());
        let (planner, painter) = (shared.clone(), shared.clone());
        std::thread::spawn(move || planner.plan_until_closed(evaluator));
        std::thread::spawn(move || painter.paint_until_closed());
        Self { shared, last_request: None }
    }

    /// States all the pictures that are wanted now, in place of those wanted before.
    ///
    /// Repeating a request costs only the comparison, so this can be called every frame. A slot
    /// whose content is unchanged gets no new preview, unless it was left out in between.
    pub fn want(&mut self, snapshot: &Snapshot, wants: Vec<Want<S>>) {
        let last = self.last_request.as_ref();
        if last.is_some_and(|last| last.snapshot.is_same(snapshot) && *last.wants == *wants) {
            return;
        }
        let request = Request { snapshot: snapshot.clone(), wants: wants.into() };
        let mut state = self.shared.lock();
        state.schedule.keep_only(&request.wants);
        state.request = Some(request.clone());
        self.shared.changed.notify_all();
        drop(state);
        self.last_request = Some(request);
    }

    /// The newest preview of each slot that got one since the last call.
    pub fn take(&mut self) -> Vec<(S, Preview)> {
        self.shared.lock().schedule.take_finished()
    }

    /// Whether every wanted picture is finished. Some may still wait to be taken.
    pub fn is_idle(&self) -> bool {
        self.shared.lock().is_idle()
    }

    /// Blocks until the service is idle. This is for scripts and tests, not for a window.
    pub fn wait(&self) {
        drop(self.shared.wait_until(State::is_idle));
    }
}

impl<S> Drop for Previews<S> {
    fn drop(&mut self) {
        let mut state = self.shared.lock();
        state.is_closed = true;
        state.schedule.cancel();
        self.shared.changed.notify_all();
        drop(state);
        self.shared.keeper.iter().for_each(Keeper::flush);
    }
}

impl<S> Shared<S> {
    fn lock(&self) -> MutexGuard<'_, State<S>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_until(&self, ready: impl Fn(&State<S>) -> bool) -> MutexGuard<'_, State<S>> {
        let waited = self.changed.wait_while(self.lock(), |state| !ready(state));
        waited.unwrap_or_else(PoisonError::into_inner)
    }
}

impl<S> State<S> {
    fn is_idle(&self) -> bool {
        self.request.is_none() && !self.is_planning && self.schedule.is_idle()
    }
}
