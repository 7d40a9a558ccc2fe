//! The changes that can be made to an arrangement.

use std::hash::Hash;
use std::ops::Range;

use super::arrangement::FIRST_FRAME;
use super::{Arrangement, Floating, Group, Region};
use crate::{Rect, Vec2};

/// How far each new floating panel is from the last.
const CASCADE: Vec2 = Vec2::new(24.0, 24.0);
/// The share that a panel gets at an edge of the whole dock.
const EDGE_SHARE: f64 = 0.3;

/// One of the four edges of a group or of the dock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

/// Where a panel can go. A group is named by any of its panels.
#[derive(Clone, Debug, PartialEq)]
pub enum Place<P> {
    /// Into this panel's group, before the tab that is now at this position, or last.
    Among(P, usize),
    /// Into one half of the room of this panel's group. A floating group takes it as a tab.
    Beside(P, Side),
    /// Along a whole edge of the dock.
    Edge(Side),
    /// Above the rest, counted from the dock's corner.
    Floating(Rect),
}

/// What a [`Dock`](super::Dock) sends, for [`Arrangement::apply`].
#[derive(Clone, Debug, PartialEq)]
pub enum DockCommand<P> {
    /// Brings a panel to the front and makes it the active one. One that is not open floats.
    Show(P),
    /// Takes a panel away.
    Close(P),
    /// Moves or opens a panel, and shows it. If the place is gone, it is only shown.
    Put(P, Place<P>),
    /// Gives the split at this position in [`Arrangement::docked`] this share.
    Resize(usize, f64),
    /// Moves or resizes the floating group of a panel.
    Frame(P, Rect),
}

impl<P: Clone + Eq + Hash> Arrangement<P> {
    /// Carries out a command. The result is [mended](Self::mend).
    pub fn apply(&mut self, command: DockCommand<P>) {
        self.mend();
        match command {
            DockCommand::Show(panel) => self.show(panel),
            DockCommand::Close(panel) => self.take_out(&panel),
            DockCommand::Put(panel, place) => {
                self.put(&panel, place);
                self.show(panel);
            }
            DockCommand::Resize(split, to) => {
                if let Some(Region::Row(share) | Region::Column(share)) = self.docked.get_mut(split)
                {
                    *share = to;
                }
            }
            DockCommand::Frame(panel, frame) => {
                if let Some(at) = self.floating_position(&panel) {
                    self.floating[at] = Floating::new(self.floating[at].group.clone(), frame);
                }
            }
        }
        self.mend();
    }

    fn floating_position(&self, panel: &P) -> Option<usize> {
        self.floating.iter().position(|floating| floating.group.panels.contains(panel))
    }

    fn show(&mut self, panel: P) {
        if !self.panels().any(|open| *open == panel) {
            self.put(&panel, Place::Floating(self.next_frame()));
        }
        for group in self.groups_mut() {
            group.chosen = group.panels.iter().position(|it| *it == panel).unwrap_or(group.chosen);
        }
        if let Some(at) = self.floating_position(&panel) {
            self.floating[at..].rotate_left(1);
        }
        self.recent.insert(0, panel);
    }

    pub(super) fn next_frame(&self) -> Rect {
        FIRST_FRAME + CASCADE * self.floating.len() as f64
    }

    /// Leaves its group in place even if that is now empty, so that positions hold.
    fn take_out(&mut self, panel: &P) {
        for group in self.groups_mut() {
            if let Some(at) = group.panels.iter().position(|it| it == panel) {
                group.panels.remove(at);
                group.chosen -= usize::from(at < group.chosen);
            }
        }
    }

    fn put(&mut self, panel: &P, place: Place<P>) {
        let alone = Group { panels: vec![panel.clone()], chosen: 0 };
        match place {
            Place::Among(member, position) => self.put_among(panel, &member, position),
            Place::Beside(member, side) => {
                let holds =
                    |it: &Region<P>| matches!(it, Region::Tabs(it) if it.panels.contains(&member));
                match self.docked.iter().position(holds) {
                    Some(at) => {
                        self.take_out(panel);
                        self.split(at..at + 1, side, 0.5, alone);
                    }
                    None => self.put_among(panel, &member, usize::MAX),
                }
            }
            Place::Edge(side) => {
                self.take_out(panel);
                self.split(0..self.docked.len(), side, EDGE_SHARE, alone);
            }
            Place::Floating(frame) => {
                self.take_out(panel);
                self.floating.push(Floating::new(alone, frame));
            }
        }
    }

    fn put_among(&mut self, panel: &P, member: &P, position: usize) {
        let target = self.groups().enumerate().find(|(_, group)| group.panels.contains(member));
        let Some((target, group)) = target else { return };
        let position = group.panels.iter().take(position).filter(|it| *it != panel).count();
        self.take_out(panel);
        if let Some(group) = self.groups_mut().nth(target) {
            group.panels.insert(position, panel.clone());
        }
    }

    /// Gives `group` a `share` of the room of the region that spans `old`.
    fn split(&mut self, old: Range<usize>, side: Side, share: f64, group: Group<P>) {
        let (split, at) = match side {
            Side::Left => (Region::Row(share), old.start),
            Side::Right => (Region::Row(1.0 - share), old.end),
            Side::Top => (Region::Column(share), old.start),
            Side::Bottom => (Region::Column(1.0 - share), old.end),
        };
        self.docked.insert(at, Region::Tabs(group));
        self.docked.insert(old.start, split);
    }
}
