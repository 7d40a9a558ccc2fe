//! The search over instructions or functions, which inserts the one that is taken.

use werkbank_app::chrome;
use werkbank_code::Form;
use werkbank_gui::Layout;
use werkbank_gui::widgets::{Icon, Palette, PaletteEntry};
use werkbank_jit::assembler::{self, Type};
use werkbank_jit::expression::Function;

use crate::change::Change;
use crate::editor::Action;

/// `caret` is the byte at which it inserts.
pub(crate) fn show(layout: &mut Layout<Action>, form: Form, caret: usize) {
    let entry = |title: String, help: &str, tag: String, word: String| PaletteEntry {
        title,
        help: chrome::prose(help.trim()),
        keywords: String::new(),
        tag,
        icon: Icon::Plus,
        command: Action::Change(Change::Insert(word, caret)),
    };
    let instruction = |assembler::Entry { syntax, help }| {
        let name = syntax.split_inclusive(' ').next().unwrap_or_default().to_owned();
        let has_suffix = |kind: &Type| name.trim_end().ends_with(&format!(".{}", kind.suffix()));
        let kind = Type::ALL.into_iter().find(has_suffix);
        entry(syntax, help, kind.map(|kind| kind.to_string()).unwrap_or_default(), name)
    };
    let function =
        |it: Function| entry(it.signature(), it.help(), String::new(), format!("{}(", it.name()));
    let (prompt, entries) = match form {
        Form::Assembler => {
            ("Find an instruction", assembler::reference().into_iter().map(instruction).collect())
        }
        Form::Expression => ("Find a function", Function::all().map(function).collect()),
    };
    let dismiss = Action::ShowReference(false);
    Palette { title: "Reference".into(), prompt: prompt.into(), entries, dismiss }.show(layout);
}
