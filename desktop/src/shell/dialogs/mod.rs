//! The desktop's dialogs. Each answers with a command.

mod browser;
mod form;

use std::path::{Path, PathBuf};

use werkbank_gui::widgets::{self, Button, Emphasis, Icon, Palette, PaletteEntry};
use werkbank_gui::{Cut, Key, Layout, Rect, Size, TextStyle};
use werkbank_store::DeletedBy;

use self::browser::{Browser, Wanted};
pub use self::form::{Form, Purpose};
use super::documents::DocumentsCommand;
use super::exporting::ExportForm;
use super::{Command, Error, Shell, side};

const WIDTH: f64 = 520.0;
/// The height of a dialog's margins, title and buttons together.
const FRAME_HEIGHT: f64 = 116.0;

/// A dialog that needs nothing but the desktop's state to open.
#[derive(Clone, Copy)]
pub enum Question {
    NewDocument,
    NewProject,
    OpenProject,
    Import,
    Dump,
    Label,
    Deleted,
}

#[derive(Clone)]
pub enum Dialog {
    Form(Form),
    Export(ExportForm),
    Browser(Browser),
    Choice(Choice),
    Pick(Pick),
}

/// A text with answers. The first is what Enter gives.
#[derive(Clone)]
pub struct Choice {
    pub title: String,
    pub text: String,
    pub answers: Vec<(&'static str, Command)>,
}

/// One out of many.
#[derive(Clone)]
pub struct Pick {
    prompt: &'static str,
    entries: Vec<PaletteEntry<Command>>,
}

impl Pick {
    pub fn entry(
        title: String,
        tag: String,
        icon: Icon,
        command: Command,
    ) -> PaletteEntry<Command> {
        PaletteEntry { title, help: String::new(), keywords: String::new(), tag, icon, command }
    }

    pub fn dialog(
        prompt: &'static str,
        entries: impl Iterator<Item = PaletteEntry<Command>>,
    ) -> Dialog {
        Dialog::Pick(Self { prompt, entries: entries.collect() })
    }
}

impl Dialog {
    pub fn show(&self, layout: &mut Layout<Command>, shell: &Shell) {
        match self {
            Self::Form(form) => form.show(layout),
            Self::Export(form) => shell.show_export(layout, form),
            Self::Browser(browser) => browser.show(layout),
            Self::Choice(Choice { title, text, answers }) => {
                let style = TextStyle::body(layout.theme().text);
                let height =
                    layout.lines(text, style, WIDTH - 40.0).len() as f64 * style.line_height();
                let answers =
                    answers.iter().map(|(verb, command)| (*verb, Some(command.clone()))).collect();
                frame(layout, title, height + 12.0, answers, |layout, mut room| {
                    room.cut_top(12.0);
                    widgets::paragraph(layout, text, &mut room, style);
                });
            }
            Self::Pick(Pick { prompt, entries }) => {
                let (title, prompt, entries) =
                    ((*prompt).into(), (*prompt).into(), entries.clone());
                Palette { title, prompt, entries, dismiss: Command::Dialog(None) }.show(layout);
            }
        }
    }
}

/// A card with a title, `height` of room for `build`, and buttons for the answers and Cancel.
pub fn frame(
    layout: &mut Layout<Command>,
    title: &str,
    height: f64,
    answers: Vec<(&'static str, Option<Command>)>,
    build: impl FnOnce(&mut Layout<Command>, Rect),
) {
    frame_of(layout, title, Size::new(WIDTH, height), answers, build);
}

/// The same for a card of another width.
pub fn frame_of(
    layout: &mut Layout<Command>,
    title: &str,
    Size { width, height }: Size,
    answers: Vec<(&'static str, Option<Command>)>,
    build: impl FnOnce(&mut Layout<Command>, Rect),
) {
    widgets::dialog(
        layout,
        title,
        Size::new(width, height + FRAME_HEIGHT),
        Command::Dialog(None),
        |layout, room| {
            let main = answers.first().and_then(|(_, command)| command.clone());
            layout
                .add("keys", room)
                .shortcuts(move |press| main.clone().filter(|_| press.key == Key::Enter));
            let mut room = room.shrink(20.0, 18.0);
            widgets::label(
                layout,
                title,
                room.cut_top(24.0),
                TextStyle::bold(layout.theme().text).size(15.0),
            );
            let mut buttons = room.cut_bottom(28.0);
            build(layout, room.cut_top(height));
            let all = answers.into_iter().chain([("Cancel", Some(Command::Dialog(None)))]);
            for (position, (verb, command)) in all.enumerate() {
                let emphasis = if position == 0 { Emphasis::Primary } else { Emphasis::Normal };
                let button = Button::new(verb).emphasis(emphasis).enabled(command.is_some());
                let bounds = buttons.cut_right(button.width(layout).max(88.0));
                buttons.cut_right(8.0);
                button.show_with(layout, bounds, move |reply| {
                    command.iter().for_each(|it| reply.send(it.clone()))
                });
            }
        },
    );
}

/// Cuts a row with a label off the top of `room`, and returns the place for its control.
pub fn labelled_row(layout: &mut Layout<Command>, room: &mut Rect, label: &str) -> Rect {
    room.cut_top(12.0);
    let mut row = room.cut_top(28.0);
    widgets::label(layout, label, row.cut_left(80.0), TextStyle::body(layout.theme().text));
    row
}

/// Cuts a line off the top of `room` that says where `file` is, and warns if it is taken.
pub fn file_note(layout: &mut Layout<Command>, room: &mut Rect, file: &Path, if_taken: &str) {
    let (theme, mut line) = (layout.theme(), room.cut_top(24.0));
    line.cut_left(80.0);
    let (name, folder) =
        (file.file_name().unwrap_or_default().display(), shortened(file.parent().unwrap_or(file)));
    let (text, color) = match file.exists() {
        true => (format!("{name} {if_taken}, in {folder}"), theme.accent),
        false => (format!("{name} in {folder}"), theme.muted),
    };
    widgets::label(layout, &text, line, TextStyle::body(color).size(11.0));
}

/// A path as it was typed or pasted: in quotes or not, from `base`, or from `~`.
pub fn typed_path(text: &str, base: &Path) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    let in_home = Path::new(text).strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| base.join(text), |(rest, home)| home.join(rest))
}

/// A path with `~` for the home folder.
pub fn shortened(path: &Path) -> String {
    let in_home = std::env::home_dir()
        .and_then(|home| Some(Path::new("~").join(path.strip_prefix(home).ok()?)));
    in_home.as_deref().unwrap_or(path).display().to_string()
}

impl Shell {
    pub(super) fn dialog_for(&mut self, question: Question) -> Result<Dialog, Error> {
        let here = std::env::current_dir().unwrap_or_default();
        let form = |purpose, text: &str| Dialog::Form(Form::new(purpose, text.into()));
        if matches!(question, Question::NewDocument | Question::Import | Question::Label)
            && let Some(lock) = self.desk()?.project.lock()
        {
            return Err(Error::Refused(format!("Nothing can be added: {lock}.")));
        }
        Ok(match question {
            Question::NewDocument => form(Purpose::NewDocument(0), "Untitled"),
            Question::NewProject => {
                form(Purpose::NewProject(self.services.home.data().into()), "Untitled")
            }
            Question::Label => form(Purpose::Label, ""),
            Question::OpenProject => Dialog::Browser(Browser::new(Wanted::Project, &here)),
            Question::Import => Dialog::Browser(Browser::new(Wanted::Import, &here)),
            Question::Dump => Dialog::Browser(Browser::new(Wanted::Dump, &here)),
            Question::Deleted => {
                let entries = self.desk()?.project.deleted().iter().rev().map(|deleted| {
                    let restore = Command::Documents(DocumentsCommand::Restore(deleted.guid));
                    let tag = match deleted.by {
                        DeletedBy::User => side::age(deleted.time),
                        DeletedBy::Outside => "removed outside".into(),
                    };
                    Pick::entry(deleted.name.clone(), tag, Icon::Clock, restore)
                });
                Pick::dialog("Bring back a deleted document", entries)
            }
        })
    }
}
