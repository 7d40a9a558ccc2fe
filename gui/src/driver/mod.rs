//! Operates an app by its labels, without a window and on a fake clock.

mod script;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fmt, fs, io};

pub use script::ScriptError;

use crate::{
    App, Event, Flags, KeyPress, Modifiers, MouseButton, Node, Point, Role, Ui, UnknownKey, Vec2,
};

const FRAME: Duration = Duration::from_millis(50);
/// Real time after which background work counts as stuck.
const PATIENCE: Duration = Duration::from_secs(120);
const LARGEST_SIDE: f64 = 16_384.0;
const DRAG_STEPS: u32 = 6;

/// Why a step failed.
#[derive(Debug, thiserror::Error)]
pub enum DriveError {
    /// Nothing has the label.
    #[error("nothing is labelled {query}; there is: {present}")]
    NotFound {
        /// What was looked for.
        query: String,
        /// The labels that there are.
        present: String,
    },
    /// Something else would get the click.
    #[error("{0} is covered by something else that takes the pointer")]
    Covered(String),
    /// A shortcut could not be read.
    #[error(transparent)]
    Key(#[from] UnknownKey),
    /// The window would be empty or too large.
    #[error("a window has 1 to 16384 pixels on each side")]
    Size,
    /// The app stayed busy or in motion.
    #[error("the app did not come to rest in {} seconds", PATIENCE.as_secs())]
    Restless,
    /// A screenshot could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Screenshot {
        /// The file.
        path: PathBuf,
        /// Why.
        cause: io::Error,
    },
}

/// Names a rectangle. Among several of one label, those that take the pointer come first.
#[derive(Clone, Debug)]
pub struct Query {
    /// Its label.
    pub label: String,
    /// Its role, where the label is not enough.
    pub role: Option<Role>,
    /// Its value, where several have the label.
    pub value: Option<String>,
    /// Which of the matches, from 0.
    pub nth: usize,
}

impl From<&str> for Query {
    fn from(label: &str) -> Self {
        Self { label: label.to_owned(), role: None, value: None, nth: 0 }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?}", self.label)?;
        if let Some(role) = self.role {
            write!(out, " as {role}")?;
        }
        if let Some(value) = &self.value {
            write!(out, " with the value {value:?}")?;
        }
        if self.nth > 0 { write!(out, " {} times", self.nth + 1) } else { Ok(()) }
    }
}

/// An app under test. Every step returns when animation and background work have settled.
pub struct Driver<A: App> {
    ui: Ui<A>,
    clock: Duration,
    size: (u32, u32),
    scale: f64,
    held: Modifiers,
    pixels: Vec<u32>,
}

impl<A: App> Driver<A> {
    /// Starts at 1600 × 1000 and scale 1.
    pub fn new(app: A) -> Self {
        let (mut ui, size) = (Ui::new(app), (1600, 1000));
        ui.resize(size.0, size.1, 1.0);
        let held = Modifiers::empty();
        Self { ui, clock: Duration::ZERO, size, scale: 1.0, held, pixels: Vec::new() }
    }

    /// The app.
    pub fn app(&self) -> &A {
        self.ui.app()
    }

    /// The user interface, for single events and frames.
    pub fn ui(&mut self) -> &mut Ui<A> {
        &mut self.ui
    }

    /// Ends as closing the window does.
    pub fn into_app(self) -> A {
        self.ui.into_app()
    }

    /// Sets the window's size in units, and the device pixels per unit.
    pub fn resize(&mut self, size: (u32, u32), scale: f64) -> Result<(), DriveError> {
        let sides = [size.0, size.1].map(|side| (f64::from(side) * scale).round());
        if !sides.iter().all(|side| (1.0..=LARGEST_SIDE).contains(side)) {
            return Err(DriveError::Size);
        }
        (self.size, self.scale) = (size, scale);
        self.ui.resize(sides[0] as u32, sides[1] as u32, scale);
        self.settle()
    }

    /// Lets the fake clock run.
    pub fn wait(&mut self, time: Duration) {
        self.clock = self.clock.saturating_add(time);
        self.ui.set_time(self.clock);
    }

    /// Returns when nothing moves and the app is not busy.
    pub fn settle(&mut self) -> Result<(), DriveError> {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            self.ui.advance();
            // Asked before the poll, so that work which ends between the two is not missed.
            let busy = self.ui.app().is_busy();
            let polled = self.ui.poll();
            if self.ui.is_moving() {
                self.wait(FRAME);
            } else if busy || self.ui.app().is_busy() {
                std::thread::sleep(Duration::from_millis(1));
            } else if !polled && self.ui.is_laid_out() {
                return Ok(());
            }
        }
        Err(DriveError::Restless)
    }

    /// Sends events, and settles.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> Result<(), DriveError> {
        events.into_iter().for_each(|event| self.ui.handle(event));
        self.settle()
    }

    /// The rectangle that `query` names.
    pub fn find(&mut self, query: impl Into<Query>) -> Result<Node, DriveError> {
        self.settle()?;
        let (query, nodes) = (query.into(), self.ui.nodes());
        let fits = |node: &&Node| {
            node.label == query.label
                && query.role.is_none_or(|it| it == node.role)
                && query.value.as_ref().is_none_or(|it| *it == node.value)
        };
        let mut matches: Vec<&Node> = nodes.iter().filter(fits).collect();
        matches
            .sort_by_key(|node| (!node.flags.contains(Flags::DRAG_FOCUS), node.role == Role::Text));
        matches.get(query.nth).map(|&node| node.clone()).ok_or_else(|| {
            let labels: Vec<String> =
                nodes.iter().take(80).map(|it| format!("{:?}", it.label)).collect();
            DriveError::NotFound { query: query.to_string(), present: labels.join(", ") }
        })
    }

    /// Moves the pointer to the middle of a rectangle, scrolling to it if need be. Returns the
    /// position in device pixels.
    pub fn hover(&mut self, query: impl Into<Query>) -> Result<Point, DriveError> {
        let query = query.into();
        let mut node = self.find(query.clone())?;
        if node.bounds.is_none() {
            self.ui.reveal(node.id);
            node = self.find(query.clone())?;
        }
        let hidden =
            || DriveError::NotFound { query: query.to_string(), present: "one out of view".into() };
        let position = (node.bounds.ok_or_else(hidden)?.center().to_vec2() * self.scale).to_point();
        self.send([Event::PointerMoved(position)])?;
        Ok(position)
    }

    /// Clicks once with the primary button.
    pub fn click(&mut self, query: impl Into<Query>) -> Result<(), DriveError> {
        self.click_with(query, MouseButton::Primary, 1)
    }

    /// Clicks `count` times in quick succession.
    pub fn click_with(
        &mut self,
        query: impl Into<Query>,
        button: MouseButton,
        count: usize,
    ) -> Result<(), DriveError> {
        self.hover_afresh(query)?;
        self.send((0..count).flat_map(|_| [Event::Pressed(button), Event::Released(button)]))
    }

    /// Hovers, long enough after the last click not to make a double click with it.
    fn hover_afresh(&mut self, query: impl Into<Query>) -> Result<Point, DriveError> {
        self.wait(Duration::from_secs(1));
        let query = query.into();
        let (position, node) = (self.hover(query.clone())?, self.find(query.clone())?);
        let is_covered = node.role == Role::Button
            && node.flags.contains(Flags::DRAG_FOCUS)
            && !self.ui.is_under_pointer(node.id);
        if is_covered { Err(DriveError::Covered(query.to_string())) } else { Ok(position) }
    }

    /// Drags from the middle of a rectangle by `distance` units.
    pub fn drag(&mut self, query: impl Into<Query>, distance: Vec2) -> Result<(), DriveError> {
        let start = self.hover_afresh(query)?;
        let step = distance * self.scale / f64::from(DRAG_STEPS);
        let moves = (1..=DRAG_STEPS).map(|at| Event::PointerMoved(start + step * f64::from(at)));
        self.ui.handle(Event::Pressed(MouseButton::Primary));
        self.send(moves.chain([Event::Released(MouseButton::Primary)]))
    }

    /// Presses at the first of `points`, goes through the others and lets go. They count in units
    /// from the middle of a rectangle.
    pub fn stroke(&mut self, query: impl Into<Query>, points: &[Vec2]) -> Result<(), DriveError> {
        let (middle, scale) = (self.hover_afresh(query)?, self.scale);
        let mut moves = points.iter().map(|&point| Event::PointerMoved(middle + point * scale));
        let start = moves.next().into_iter().chain([Event::Pressed(MouseButton::Primary)]);
        self.send(start.chain(moves).chain([Event::Released(MouseButton::Primary)]))
    }

    /// Drags one rectangle onto the middle of another, which may appear only during the drag.
    pub fn drag_onto(
        &mut self,
        query: impl Into<Query>,
        target: impl Into<Query>,
    ) -> Result<(), DriveError> {
        self.carry(query)?;
        self.hover(target)?;
        self.send([Event::Released(MouseButton::Primary)])
    }

    /// Begins to drag a rectangle, and keeps the button down.
    pub fn carry(&mut self, query: impl Into<Query>) -> Result<(), DriveError> {
        let start = self.hover_afresh(query)?;
        let away = Event::PointerMoved(start + Vec2::new(8.0 * self.scale, 0.0));
        self.send([Event::Pressed(MouseButton::Primary), away])
    }

    /// Zooms about the middle of a rectangle.
    pub fn zoom(&mut self, query: impl Into<Query>, factor: f64) -> Result<(), DriveError> {
        self.hover(query)?;
        self.send([Event::Pinch(factor)])
    }

    /// Holds these modifier keys from now on.
    pub fn hold(&mut self, modifiers: Modifiers) {
        self.held = modifiers;
        self.ui.handle(Event::Modifiers(modifiers));
    }

    /// Presses a letter and keeps it down, or lets go of it.
    pub fn hold_letter(&mut self, letter: Option<char>) -> Result<(), DriveError> {
        letter.map_or(Ok(()), |letter| self.key(&letter.to_string().replace(' ', "Space")))?;
        let letter = letter.map(|letter| letter.to_ascii_lowercase());
        let keys = Vec::from_iter(letter.map(crate::Key::Char));
        self.send([Event::LetterHeld(letter), Event::KeysHeld(keys)])
    }

    /// Moves the pointer by `distance` units.
    pub fn move_by(&mut self, distance: Vec2) -> Result<(), DriveError> {
        let position = self.ui.pointer_position().unwrap_or_default() + distance * self.scale;
        self.send([Event::PointerMoved(position)])
    }

    /// Presses a shortcut such as `Ctrl+Z`.
    pub fn key(&mut self, shortcut: &str) -> Result<(), DriveError> {
        let mut press: KeyPress = shortcut.parse()?;
        press.modifiers |= self.held;
        self.settle()?;
        self.send([Event::Key(press)])
    }

    /// Types text, letter by letter.
    pub fn type_text(&mut self, text: &str) -> Result<(), DriveError> {
        self.settle()?;
        self.send(text.chars().map(|letter| Event::Key(KeyPress::typing(letter))))
    }

    /// Draws a frame at once, without waiting for anything.
    pub fn glance(&mut self) {
        let (width, height) = self.ui.size();
        self.pixels.resize(width as usize * height as usize, 0);
        self.ui.frame(&mut self.pixels);
    }

    /// Draws a frame. Returns its width, its height and its pixels as `0x00RRGGBB`.
    pub fn frame(&mut self) -> Result<(u32, u32, &[u32]), DriveError> {
        self.settle()?;
        self.glance();
        let (width, height) = self.ui.size();
        Ok((width, height, &self.pixels))
    }

    /// Writes a frame as a PNG file.
    pub fn screenshot(&mut self, path: &Path) -> Result<(), DriveError> {
        let (width, height, pixels) = self.frame()?;
        let rgb: Vec<u8> =
            pixels.iter().flat_map(|it| [16, 8, 0].map(|shift| (it >> shift) as u8)).collect();
        let write = || -> io::Result<()> {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, width, height);
            encoder.set_color(png::ColorType::Rgb);
            encoder.write_header()?.write_image_data(&rgb)?;
            fs::write(path, file)
        };
        write().map_err(|cause| DriveError::Screenshot { path: path.to_owned(), cause })
    }
}
