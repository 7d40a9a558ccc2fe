//! Input that comes while the app cannot yet show what it would act on.

use super::Ui;
use crate::{App, Event};

impl<A: App> Ui<A> {
    /// Handles one event, or keeps it for later while the app [holds input](App::holds_input).
    pub fn handle(&mut self, event: Event) {
        if self.typed_ahead.is_empty() && !self.app.holds_input() {
            self.event_time = self.now;
            self.handle_now(event);
        } else {
            self.typed_ahead.push_back((event, self.now));
        }
    }

    pub(super) fn handle_typed_ahead(&mut self) {
        while !self.typed_ahead.is_empty() && !self.app.holds_input() && !self.app.has_ended() {
            self.refresh();
            // A click or a key is meant for things where they come to rest.
            let is_moving = self.is_moving();
            let is_due = |it: &mut (Event, _)| {
                !(is_moving && matches!(it.0, Event::Pressed(_) | Event::Key(_)))
            };
            let Some((event, time)) = self.typed_ahead.pop_front_if(is_due) else { return };
            // Two slow clicks must not become a double one.
            self.event_time = time;
            self.handle_now(event);
        }
    }
}
