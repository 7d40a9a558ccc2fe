//! Text that is being typed: caret, selection, clipboard and its own undo.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::{Clipboard, Key, KeyPress, Modifiers, Vec2};

const UNDO_DEPTH: usize = 200;

#[derive(Clone)]
pub(super) struct Editor {
    pub text: String,
    pub caret: usize,
    /// The end of the selection that stays put.
    anchor: usize,
    pub scroll: Vec2,
    multiline: bool,
    undo: Vec<(String, usize)>,
    redo: Vec<(String, usize)>,
}

impl Editor {
    /// With the caret at the end.
    pub fn new(text: &str, multiline: bool) -> Self {
        let (caret, scroll) = (text.len(), Vec2::ZERO);
        let (undo, redo) = (Vec::new(), Vec::new());
        Self { text: text.to_owned(), caret, anchor: caret, scroll, multiline, undo, redo }
    }

    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub fn select_all(&mut self) {
        (self.anchor, self.caret) = (0, self.text.len());
    }

    pub fn select_word(&mut self, at: usize) {
        let mut words = self.text.split_word_bound_indices();
        if let Some((start, word)) = words.rfind(|&(start, _)| start <= at) {
            (self.anchor, self.caret) = (start, start + word.len());
        }
    }

    pub fn place_caret(&mut self, caret: usize, extend: bool) {
        self.caret = caret;
        if !extend {
            self.anchor = caret;
        }
    }

    pub fn insert(&mut self, text: &str) {
        let line_end = if self.multiline { "\n" } else { " " };
        let mut text = text.lines().collect::<Vec<_>>().join(line_end).replace('\t', " ");
        text.retain(|character| character == '\n' || !character.is_control());
        self.replace_selection(&text);
    }

    fn replace_selection(&mut self, text: &str) {
        let selection = self.selection();
        if selection.is_empty() && text.is_empty() {
            return;
        }
        if self.undo.len() == UNDO_DEPTH {
            self.undo.remove(1);
        }
        self.undo.push((self.text.clone(), self.caret));
        self.redo.clear();
        self.text.replace_range(selection.clone(), text);
        self.place_caret(selection.start + text.len(), false);
    }

    fn step_back(&self, by_word: bool) -> usize {
        let before = &self.text[..self.caret];
        let found = if by_word {
            before.unicode_word_indices().next_back()
        } else {
            before.grapheme_indices(true).next_back()
        };
        found.map_or(0, |(start, _)| start)
    }

    fn step_forward(&self, by_word: bool) -> usize {
        let after = &self.text[self.caret..];
        let found = if by_word {
            after.unicode_word_indices().next()
        } else {
            after.grapheme_indices(true).next()
        };
        self.caret + found.map_or(after.len(), |(start, piece)| start + piece.len())
    }

    /// Takes one step through its own history, if there is one in that direction.
    fn travel(&mut self, backwards: bool) -> bool {
        let (from, to) = if backwards {
            (&mut self.undo, &mut self.redo)
        } else {
            (&mut self.redo, &mut self.undo)
        };
        let Some((text, caret)) = from.pop() else { return false };
        to.push((std::mem::replace(&mut self.text, text), self.caret));
        self.place_caret(caret, false);
        true
    }

    /// Says whether the key was one for editing.
    pub fn press(&mut self, press: &KeyPress, clipboard: &mut dyn Clipboard) -> bool {
        let ctrl = press.modifiers.contains(Modifiers::CTRL);
        let shift = press.modifiers.contains(Modifiers::SHIFT);
        let selection = self.selection();
        let collapses = !selection.is_empty() && !shift;
        match press.key {
            _ if !press.text.is_empty() => self.insert(&press.text),
            Key::Enter if shift && self.multiline => self.replace_selection("\n"),
            Key::Left if collapses => self.place_caret(selection.start, false),
            Key::Right if collapses => self.place_caret(selection.end, false),
            Key::Left => self.place_caret(self.step_back(ctrl), shift),
            Key::Right => self.place_caret(self.step_forward(ctrl), shift),
            Key::Home => {
                let line_start = self.text[..self.caret].rfind('\n').filter(|_| !ctrl);
                self.place_caret(line_start.map_or(0, |at| at + 1), shift);
            }
            Key::End => {
                let line_end = self.text[self.caret..].find('\n').filter(|_| !ctrl);
                self.place_caret(line_end.map_or(self.text.len(), |at| self.caret + at), shift);
            }
            Key::Backspace | Key::Delete => {
                if selection.is_empty() {
                    let back = press.key == Key::Backspace;
                    self.anchor = if back { self.step_back(ctrl) } else { self.step_forward(ctrl) };
                }
                self.replace_selection("");
            }
            Key::Char('a') if ctrl => self.select_all(),
            Key::Char('c' | 'x') if ctrl && selection.is_empty() => {}
            Key::Char('c') if ctrl => clipboard.set(self.text[selection].to_owned()),
            Key::Char('x') if ctrl => {
                clipboard.set(self.text[selection].to_owned());
                self.replace_selection("");
            }
            Key::Char('v') if ctrl => clipboard.get().into_iter().for_each(|it| self.insert(&it)),
            Key::Char('z') if ctrl => return self.travel(!shift),
            Key::Char('y') if ctrl => return self.travel(false),
            _ => return false,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(text: &str, keys: &str) -> String {
        let (mut editor, mut clipboard) = (Editor::new(text, false), None::<String>);
        for key in keys.split(' ') {
            editor.press(&key.parse().unwrap(), &mut clipboard);
        }
        editor.text
    }

    #[test]
    fn the_caret_moves_by_whole_graphemes_and_words() {
        assert_eq!(after("ae\u{301}", "Backspace"), "a");
        assert_eq!(after("e\u{301}b", "Home Right x"), "e\u{301}xb");
        assert_eq!(after("old red bricks", "Ctrl+Left Ctrl+Backspace"), "old bricks");
    }

    #[test]
    fn selections_are_cut_pasted_and_undone() {
        assert_eq!(after("abc", "Shift+Left Ctrl+X Home Ctrl+V"), "cab");
        assert_eq!(after("abc", "Ctrl+A x y Ctrl+Z Ctrl+Z"), "abc");
        assert_eq!(after("abc", "Ctrl+A x Ctrl+Z Ctrl+Shift+Z"), "x");
    }

    #[test]
    fn pasted_line_ends_suit_the_field() {
        for (multiline, expected) in [(false, "a b"), (true, "a\nb")] {
            let mut editor = Editor::new("", multiline);
            editor.insert("a\r\nb\r\n");
            assert_eq!(editor.text, expected);
        }
    }
}
