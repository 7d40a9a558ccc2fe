//! The calculator's state, its commands and their undo.

use std::collections::VecDeque;
use std::rc::Rc;

use werkbank_app::{Hint, Keys};
use werkbank_gui::{Gesture, Layout, Rect};

use crate::file::{self, FileError};
use crate::plot::{Camera, Graph, Look, View};
use crate::scope::Fault;
use crate::sheet::{Sheet, Variable};

pub(crate) const UNDO_DEPTH: usize = 500;

/// What a calculator's handlers send.
#[derive(Clone)]
pub struct Command(Action);

#[derive(Clone)]
pub(crate) enum Action {
    /// The entry line now has this text.
    Type(String),
    /// Adds to the entry line, and gives it the focus.
    Append(String),
    /// Replaces the entry line, as a step to undo.
    Use(String),
    /// Goes to the entry before or after the one that was recalled last.
    Recall(Direction),
    Change(Change),
    Look(Look),
    /// The plot has gained or lost the key focus.
    FocusPlot(bool),
    Split(Divider, f64),
    /// The clipboard has taken this result.
    Copied(String),
}

#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Older,
    Newer,
}

#[derive(Clone, Copy)]
pub(crate) enum Divider {
    History,
    Plot,
    Variables,
}

/// What changes the sheet.
#[derive(Clone)]
pub(crate) enum Change {
    Enter,
    RemoveRecord(usize),
    ClearHistory,
    /// Removes the variable or curve of this name.
    Forget(String),
    Hide(String, bool),
    /// A variable is dragged; all of one gesture is one step.
    Drag {
        variable: Variable,
        gesture: Gesture,
        is_over: bool,
    },
    Undo,
    Redo,
}

impl Command {
    /// Whether it may change what is stored, which should then be [current](Calculator::adopt).
    pub fn changes_sheet(&self) -> bool {
        matches!(self.0, Action::Change(_) | Action::Use(_))
    }
}

/// What undo goes back to.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub sheet: Sheet,
    /// The text of the entry line.
    pub entry: String,
}

/// Where undo and redo lead, each with the nearest first.
#[derive(Debug, Default)]
pub(crate) struct Steps {
    pub done: VecDeque<State>,
    pub undone: VecDeque<State>,
}

/// The calculator tool.
pub struct Calculator {
    pub(crate) state: State,
    pub(crate) steps: Steps,
    dragging: Option<Gesture>,
    /// The record that Up and Down have reached, and what was being typed before.
    pub(crate) recalled: Option<(usize, String)>,
    /// Counts the times that the entry line got a text that was not typed in it.
    pub(crate) replacements: u64,
    /// Whether Enter was refused, so that even an unfinished entry is at fault.
    pub(crate) is_refused: bool,
    /// The sheet as Enter would leave it; `None` while the entry line is blank.
    pub(crate) preview: Option<Result<Sheet, Fault>>,
    pub(crate) graphs: Rc<[Graph]>,
    pub(crate) camera: Camera,
    plot_has_keys: bool,
    /// For each [`Divider`].
    pub(crate) shares: [f64; 3],
    status: String,
}

impl Default for Calculator {
    fn default() -> Self {
        Calculator {
            state: State::default(),
            steps: Steps::default(),
            dragging: None,
            recalled: None,
            replacements: 0,
            is_refused: false,
            preview: None,
            graphs: Rc::new([]),
            camera: Camera::at(View::FIRST),
            plot_has_keys: false,
            shares: [0.36, 0.7, 0.5],
            status: String::new(),
        }
    }
}

impl Calculator {
    /// Shows a sheet that was stored, and takes its steps of undo. If the user has worked on
    /// another, undo goes back to that instead.
    pub fn adopt(&mut self, stored: &[u8]) -> Result<(), FileError> {
        let (sheet, steps) = file::from_bytes(stored)?;
        if self.steps.done.is_empty() {
            self.steps = steps;
        } else {
            self.begin_step();
        }
        (self.state.sheet, self.recalled) = (sheet, None);
        self.refresh();
        Ok(())
    }

    /// The sheet and its steps of undo, for [`Calculator::adopt`].
    pub fn to_text(&self) -> String {
        file::to_text(&self.state.sheet, &self.steps)
    }

    /// Acts on a command. Says whether its [text](Calculator::to_text) should be stored.
    pub fn update(&mut self, Command(action): Command) -> bool {
        let mut has_changed = false;
        let only_moves =
            matches!(action, Action::Look(_) | Action::FocusPlot(_) | Action::Split(..));
        self.status.clear();
        match action {
            Action::Type(text) => (self.state.entry, self.is_refused) = (text, false),
            Action::Append(text) => self.replace_entry(self.state.entry.clone() + &text),
            Action::Use(text) => {
                has_changed = !self.state.entry.is_empty() && self.state.entry != text;
                if has_changed {
                    self.begin_step();
                }
                self.recalled = None;
                self.replace_entry(text);
            }
            Action::Recall(direction) => self.recall(direction),
            Action::Change(change) => has_changed = self.change(change).is_some(),
            Action::Look(look) => self.camera.look(look),
            Action::FocusPlot(has_keys) => self.plot_has_keys = has_keys,
            Action::Split(divider, share) => self.shares[divider as usize] = share,
            Action::Copied(text) => self.status = format!("copied {text}"),
        }
        if !only_moves {
            self.refresh();
        }
        has_changed
    }

    /// Fills `bounds`. Of the host's `keys` it hears those for undo and redo.
    pub fn layout(&self, layout: &mut Layout<Command>, bounds: Rect, keys: &Keys) {
        layout.nest(Command, |layout| self.show(layout, bounds, keys));
    }

    /// The keys that apply now. Escape is left to the host while the entry line is empty.
    pub fn hints(&self, keys: &Keys) -> Vec<Hint> {
        if self.plot_has_keys {
            let own = [
                ("Arrows", "pan"),
                ("Shift+arrows", "stretch"),
                ("+ -", "zoom"),
                ("F", "fit"),
                ("0", "reset"),
            ];
            return own.map(|(keys, effect)| (keys.into(), effect)).into();
        }
        let escape = if self.state.entry.is_empty() { "all tools" } else { "clear" };
        let mut hints = vec![
            ("Enter".into(), "keep"),
            ("↑ ↓".into(), "history"),
            (keys.hint("undo"), "undo"),
            ("Wheel or pinch".into(), "zoom"),
            ("Esc".into(), escape),
        ];
        if self.completion().is_some() {
            hints.insert(0, ("Tab".into(), "complete"));
        }
        hints
    }

    /// A few words for the right of the bottom line.
    pub fn status(&self) -> &str {
        &self.status
    }

    /// `None` if there is nothing to store.
    fn change(&mut self, change: Change) -> Option<()> {
        match change {
            Change::Enter => {
                self.is_refused = matches!(self.preview, Some(Err(_)));
                let after = self.preview.take()?.ok()?;
                *self.begin_step() = after;
                self.replace_entry(String::new());
            }
            Change::RemoveRecord(position) => {
                self.state.sheet.history.get(position)?;
                self.begin_step().history.remove(position);
            }
            Change::ClearHistory => self.begin_step().history.clear(),
            Change::Forget(name) => self.begin_step().forget(&name),
            Change::Hide(name, is_hidden) => {
                let position = self.state.sheet.curve_position(&name)?;
                self.begin_step().curves[position].is_hidden = is_hidden;
            }
            Change::Drag { variable, gesture, is_over } => {
                if self.dragging.replace(gesture) != Some(gesture) {
                    self.begin_step();
                }
                self.state.sheet.set_variable(variable);
                return is_over.then_some(());
            }
            Change::Undo => {
                let earlier = self.steps.done.pop_front()?;
                let later = self.go_to(earlier);
                self.steps.undone.push_front(later);
            }
            Change::Redo => {
                let later = self.steps.undone.pop_front()?;
                let earlier = self.go_to(later);
                self.steps.done.push_front(earlier);
            }
        }
        self.recalled = None;
        Some(())
    }

    fn begin_step(&mut self) -> &mut Sheet {
        self.steps.done.push_front(self.state.clone());
        self.steps.done.truncate(UNDO_DEPTH);
        self.steps.undone.clear();
        &mut self.state.sheet
    }

    /// Returns the state that it leaves.
    fn go_to(&mut self, State { sheet, entry }: State) -> State {
        let left = self.state.clone();
        self.state.sheet = sheet;
        self.replace_entry(entry);
        left
    }

    pub(crate) fn replace_entry(&mut self, text: String) {
        (self.state.entry, self.is_refused) = (text, false);
        self.replacements += 1;
    }

    /// Past the newest record comes what was being typed.
    fn recall(&mut self, direction: Direction) {
        let history = &self.state.sheet.history;
        let (from, typed) =
            self.recalled.take().unwrap_or_else(|| (history.len(), self.state.entry.clone()));
        let to = match direction {
            Direction::Older => from.saturating_sub(1),
            Direction::Newer => from + 1,
        };
        match history.get(to) {
            Some(record) => {
                self.replace_entry(record.entry.clone());
                self.recalled = Some((to, typed));
            }
            None => self.replace_entry(typed),
        }
    }

    pub(crate) fn refresh(&mut self) {
        let State { sheet, entry } = &self.state;
        self.preview = (!entry.trim().is_empty()).then(|| sheet.after(entry));
        self.graphs = Graph::all(self.plotted(), &self.graphs).into();
    }

    /// The plot shows what the entry line would do.
    fn plotted(&self) -> &Sheet {
        self.preview.as_ref().and_then(|it| it.as_ref().ok()).unwrap_or(&self.state.sheet)
    }
}
