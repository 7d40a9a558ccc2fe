//! Work on pixels, which is done away from the UI thread unless it is quick and needs no file.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use werkbank_app::{Background, Latest, Workspace};
use werkbank_document::Name;
use werkbank_graph::Snapshot;
use werkbank_painting::{Body, Sheet};

use crate::plan::Plan;
use crate::refusal::Refusal;
use crate::state::{Outcome, State};
use crate::studio::Canvas;

/// What is left to do on the UI thread.
type Sequel = Box<dyn FnOnce(&mut State) + Send>;

type Finished = Result<(Plan, Sequel), Refusal>;

/// What a drag has left on screen. It stays there until its step is done.
pub(crate) struct Preview {
    /// The pixels that stand in for a layer's.
    pub layer: (Name, Sheet),
    /// How far the selection has been carried.
    pub offset: [i64; 2],
    /// What the painting's users show.
    pub draft: Option<Snapshot>,
}

/// Work that is under way.
pub(crate) struct Task {
    pub label: String,
    pub preview: Option<Preview>,
    /// The painting that it builds on.
    body: Body,
    worker: Latest<(), Mutex<Option<Finished>>>,
}

impl Task {
    /// How it has ended, once it has. That is given just once.
    fn take_result(&mut self, background: &Background) -> Option<Finished> {
        self.worker.ask(background, (), Mutex::default)?.lock().ok()?.take()
    }
}

impl State {
    /// Has `work` plan a step, and `then` take note of its result. An idle plan makes no step.
    pub fn step<T: Send + 'static>(
        &mut self,
        (label, is_quick): (&str, bool),
        workspace: &Workspace,
        work: impl FnOnce(&mut Plan, &Canvas) -> Result<T, Refusal> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) -> Outcome {
        let (canvas, mut plan) = (self.current()?, Plan::of(workspace)?);
        let (label, body) = (label.to_owned(), plan.body.clone());
        let work = move || -> Finished {
            plan.keep_frame(&canvas)?;
            let result = work(&mut plan, &canvas)?;
            Ok((plan, Box::new(move |state| then(state, result))))
        };
        if is_quick {
            return self.conclude(label, work());
        }
        let (mut worker, depot) = (Latest::default(), workspace.depot.clone());
        worker.ask(workspace.background, (), move || {
            let mut finished =
                catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Refusal::BrokeOff));
            if let (Ok((plan, _)), Some(depot)) = (&mut finished, depot) {
                plan.deposit(&depot);
            }
            Mutex::new(Some(finished))
        });
        self.task = Some(Task { label, preview: None, body, worker });
        Ok(None)
    }

    /// Gives the chosen layer the pixels that `make` makes.
    pub fn repaint(
        &mut self,
        label: &str,
        workspace: &Workspace,
        make: impl FnOnce(&Canvas) -> Sheet + Send + 'static,
    ) -> Outcome {
        let (_, layer, held) = self.visible_target()?;
        let work = move |plan: &mut Plan, canvas: &Canvas| {
            plan.paint(&layer.id, &held.stored, make(canvas))
        };
        self.step((label, false), workspace, work, |_, _| {})
    }

    /// Takes in the result of the task, if that is done.
    pub fn finish_task(&mut self, background: &Background) -> Outcome {
        let finished = self.task.as_mut().and_then(|task| task.take_result(background));
        self.turn += u64::from(finished.is_some());
        match finished.and_then(|finished| Some((self.task.take()?, finished))) {
            Some((task, _)) if Some(&task.body) != self.body.as_ref() => {
                Err(Refusal::Overtaken(task.label))
            }
            Some((task, finished)) => self.conclude(task.label, finished),
            None => Ok(None),
        }
    }

    fn conclude(&mut self, label: String, finished: Finished) -> Outcome {
        let (plan, sequel) = finished?;
        sequel(self);
        Ok(plan.has_effect.then(|| plan.request(label, None, &mut self.studio)))
    }
}
