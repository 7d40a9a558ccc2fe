//! Flying with the keys, while the right button is held or in a mode of its own.

use std::time::Duration;

use werkbank_app::{Hint, Keys};
use werkbank_gui::{Key, KeyPress, Layout, Modifiers, Rect, Role};
use werkbank_scene::glam::Vec3;

use crate::tools::Tool;
use crate::viewer::Command;

/// These keys mean other things when nobody flies.
const SCOPE: &str = "flight";
const WAYS: [(&str, &str, &[&str], Vec3); 6] = [
    ("flight.forward", "Fly forward", &["W", "Up"], Vec3::NEG_Z),
    ("flight.left", "Fly left", &["A", "Left"], Vec3::NEG_X),
    ("flight.back", "Fly back", &["S", "Down"], Vec3::Z),
    ("flight.right", "Fly right", &["D", "Right"], Vec3::X),
    ("flight.down", "Fly down", &["Q"], Vec3::NEG_Y),
    ("flight.up", "Fly up", &["E"], Vec3::Y),
];
/// In a second it covers this share of the way to the target, until the wheel changes that.
const USUAL_PACE: f32 = 0.5;
/// How much faster it is with Shift.
const HURRY: f32 = 4.0;
/// The seconds between its steps.
const STEP: f64 = 1.0 / 60.0;
/// After a longer stall it does not leap ahead.
const LONGEST_STEP: f64 = 1.0;

pub(crate) fn bind_keys(keys: Keys) -> Keys {
    if keys.bindings().iter().any(|binding| binding.scope == Some(SCOPE)) {
        return keys;
    }
    let own = WAYS.iter().fold(Keys::default(), |own, it| own.bind(it.0, it.1, it.0, it.2));
    keys.with_scope(SCOPE, own)
}

fn way_of(keys: &Keys, key: Key) -> Option<Vec3> {
    let action = keys.action_in(Some(SCOPE), &KeyPress::new(Modifiers::empty(), key))?;
    WAYS.iter().find(|it| it.0 == action).map(|it| it.3)
}

#[derive(Default)]
pub(crate) struct Flight {
    pub is_mode: bool,
    /// While the right button is down, whether it has flown since.
    pub held: Option<bool>,
    /// How many times the wheel has doubled its speed.
    doublings: f32,
    /// Where the keys have led since which moment.
    course: (Vec3, f64),
    /// The keys that go along the ground, and down and up.
    key_names: [String; 2],
}

impl Flight {
    pub fn is_under_way(&self) -> bool {
        self.is_mode || self.held.is_some()
    }

    pub fn is_moving(&self) -> bool {
        self.course.0 != Vec3::ZERO
    }

    /// The right button has gone down or up. What was flown belongs to that drag, and so ends.
    pub fn hold(&mut self, is_down: bool) {
        (self.held, self.course.0) = (is_down.then_some(false), Vec3::ZERO);
    }

    pub fn speed_up(&mut self, factor: f32) {
        self.doublings = (self.doublings + factor.log2()).clamp(-10.0, 10.0);
        self.held = self.held.map(|_| true);
    }

    /// In metres a second, for a camera that is so far from its target.
    pub fn speed(&self, distance: f32) -> f32 {
        distance * USUAL_PACE * self.doublings.exp2()
    }

    /// How far the keys have taken it since the last step, in seconds at its usual speed.
    pub fn step(&mut self, layout: &mut Layout<Command>, keys: &Keys) -> Option<Vec3> {
        let names = |ways: &[(&str, _, _, _)]| {
            Vec::from_iter(ways.iter().map(|it| keys.hint(it.0))).join(" ")
        };
        self.key_names = [names(&WAYS[..4]), names(&WAYS[4..])];
        let held = layout.held_keys().iter().filter(|_| self.is_under_way());
        let hurry = if layout.modifiers().contains(Modifiers::SHIFT) { HURRY } else { 1.0 };
        let way =
            held.filter_map(|&key| way_of(keys, key)).sum::<Vec3>().normalize_or_zero() * hurry;
        let (now, (old, since)) = (layout.now(), self.course);
        let is_due = way != old || now - since >= STEP / 2.0;
        if is_due {
            self.course = (way, now);
        }
        if self.is_moving() {
            self.held = self.held.map(|_| true);
            layout
                .add(("flight", now.to_bits()), Rect::ZERO)
                .on_timeout(Duration::from_secs_f64(STEP), Command::Nothing);
        }
        if self.is_mode {
            let keys = keys.clone();
            layout.add("flying", Rect::ZERO).label(Role::Group, "Flying").shortcuts(move |press| {
                let is_own = (press.modifiers - Modifiers::SHIFT).is_empty()
                    && way_of(&keys, press.key).is_some();
                let leaves = press.plain() == Some(Key::Escape);
                leaves.then_some(Command::Tool(Tool::Fly)).or(is_own.then_some(Command::Nothing))
            });
        }
        Some(old * (now - since).min(LONGEST_STEP) as f32).filter(|&it| is_due && it != Vec3::ZERO)
    }

    pub fn hints(&self) -> Vec<Hint> {
        let [level, upright] = self.key_names.clone();
        if !self.is_under_way() {
            return vec![(format!("Right button + {level}"), "fly")];
        }
        let mut hints = vec![(level, "fly"), (upright, "down, up")];
        hints.extend([("Shift".into(), "faster"), ("Wheel".into(), "speed")]);
        hints.extend(self.is_mode.then(|| ("Esc".into(), "stop")));
        hints
    }
}
