//! Where the user writes, and the edits that come of it.

use std::ops::Range;

use werkbank_app::Edit;
use werkbank_document::Patch;
use werkbank_gui::widgets::CodeEditor;
use werkbank_gui::{Gesture, Id, Layout, Rect};
use werkbank_jit::expression::line_and_column;

/// What an app keeps of the caret in its source.
#[derive(Default)]
pub struct Writing {
    /// The byte that the caret is to be brought to.
    pub destination: Option<usize>,
    /// The byte that it is at.
    pub caret: usize,
    /// Its line and column, while the source has the focus.
    place: Option<(usize, usize)>,
}

impl Writing {
    /// Looks at the editor that shows `text`. `arrived` is sent once its caret is at the destination.
    pub fn follow<C: Clone + 'static>(
        &mut self,
        layout: &mut Layout<C>,
        (editor, text): (Id, &str),
        arrived: C,
    ) {
        let (caret, has_focus) = CodeEditor::caret(layout, editor, text).unwrap_or_default();
        (self.caret, self.place) = (caret, has_focus.then(|| line_and_column(text, caret)));
        if let Some(byte) = self.destination {
            layout.add("destination", Rect::ZERO).on_appear(move |reply| {
                CodeEditor::go_to(reply, editor, byte);
                reply.send(arrived.clone());
            });
        }
    }

    /// Whether the source has the focus.
    pub fn is_going_on(&self) -> bool {
        self.place.is_some()
    }

    /// For the bottom line.
    pub fn status(&self) -> String {
        self.place.map(|(line, column)| format!("line {line}, column {column}")).unwrap_or_default()
    }
}

/// The edit for a patch that typing has made, and that leads to `text`.
pub fn typing(patch: Patch, text: &str, gesture: Gesture) -> Edit {
    let (line, _) = line_and_column(text, patch.first_edited_byte().unwrap_or(0));
    Edit { label: format!("Edit line {line}"), patch, gesture: Some(gesture) }
}

/// The edit that puts a word of the reference in place of some bytes of `text`.
pub fn insertion(
    text: &str,
    (word, bytes): (&str, &Range<usize>),
    set_text: impl FnOnce(&str) -> Patch,
) -> Edit {
    let [start, end] = [bytes.start, bytes.end].map(|it| text.floor_char_boundary(it));
    let name = word.split(['(', '{']).next().unwrap_or(word).trim_end();
    let patch = set_text(&[&text[..start], word, &text[end..]].concat());
    Edit { label: format!("Insert {name}"), patch, gesture: None }
}
