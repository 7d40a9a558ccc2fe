//! The two threads of the preview service.

use std::hash::Hash;
use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use super::costs::{self, Costs};
use super::keeper::CALM;
use super::schedule::{COARSE_SIDE, Goal, Pass, Task};
use super::{Picture, Priority, Request, Shared, Size, State, picture_key};
use crate::{Context, EvaluationError, Evaluator};

impl<S: Clone + Eq + Hash> Shared<S> {
    pub(super) fn plan_until_closed(&self, evaluator: Evaluator) {
        let mut previous = Arc::new(evaluator);
        loop {
            let mut state = self.wait_until(|state| state.is_closed || state.request.is_some());
            let Some(Request { snapshot, wants }) =
                state.request.take().filter(|_| !state.is_closed)
            else {
                return;
            };
            state.is_planning = true;
            drop(state);

            let mut evaluator = previous.successor(&snapshot);
            let plan = |want: &super::Want<S>| {
                let planned = evaluator.plan(&want.target, want.time)?;
                let makers = (want.priority == Priority::View)
                    .then(|| Arc::new(costs::makers(&mut evaluator, &want.target, want.time)));
                let is_animated = makers.is_some() && evaluator.is_animated(want.target.document);
                let key = evaluator.key(planned);
                let content = want.lens.as_ref().map_or(key, |lens| key.with(lens.key));
                // The picture tells of it, so a new one is due when it changes.
                let content = if is_animated { content.with("animated") } else { content };
                Ok((planned, content, makers, is_animated))
            };
            let plans: Vec<_> = wants.iter().map(plan).collect();
            let evaluator = Arc::new(evaluator);

            let mut state = self.lock();
            for (want, plan) in wants.iter().zip(plans) {
                let (size, priority, evaluator) = (want.size, want.priority, evaluator.clone());
                let is_lasting = priority == Priority::Thumbnail && want.target.output.is_none();
                let goal = |(planned, content, makers, is_animated)| Goal {
                    evaluator,
                    planned,
                    content,
                    lens: want.lens.clone(),
                    is_animated,
                    size,
                    priority,
                    is_lasting,
                    makers,
                };
                state.schedule.aim(&want.slot, plan.map(goal));
            }
            state.is_planning = false;
            drop(state);
            self.announce();
            // Only now, outside the lock, is the old plan freed.
            previous = evaluator;
        }
    }

    pub(super) fn paint_until_closed(&self) {
        loop {
            self.store_when_calm();
            let mut state = self.wait_until(|state| state.is_closed || state.schedule.has_work());
            let Some(task) = state.schedule.start().filter(|_| !state.is_closed) else { return };
            drop(state);
            let (preview, took) = match self.load_or_paint(&task) {
                Ok((picture, took)) => (Ok(picture), took),
                Err(EvaluationError::Problem(problem)) => (Err(problem), None),
                Err(EvaluationError::Cancelled) => continue,
            };
            self.lock().schedule.finish(preview, took);
            self.announce();
        }
    }

    /// Waits for work, and if none comes for a while, writes the pictures that are to be kept.
    fn store_when_calm(&self) {
        let Some(keeper) = self.keeper.as_ref().filter(|it| it.has_waiting()) else { return };
        let is_calm = |state: &mut State<S>| !state.is_closed && !state.schedule.has_work();
        let waited = self.changed.wait_timeout_while(self.lock(), CALM, is_calm);
        let (state, outcome) = waited.unwrap_or_else(PoisonError::into_inner);
        drop(state);
        if outcome.timed_out() {
            keeper.flush();
        }
    }

    fn load_or_paint(
        &self,
        task: &Task<S>,
    ) -> Result<(Picture, Option<Duration>), EvaluationError> {
        let Task { slot, goal, .. } = task;
        let Some(keeper) = self.keeper.as_ref().filter(|_| goal.is_lasting) else {
            return self.paint(task).map(|(picture, took, _)| (picture, took));
        };
        // A stored picture must not hide that its data has gone.
        if let Some(picture) =
            keeper.load(goal).filter(|_| goal.evaluator.has_data_for(goal.planned))
        {
            return Ok((picture, None));
        }
        let (picture, took, is_makeshift) = self.paint(task)?;
        if !picture.is_coarse && !is_makeshift {
            keeper.keep(slot, goal, &picture);
        }
        Ok((picture, took))
    }

    /// The picture, how long it took unless the cache had it, and whether it is a makeshift.
    fn paint(&self, task: &Task<S>) -> Result<(Picture, Option<Duration>, bool), EvaluationError> {
        let started = Instant::now();
        let Goal { evaluator, planned, content, lens, size, makers, .. } = &task.goal;
        let context = Context::new(&self.cache, &task.job);
        let object = evaluator.run(*planned, &context)?;
        let object = lens.as_ref().and_then(|lens| lens.look_at(&object)).unwrap_or(object);
        let object = evaluator.registry.portrait_of(object);
        let natural_size = object.natural_size();
        let key_at = |size| picture_key(*content, size);
        let full = size.resolve(natural_size);
        let size = match task.pass {
            Pass::Coarse if self.cache.get::<Vec<u8>>(key_at(full)).is_none() => {
                Size::AtMost([COARSE_SIDE; 2]).resolve(full)
            }
            _ => full,
        };
        let key = key_at(size);
        let (pixels, took) = match self.cache.get(key) {
            Some(pixels) => (pixels, None),
            None => {
                let pixels = object.preview(size, &context.with_key(key));
                let pixels =
                    Arc::new(pixels.map_err(|failure| evaluator.blame(*planned, failure))?);
                self.cache.insert(key, pixels.clone(), pixels.len());
                (pixels, Some(started.elapsed()))
            }
        };
        let gather = |makers| Costs::gather(evaluator, makers, (&object, size), started, &context);
        let costs = makers.as_deref().filter(|_| size == full).map(gather).map(Arc::new);
        context.check().map_err(|_| EvaluationError::Cancelled)?;
        let is_makeshift = object.is_makeshift();
        let picture = Picture {
            size,
            pixels,
            natural_size,
            is_coarse: size != full,
            key,
            costs,
            has_coverage: object.values().is_none_or(|values| values.has_coverage()),
            object: makers.is_some().then_some(object),
            is_animated: task.goal.is_animated,
        };
        Ok((picture, took, is_makeshift))
    }

    fn announce(&self) {
        self.changed.notify_all();
        (self.wake)();
    }
}
