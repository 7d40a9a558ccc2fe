//! One group on screen: its backing and its strip of tabs.

use std::hash::Hash;
use std::rc::Rc;

use super::floating::{Frame, GRIP, Pull};
use super::targets::Dragged;
use super::{DockCommand, Group};
use crate::widgets::{
    Filled, Strip, TAB_STRIP, Tab, TabChange, context_menu, paint_floating, paint_strip_line,
};
use crate::{Cut, Flags, Id, Layout, Rect, Role};

/// The strip of a floating group always has this much to be moved by.
const HANDLE: f64 = 24.0;

/// A group that has panels, with all that its handlers need to know.
pub(super) struct Pane<P> {
    pub group: Group<P>,
    /// One per panel.
    pub tabs: Vec<Tab>,
    pub bounds: Rect,
    /// Set if it floats.
    pub frame: Option<Frame>,
    pub dock: Rect,
    /// Where a key or the menu sets a panel afloat.
    pub next_frame: Rect,
    pub is_active: bool,
}

impl<P> Pane<P> {
    /// The panel that is shown.
    pub fn panel(&self) -> &P {
        &self.group.panels[self.group.chosen]
    }

    pub fn title(&self) -> String {
        self.tabs[self.group.chosen].label()
    }

    /// All below the strip, clear of the grips and round corners of a floating group.
    pub fn content(&self) -> Rect {
        let margin = if self.frame.is_some() { GRIP } else { 0.0 };
        let mut content = self.bounds.shrink(margin, 0.0);
        content.cut_top(TAB_STRIP);
        content.cut_bottom(margin);
        content
    }
}

impl<P: Clone + Eq + Hash + 'static> Pane<P> {
    /// What lies beneath the panel. Keys are made from panels, never from places, so that the
    /// focus stays with a tab that moves.
    pub fn show_chrome(
        self: &Rc<Self>,
        layout: &mut Layout<DockCommand<P>>,
        dock: Id,
        all: &[Rc<Self>],
    ) -> Filled {
        let (panel, mut room) = (self.panel(), self.bounds);
        let backing = layout.add(("pane", panel), room);
        backing.label(Role::Group, format!("{} panel", self.title()));
        match self.frame {
            // It takes presses, lest they pan a canvas that the dock lies on.
            Some(_) => paint_floating(backing.flags(Flags::DRAG_FOCUS), 8.0),
            None => _ = backing.paint(|it| it.rect(it.bounds, it.theme.panel)),
        }
        let mut room = room.cut_top(TAB_STRIP);
        let bar = layout.add(("strip", panel), room).paint(paint_strip_line);
        if let Some(frame) = self.frame {
            frame.attach(bar, room.origin(), panel.clone(), [Pull::Both; 2]);
            let handle = room.cut_right(HANDLE);
            let dots = layout.add(("handle", panel), handle);
            dots.label(Role::Button, format!("Move {}", self.title())).paint(|painter| {
                for (x, y) in
                    [-3.0, 1.0].into_iter().flat_map(|x| [-5.0, -1.0, 3.0].map(|y| (x, y)))
                {
                    let corner = painter.bounds.center().floor() + (x, y);
                    let dot = Rect::from_origin_size(corner, (2.0, 2.0));
                    painter.rounded(dot, 1.0, painter.theme.muted);
                }
            });
            frame.attach(dots, handle.origin(), panel.clone(), [Pull::Both; 2]);
        }
        let keys: Vec<Id> = self.group.panels.iter().map(|panel| dock.child(panel)).collect();
        let (pane, listener) = (Rc::clone(self), Rc::clone(self));
        let strip = Strip {
            tabs: &self.tabs,
            keys: &keys,
            chosen: self.group.chosen,
            is_lit: self.is_active,
            send: Rc::new(move |change| match change {
                TabChange::Choose(tab) => DockCommand::Show(pane.group.panels[tab].clone()),
                TabChange::Close(tab) => DockCommand::Close(pane.group.panels[tab].clone()),
            }),
        };
        let further_keys = Rc::new(move |tab, press: &_| listener.command_for(tab, press));
        let filled = strip.show(layout, room, further_keys, |tab, item| {
            let (panel, size) = (self.group.panels[tab].clone(), self.bounds.size());
            item.draggable(self.tabs[tab].label(), Dragged { dock, panel, size });
        });
        for &(tab, bounds) in &filled.places {
            let others = all.iter().filter(|other| !Rc::ptr_eq(other, self)).map(Rc::as_ref);
            context_menu(layout, keys[tab], bounds, || self.menu(tab, others));
        }
        filled
    }

    /// What lies on top of the panel: a press inside makes it the active one.
    pub fn show_overlay(&self, layout: &mut Layout<DockCommand<P>>, tools: Rect) {
        for (part, bounds) in [("tools", tools), ("content", self.content())] {
            let item = layout.add((part, self.panel()), bounds);
            if !self.is_active {
                item.on_secondary_focus(DockCommand::Show(self.panel().clone()));
            }
        }
        if let Some(frame) = self.frame {
            frame.show_grips(layout, self.panel(), &self.title());
        }
    }
}
