//! All that a shader can use: as a list beside it, and as a search that inserts what is taken.

use std::ops::Range;

use werkbank_app::{chrome, fields};
use werkbank_gui::widgets::{self, Icon, Palette, PaletteEntry};
use werkbank_gui::{Cut, GAP, Layout, Rect, TextStyle};
use werkbank_shader::{Entry, Role, reference};

use crate::editor::Action;

pub(crate) fn show_list(layout: &mut Layout<Action>, mut pane: Rect, role: Role) {
    chrome::pane_header(layout, &mut pane, "interface", &chrome::title_of(role.title()));
    fields::sheet(layout, "interface", pane, |layout, mut room| {
        let theme = layout.theme();
        for Entry { signature, help, .. } in reference(role) {
            layout.scope(&signature, |layout| {
                widgets::paragraph(
                    layout,
                    &signature,
                    &mut room,
                    TextStyle::mono(theme.text).size(11.5),
                );
                let style = TextStyle::body(theme.muted).size(12.0);
                widgets::paragraph(layout, &chrome::prose(help), &mut room, style);
            });
            room.cut_top(2.0 * GAP);
        }
    });
}

/// The name that has been typed up to `caret`, and the rest of it.
fn word_at(text: &str, caret: usize) -> Range<usize> {
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
    let start = text[..caret].trim_end_matches(is_in_word).len();
    if !text[start..caret].starts_with(|first: char| !first.is_numeric()) {
        return caret..caret;
    }
    start..text.len() - text[caret..].trim_start_matches(is_in_word).len()
}

/// What is taken replaces the word that has been begun at `caret`.
pub(crate) fn show_search(layout: &mut Layout<Action>, role: Role, text: &str, caret: usize) {
    let replaced = word_at(text, caret);
    let follows_dot = text[..replaced.start].ends_with('.');
    let entry = |Entry { signature, help, word }| {
        let word = if follows_dot { word.trim_start_matches("surface.").into() } else { word };
        PaletteEntry {
            title: signature,
            help: chrome::prose(help),
            keywords: String::new(),
            tag: String::new(),
            icon: Icon::Plus,
            command: Action::Insert(word, replaced.clone()),
        }
    };
    let (entries, dismiss) =
        (reference(role).into_iter().map(entry).collect(), Action::ShowReference(false));
    Palette {
        title: "Reference".into(),
        prompt: "Find a function or a value".into(),
        entries,
        dismiss,
    }
    .show_searching(layout, &text[replaced.start..caret]);
}
