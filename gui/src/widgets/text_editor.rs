//! Text that is being typed: caret, selection, clipboard and its own undo.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::text_history::{Change, History};
use crate::{Clipboard, Drag, Key, KeyPress, Modifiers, Phase, Vec2};

/// A search for the end of a word looks no further than this many bytes.
const LONGEST_WORD: usize = 4096;
const INDENT: &str = "    ";

/// What kind of text is edited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// No line ends.
    Line,
    /// Shift+Enter ends a line.
    Block,
    /// Enter ends a line.
    Lines,
    /// Enter ends a line, Tab indents, and what is pasted stays as it is.
    Code,
}

#[derive(Clone, Default)]
pub(super) struct Selection {
    pub caret: usize,
    /// The end that stays put.
    pub anchor: usize,
    /// Where a wrapped row ends at the byte that starts the next: the caret is on the first.
    pub at_row_end: bool,
    /// What an input method shows at the caret. It is not part of the text yet.
    pub composing: String,
}

impl Selection {
    pub fn range(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }
}

pub(super) struct Editor {
    pub text: String,
    pub selection: Selection,
    /// The x that Up and Down aim for.
    pub column: Option<f64>,
    pub scroll: Vec2,
    pub history: History,
    pub form: Form,
    /// What the press of the current drag selected.
    pressed: Range<usize>,
}

impl Editor {
    /// With the caret at the end.
    pub fn new(text: &str, form: Form) -> Self {
        Self {
            text: text.to_owned(),
            selection: Selection { caret: text.len(), anchor: text.len(), ..Selection::default() },
            column: None,
            scroll: Vec2::ZERO,
            history: History::default(),
            form,
            pressed: 0..0,
        }
    }

    pub fn select(&mut self, anchor: usize, caret: usize) {
        self.selection = Selection { caret, anchor, ..Selection::default() };
        self.column = None;
        self.history.close();
    }

    pub fn select_all(&mut self) {
        self.select(0, self.text.len());
    }

    pub fn place_caret(&mut self, caret: usize, extend: bool) {
        self.select(if extend { self.selection.anchor } else { caret }, caret);
    }

    fn surroundings(&self, at: usize) -> Range<usize> {
        let start = self.text.floor_char_boundary(at.saturating_sub(LONGEST_WORD));
        start..self.text.floor_char_boundary(at + LONGEST_WORD)
    }

    fn word_at(&self, at: usize) -> Range<usize> {
        let Range { start, end } = self.surroundings(at);
        let words = self.text[start..end].split_word_bound_indices();
        let words = words.map(|(offset, word)| start + offset..start + offset + word.len());
        let reached = words.take_while(|word| word.start <= at);
        reached.filter(|word| !self.text[word.clone()].ends_with('\n')).last().unwrap_or(at..at)
    }

    /// With its line end.
    fn line_at(&self, at: usize) -> Range<usize> {
        let start = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        start..self.text[at..].find('\n').map_or(self.text.len(), |end| at + end + 1)
    }

    /// Selects by letters, by words after a double click, and by lines after a triple one.
    pub fn drag(&mut self, byte: usize, drag: &Drag) {
        let unit = match drag.clicks {
            1 => byte..byte,
            2 => self.word_at(byte),
            _ => self.line_at(byte),
        };
        match drag.phase {
            Phase::Press if drag.modifiers.contains(Modifiers::SHIFT) => {
                self.pressed = self.selection.anchor..self.selection.anchor;
            }
            Phase::Press => self.pressed = unit.clone(),
            Phase::Move => {}
            Phase::Release | Phase::Cancel => return,
        }
        let [start, end] =
            [self.pressed.start, self.pressed.end].map(|it| self.text.floor_char_boundary(it));
        if unit.start < start { self.select(end, unit.start) } else { self.select(start, unit.end) }
    }

    /// What is composed takes the place of the selection, as typed text does.
    pub fn compose(&mut self, text: &str) {
        if !text.is_empty() {
            self.splice(self.selection.range(), "");
        }
        text.clone_into(&mut self.selection.composing);
    }

    /// Puts `text` in place of all, as a step that can be undone.
    pub fn revert(&mut self, text: &str) {
        if self.text != text {
            self.replace(0..self.text.len(), text);
        }
    }

    fn line_end(&self) -> &'static str {
        match self.form {
            Form::Line => " ",
            _ if self.text[self.line_at(0)].ends_with("\r\n") => "\r\n",
            _ => "\n",
        }
    }

    fn cleaned(&self, text: &str) -> String {
        let mut text = match self.form {
            Form::Code => text.to_owned(),
            _ => text.trim_end_matches(['\r', '\n']).replace('\t', " "),
        };
        text.retain(|character| matches!(character, '\n' | '\t') || !character.is_control());
        if text.contains('\n') { text.replace('\n', self.line_end()) } else { text }
    }

    /// A change that may join the one before it in one step of undo.
    fn splice(&mut self, range: Range<usize>, text: &str) {
        if range.is_empty() && text.is_empty() {
            return;
        }
        self.history.record(Change {
            at: range.start,
            removed: self.text[range.clone()].to_owned(),
            inserted: text.to_owned(),
            selection: (self.selection.anchor, self.selection.caret),
        });
        let caret = range.start + text.len();
        self.text.replace_range(range, text);
        self.selection = Selection { caret, anchor: caret, ..Selection::default() };
        self.column = None;
    }

    /// A change that is a step of its own.
    fn replace(&mut self, range: Range<usize>, text: &str) {
        self.history.close();
        self.splice(range, text);
        self.history.close();
    }

    /// Keeps the line's indentation, and deepens it after an opening bracket.
    fn break_line(&mut self) {
        let range = self.selection.range();
        let before = &self.text[self.line_at(range.start).start..range.start];
        let indent = &before[..before.len() - before.trim_start_matches([' ', '\t']).len()];
        let opens = self.form == Form::Code && before.trim_end().ends_with(['{', '(', '[']);
        let deeper = if opens { INDENT } else { "" };
        self.replace(range, &[self.line_end(), indent, deeper].concat());
    }

    /// A closing bracket that starts its line goes one level back out.
    fn type_text(&mut self, text: &str) {
        let mut range = self.selection.range();
        if self.form == Form::Code && matches!(text, "}" | ")" | "]") {
            let before = &self.text[self.line_at(range.start).start..range.start];
            if before.ends_with(INDENT) && before.trim_start().is_empty() {
                range.start -= INDENT.len();
            }
        }
        self.splice(range, &self.cleaned(text));
    }

    /// The lines that the selection touches, or the caret's.
    fn selected_lines(&self) -> Range<usize> {
        let Range { start, end } = self.selection.range();
        let last = self.text.floor_char_boundary(end.saturating_sub(1)).max(start);
        self.line_at(start).start..self.line_at(last).end
    }

    /// Changes each of the selected lines, and selects them. A bare caret stays in its line.
    fn change_lines(&mut self, change: impl Fn(&str) -> String) {
        let (lines, selected) = (self.selected_lines(), self.selection.range());
        let old = &self.text[lines.clone()];
        let new: String = old.split_inclusive('\n').map(change).collect();
        if new != old {
            let end = lines.start + new.len();
            self.replace(lines.clone(), &new);
            if selected.is_empty() {
                self.place_caret(end - (lines.end - selected.end).min(new.len()), false);
            } else {
                self.select(lines.start, end);
            }
        }
    }

    /// Makes comments of the selected lines, or code again if all of them are comments.
    pub fn toggle_comment(&mut self, marker: &str) {
        let mut lines = self.text[self.selected_lines()].lines().map(str::trim_start);
        let are_comments = lines.all(|line| line.is_empty() || line.starts_with(marker));
        self.change_lines(|line| {
            let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
            match rest.strip_prefix(marker).filter(|_| are_comments) {
                Some(code) => [indent, code.strip_prefix(' ').unwrap_or(code)].concat(),
                None if rest.is_empty() => line.to_owned(),
                None => [indent, marker, " ", rest].concat(),
            }
        });
    }

    fn indent(&mut self) {
        let range = self.selection.range();
        if range.is_empty() {
            let column = self.text[self.line_at(range.start).start..range.start].chars().count();
            self.splice(range, &INDENT[column % INDENT.len()..]);
        } else {
            self.change_lines(|line| {
                [if line.trim().is_empty() { "" } else { INDENT }, line].concat()
            });
        }
    }

    fn outdent(&mut self) {
        self.change_lines(|line| {
            let spaces = line.bytes().take(INDENT.len()).take_while(|&it| it == b' ').count();
            line.strip_prefix('\t').unwrap_or(&line[spaces..]).to_owned()
        });
    }

    fn step_back(&self, by_word: bool) -> usize {
        let start = self.surroundings(self.selection.caret).start;
        let before = &self.text[start..self.selection.caret];
        let found = if by_word {
            before.unicode_word_indices().next_back()
        } else {
            before.grapheme_indices(true).next_back()
        };
        start + found.map_or(0, |(offset, _)| offset)
    }

    fn step_forward(&self, by_word: bool) -> usize {
        let caret = self.selection.caret;
        let after = &self.text[caret..self.surroundings(caret).end];
        let found = if by_word {
            after.unicode_word_indices().next()
        } else {
            after.grapheme_indices(true).next()
        };
        caret + found.map_or(after.len(), |(offset, piece)| offset + piece.len())
    }

    /// Says whether the history had a step to go to.
    fn arrive(&mut self, selection: Option<(usize, usize)>) -> bool {
        selection.map(|(anchor, caret)| self.select(anchor, caret)).is_some()
    }

    /// Says whether the key was one for editing. Left and Right go by the order of the text.
    pub fn press(&mut self, press: &KeyPress, clipboard: &mut dyn Clipboard) -> bool {
        let ctrl = press.modifiers.contains(Modifiers::CTRL);
        let shift = press.modifiers.contains(Modifiers::SHIFT);
        let (range, is_code) = (self.selection.range(), self.form == Form::Code);
        let collapses = !range.is_empty() && !shift;
        match press.key {
            _ if !press.text.is_empty() => self.type_text(&press.text),
            Key::Enter
                if !ctrl && self.form != Form::Line && (shift || self.form != Form::Block) =>
            {
                self.break_line();
            }
            Key::Tab if is_code && press.modifiers.is_empty() => self.indent(),
            Key::Tab if is_code && shift && !ctrl && !range.is_empty() => self.outdent(),
            Key::Left if collapses => self.place_caret(range.start, false),
            Key::Right if collapses => self.place_caret(range.end, false),
            Key::Left => self.place_caret(self.step_back(ctrl), shift),
            Key::Right => self.place_caret(self.step_forward(ctrl), shift),
            Key::Home => self.place_caret(0, shift),
            Key::End => self.place_caret(self.text.len(), shift),
            Key::Backspace | Key::Delete if !range.is_empty() => self.replace(range, ""),
            Key::Backspace => self.splice(self.step_back(ctrl)..range.end, ""),
            Key::Delete => self.splice(range.start..self.step_forward(ctrl), ""),
            Key::Char('a') if ctrl => self.select_all(),
            Key::Char('c' | 'x') if ctrl && range.is_empty() => {}
            Key::Char('c') if ctrl => clipboard.set(self.text[range].to_owned()),
            Key::Char('x') if ctrl => {
                clipboard.set(self.text[range.clone()].to_owned());
                self.replace(range, "");
            }
            Key::Char('v') if ctrl => {
                if let Some(text) = clipboard.get() {
                    self.replace(range, &self.cleaned(&text));
                }
            }
            Key::Char('z') if ctrl && !shift => {
                let selection = self.history.undo(&mut self.text);
                return self.arrive(selection);
            }
            Key::Char('z' | 'y') if ctrl => {
                let selection = self.history.redo(&mut self.text);
                return self.arrive(selection);
            }
            _ => return false,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn edited(form: Form, text: &str, keys: &str) -> Editor {
        let (mut editor, mut clipboard) = (Editor::new(text, form), Some("a\r\n\tb\r\n".into()));
        for key in keys.split(' ') {
            editor.press(&key.parse().unwrap(), &mut clipboard);
        }
        editor
    }

    fn after(text: &str, keys: &str) -> String {
        edited(Form::Code, text, keys).text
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
        assert_eq!(after("abc", "Ctrl+A x y Ctrl+Z"), "abc");
        assert_eq!(after("abc", "Ctrl+A x Ctrl+Z Ctrl+Shift+Z"), "x");
    }

    #[test]
    fn undo_takes_back_a_word_or_a_run_of_erasing() {
        assert_eq!(after("", "a b Space c d Ctrl+Z"), "ab ");
        assert_eq!(after("", "a b Left Right c Ctrl+Z"), "ab");
        assert_eq!(after("abcd", "Left x Backspace Backspace Delete Ctrl+Z"), "abcxd");
    }

    #[test]
    fn pasted_line_ends_suit_the_field() {
        assert_eq!(edited(Form::Line, "", "Ctrl+V").text, "a  b");
        assert_eq!(edited(Form::Block, "", "Ctrl+V").text, "a\n b");
        assert_eq!(after("", "Ctrl+V"), "a\n\tb\n");
        assert_eq!(after("x\r\n", "Ctrl+V Enter"), "x\r\na\r\n\tb\r\n\r\n");
    }

    #[test]
    fn code_is_indented() {
        assert_eq!(after("  if a {", "Enter b Enter }"), "  if a {\n      b\n  }");
        assert_eq!(after("a", "Tab b"), "a   b");
        assert_eq!(after("a\n\n b\n", "Ctrl+A Tab"), "    a\n\n     b\n");
        assert_eq!(after("\ta\n  b\n     c", "Ctrl+A Shift+Tab"), "a\nb\n c");
    }

    #[test]
    fn comments_are_put_on_lines_and_taken_off() {
        let text = "  ä\r\n\r\n; b\r\n";
        let mut editor = edited(Form::Code, text, "Ctrl+A");
        editor.toggle_comment(";");
        assert_eq!(editor.text, "  ; ä\r\n\r\n; ; b\r\n");
        editor.toggle_comment(";");
        assert_eq!(editor.text, text);
        let mut editor = edited(Form::Code, "a\nbc", "Left");
        editor.toggle_comment("//");
        assert_eq!((&*editor.text, editor.selection.range()), ("a\n// bc", 6..6));
    }

    const KEYS: &str = "a ä Space { } Enter Tab Shift+Tab Backspace Delete Ctrl+Backspace Left \
        Shift+Left Shift+Right Home Shift+End Ctrl+X Ctrl+V Ctrl+Z Ctrl+Y";

    proptest! {
        #[test]
        fn any_editing_can_be_undone_and_done_again(
            keys in prop::collection::vec(prop::sample::select(Vec::from_iter(KEYS.split(' '))), 1..40),
        ) {
            let start = "é {\r\n\t石 e\u{301}\n";
            let mut editor = edited(Form::Code, start, &keys.join(" "));
            let (end, mut steps) = (editor.text.clone(), 0);
            while editor.history.undo(&mut editor.text).is_some() {
                steps += 1;
            }
            prop_assert_eq!(&editor.text, start);
            (0..steps).for_each(|_| _ = editor.history.redo(&mut editor.text));
            prop_assert_eq!(editor.text, end);
        }
    }
}
