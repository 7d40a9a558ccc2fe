//! How clicks and keys change the selection of a collection.

use super::lattice::Lattice;
use super::{Pick, Selection};
use crate::{Drag, Id, Key, KeyPress, Modifiers, Phase, Reply, Vec2, ViewChange};

const SIDEWAYS_STEP: f64 = 48.0;

/// What the handlers of one collection share.
pub(super) struct Picker<C> {
    pub lattice: Lattice,
    pub space: Id,
    pub selection: Selection,
    pub takes_several: bool,
    pub send: Box<dyn Fn(Pick) -> C>,
}

impl<C> Picker<C> {
    pub fn select(&self, selection: Selection, reply: &mut Reply<C>) {
        if selection != self.selection {
            reply.send((self.send)(Pick::Select(selection)));
        }
    }

    /// Whether Ctrl and Shift are held and count.
    fn held(&self, modifiers: Modifiers) -> [bool; 2] {
        [Modifiers::CTRL, Modifiers::SHIFT].map(|key| self.takes_several && modifiers.contains(key))
    }

    /// The selection after going to `position`; with Ctrl alone it is what `with_ctrl` makes.
    fn going_to(
        &self,
        position: usize,
        modifiers: Modifiers,
        with_ctrl: fn(Selection, usize) -> Selection,
    ) -> Selection {
        let selection = self.selection.clone();
        match self.held(modifiers) {
            [false, false] => Selection::single(position),
            [true, false] => with_ctrl(selection, position),
            [false, true] => selection.without(0..usize::MAX).extended(position),
            [true, true] => selection.extended(position),
        }
    }

    pub fn hear_pointer(&self, position: usize, drag: &Drag, reply: &mut Reply<C>) {
        let is_plain = self.held(drag.modifiers) == [false; 2];
        // A press on a chosen entry may start a drag of all that are chosen.
        let waits = is_plain && self.selection.contains(position);
        if drag.phase == Phase::Press && !waits {
            self.select(self.going_to(position, drag.modifiers, Selection::toggled), reply);
        } else if drag.is_click() && is_plain {
            self.select(Selection::single(position), reply);
            if drag.clicks == 2 {
                reply.send((self.send)(Pick::Activate(position)));
            }
        }
    }

    /// Says whether it claims the key.
    pub fn hear_key(&self, press: &KeyPress, reply: &mut Reply<C>) -> bool {
        if press.modifiers.contains(Modifiers::ALT) {
            return false;
        }
        let current = self.selection.current();
        let height = reply.sight(self.space).map_or(0.0, |sight| sight.visible.height());
        if let Some(to) = self.lattice.step(current, press.key, height) {
            self.select(self.going_to(to, press.modifiers, Selection::moved), reply);
            // The user may have scrolled away from an entry that stays the current one.
            reply.change_view(self.space, ViewChange::Reveal(self.lattice.clearance(to)));
            return true;
        }
        match (press.key, current) {
            (Key::Enter, Some(current)) if press.modifiers.is_empty() => {
                reply.send((self.send)(Pick::Activate(current)));
            }
            (Key::Char(' '), Some(current)) => {
                self.select(self.going_to(current, press.modifiers, Selection::toggled), reply);
            }
            (Key::Char('a'), _) if self.held(press.modifiers) == [true, false] => {
                self.select(self.selection.clone().with(0..self.lattice.count), reply);
            }
            (Key::Left | Key::Right, _) => {
                let step = if press.key == Key::Left { SIDEWAYS_STEP } else { -SIDEWAYS_STEP };
                reply.change_view(self.space, ViewChange::Pan(Vec2::new(step, 0.0)));
            }
            _ => return false,
        }
        true
    }
}
