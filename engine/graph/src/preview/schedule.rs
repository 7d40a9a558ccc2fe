//! Decides which picture to paint next, and what to cancel. It computes nothing itself.
//!
//! Work is either quick or long. Quick work (a small picture, a coarse stand-in, or one that
//! took little time before) goes first and is finished even if its content has changed
//! meanwhile; that is what keeps pictures coming during a drag. Long work is cancelled as soon
//! as it is out of date or quick work waits; it resumes from the pages that reached the cache.

use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::costs::Makers;
use super::{Lens, Preview, Priority, Size, Want};
use crate::planning::Planned;
use crate::{Evaluator, Job, Key, Problem};

/// The longer side of a coarse picture.
pub(super) const COARSE_SIDE: u32 = 128;

/// A picture of up to this many pixels is not worth a stand-in.
const SMALL_PIXELS: f64 = 256.0 * 256.0;

/// A stand-in for a picture that takes less than this would only flicker.
const QUICK_SECONDS: f64 = 0.04;

/// What a slot is to show.
#[derive(Clone)]
pub(super) struct Goal {
    pub evaluator: Arc<Evaluator>,
    pub planned: Planned,
    pub content: Key,
    pub lens: Option<Lens>,
    pub is_animated: bool,
    pub size: Size,
    pub priority: Priority,
    /// Whether it is the thumbnail of a whole document, which is worth keeping between runs.
    pub is_lasting: bool,
    /// For a view, the operators whose costs come with its picture.
    pub makers: Option<Arc<Makers>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Coarse,
    Quick,
    Long,
}

/// One picture being painted.
#[derive(Clone)]
pub(super) struct Task<S> {
    pub slot: S,
    pub goal: Goal,
    pub pass: Pass,
    pub job: Job,
}

#[derive(Default)]
enum Shown {
    #[default]
    Nothing,
    Coarse(Key),
    Full(Key, Size),
    /// A problem that planning found.
    Problem(Problem),
}

#[derive(Default)]
struct Slot {
    /// `None` while there is nothing to paint.
    goal: Option<Goal>,
    shown: Shown,
    finished: Option<Preview>,
    /// The turn on which it was last painted, and its position in the request.
    order: (u64, usize),
    seconds_per_pixel: Option<f64>,
}

pub(super) struct Schedule<S> {
    slots: FxHashMap<S, Slot>,
    running: Option<Task<S>>,
    turn: u64,
    last_priority: Priority,
}

impl<S> Schedule<S> {
    pub fn new() -> Self {
        let slots = FxHashMap::default();
        Self { slots, running: None, turn: 0, last_priority: Priority::Thumbnail }
    }

    pub fn has_work(&self) -> bool {
        self.slots.values().any(|slot| slot.next_pass().is_some())
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none() && !self.has_work()
    }

    /// Stops what is being painted and forgets it, so that its result is ignored.
    pub fn cancel(&mut self) {
        if let Some(task) = self.running.take() {
            task.job.cancel();
        }
    }
}

impl<S: Clone + Eq + Hash> Schedule<S> {
    /// Makes the slots those of `wants`. This happens at once, and not when the request is
    /// planned, so that a slot which is left out for one frame is sure to be sent again.
    pub fn keep_only(&mut self, wants: &[Want<S>]) {
        let wanted: FxHashSet<_> = wants.iter().map(|want| &want.slot).collect();
        self.slots.retain(|slot, _| wanted.contains(slot));
        for (position, want) in wants.iter().enumerate() {
            self.slots.entry(want.slot.clone()).or_default().order.1 = position;
        }
        if self.running.as_ref().is_some_and(|task| !wanted.contains(&task.slot)) {
            self.cancel();
        }
    }

    /// Gives a slot what planning found for it.
    pub fn aim(&mut self, name: &S, goal: Result<Goal, Problem>) {
        let Some(slot) = self.slots.get_mut(name) else { return };
        slot.goal = goal.as_ref().ok().cloned();
        if let Err(problem) = goal
            && !matches!(&slot.shown, Shown::Problem(shown) if *shown == problem)
        {
            slot.finished = Some(Err(problem.clone()));
            slot.shown = Shown::Problem(problem);
        }
        let is_outdated = |task: &Task<S>| match &slot.goal {
            Some(goal) if (goal.content, goal.size) == (task.goal.content, task.goal.size) => false,
            Some(_) => task.pass == Pass::Long,
            None => true,
        };
        let is_quick = slot.next_pass().is_some_and(|pass| pass != Pass::Long);
        let must_stop = |task: &Task<S>| {
            if task.slot == *name { is_outdated(task) } else { task.pass == Pass::Long && is_quick }
        };
        if self.running.as_ref().is_some_and(must_stop) {
            self.cancel();
        }
    }

    /// Chooses the next picture: quick before long, the priorities in turns, and of one priority
    /// the slot that has waited longest. Inputs come before their users, which then build on them.
    pub fn start(&mut self) -> Option<Task<S>> {
        let candidates = self.slots.iter().filter_map(|(name, slot)| {
            let (pass, goal) = (slot.next_pass()?, slot.goal.as_ref()?);
            let had_its_turn = pass != Pass::Long && goal.priority == self.last_priority;
            let order = (slot.order.0, goal.planned.step, slot.order.1);
            Some(((pass == Pass::Long, had_its_turn, goal.priority, order), name, pass, goal))
        });
        let (_, name, pass, goal) = candidates.min_by_key(|(rank, ..)| *rank)?;
        let task = Task { slot: name.clone(), goal: goal.clone(), pass, job: Job::default() };
        self.last_priority = goal.priority;
        self.running = Some(task.clone());
        Some(task)
    }

    /// Takes the result of the running task, and the time it took unless it came from the cache.
    pub fn finish(&mut self, preview: Preview, took: Option<Duration>) {
        let Some(Task { slot, goal, pass, .. }) = self.running.take() else { return };
        let Some(slot) = self.slots.get_mut(&slot) else { return };
        self.turn += 1;
        slot.order.0 = self.turn;
        slot.shown = match &preview {
            Ok(picture) if picture.is_coarse => Shown::Coarse(goal.content),
            _ => Shown::Full(goal.content, goal.size),
        };
        if let Some(took) = took.filter(|_| pass != Pass::Coarse) {
            slot.seconds_per_pixel = Some(took.as_secs_f64() / goal.size.most_pixels());
        }
        slot.finished = Some(preview);
    }

    pub fn take_finished(&mut self) -> Vec<(S, Preview)> {
        let take = |(name, slot): (&S, &mut Slot)| Some((name.clone(), slot.finished.take()?));
        self.slots.iter_mut().filter_map(take).collect()
    }
}

impl Slot {
    fn next_pass(&self) -> Option<Pass> {
        let goal = self.goal.as_ref()?;
        let pixels = goal.size.most_pixels();
        let was_quick = self.seconds_per_pixel.is_some_and(|cost| cost * pixels < QUICK_SECONDS);
        match self.shown {
            Shown::Full(content, size) if (content, size) == (goal.content, goal.size) => None,
            _ if pixels <= SMALL_PIXELS || was_quick => Some(Pass::Quick),
            // At another size, what is shown is a better stand-in than a coarse one.
            Shown::Coarse(content) | Shown::Full(content, _) if content == goal.content => {
                Some(Pass::Long)
            }
            _ => Some(Pass::Coarse),
        }
    }
}

impl Size {
    fn most_pixels(self) -> f64 {
        let (Self::Exact(size) | Self::Fit(size) | Self::AtMost(size)) = self;
        size.map(|side| f64::from(side.max(1))).iter().product()
    }

    /// The size in pixels for an object of the size `natural`.
    pub fn resolve(self, natural: [u32; 2]) -> [u32; 2] {
        let (bounds, most) = match self {
            Self::Exact(size) => return size.map(|side| side.max(1)),
            Self::Fit(bounds) => (bounds, f64::INFINITY),
            Self::AtMost(bounds) => (bounds, 1.0),
        };
        let scale_of = |axis: usize| f64::from(bounds[axis]) / f64::from(natural[axis].max(1));
        let scale = scale_of(0).min(scale_of(1)).min(most);
        natural.map(|side| ((f64::from(side) * scale).round() as u32).max(1))
    }
}
