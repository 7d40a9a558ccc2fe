//! Where the panels are, as plain data.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::widgets::{Division, usable_share};
use crate::{Axis, Rect};

/// Where a panel floats that was given no place.
pub(super) const FIRST_FRAME: Rect = Rect::new(48.0, 48.0, 368.0, 288.0);

/// Panels behind one strip of tabs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Group<P> {
    /// From left to right.
    pub panels: Vec<P>,
    /// The position of the one that is shown.
    #[cfg_attr(feature = "serde", serde(default))]
    pub chosen: usize,
}

/// A part of the docked area.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Region<P> {
    /// The next two regions side by side, the left one with this share of the width.
    Row(f64),
    /// The next two regions one above the other, the upper one with this share of the height.
    Column(f64),
    /// A group.
    Tabs(Group<P>),
}

/// A group above the docked ones.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Floating<P> {
    /// Its panels.
    pub group: Group<P>,
    /// Its top left corner, from that of the dock.
    pub corner: [f64; 2],
    /// Its width and height.
    pub size: [f64; 2],
}

impl<P> Floating<P> {
    pub(super) fn new(group: Group<P>, frame: Rect) -> Self {
        Self { group, corner: [frame.x0, frame.y0], size: [frame.width(), frame.height()] }
    }

    pub(super) fn frame(&self) -> Rect {
        let ([x, y], [width, height]) = (self.corner, self.size);
        Rect::new(x, y, x + width, y + height)
    }
}

/// All panels of a [`Dock`](super::Dock), named by the app's own type `P`.
///
/// It changes by [`apply`](Self::apply). Any value can be shown, however it was edited: see
/// [`mend`](Self::mend).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default = "Arrangement::default"))]
pub struct Arrangement<P> {
    /// The tree of splits as a flat list: each split comes before its two parts.
    pub docked: Vec<Region<P>>,
    /// From back to front.
    pub floating: Vec<Floating<P>>,
    /// The panels that have been active, the latest first.
    pub recent: Vec<P>,
}

impl<P> Default for Arrangement<P> {
    fn default() -> Self {
        Self { docked: Vec::new(), floating: Vec::new(), recent: Vec::new() }
    }
}

impl<P: Clone + Eq + Hash> Arrangement<P> {
    /// One group.
    pub fn tabs(panels: impl IntoIterator<Item = P>) -> Self {
        let group = Group { panels: panels.into_iter().collect(), chosen: 0 };
        Self { docked: vec![Region::Tabs(group)], ..Self::default() }
    }

    /// Two arrangements side by side, the left one with `share` of the width.
    pub fn row(share: f64, left: Self, right: Self) -> Self {
        Self::joined(Region::Row(share), [left, right])
    }

    /// Two arrangements one above the other, the upper one with `share` of the height.
    pub fn column(share: f64, upper: Self, lower: Self) -> Self {
        Self::joined(Region::Column(share), [upper, lower])
    }

    fn joined(split: Region<P>, parts: [Self; 2]) -> Self {
        let mut whole = Self::default();
        whole.docked.extend(parts.iter().all(|part| !part.docked.is_empty()).then_some(split));
        for part in parts {
            whole.docked.extend(part.docked);
            whole.floating.extend(part.floating);
            whole.recent.extend(part.recent);
        }
        whole
    }

    /// The docked groups in reading order, then the floating ones.
    pub fn groups(&self) -> impl Iterator<Item = &Group<P>> {
        let docked = self.docked.iter().filter_map(|region| match region {
            Region::Tabs(group) => Some(group),
            _ => None,
        });
        docked.chain(self.floating.iter().map(|floating| &floating.group))
    }

    pub(super) fn groups_mut(&mut self) -> impl Iterator<Item = &mut Group<P>> {
        let docked = self.docked.iter_mut().filter_map(|region| match region {
            Region::Tabs(group) => Some(group),
            _ => None,
        });
        docked.chain(self.floating.iter_mut().map(|floating| &mut floating.group))
    }

    /// All panels.
    pub fn panels(&self) -> impl Iterator<Item = &P> {
        self.groups().flat_map(|group| &group.panels)
    }

    /// Among the panels that `fit`, the one that was active last, or else the first.
    pub fn last_active(&self, fits: impl Fn(&P) -> bool) -> Option<&P> {
        let is_open = |panel: &&P| self.panels().any(|open| open == *panel);
        self.recent.iter().filter(is_open).chain(self.panels()).find(|panel| fits(panel))
    }

    /// Makes it well-formed and loses no panel: a doubled panel keeps its first place, empty
    /// groups and splits with a part missing go, stray regions join a row, and numbers become
    /// usable.
    pub fn mend(&mut self) {
        let mut open = FxHashSet::default();
        for group in self.groups_mut() {
            group.panels.retain(|panel| open.insert(panel.clone()));
            group.chosen = group.chosen.min(group.panels.len().saturating_sub(1));
        }
        self.recent.retain(|panel| open.remove(panel));
        self.floating.retain(|floating| !floating.group.panels.is_empty());
        for floating in self.floating.iter_mut().filter(|it| !it.frame().is_finite()) {
            *floating = Floating::new(floating.group.clone(), FIRST_FRAME);
        }
        // From the end, both parts of a split are met before it. `filled` tells for each part
        // that still lacks its split whether it holds a panel.
        let (mut kept, mut filled) = (Vec::new(), Vec::new());
        for mut region in self.docked.drain(..).rev() {
            let (stays, holds_any) = match &mut region {
                Region::Tabs(group) => (!group.panels.is_empty(), !group.panels.is_empty()),
                Region::Row(share) | Region::Column(share) => {
                    *share = usable_share(*share);
                    let [first, second] = [filled.pop(), filled.pop()].map(|it| it == Some(true));
                    (first && second, first || second)
                }
            };
            filled.push(holds_any);
            kept.extend(stays.then_some(region));
        }
        let roots = filled.into_iter().filter(|&it| it).count();
        kept.extend(
            (1..roots).map(|left| Region::Row(usable_share(left as f64 / (left + 1) as f64))),
        );
        self.docked.extend(kept.into_iter().rev());
    }

    /// The room of each docked region within `bounds`. It must be mended.
    pub(super) fn rooms(&self, bounds: Rect) -> impl Iterator<Item = Room<'_, P>> {
        let mut waiting = vec![bounds];
        self.docked.iter().map_while(move |region| {
            let bounds = waiting.pop()?;
            let division = match *region {
                Region::Tabs(ref group) => return Some(Room::Group(group, bounds)),
                Region::Row(share) => Division { bounds, axis: Axis::Horizontal, share },
                Region::Column(share) => Division { bounds, axis: Axis::Vertical, share },
            };
            waiting.extend(division.parts().into_iter().rev());
            Some(Room::Split(division))
        })
    }
}

/// A region with its rectangle.
pub(super) enum Room<'a, P> {
    Group(&'a Group<P>, Rect),
    Split(Division),
}
