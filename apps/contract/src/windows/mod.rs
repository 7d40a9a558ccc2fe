//! Windows that the user arranges, for any app.
//!
//! An app brings a [`Plan`] and lays its windows out with [`show`]. Its host keeps one [`Windows`]
//! for all documents of the app, and stores the text of it with the user's settings.

mod panes;
mod plan;
mod read;
#[cfg(test)]
mod tests;
mod text_pane;
mod write;

use werkbank_gui::dock::{Arrangement, DockCommand, Place};
use werkbank_gui::widgets::ErrorMark;
use werkbank_gui::{Rect, Size, Vec2};

pub use self::panes::{Command, Host, show};
pub use self::plan::{DOCUMENTS, HISTORY, Kind, Plan, TEXT, Window};
use crate::Hint;

/// How many can be open.
pub const MOST_WINDOWS: usize = 32;
/// The most bytes that the text of an arrangement may have.
pub const LONGEST_TEXT: usize = 64 << 10;
/// How many changes can be taken back.
const REMEMBERED: usize = 64;
/// How far a new floating window is from one that has its place.
const CASCADE: Vec2 = Vec2::new(-24.0, 24.0);

/// A change of the windows. None changes a document.
#[derive(Clone, Debug)]
pub enum Change {
    /// What was done with a tab, a divider or a frame.
    Dock(DockCommand<Window>),
    /// Brings the last active window of a kind to the front. Where there is none, one floats.
    Reveal(&'static str),
    /// Opens one more of a kind, as a tab beside the last active one.
    Open(&'static str),
    /// The text as the user has typed it.
    Type(String),
    /// Returns to the app's default.
    Default,
    /// Takes back the last opening, closing or moving of a tab, spell of typing, or return to the default.
    Back,
    /// Takes back the last [`Change::Back`].
    Forward,
}

/// A text, and the arrangement that was on screen with it.
type State = (String, Arrangement<Window>);

/// The arrangement of one app's windows, and its text.
pub struct Windows {
    plan: &'static Plan,
    text: String,
    /// While there is one, the last sound arrangement stays and only the user changes the text.
    fault: Option<ErrorMark>,
    arrangement: Arrangement<Window>,
    earlier: Vec<State>,
    later: Vec<State>,
    /// Whether the last change was typed, so that more typing belongs to it.
    was_typed: bool,
    /// That of the last layout.
    room: Size,
    /// Whether the text had the keys in the last layout.
    is_typed_in: bool,
}

/// The first window of a kind that is not among `open`.
fn unused(kind: &'static str, open: &[Window]) -> Window {
    let mut window = Window { kind, number: 1 };
    while open.contains(&window) {
        window.number += 1;
    }
    window
}

/// Whether the text tells the two apart. It does not say which windows were active.
fn differ(one: &Arrangement<Window>, other: &Arrangement<Window>) -> bool {
    one.docked != other.docked || one.floating != other.floating
}

impl Windows {
    /// The default arrangement.
    pub fn new(plan: &'static Plan) -> Self {
        let mut windows = Self {
            plan,
            text: String::new(),
            fault: None,
            arrangement: Arrangement::default(),
            earlier: Vec::new(),
            later: Vec::new(),
            was_typed: false,
            room: Size::new(1600.0, 930.0),
            is_typed_in: false,
        };
        windows.load(plan.default);
        windows
    }

    /// What the app has brought.
    pub fn plan(&self) -> &'static Plan {
        self.plan
    }

    /// The text, sound or not.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What is wrong with the text.
    pub fn fault(&self) -> Option<&ErrorMark> {
        self.fault.as_ref()
    }

    /// The open windows, in reading order.
    pub fn open(&self) -> impl Iterator<Item = Window> {
        self.arrangement.panels().copied()
    }

    /// The window of this kind that receives what is shown.
    pub fn last_active(&self, kind: &str) -> Option<Window> {
        self.arrangement.last_active(|window| window.kind == kind).copied()
    }

    /// The window that was used last, of whatever kind.
    pub fn active(&self) -> Option<Window> {
        self.arrangement.last_active(|_| true).copied()
    }

    /// Whether [`Change::Back`] would do anything.
    pub fn can_go_back(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Whether [`Change::Forward`] would do anything.
    pub fn can_go_forward(&self) -> bool {
        !self.later.is_empty()
    }

    /// The keys that apply in place of the app's, while the text has them.
    pub fn hints(&self) -> Option<Vec<Hint>> {
        let hints = [("Ctrl+Z", "undo typing"), ("Ctrl+/", "comment"), ("Esc", "leave")];
        self.is_typed_in.then(|| hints.map(|(keys, effect)| (keys.into(), effect)).into())
    }

    /// Takes a text as any editor may have saved it.
    pub fn load(&mut self, text: &str) {
        self.text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let outcome = read::read(&self.text, self.plan).map(|new| {
            let recent = std::mem::take(&mut self.arrangement.recent);
            self.arrangement = Arrangement { recent, ..new };
        });
        self.fault = outcome.err();
    }

    /// Carries out a change. It refuses, with the reason, to open too many windows.
    pub fn change(&mut self, change: Change) -> Result<(), String> {
        match change {
            Change::Dock(command) => self.rearrange(command),
            Change::Reveal(kind) => match self.last_active(kind) {
                Some(window) => self.rearrange(DockCommand::Show(window)),
                None => return self.open_another(kind),
            },
            Change::Open(kind) => return self.open_another(kind),
            Change::Type(text) => {
                if !self.was_typed {
                    self.remember();
                }
                self.was_typed = true;
                self.take_typed(&text);
            }
            Change::Default => {
                self.remember();
                self.load(self.plan.default);
            }
            Change::Back => {
                let left = self.earlier.pop().map(|state| self.return_to(state));
                self.later.extend(left);
            }
            Change::Forward => {
                let left = self.later.pop().map(|state| self.return_to(state));
                self.earlier.extend(left);
            }
        }
        Ok(())
    }

    /// Gives the state that it leaves.
    fn return_to(&mut self, (text, arrangement): State) -> State {
        let left = (self.text.clone(), self.arrangement.clone());
        self.load(&text);
        (self.arrangement, self.was_typed) = (arrangement, false);
        left
    }

    fn remember(&mut self) {
        self.later.clear();
        self.was_typed = false;
        if self.earlier.len() == REMEMBERED {
            self.earlier.remove(0);
        }
        self.earlier.push((self.text.clone(), self.arrangement.clone()));
    }

    fn rearrange(&mut self, command: DockCommand<Window>) {
        let before = self.arrangement.clone();
        if let DockCommand::Close(window) | DockCommand::Put(window, _) = command {
            self.remember();
            self.step_back(window);
        }
        self.arrangement.apply(command);
        if self.fault.is_none() && differ(&before, &self.arrangement) {
            self.text = write::write(&self.arrangement, &self.text, self.plan);
        }
    }

    /// Before a window leaves the front of its group, the tab that was there last takes its place.
    fn step_back(&mut self, window: Window) {
        let arrangement = &mut self.arrangement;
        let group = arrangement.groups().find(|it| it.panels.get(it.chosen) == Some(&window));
        let is_mate =
            |it: &Window| *it != window && group.is_some_and(|group| group.panels.contains(it));
        if let Some(&heir) = arrangement.last_active(is_mate) {
            let recent = arrangement.recent.clone();
            arrangement.apply(DockCommand::Show(heir));
            arrangement.recent = recent;
        }
    }

    fn open_another(&mut self, kind: &'static str) -> Result<(), String> {
        let open: Vec<Window> = self.open().collect();
        let kind = self.plan.kind(kind).ok_or_else(|| format!("This app has no {kind} window."))?;
        if open.len() >= MOST_WINDOWS {
            return Err(format!("There can be {MOST_WINDOWS} windows. Close one first."));
        }
        let place = match self.last_active(kind.name) {
            Some(sibling) => Place::Among(sibling, usize::MAX),
            None => Place::Floating(self.new_frame(kind)),
        };
        self.rearrange(DockCommand::Put(unused(kind.name, &open), place));
        Ok(())
    }

    fn new_frame(&self, kind: Kind) -> Rect {
        let (Rect { x0, y0, x1, y1 }, Size { width, height }) = (kind.floats_at, self.room);
        let mut frame = Rect::new(x0 * width, y0 * height, x1 * width, y1 * height).round();
        while self.arrangement.floating.iter().any(|it| it.corner == [frame.x0, frame.y0]) {
            frame = frame + CASCADE;
        }
        frame
    }

    /// The window that is typed in stays in front, even if the text has no place for it.
    fn take_typed(&mut self, text: &str) {
        let Some(pen) = self.last_active(TEXT.name) else { return self.load(text) };
        let old = self.arrangement.floating.iter().find(|it| it.group.panels.contains(&pen));
        let frame = old.map(|old| {
            Rect::from_origin_size((old.corner[0], old.corner[1]), (old.size[0], old.size[1]))
        });
        self.load(text);
        let command = match self.open().any(|window| window == pen) {
            true => DockCommand::Show(pen),
            false => DockCommand::Put(pen, Place::Floating(frame.unwrap_or(self.new_frame(TEXT)))),
        };
        self.arrangement.apply(command);
    }
}
