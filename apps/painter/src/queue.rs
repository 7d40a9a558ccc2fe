//! What the user does while the painting is busy. It is carried out afterwards, in its order.

use std::collections::VecDeque;

use werkbank_gui::Phase;

use crate::editor::Action;
use crate::state::State;
use crate::tools::Kit;

#[derive(Default)]
pub(crate) struct Queue(VecDeque<Action>);

fn kit_after(action: &Action, kit: Kit) -> Option<Kit> {
    match action {
        Action::Set(kit) => Some(*kit),
        Action::Do(deed) => kit.after(*deed),
        _ => None,
    }
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The tool's settings show at once, so that further ones build on them.
    pub fn push(&mut self, action: Action, state: &mut State) {
        state.coming_kit = kit_after(&action, state.shown_kit()).or(state.coming_kit);
        self.0.push_back(action);
    }

    /// The next action, once nothing is in its way.
    pub fn pop(&mut self, state: &mut State) -> Option<Action> {
        let action = state.occupation().is_none().then(|| self.0.pop_front())?;
        state.coming_kit.take_if(|_| self.0.is_empty());
        action
    }

    /// Undoes the last thing that is not done yet: a command that waits, or else the task.
    pub fn retract(&mut self, state: &mut State) {
        let is_setting = |action: &Action| kit_after(action, state.kit).is_some();
        let begins = |action: &Action| match action {
            Action::Touch(touch) => touch.phase == Phase::Press,
            _ => !is_setting(action),
        };
        match self.0.iter().rposition(begins) {
            Some(last) => {
                let later = self.0.split_off(last);
                self.0.extend(later.into_iter().filter(is_setting));
            }
            None => state.task = None,
        }
    }
}
