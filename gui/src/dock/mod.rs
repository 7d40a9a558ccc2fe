//! Docking: panels in tabs, splits and floating frames, which the user rearranges.
//!
//! The app keeps an [`Arrangement`], shows it with a [`Dock`], and applies the [`DockCommand`]s
//! that this sends.
//!
//! A tab is dragged onto a strip, or onto the middle or an edge of a group. Dropped on the middle
//! of its own group or outside the dock, it floats. Its context menu does the same, and so do
//! these keys once Tab has reached it:
//!
//! | Keys | Effect |
//! | --- | --- |
//! | Shift+Left, Shift+Right | Move it along its strip |
//! | Alt+arrow | Split it off; a lone or floating tab goes to that edge of the dock |
//! | Alt+Enter | Float it, or dock it |
//! | Ctrl+arrow, Ctrl+Shift+arrow | Move and resize its floating group |
//!
//! ```
//! use werkbank_gui::dock::{Arrangement, Dock, DockCommand};
//! use werkbank_gui::widgets::{self, Tab};
//! use werkbank_gui::{App, Driver, Layout, TextStyle};
//!
//! struct Studio(Arrangement<char>);
//!
//! impl App for Studio {
//!     type Command = DockCommand<char>;
//!
//!     fn layout(&mut self, layout: &mut Layout<Self::Command>) {
//!         let dock = Dock::new("Studio", &self.0, |panel| Tab::new("view", *panel));
//!         dock.show(layout, layout.window(), |command| command, |layout, panel, rooms| {
//!             let style = TextStyle::body(layout.theme().text);
//!             widgets::label(layout, &panel.to_string(), rooms.content, style);
//!         });
//!     }
//!
//!     fn update(&mut self, command: Self::Command) {
//!         self.0.apply(command);
//!     }
//! }
//!
//! let mut driver = Driver::new(Studio(Arrangement::tabs(['A', 'B'])));
//! driver.drag_onto("view: B", "Right of view: A")?;
//! assert_eq!(driver.app().0.groups().count(), 2);
//! # Ok::<(), werkbank_gui::DriveError>(())
//! ```

mod arrangement;
mod command;
mod floating;
mod moves;
mod pane;
mod targets;

use std::hash::Hash;
use std::rc::Rc;

pub use arrangement::{Arrangement, Floating, Group, Region};
pub use command::{DockCommand, Place, Side};

use self::arrangement::Room;
use self::floating::{Frame, confined};
use self::pane::Pane;
use self::targets::Dragged;
use crate::widgets::{Division, Filled, PaneRooms, Tab};
use crate::{Layout, Placement, Rect, Role};

/// A split's position among the docked regions, and its rectangle.
type Split = (usize, Division);

/// Shows an [`Arrangement`].
pub struct Dock<'a, P> {
    label: &'a str,
    arrangement: Arrangement<P>,
    tab: Box<dyn Fn(&P) -> Tab + 'a>,
}

impl<'a, P: Clone + Eq + Hash + 'static> Dock<'a, P> {
    /// `tab` says what a panel's tab reads.
    pub fn new(label: &'a str, arrangement: &Arrangement<P>, tab: impl Fn(&P) -> Tab + 'a) -> Self {
        let mut arrangement = arrangement.clone();
        arrangement.mend();
        Self { label, arrangement, tab: Box::new(tab) }
    }

    /// Adds it to the layout. Floating groups stay inside `bounds`.
    ///
    /// `build` lays out each panel that is shown. It is clipped to its group and has a scope of
    /// its own, so the panel's scrolling, zoom and focus go where the panel goes.
    pub fn show<C: 'static>(
        self,
        layout: &mut Layout<C>,
        bounds: Rect,
        send: impl Fn(DockCommand<P>) -> C + Clone + 'static,
        mut build: impl FnMut(&mut Layout<C>, &P, PaneRooms),
    ) {
        let (panes, splits) = self.divide(bounds);
        let dock = layout.id(("dock", self.label));
        let dragged = layout.carried::<Dragged<P>>().filter(|it| it.dock == dock).cloned();
        let mut show_pane = |layout: &mut Layout<C>, pane: &Rc<Pane<P>>| {
            let Filled { places, rest } =
                layout.nest(send.clone(), |layout| pane.show_chrome(layout, dock, &panes));
            let corner = pane.bounds.origin().to_vec2();
            let rooms = PaneRooms { tools: rest - corner, content: pane.content() - corner };
            layout.placed(("panel", pane.panel()), pane.bounds, Placement::default(), |layout| {
                build(layout, pane.panel(), rooms);
            });
            layout.nest(send.clone(), |layout| {
                pane.show_overlay(layout, rest);
                dragged.iter().for_each(|it| it.show_targets(layout, pane, places.clone()));
            });
        };
        let (docked, floating) = panes.split_at(panes.len() - self.arrangement.floating.len());
        layout.scope(dock, |layout| {
            (layout.add("backing", bounds).label(Role::Group, self.label))
                .paint(|painter| painter.rect(painter.bounds, painter.theme.canvas));
            docked.iter().for_each(|pane| show_pane(layout, pane));
            layout.nest(send.clone(), |layout| {
                for (number, (split, division)) in (1..).zip(splits) {
                    let resize = move |share| DockCommand::Resize(split, share);
                    division.show_line(layout, &format!("Divider {number}"), resize);
                }
                if let Some(dragged) = &dragged {
                    dragged.show_outside(layout, bounds);
                    if docked.is_empty() {
                        dragged.show_vacancy(layout, bounds);
                    }
                }
            });
            floating.iter().for_each(|pane| show_pane(layout, pane));
        });
    }

    /// The groups from back to front, and the splits.
    fn divide(&self, dock: Rect) -> (Vec<Rc<Pane<P>>>, Vec<Split>) {
        let active = self.arrangement.last_active(|_| true);
        let pane = |group: &Group<P>, bounds, frame| {
            Rc::new(Pane {
                group: group.clone(),
                tabs: group.panels.iter().map(&self.tab).collect(),
                bounds,
                frame,
                dock,
                next_frame: self.arrangement.next_frame(),
                is_active: active.is_some_and(|active| group.panels.contains(active)),
            })
        };
        let (mut panes, mut splits) = (Vec::new(), Vec::new());
        for (position, room) in self.arrangement.rooms(dock).enumerate() {
            match room {
                Room::Group(group, bounds) => panes.push(pane(group, bounds, None)),
                Room::Split(division) => splits.push((position, division)),
            }
        }
        for floating in &self.arrangement.floating {
            let frame = Frame { bounds: confined(floating.frame(), dock.size()), dock };
            panes.push(pane(&floating.group, frame.outline(), Some(frame)));
        }
        (panes, splits)
    }
}
