//! Work on pixels, which is done away from the UI thread unless it is sure to be quick.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use werkbank_app::{Background, Latest, Workspace};
use werkbank_document::Name;
use werkbank_painting::{Body, Sheet};

use crate::plan::Plan;
use crate::refusal::Refusal;
use crate::state::{Outcome, State};
use crate::studio::Canvas;

/// What is left to do on the UI thread.
type Sequel = Box<dyn FnOnce(&mut State) + Send>;

type Finished = Result<(Plan, Sequel), Refusal>;

/// Work that is under way.
pub(crate) struct Task {
    pub label: String,
    /// Pixels that stand in for a layer's until then.
    pub preview: Option<(Name, Sheet)>,
    /// The painting that it builds on.
    body: Body,
    worker: Latest<(), Mutex<Option<Finished>>>,
    finished: Option<Finished>,
}

impl Task {
    pub fn is_done(&mut self, background: &Background) -> bool {
        if self.finished.is_none() {
            let answer = self.worker.ask(background, (), Mutex::default);
            self.finished = answer.and_then(|answer| answer.lock().ok()?.take());
        }
        self.finished.is_some()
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
        let mut worker = Latest::default();
        worker.ask(workspace.background, (), move || {
            let finished = catch_unwind(AssertUnwindSafe(work));
            Mutex::new(Some(finished.unwrap_or(Err(Refusal::BrokeOff))))
        });
        self.task = Some(Task { label, preview: None, body, worker, finished: None });
        Ok(None)
    }

    /// Gives the chosen layer the pixels that `make` makes.
    pub fn repaint(
        &mut self,
        pace: (&str, bool),
        workspace: &Workspace,
        make: impl FnOnce(&Canvas) -> Sheet + Send + 'static,
    ) -> Outcome {
        let (_, layer, held) = self.visible_target()?;
        let work = move |plan: &mut Plan, canvas: &Canvas| {
            plan.paint(&layer.id, &held.stored, make(canvas))
        };
        self.step(pace, workspace, work, |_, _| {})
    }

    /// Takes in the result of the task, if that is done.
    pub fn finish_task(&mut self) -> Outcome {
        match self.task.take_if(|task| task.finished.is_some()) {
            Some(task) if Some(&task.body) != self.body.as_ref() => {
                Err(Refusal::Overtaken(task.label))
            }
            Some(Task { label, finished: Some(finished), .. }) => self.conclude(label, finished),
            _ => Ok(None),
        }
    }

    fn conclude(&mut self, label: String, finished: Finished) -> Outcome {
        let (plan, sequel) = finished?;
        sequel(self);
        Ok(plan.has_effect.then(|| plan.request(label, None, &mut self.studio)))
    }
}
