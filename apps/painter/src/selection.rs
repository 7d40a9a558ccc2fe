//! The part of the canvas to which all tools are confined.

use std::sync::Arc;

use werkbank_app::Workspace;
use werkbank_gui::Modifiers;
use werkbank_gui::kurbo::Line;
use werkbank_painting::Coverage;

use crate::refusal::Refusal;
use crate::state::{Outcome, State};
use crate::studio::Canvas;

/// It may be empty, which is not the same as having none.
#[derive(Clone)]
pub(crate) struct Selection {
    pub coverage: Coverage,
    pub outline: Arc<[Line]>,
}

impl Selection {
    pub fn new(coverage: Coverage) -> Self {
        Self { outline: coverage.outline().into(), coverage }
    }

    pub fn is_empty(&self) -> bool {
        self.outline.is_empty()
    }

    /// What `area` makes of the `old` selection: Shift adds to it and Alt takes from it.
    pub fn combined(old: Option<&Self>, area: Coverage, held: Modifiers) -> Coverage {
        match old {
            Some(old) if held.contains(Modifiers::ALT) => {
                old.coverage.zip(&area, |a, b| (a - b).max(0.0))
            }
            Some(old) if held.contains(Modifiers::SHIFT) => {
                old.coverage.zip(&area, |a, b| (a + b).min(1.0))
            }
            None if held.contains(Modifiers::ALT) => area.inverted(),
            _ => area,
        }
    }
}

impl State {
    /// What confines a tool, if anything does.
    pub fn selected(&self) -> Result<Option<Coverage>, Refusal> {
        match &self.selection {
            Some(selection) if selection.is_empty() => Err(Refusal::EmptySelection),
            selection => Ok(selection.as_ref().map(|selection| selection.coverage.clone())),
        }
    }

    pub fn select_none(&mut self) {
        (self.selection, self.carried) = (None, None);
    }

    pub fn select(
        &mut self,
        workspace: &Workspace,
        area: impl FnOnce(&Canvas) -> Coverage + Send + 'static,
    ) -> Outcome {
        self.step(
            ("Select", self.current()?.is_small()),
            workspace,
            |_, canvas| Ok(Selection::new(area(canvas))),
            |state, selection| (state.selection, state.carried) = (Some(selection), None),
        )
    }
}
