//! The pointer: hover, the focus point, and drags.

use super::Ui;
use crate::list::Depth;
use crate::space::Kind;
use crate::transition::Seconds;
use crate::{App, Cursor, Drag, Flags, Id, Item, MouseButton, Phase, Point, Vec2};

/// A press that stays within this many units is a click.
const TREMBLE: f64 = 3.0;
/// On a canvas, a press on what only takes clicks has to go this far to pan.
const TREMBLE_ON_CANVAS: f64 = 7.0;
const DOUBLE_CLICK: Seconds = 0.4;
const TOOLTIP_DELAY: Seconds = 0.6;

#[derive(Default)]
pub(super) struct Pointer {
    /// In device pixels.
    pub position: Option<Point>,
    pub hovered: Option<Id>,
    /// When the hover began, unless a click or key has since dismissed its tooltip.
    pub resting_since: Option<Seconds>,
    grip: Option<Grip>,
    last_press: Option<(Point, Seconds, MouseButton, u32)>,
}

impl Pointer {
    /// Says whether a button is down, which then no longer drags a rectangle or a space.
    pub fn let_go_of_item(&mut self) -> bool {
        self.grip.as_mut().map(|grip| (grip.item, grip.space) = (None, None)).is_some()
    }

    /// While a button is down, the letter that was held when it was pressed.
    pub fn letter_of_drag(&self) -> Option<Option<char>> {
        self.grip.map(|grip| grip.letter)
    }

    pub fn is_dragging_item(&self) -> bool {
        self.grip.is_some_and(|grip| grip.moved && grip.item.is_some())
    }
}

/// A button that is down.
#[derive(Clone, Copy)]
struct Grip {
    button: MouseButton,
    /// The rectangle with the drag focus.
    item: Option<Id>,
    /// The space that pans when no rectangle has it.
    space: Option<Id>,
    start: Point,
    last: Point,
    moved: bool,
    clicks: u32,
    letter: Option<char>,
}

impl<A: App> Ui<A> {
    /// The shape that the pointer should have.
    pub fn cursor(&self) -> Cursor {
        match self.pointer.grip {
            _ if self.carried.is_some() => Cursor::Grabbing,
            Some(Grip { item: None, space: Some(_), moved: true, .. }) => Cursor::Grabbing,
            _ => self.hovered_depth().map_or(Cursor::Arrow, |depth| self.list.body(depth).cursor),
        }
    }

    pub(crate) fn pointer_position(&self) -> Option<Point> {
        self.pointer.position
    }

    pub(crate) fn is_under_pointer(&self, id: Id) -> bool {
        self.pointer.position.and_then(|at| self.first_under(at, Flags::DRAG_FOCUS)) == Some(id)
    }

    pub(super) fn hovered_depth(&self) -> Option<Depth> {
        self.list.depth_of(self.pointer.hovered?)
    }

    /// The hovered rectangle, if its look follows the pointer.
    pub(super) fn tracker(&self) -> Option<Depth> {
        self.hovered_depth().filter(|&depth| self.list.has(depth, Flags::TRACK_POINTER))
    }

    pub(super) fn drag_focus(&self) -> Option<Id> {
        self.pointer.grip?.item
    }

    pub(super) fn is_dragging(&self) -> bool {
        self.pointer.grip.is_some()
    }

    /// When the hovered rectangle's tooltip appears, or appeared.
    pub(super) fn tooltip_start(&self) -> Option<Seconds> {
        let has_tooltip = !self.list.body(self.hovered_depth()?).tooltip.is_empty();
        Some(self.pointer.resting_since.filter(|_| has_tooltip)? + TOOLTIP_DELAY)
    }

    pub(super) fn tooltip_due(&self) -> Option<Seconds> {
        self.tooltip_start().filter(|&start| start > self.now)
    }

    /// Finds what is under the pointer, which also changes when the list moves beneath it.
    pub(super) fn update_hover(&mut self) {
        let hovered = match (self.pointer.grip, self.pointer.position) {
            // What is carried can open a tab on its way.
            (_, Some(at)) if self.carried.is_some() => (self.list.under(at).into_iter())
                .map(|depth| &self.list.items[depth])
                .find(|item| item.hover.is_some())
                .map(Item::id),
            (Some(grip), _) => grip.item,
            (None, position) => (position.into_iter().flat_map(|at| self.list.under(at)))
                .map(|depth| &self.list.items[depth])
                .find(|it| {
                    it.body.flags.intersects(Flags::DRAG_FOCUS | Flags::TRACK_POINTER)
                        || it.hover.is_some()
                        || !it.body.tooltip.is_empty()
                })
                .map(Item::id),
        };
        self.needs_frame |= hovered != self.pointer.hovered;
        self.pointer.hovered = hovered;
    }

    pub(super) fn move_pointer(&mut self, position: Option<Point>) {
        self.pointer.position = position.filter(|position| position.is_finite());
        let hovered = self.pointer.hovered;
        self.update_hover();
        if hovered != self.pointer.hovered {
            self.pointer.resting_since = Some(self.now);
        }
        if (hovered != self.pointer.hovered || self.tracker().is_some())
            && let Some(depth) =
                self.hovered_depth().filter(|&it| self.list.items[it].hover.is_some())
        {
            self.call(depth, |item, reply| item.hover.as_ref().map(|handler| handler(reply)));
        }
        self.needs_frame |= self.carried.is_some() || self.tracker().is_some();
        let (Some(mut grip), Some(position)) = (self.pointer.grip, self.pointer.position) else {
            return;
        };
        let depth = grip.item.and_then(|id| self.list.depth_of(id));
        let yields =
            grip.space.is_some() && depth.is_some_and(|it| self.list.has(it, Flags::YIELD_DRAG));
        let tremble = match depth {
            _ if yields => TREMBLE_ON_CANVAS,
            Some(depth) if self.list.has(depth, Flags::FINE_DRAG) => 0.0,
            _ => TREMBLE,
        };
        grip.moved |= position.distance(grip.start) > tremble * self.scale;
        if !grip.moved {
            return;
        }
        if yields {
            grip.item = None;
        }
        let distance = position - grip.last;
        grip.last = position;
        self.pointer.grip = Some(grip);
        match (grip.item, grip.space) {
            (None, Some(space)) => _ = self.push_space(space, distance),
            _ => self.tell(grip, Phase::Move, distance),
        }
    }

    pub(super) fn press(&mut self, button: MouseButton) {
        // If this button counts as down, its release went to another window.
        self.release(button);
        let (None, Some(position)) = (self.pointer.grip, self.pointer.position) else { return };
        self.pointer.resting_since = None;
        let pans = button == MouseButton::Middle;
        if !pans {
            self.set_focus_point(position);
        }
        let clicks = match self.pointer.last_press {
            Some((at, time, last, clicks))
                if last == button
                    && self.event_time - time < DOUBLE_CLICK
                    && at.distance(position) <= 2.0 * TREMBLE * self.scale =>
            {
                clicks + 1
            }
            _ => 1,
        };
        self.pointer.last_press = Some((position, self.event_time, button, clicks));
        self.gesture.0 += 1;
        let space = Some(self.space_under_pointer())
            .filter(|&space| {
                pans || matches!(self.kind_of(space), Some(Kind::Diagram | Kind::Picture))
            })
            .map(|space| self.list.spaces[space.0].id);
        let flag =
            if button == MouseButton::Primary { Flags::DRAG_FOCUS } else { Flags::CONTEXT_FOCUS };
        let item = match pans {
            true => self.steered_item().map(|depth| self.list.body(depth).id),
            false => self.first_under(position, flag),
        };
        let (start, letter) = (position, self.held_letter);
        let grip = Grip { button, item, space, start, last: start, moved: false, clicks, letter };
        self.pointer.grip = Some(grip);
        self.tell(grip, Phase::Press, Vec2::ZERO);
    }

    /// Clicks the middle of a rectangle, for the keyboard and screen readers.
    pub(super) fn click(&mut self, id: Id, button: MouseButton) {
        for phase in [Phase::Press, Phase::Release] {
            let Some(depth) = self.list.depth_of(id) else { return };
            let start = self.list.device_bounds(depth).intersect(self.list.space_of(depth).clip);
            let start =
                if start.area() > 0.0 { start } else { self.list.device_bounds(depth) }.center();
            let grip = Grip {
                button,
                item: Some(id),
                space: None,
                start,
                last: start,
                moved: false,
                clicks: 1,
                letter: None,
            };
            self.tell(grip, phase, Vec2::ZERO);
            self.refresh();
        }
    }

    pub(super) fn first_under(&self, position: Point, flag: Flags) -> Option<Id> {
        let depth = self.list.under(position).into_iter().find(|&it| self.list.has(it, flag))?;
        Some(self.list.body(depth).id)
    }

    pub(super) fn set_secondary_focus(&mut self, position: Point) {
        let hits = self.list.under(position).into_iter().map(|depth| self.list.body(depth));
        let active = hits.filter(|body| body.flags.contains(Flags::SECONDARY_FOCUS));
        self.secondary_focus = active.map(|body| body.id).collect();
        self.needs_frame = true;
    }

    /// Hands out the secondary focus and the key focus for a press at `position`.
    fn set_focus_point(&mut self, position: Point) {
        self.set_secondary_focus(position);
        self.displaced_focus.clear();
        // A rectangle that took the focus by itself keeps it when it is clicked.
        let pressed = self.first_under(position, Flags::DRAG_FOCUS);
        let kept = self.key_focus.filter(|_| self.key_focus == pressed);
        let taker = kept.or(self.first_under(position, Flags::KEY_FOCUS));
        if taker != self.key_focus {
            // A field must start from what the app made of the last one's text.
            self.set_key_focus(None);
            self.refresh();
            self.set_key_focus(taker);
        }
        for id in self.secondary_focus.clone() {
            let Some(depth) = self.list.depth_of(id) else { continue };
            if let Some(command) = self.list.items[depth].secondary_focus.take() {
                self.app_mut().update(command);
            }
        }
        // The field that lost the focus may have sent a command.
        self.refresh();
    }

    /// Ends a drag where it is, since its release will not come.
    pub(super) fn lose_pointer(&mut self) {
        self.stop_carrying(false);
        if let Some(grip) = &mut self.pointer.grip {
            grip.moved = true;
            let button = grip.button;
            self.release(button);
        }
    }

    pub(super) fn release(&mut self, button: MouseButton) {
        self.needs_layout |= self.pointer.is_dragging_item();
        if let Some(grip) = self.pointer.grip.take_if(|grip| grip.button == button) {
            self.needs_layout |= grip.letter != self.held_letter;
            self.stop_carrying(true);
            self.tell(grip, Phase::Release, Vec2::ZERO);
        }
    }

    pub(super) fn cancel_drag(&mut self) {
        self.needs_layout |= self.pointer.is_dragging_item();
        if let Some(grip) = self.pointer.grip.take() {
            self.needs_layout |= grip.letter != self.held_letter;
            self.stop_carrying(false);
            self.tell(grip, Phase::Cancel, Vec2::ZERO);
            self.app.cancelled(self.gesture);
        }
    }

    fn tell(&mut self, grip: Grip, phase: Phase, distance: Vec2) {
        self.needs_frame = true;
        let Some(depth) = grip.item.and_then(|id| self.list.depth_of(id)) else { return };
        let drag = Drag {
            phase,
            button: grip.button,
            position: self.list.to_local(depth, grip.last),
            delta: distance / self.list.space_of(depth).transform.scale,
            moved: grip.moved,
            clicks: grip.clicks,
            modifiers: self.modifiers,
        };
        self.call(depth, |item, reply| item.drag.as_ref().map(|handler| handler(&drag, reply)));
    }
}
