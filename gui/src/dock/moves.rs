//! Rearranging without dragging: the keys and the context menu of a tab.

use std::hash::Hash;

use super::floating::{Pull, confined};
use super::pane::Pane;
use super::{DockCommand, Place, Side};
use crate::widgets::MenuEntry;
use crate::{Key, KeyPress, Modifiers, Vec2};

/// How far a key moves or resizes a floating group.
const STEP: f64 = 16.0;
const SIDES: [(Side, &str, Key, Vec2); 4] = [
    (Side::Left, "Left", Key::Left, Vec2::new(-STEP, 0.0)),
    (Side::Right, "Right", Key::Right, Vec2::new(STEP, 0.0)),
    (Side::Top, "Above", Key::Up, Vec2::new(0.0, -STEP)),
    (Side::Bottom, "Below", Key::Down, Vec2::new(0.0, STEP)),
];

impl<P: Clone + Eq + Hash> Pane<P> {
    fn put(&self, tab: usize, place: Place<P>) -> DockCommand<P> {
        DockCommand::Put(self.group.panels[tab].clone(), place)
    }

    /// Swaps a tab with its neighbour, if it has one on that side.
    fn shifted(&self, tab: usize, side: Side) -> Option<DockCommand<P>> {
        let position = match side {
            Side::Left => tab.checked_sub(1)?,
            Side::Right if tab + 1 < self.tabs.len() => tab + 2,
            _ => return None,
        };
        Some(self.put(tab, Place::Among(self.panel().clone(), position)))
    }

    /// Splits a tab off its group, or else takes it to that edge of the dock.
    fn sent_aside(&self, tab: usize, side: Side) -> DockCommand<P> {
        let splits = self.frame.is_none() && self.tabs.len() > 1;
        let beside = Place::Beside(self.panel().clone(), side);
        self.put(tab, if splits { beside } else { Place::Edge(side) })
    }

    /// Floats a docked tab, and docks a floating one.
    fn switched(&self, tab: usize) -> DockCommand<P> {
        let frame = confined(self.next_frame, self.dock.size());
        let is_docked = self.frame.is_none();
        self.put(tab, if is_docked { Place::Floating(frame) } else { Place::Edge(Side::Right) })
    }

    pub fn command_for(&self, tab: usize, press: &KeyPress) -> Option<DockCommand<P>> {
        if press.is(Modifiers::ALT, Key::Enter) {
            return Some(self.switched(tab));
        }
        let (side, _, _, step) = SIDES.into_iter().find(|side| side.2 == press.key)?;
        let pull = match press.modifiers {
            Modifiers::SHIFT => return self.shifted(tab, side),
            Modifiers::ALT => return Some(self.sent_aside(tab, side)),
            Modifiers::CTRL => Pull::Both,
            held if held == Modifiers::CTRL | Modifiers::SHIFT => Pull::End,
            _ => return None,
        };
        Some(DockCommand::Frame(self.panel().clone(), self.frame?.pulled([pull; 2], step)))
    }

    /// `others` are the other groups.
    pub fn menu<'a>(
        &self,
        tab: usize,
        others: impl Iterator<Item = &'a Self>,
    ) -> Vec<MenuEntry<DockCommand<P>>>
    where
        P: 'a,
    {
        let close = DockCommand::Close(self.group.panels[tab].clone());
        let shift = |label, side, keys| {
            let command = self.shifted(tab, side);
            let is_possible = command.is_some();
            let command = command.unwrap_or_else(|| DockCommand::Show(self.panel().clone()));
            MenuEntry::new(label, command).shortcut(keys).enabled(is_possible)
        };
        let aside = SIDES.map(|(side, label, key, _)| {
            MenuEntry::new(label, self.sent_aside(tab, side)).shortcut(format!("Alt+{key:?}"))
        });
        let groups: Vec<_> = others.map(|other| self.submenu_for(tab, other)).collect();
        let has_others = !groups.is_empty();
        vec![
            MenuEntry::new(if self.frame.is_none() { "Float" } else { "Dock" }, self.switched(tab))
                .shortcut("Alt+Enter"),
            MenuEntry::submenu("Split off", aside.into()),
            MenuEntry::submenu("Move to", groups).enabled(has_others),
            shift("Move left", Side::Left, "Shift+Left"),
            shift("Move right", Side::Right, "Shift+Right"),
            MenuEntry::separator(),
            MenuEntry::new("Close", close).shortcut("Ctrl+W").enabled(self.tabs[tab].closable),
        ]
    }

    fn submenu_for(&self, tab: usize, other: &Self) -> MenuEntry<DockCommand<P>> {
        let member = || other.panel().clone();
        let among = MenuEntry::new("As a tab", self.put(tab, Place::Among(member(), usize::MAX)));
        let beside = SIDES.map(|(side, label, ..)| {
            MenuEntry::new(label, self.put(tab, Place::Beside(member(), side)))
                .enabled(other.frame.is_none())
        });
        MenuEntry::submenu(other.title(), [among].into_iter().chain(beside).collect())
    }
}
