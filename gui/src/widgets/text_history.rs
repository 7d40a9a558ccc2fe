//! The undo history of a text: what each step removed and inserted.

use std::collections::VecDeque;

const DEPTH: usize = 1000;

/// One replacement.
pub(super) struct Change {
    pub at: usize,
    pub removed: String,
    pub inserted: String,
    /// The anchor and the caret before it.
    pub selection: (usize, usize),
}

impl Change {
    /// Makes `next` part of this change, if it goes on typing a word or goes on erasing.
    fn absorb(&mut self, next: &Self) -> bool {
        let starts_word = self.inserted.ends_with(' ') && !next.inserted.starts_with(' ');
        let types = !self.inserted.is_empty() && next.removed.is_empty() && !starts_word;
        let erases = self.inserted.is_empty() && next.inserted.is_empty();
        if types && next.at == self.at + self.inserted.len() {
            self.inserted += &next.inserted;
        } else if erases && next.at == self.at {
            self.removed += &next.removed;
        } else if erases && next.at + next.removed.len() == self.at {
            self.removed.insert_str(0, &next.removed);
            self.at = next.at;
        } else {
            return false;
        }
        true
    }
}

#[derive(Default)]
pub(super) struct History {
    done: VecDeque<Change>,
    undone: Vec<Change>,
    /// Whether the last change may still grow.
    is_open: bool,
    steps: u64,
}

impl History {
    /// A number that stays the same for as long as changes join one step.
    pub fn step(&self) -> u64 {
        self.steps
    }

    /// Makes the next change a step of its own.
    pub fn close(&mut self) {
        self.is_open = false;
    }

    pub fn record(&mut self, change: Change) {
        self.undone.clear();
        if !(self.is_open && self.done.back_mut().is_some_and(|last| last.absorb(&change))) {
            if self.done.len() == DEPTH {
                self.done.pop_front();
            }
            self.done.push_back(change);
            self.steps += 1;
        }
        self.is_open = true;
    }

    /// Takes the last step back, and returns the anchor and the caret before it.
    pub fn undo(&mut self, text: &mut String) -> Option<(usize, usize)> {
        let change = self.undone.push_mut(self.done.pop_back()?);
        text.replace_range(change.at..change.at + change.inserted.len(), &change.removed);
        self.steps += 1;
        Some(change.selection)
    }

    /// Does the next step again, and returns the anchor and the caret after it.
    pub fn redo(&mut self, text: &mut String) -> Option<(usize, usize)> {
        let change = self.undone.pop()?;
        text.replace_range(change.at..change.at + change.removed.len(), &change.inserted);
        let end = change.at + change.inserted.len();
        self.done.push_back(change);
        self.steps += 1;
        Some((end, end))
    }
}
