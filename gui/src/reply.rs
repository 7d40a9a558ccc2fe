//! How a handler answers.

use std::any::Any;
use std::rc::Rc;

use crate::text::Typesetter;

use crate::list::Sights;
use crate::memory::Memory;
use crate::{Gesture, Id, Point, Rect, Sight, Size, ViewChange};

/// Where copied text goes.
pub trait Clipboard {
    /// Its text, if it holds any.
    fn get(&mut self) -> Option<String>;
    /// Replaces its content.
    fn set(&mut self, text: String);
}

/// A clipboard that no other program sees.
impl Clipboard for Option<String> {
    fn get(&mut self) -> Option<String> {
        self.clone()
    }

    fn set(&mut self, text: String) {
        *self = Some(text);
    }
}

/// What a handler asks of the user interface itself.
pub(crate) enum Request {
    Focus(Option<Id>),
    View(Id, ViewChange),
    Move(Id, Rect),
    Hide(Id, bool),
    Layout,
    Carry(String, Rc<dyn Any>),
    Caret(Id, Rect),
    Press(Id, crate::KeyPress),
}

/// The part of a reply that does not depend on the command type.
pub(crate) struct Call<'a> {
    pub id: Id,
    pub size: Size,
    pub window_bounds: Rect,
    pub gesture: Gesture,
    pub focused: bool,
    pub pointer: Option<Point>,
    pub memory: &'a mut Memory,
    pub shaper: &'a mut Typesetter,
    pub clipboard: &'a mut dyn Clipboard,
    pub sights: Sights<'a>,
    pub requests: Vec<Request>,
}

/// Collects a handler's commands and requests. They take effect when it has returned.
pub struct Reply<'a, 'call, C> {
    pub(crate) call: &'a mut Call<'call>,
    pub(crate) commands: Vec<C>,
}

impl<C> Reply<'_, '_, C> {
    /// Sends a command to the app.
    pub fn send(&mut self, command: C) {
        self.commands.push(command);
    }

    /// Where the pointer is, seen from the corner of the handler's rectangle.
    pub fn pointer(&self) -> Option<Point> {
        self.call.pointer
    }

    /// The size of the handler's rectangle.
    pub fn size(&self) -> Size {
        self.call.size
    }

    /// Where the rectangle is in the window: the anchor for a popup.
    pub fn window_bounds(&self) -> Rect {
        self.call.window_bounds
    }

    /// The drag or key press that this call is part of.
    pub fn gesture(&self) -> Gesture {
        self.call.gesture
    }

    /// Whether the rectangle has the key focus.
    pub fn has_focus(&self) -> bool {
        self.call.focused
    }

    /// Keeps one value of each type for as long as the rectangle is laid out.
    pub fn remember<T: 'static>(&mut self, value: T) {
        self.remember_for(self.call.id, value);
    }

    /// Keeps a value for another rectangle of the same widget.
    pub fn remember_for<T: 'static>(&mut self, id: Id, value: T) {
        self.call.memory.set(id, value);
    }

    /// A remembered value.
    pub fn recall<T: 'static>(&self) -> Option<&T> {
        self.call.memory.get(self.call.id)
    }

    /// Forgets a remembered value and returns it.
    pub fn forget<T: 'static>(&mut self) -> Option<T> {
        self.call.memory.take(self.call.id)
    }

    /// Gives the key focus to the handler's rectangle.
    pub fn take_focus(&mut self) {
        self.call.requests.push(Request::Focus(Some(self.call.id)));
    }

    /// Gives the key focus to another rectangle.
    pub fn give_focus(&mut self, id: Id) {
        self.call.requests.push(Request::Focus(Some(id)));
    }

    /// Gives a rectangle the key focus and presses a key in it.
    pub(crate) fn press_in(&mut self, id: Id, press: crate::KeyPress) {
        self.give_focus(id);
        self.call.requests.push(Request::Press(id, press));
    }

    /// Says that the rectangle takes text while it has the focus, and where its caret is. That
    /// switches the input method on and places its window.
    pub fn set_caret(&mut self, caret: Rect) {
        self.call.requests.push(Request::Caret(self.call.id, caret));
    }

    /// Turns the drag into a drag and drop of `payload`. The handler hears no more of it.
    pub fn carry(&mut self, caption: &str, payload: Rc<dyn Any>) {
        self.call.requests.push(Request::Carry(caption.to_owned(), payload));
    }

    /// Leaves the key focus to nobody.
    pub fn release_focus(&mut self) {
        self.call.requests.push(Request::Focus(None));
    }

    /// What a space shows.
    pub fn sight(&self, space: Id) -> Option<Sight> {
        self.call.sights.of(space)
    }

    /// Scrolls or zooms a space.
    pub fn change_view(&mut self, space: Id, change: ViewChange) {
        self.call.requests.push(Request::View(space, change));
    }

    /// Moves a rectangle without a layout, until the next one.
    pub fn set_bounds(&mut self, id: Id, bounds: Rect) {
        self.call.requests.push(Request::Move(id, bounds));
    }

    /// Hides or shows a rectangle without a layout, until the next one.
    pub fn set_hidden(&mut self, id: Id, hidden: bool) {
        self.call.requests.push(Request::Hide(id, hidden));
    }

    /// Asks for a layout without a command, for when what was remembered decides it.
    pub fn lay_out(&mut self) {
        self.call.requests.push(Request::Layout);
    }

    /// The clipboard.
    pub fn clipboard(&mut self) -> &mut dyn Clipboard {
        self.call.clipboard
    }

    /// Runs a handler of another command type.
    pub fn map<Inner, R>(
        &mut self,
        wrap: impl Fn(Inner) -> C,
        handler: impl FnOnce(&mut Reply<Inner>) -> R,
    ) -> R {
        self.intercept(|command, reply| reply.send(wrap(command)), handler)
    }

    /// Runs a handler of another command type, and then `react` on each command that it sent.
    pub fn intercept<Inner, R>(
        &mut self,
        react: impl Fn(Inner, &mut Reply<C>),
        handler: impl FnOnce(&mut Reply<Inner>) -> R,
    ) -> R {
        let mut inner = Reply { call: self.call, commands: Vec::new() };
        let result = handler(&mut inner);
        inner.commands.into_iter().for_each(|command| react(command, self));
        result
    }
}
