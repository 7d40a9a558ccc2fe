//! The key focus, and the way of a key through the list.

use super::Ui;
use super::views::ZOOM_PER_NOTCH;
use crate::{App, Flags, Id, Key, KeyEvent, KeyPress, Modifiers};

impl<A: App> Ui<A> {
    pub(super) fn set_key_focus(&mut self, id: Option<Id>) {
        let previous = std::mem::replace(&mut self.key_focus, id);
        if previous == id {
            return;
        }
        self.needs_frame = true;
        for (id, event) in [(previous, KeyEvent::FocusLost), (id, KeyEvent::FocusGained)] {
            if let Some(id) = id {
                self.offer(id, &event);
            }
        }
    }

    /// Says whether the rectangle claimed the event.
    fn offer(&mut self, id: Id, event: &KeyEvent) -> bool {
        self.list.depth_of(id).is_some_and(|depth| {
            self.call(depth, |item, reply| item.key.as_ref().is_some_and(|it| it(event, reply)))
        })
    }

    /// Offers a key to the focus, then to shortcuts from front to back, then moves and zooms.
    pub(super) fn press_key(&mut self, press: KeyPress) {
        self.pointer.resting_since = None;
        self.needs_frame = true;
        // An undo or a change of screen in the middle of a drag would tear its step in two.
        if self.is_dragging() {
            if press.key == Key::Escape {
                self.cancel_drag();
            }
            return;
        }
        self.gesture.0 += 1;
        let event = KeyEvent::Press(press.clone());
        let reachable = self.list.reachable();
        let focus = (self.key_focus)
            .filter(|&id| self.list.depth_of(id).is_some_and(|depth| reachable.contains(&depth)));
        if focus.is_some_and(|id| self.offer(id, &event)) {
            return;
        }
        let backwards = press.is(Modifiers::SHIFT, Key::Tab);
        let tabs = backwards || press.plain() == Some(Key::Tab);
        if tabs && focus.is_some() {
            return self.move_focus(backwards);
        }
        self.refresh();
        let listeners: Vec<Id> = (self.list.reachable().rev())
            .filter(|&it| self.list.has(it, Flags::SHORTCUTS) && !self.list.has(it, Flags::HIDE))
            .map(|depth| self.list.body(depth).id)
            .collect();
        if press.key == Key::Escape {
            self.set_key_focus(None);
        }
        if listeners.into_iter().any(|id| self.offer(id, &event)) {
            return;
        }
        let step = ZOOM_PER_NOTCH * ZOOM_PER_NOTCH;
        match (press.modifiers.contains(Modifiers::CTRL), press.key) {
            (true, Key::Char('+' | '=')) => self.zoom_by_key(Some(step)),
            (true, Key::Char('-')) => self.zoom_by_key(Some(step.recip())),
            (true, Key::Char('0')) => self.zoom_by_key(None),
            _ if tabs => self.move_focus(backwards),
            _ => {}
        }
    }

    fn move_focus(&mut self, backwards: bool) {
        let mut stops: Vec<Id> = (self.list.reachable())
            .filter(|&it| self.list.has(it, Flags::TAB_STOP) && !self.list.has(it, Flags::HIDE))
            .map(|depth| self.list.body(depth).id)
            .collect();
        if backwards {
            stops.reverse();
        }
        let current = stops.iter().position(|&id| Some(id) == self.key_focus);
        let next = stops.get(current.map_or(0, |current| (current + 1) % stops.len())).copied();
        if let Some(next) = next {
            // The next field must start from what the app made of the last one's text.
            self.set_key_focus(None);
            self.refresh();
            self.set_key_focus(Some(next));
            self.reveal(next);
        }
    }
}
