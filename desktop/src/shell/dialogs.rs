//! The dialogs that ask for a name, or for a file to export to.

use std::path::{Path, PathBuf};

use werkbank_document::Guid;
use werkbank_graph::Depth;
use werkbank_gui::widgets::{self, Button, Emphasis, TextField};
use werkbank_gui::{Cut, Flags, Key, Layout, Rect, Size, TextStyle};
use werkbank_store::{Entry, Project};

use super::Command;
use super::exporting::ExportSettings;

/// What an export's longer side can be.
const SIDES: [Option<u32>; 6] = [None, Some(256), Some(512), Some(1024), Some(2048), Some(4096)];

#[derive(Clone, Copy)]
pub enum Purpose {
    New,
    Rename(Guid),
    Export(Guid, ExportSettings),
}

#[derive(Clone)]
pub struct Dialog {
    pub purpose: Purpose,
    /// The name, or the file.
    pub text: String,
}

impl Dialog {
    pub fn for_new() -> Self {
        Self { purpose: Purpose::New, text: "Untitled".into() }
    }

    pub fn for_rename(entry: &Entry) -> Self {
        Self { purpose: Purpose::Rename(entry.header().guid), text: entry.header().name.clone() }
    }

    pub fn with_settings(mut self, new: ExportSettings) -> Self {
        if let Purpose::Export(_, settings) = &mut self.purpose {
            *settings = new;
        }
        self
    }

    /// Another file has to be confirmed anew.
    fn with_text(mut self, text: String) -> Self {
        if let Purpose::Export(_, settings) = &mut self.purpose {
            settings.replaces = false;
        }
        Self { text, ..self }
    }

    pub fn is_complete(&self) -> bool {
        !self.text.trim().is_empty()
    }

    /// The file that was typed: from the project's folder or from `~`, and always a PNG.
    pub fn path(&self, project: &Project) -> PathBuf {
        let typed = self.text.trim();
        let in_home = typed.strip_prefix("~/").zip(std::env::home_dir());
        let path =
            in_home.map_or_else(|| project.root().join(typed), |(rest, home)| home.join(rest));
        let is_png =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        if is_png { path } else { path.with_added_extension("png") }
    }

    pub fn show(&self, layout: &mut Layout<Command>, project: &Project) {
        let (title, field, verb, height) = match self.purpose {
            Purpose::New => ("New texture", "Name", "Create", 156.0),
            Purpose::Rename(_) => ("Rename", "Name", "Rename", 156.0),
            Purpose::Export(_, settings) if settings.replaces && self.path(project).exists() => {
                ("Export", "File", "Replace", 266.0)
            }
            Purpose::Export(..) => ("Export", "File", "Export", 266.0),
        };
        let (theme, unedited) = (layout.theme(), self.clone());
        widgets::dialog(
            layout,
            title,
            Size::new(520.0, height),
            Command::Dialog(None),
            |layout, room| {
                layout
                    .add("keys", room)
                    .shortcuts(|press| (press.key == Key::Enter).then_some(Command::Confirm));
                let mut room = room.shrink(20.0, 18.0);
                widgets::label(
                    layout,
                    title,
                    room.cut_top(24.0),
                    TextStyle::bold(theme.text).size(15.0),
                );
                let bounds = labelled_row(layout, &mut room, field);
                (TextField::new(field, &self.text).live().selecting_all())
                    .show(layout, bounds, move |edit| {
                        Command::Dialog(Some(unedited.clone().with_text(edit.value)))
                    })
                    .flags(Flags::GRAB_FOCUS);
                if let Purpose::Export(_, settings) = self.purpose {
                    let mut line = room.cut_top(24.0);
                    line.x0 = bounds.x0;
                    let path = std::path::absolute(self.path(project)).unwrap_or_default();
                    let [name, folder] = [path.file_name().map(Path::new), path.parent()]
                        .map(|it| it.unwrap_or(&path).display());
                    let (text, color) = match path.exists() {
                        true => (
                            format!("{name} exists and will be replaced, in {folder}"),
                            theme.accent,
                        ),
                        false => (format!("{name} in {folder}"), theme.muted),
                    };
                    widgets::label(layout, &text, line, TextStyle::body(color).size(11.0));
                    self.show_settings(layout, &mut room, settings);
                }
                let mut buttons = room.cut_bottom(28.0);
                let confirm = buttons.cut_right(96.0);
                buttons.cut_right(8.0);
                Button::new("Cancel").show(layout, buttons.cut_right(88.0), Command::Dialog(None));
                let button =
                    Button::new(verb).emphasis(Emphasis::Primary).enabled(self.is_complete());
                button.show(layout, confirm, Command::Confirm);
            },
        );
    }

    fn show_settings(
        &self,
        layout: &mut Layout<Command>,
        room: &mut Rect,
        settings: ExportSettings,
    ) {
        let with = |settings| Command::Dialog(Some(self.clone().with_settings(settings)));
        let names = SIDES.map(|side| side.map_or("Own".into(), |side| side.to_string()));
        let chosen = SIDES.iter().position(|side| *side == settings.side).unwrap_or(0);
        let bounds = labelled_row(layout, room, "Long side");
        widgets::choice(layout, "Long side", bounds, (&names, chosen), |at| {
            with(ExportSettings { side: SIDES[at], ..settings })
        });
        let (depths, names) =
            ([Depth::Eight, Depth::Sixteen], ["8 bits", "16 bits"].map(String::from));
        let chosen = usize::from(settings.depth == Depth::Sixteen);
        let bounds = labelled_row(layout, room, "Depth");
        widgets::choice(layout, "Depth", bounds, (&names, chosen), |at| {
            with(ExportSettings { depth: depths[at], ..settings })
        });
    }
}

fn labelled_row(layout: &mut Layout<Command>, room: &mut Rect, label: &str) -> Rect {
    room.cut_top(12.0);
    let mut row = room.cut_top(28.0);
    widgets::label(layout, label, row.cut_left(80.0), TextStyle::body(layout.theme().text));
    row
}
