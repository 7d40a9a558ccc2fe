//! Commands that rectangles send after a while.

use super::Ui;
use crate::App;

/// A rectangle under the pointer is being read, and gets this many seconds more.
const REPRIEVE: f64 = 1.0;

impl<A: App> Ui<A> {
    pub(super) fn set_deadlines(&mut self) {
        let known = std::mem::take(&mut self.deadlines);
        for item in &self.list.items {
            if let Some((delay, _)) = &item.timeout {
                let due = known.get(&item.id()).copied().unwrap_or(self.now + delay.as_secs_f64());
                self.deadlines.insert(item.id(), due);
            }
        }
    }

    pub(super) fn fire_timeouts(&mut self) {
        let due = self.deadlines.iter().filter(|(_, due)| **due <= self.now);
        // Back to front, and one at a time, since a command may change what the others mean.
        let Some(depth) = due.filter_map(|(&id, _)| self.list.depth_of(id)).min() else { return };
        let id = self.list.body(depth).id;
        if self.pointer.hovered == Some(id) {
            self.deadlines.insert(id, self.now + REPRIEVE);
        } else {
            self.deadlines.insert(id, f64::INFINITY);
            if let Some((_, command)) = self.list.items[depth].timeout.take() {
                self.app_mut().update(command);
                self.refresh();
            }
        }
        self.fire_timeouts();
    }
}
