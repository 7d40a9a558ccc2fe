//! Numbers that glide to their target.

use rustc_hash::FxHashMap;

use crate::Id;

/// Seconds on the user interface's clock.
pub(crate) type Seconds = f64;

/// How long anything takes to glide.
pub(crate) const GLIDE: Seconds = 0.16;

/// From 0 at `start` to 1 a glide later, quickly at first so that input feels direct.
pub(crate) fn eased(start: Seconds, now: Seconds) -> f64 {
    1.0 - (1.0 - ((now - start) / GLIDE).clamp(0.0, 1.0)).powi(3)
}

#[derive(Clone, Copy)]
struct Transition {
    from: f64,
    to: f64,
    start: Seconds,
}

impl Transition {
    fn at(self, now: Seconds) -> f64 {
        self.to + (self.from - self.to) * (1.0 - eased(self.start, now))
    }
}

/// The transitions of the last layout, and of the one being built.
#[derive(Default)]
pub(crate) struct Transitions {
    previous: FxHashMap<Id, Transition>,
    current: FxHashMap<Id, Transition>,
    moving: bool,
}

impl Transitions {
    pub fn begin_layout(&mut self) {
        self.previous = std::mem::take(&mut self.current);
        self.moving = false;
    }

    pub fn value(&mut self, id: Id, to: f64, now: Seconds) -> f64 {
        let to = if to.is_finite() { to } else { 0.0 };
        let transition = match self.previous.get(&id) {
            Some(known) if known.to == to => *known,
            Some(known) => Transition { from: known.at(now), to, start: now },
            None => Transition { from: to, to, start: now },
        };
        self.current.insert(id, transition);
        let value = transition.at(now);
        self.moving |= transition.from != to && now < transition.start + GLIDE;
        value
    }

    /// Whether the last layout saw a value short of its target.
    pub fn is_moving(&self) -> bool {
        self.moving
    }
}
