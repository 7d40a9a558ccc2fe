//! The search over instructions or functions, which inserts the one that is taken.

use std::ops::Range;

use werkbank_app::chrome;
use werkbank_code::{Body, Form};
use werkbank_gui::Layout;
use werkbank_gui::widgets::{Icon, Palette, PaletteEntry};
use werkbank_jit::assembler::{self, Type};
use werkbank_jit::expression::Function;

use crate::change::Change;
use crate::editor::Action;

/// The start of a function or instruction that has been typed up to `caret`, and the rest of its word.
fn word_at(Body { form, text, .. }: &Body, caret: usize) -> Range<usize> {
    let is_assembler = *form == Form::Assembler;
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_' || (is_assembler && it == '.');
    let before = text[..caret].trim_end_matches(is_in_word);
    let starts_line = before.rsplit(['\r', '\n']).next().is_none_or(|it| it.trim().is_empty());
    let is_name = text[before.len()..caret].starts_with(|first: char| !first.is_numeric());
    if !is_name || (is_assembler && !starts_line) {
        return caret..caret;
    }
    before.len()..text.len() - text[caret..].trim_start_matches(is_in_word).len()
}

/// What is taken replaces the word that has been begun at `caret`.
pub(crate) fn show(layout: &mut Layout<Action>, body: &Body, caret: usize) {
    let replaced = word_at(body, caret);
    let entry = |title: String, help: &str, tag: String, word: String| PaletteEntry {
        title,
        help: chrome::prose(help.trim()),
        keywords: String::new(),
        tag,
        icon: Icon::Plus,
        command: Action::Change(Change::Insert(word, replaced.clone())),
    };
    let instruction = |assembler::Entry { syntax, help }| {
        let name = syntax.split_inclusive(' ').next().unwrap_or_default().to_owned();
        let has_suffix = |kind: &Type| name.trim_end().ends_with(&format!(".{}", kind.suffix()));
        let kind = Type::ALL.into_iter().find(has_suffix);
        entry(syntax, help, kind.map(|kind| kind.to_string()).unwrap_or_default(), name)
    };
    let function =
        |it: Function| entry(it.signature(), it.help(), String::new(), format!("{}(", it.name()));
    let (prompt, entries) = match body.form {
        Form::Assembler => {
            ("Find an instruction", assembler::reference().into_iter().map(instruction).collect())
        }
        Form::Expression => ("Find a function", Function::all().map(function).collect()),
    };
    let dismiss = Action::ShowReference(false);
    Palette { title: "Reference".into(), prompt: prompt.into(), entries, dismiss }
        .show_searching(layout, &body.text[replaced.start..caret]);
}
