//! The key focus, and the way of a key through the list.

use super::Ui;
use super::views::ZOOM_PER_NOTCH;
use crate::list::{Depth, List};
use crate::{App, Flags, Id, Key, KeyEvent, KeyPress, Modifiers, MouseButton, Rect};

impl<A: App> Ui<A> {
    /// Where the caret is, in device pixels, while text can be typed.
    pub fn text_caret(&self) -> Option<Rect> {
        let (id, caret) = self.caret.filter(|(id, _)| self.key_focus == Some(*id))?;
        let depth = self.list.depth_of(id)?;
        Some(
            self.list.space_of(depth).transform
                * (caret + self.list.body(depth).bounds.origin().to_vec2()),
        )
    }

    pub(super) fn is_typing(&self) -> bool {
        self.caret.is_some_and(|(id, _)| self.key_focus == Some(id))
    }

    pub(super) fn set_key_focus(&mut self, id: Option<Id>) {
        let previous = std::mem::replace(&mut self.key_focus, id);
        if previous == id {
            return;
        }
        self.needs_frame = true;
        self.last_focus =
            id.or(previous).and_then(|id| Some((id, self.list.depth_of(id)?))).or(self.last_focus);
        for (id, event) in [(previous, KeyEvent::FocusLost), (id, KeyEvent::FocusGained)] {
            if let Some(id) = id {
                self.offer(id, &event);
            }
        }
    }

    /// A field that the `next` layout drops or disables hands over its text while it still can.
    pub(super) fn hand_over_before(&mut self, next: &List<A::Command>) {
        let goes =
            |id: &Id| next.depth_of(*id).is_none_or(|depth| next.has(depth, Flags::DISABLED));
        if let Some(id) = self.key_focus.filter(goes) {
            self.offer(id, &KeyEvent::FocusLost);
            self.key_focus.take_if(|id| next.depth_of(*id).is_some());
        }
    }

    /// After a layout: the focus goes to the rectangle that grabs it, or back to where it was
    /// before a popup that is now gone.
    pub(super) fn settle_focus(&mut self, grabber: Option<Id>) {
        let is_there = |id: &Id| self.list.depth_of(*id).is_some();
        self.displaced_focus.retain(is_there);
        let (kept, vanished) =
            (self.key_focus.filter(is_there), self.key_focus.is_some_and(|it| !is_there(&it)));
        if let Some(grabber) = grabber {
            self.displaced_focus.retain(|&id| Some(id) != kept);
            self.displaced_focus.extend(kept);
            self.set_key_focus(Some(grabber));
        } else if vanished {
            let earlier = self.displaced_focus.pop();
            self.set_key_focus(earlier);
        }
    }

    /// Says whether the rectangle claimed the event.
    pub(super) fn offer(&mut self, id: Id, event: &KeyEvent) -> bool {
        self.list.depth_of(id).is_some_and(|depth| {
            self.call(depth, |item, reply| item.key.as_ref().is_some_and(|it| it(event, reply)))
        })
    }

    /// A letter that a field takes is text, and is not held.
    pub(super) fn hold_letter(&mut self, letter: Option<char>) {
        let letter = letter.filter(|_| !self.is_typing());
        self.needs_layout |= letter != self.held_letter;
        self.held_letter = letter;
    }

    pub(super) fn hold_keys(&mut self, mut keys: Vec<Key>) {
        keys.retain(|_| !self.is_typing());
        self.needs_layout |= keys != self.held_keys;
        self.held_keys = keys;
    }

    pub(super) fn compose(&mut self, text: String) {
        if let Some(id) = self.key_focus {
            self.offer(id, &KeyEvent::Compose(text));
        }
    }

    /// Offers a key to the focus, then to shortcuts from front to back, then moves and zooms.
    pub(super) fn press_key(&mut self, press: KeyPress) {
        self.pointer.resting_since = None;
        self.needs_frame = true;
        // An undo or a change of screen in the middle of a drag would tear its step in two.
        if self.is_dragging() {
            if press.key == Key::Escape {
                self.late_keys.clear();
                self.cancel_drag();
            } else if self.is_worth_keeping(&press) {
                self.late_keys.push(press);
            }
            return;
        }
        // A held letter repeats, and with Shift added for a fine drag it would be a shortcut.
        if self.held_letter.map(Key::Char) == Some(press.key) && !self.is_typing() {
            return;
        }
        self.gesture.0 += 1;
        let event = KeyEvent::Press(press.clone());
        let focus =
            self.list.reachable().find(|&depth| Some(self.list.body(depth).id) == self.key_focus);
        let takes_arrows = focus.is_some_and(|depth| self.list.has(depth, Flags::ARROW_STOP));
        let focus = focus.and(self.key_focus);
        if focus.is_some_and(|id| self.offer(id, &event)) {
            return;
        }
        let step = match press.plain() {
            Some(Key::Tab) => Some(Step::Forwards),
            Some(Key::Down) if takes_arrows => Some(Step::Forwards),
            Some(Key::Up) if takes_arrows => Some(Step::Backwards),
            _ => press.is(Modifiers::SHIFT, Key::Tab).then_some(Step::Backwards),
        };
        if let (Some(step), Some(_)) = (step, focus) {
            return self.move_focus(step);
        }
        self.refresh();
        let listeners =
            self.list.reachable().rev().filter(|&it| self.list.has(it, Flags::SHORTCUTS));
        let listeners: Vec<Id> = listeners.map(|depth| self.list.body(depth).id).collect();
        // A field lets go of the focus so that a shortcut finds its text handed over.
        let lender = focus.filter(|_| self.key_focus.is_none() && press.key != Key::Escape);
        let is_claimed = listeners.into_iter().any(|id| self.offer(id, &event));
        if !is_claimed {
            step.into_iter().for_each(|step| self.move_focus(step));
            self.press_unclaimed(&press);
        }
        // Escape leaves a control; a popup that it closed has given the focus back by now.
        self.refresh();
        if press.key == Key::Escape && self.key_focus == focus {
            self.set_key_focus(None);
        } else if self.key_focus.is_some() {
            self.displaced_focus.extend(lender);
        } else if !is_claimed {
            self.set_key_focus(lender);
        }
    }

    /// A shortcut such as Ctrl+S is meant. A plain key, or the letter of the drag, steers the drag.
    fn is_worth_keeping(&self, press: &KeyPress) -> bool {
        let letter = self.pointer.letter_of_drag().flatten();
        press.modifiers.contains(Modifiers::CTRL)
            && !press.is_repeat
            && letter.map(Key::Char) != Some(press.key)
    }

    /// Presses the shortcuts that came during a drag, once that has ended.
    pub(super) fn press_late_keys(&mut self) {
        if !self.is_dragging() {
            for press in std::mem::take(&mut self.late_keys) {
                self.refresh();
                // Its letter may still be down, and is no repeat for that.
                let letter = self.held_letter.take();
                self.press_key(press);
                self.held_letter = letter;
            }
        }
    }

    /// The keys that work in every app that has no use of its own for them.
    fn press_unclaimed(&mut self, press: &KeyPress) {
        let step = ZOOM_PER_NOTCH * ZOOM_PER_NOTCH;
        let whole = press.modifiers.contains(Modifiers::ALT);
        match (press.modifiers.contains(Modifiers::CTRL), press.key) {
            (true, Key::Char('+' | '=')) => self.zoom_by_key(Some(step), whole),
            (true, Key::Char('-')) => self.zoom_by_key(Some(step.recip()), whole),
            (true, Key::Char('0')) => self.zoom_by_key(None, whole),
            (false, Key::PageUp) => self.turn_page(1.0, press.modifiers),
            (false, Key::PageDown) => self.turn_page(-1.0, press.modifiers),
            _ if press.key == Key::Menu || press.is(Modifiers::SHIFT, Key::Function(10)) => {
                let focus = self.key_focus.and_then(|id| self.list.depth_of(id));
                let at = focus
                    .map(|depth| self.list.device_bounds(depth).center())
                    .or(self.pointer.position);
                let owner = at.and_then(|at| self.first_under(at, Flags::CONTEXT_FOCUS));
                owner.into_iter().for_each(|owner| self.click(owner, MouseButton::Secondary));
            }
            _ => {}
        }
    }

    fn move_focus(&mut self, step: Step) {
        // What the last field hands over may enable the next control.
        self.set_key_focus(None);
        self.refresh();
        let stops = self.list.above(Flags::MODAL | Flags::FOCUS_TRAP);
        let stops: Vec<Depth> = stops.filter(|&it| self.list.has(it, Flags::TAB_STOP)).collect();
        // Where the last one is gone, whatever took its place comes next.
        let (before, from) = self.last_focus.map_or((0, 0), |(id, earlier)| {
            self.list.depth_of(id).map_or((earlier, earlier), |depth| (depth, depth + 1))
        });
        let next = match step {
            Step::Forwards => stops.iter().find(|&&depth| depth >= from).or(stops.first()),
            Step::Backwards => stops.iter().rfind(|&&depth| depth < before).or(stops.last()),
        };
        if let Some(&next) = next {
            self.go_to(self.list.body(next).id);
        }
    }

    /// Gives a rectangle the focus, and scrolls to it.
    pub(super) fn go_to(&mut self, id: Id) {
        // A field must start from what the app made of the last one's text.
        self.set_key_focus(None);
        self.refresh();
        self.set_key_focus(Some(id));
        self.reveal(id);
        if let Some(depth) = self.list.depth_of(id) {
            self.set_secondary_focus(self.list.device_bounds(depth).center());
        }
    }
}

#[derive(Clone, Copy)]
enum Step {
    Forwards,
    Backwards,
}
