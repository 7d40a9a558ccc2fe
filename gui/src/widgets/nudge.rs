//! The keys that move and remove a handle.

use crate::{Key, KeyPress, Modifiers, Vec2};

/// Shift slows a drag or an arrow by this factor.
pub(super) const FINE: f64 = 0.1;
const STEP: f64 = 0.01;

/// How far an arrow moves a handle, as a share of its range, with y downwards.
pub(super) fn nudge(press: &KeyPress) -> Option<Vec2> {
    let direction = match press.key {
        _ if !Modifiers::SHIFT.contains(press.modifiers) => return None,
        Key::Left => Vec2::new(-1.0, 0.0),
        Key::Right => Vec2::new(1.0, 0.0),
        Key::Up => Vec2::new(0.0, -1.0),
        Key::Down => Vec2::new(0.0, 1.0),
        _ => return None,
    };
    Some(direction * STEP * if press.modifiers.is_empty() { 1.0 } else { FINE })
}

/// A control with handles claims this key even where it has none to remove, since the app would
/// take it to mean the thing that the control belongs to.
pub(super) fn is_removal(press: &KeyPress) -> bool {
    matches!(press.key, Key::Delete | Key::Backspace)
}
