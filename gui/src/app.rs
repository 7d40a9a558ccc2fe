//! What a program gives the framework.

use std::sync::Arc;

use crate::{Gesture, Id, Layout, Theme};

/// A program with a user interface.
pub trait App {
    /// What handlers send to [`App::update`].
    type Command: 'static;

    /// Emits the rectangles. It runs after every command and when the window changes size.
    fn layout(&mut self, layout: &mut Layout<Self::Command>);

    /// Applies what a handler asked for.
    fn update(&mut self, command: Self::Command);

    /// Takes in finished background work, after a [`Waker`] called. Says whether there was any.
    fn poll(&mut self) -> bool {
        false
    }

    /// Whether background work is under way. A [`Driver`](crate::Driver) waits for its end.
    fn is_busy(&self) -> bool {
        false
    }

    /// Whether input has to wait, because the screen is yet to show the effect of an earlier command.
    /// It is then handled in its order as soon as this ends. An app that
    /// holds input must [stay open](App::stays_open), since a request to close waits too.
    fn holds_input(&self) -> bool {
        false
    }

    /// Tells which [watched](crate::Item::watch) rectangles are on screen, after each layout
    /// and each movement, so that costly content is made only where it can be seen.
    fn sighted(&mut self, _sightings: &[Sighting]) {}

    /// Escape ended a drag. Its control has already sent the value that it began with, so this
    /// matters only to an app that keeps a history.
    fn cancelled(&mut self, _gesture: Gesture) {}

    /// The user came back from another window: the moment to look for changed files.
    fn activated(&mut self) {}

    /// The user asked to close the window. It closes unless the app then [stays open](App::stays_open).
    fn close_requested(&mut self) {}

    /// Whether the window stays open after a request to close it, as for a question.
    fn stays_open(&self) -> bool {
        false
    }

    /// Whether the app has quit, which closes the window.
    fn has_ended(&self) -> bool {
        false
    }

    /// How much larger than the display's own scale everything is laid out and drawn.
    fn scale(&self) -> f64 {
        1.0
    }

    /// The window's title.
    fn title(&self) -> String {
        String::new()
    }

    /// The colours of all widgets.
    fn theme(&self) -> Theme {
        Theme::DARK
    }
}

/// A watched rectangle that is on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// The rectangle.
    pub id: Id,
    /// Device pixels per unit of the rectangle.
    pub scale: f64,
}

/// Lets any thread ask for a call of [`App::poll`].
#[derive(Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Waker {
    /// A waker for an event loop of your own.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    /// A waker for a [`Driver`](crate::Driver), which polls unasked.
    pub fn inert() -> Self {
        Self::new(|| {})
    }

    /// Returns at once.
    pub fn wake(&self) {
        (self.0)();
    }
}
