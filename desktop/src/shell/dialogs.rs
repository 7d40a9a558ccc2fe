//! The dialogs that ask for a name, or for a file to export to.

use std::path::PathBuf;

use werkbank_document::Guid;
use werkbank_graph::{Depth, ExportOptions};
use werkbank_gui::widgets::{self, Button, Emphasis, TextField};
use werkbank_gui::{Cut, Flags, Key, Layout, Rect, Size, TextStyle};
use werkbank_store::{Entry, Project};

use super::Command;

/// What an export's size can be besides the document's own.
const SIDES: [u32; 5] = [256, 512, 1024, 2048, 4096];

#[derive(Clone, Copy)]
pub enum Purpose {
    New,
    Rename(Guid),
    Export(Guid, ExportOptions),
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

    pub fn is_complete(&self) -> bool {
        !self.text.trim().is_empty()
    }

    /// The file that was typed: from the project's folder or from `~`, and a PNG unless it says.
    pub fn path(&self, project: &Project) -> PathBuf {
        let typed = self.text.trim();
        let in_home = typed.strip_prefix("~/").zip(std::env::home_dir());
        let path =
            in_home.map_or_else(|| project.root().join(typed), |(rest, home)| home.join(rest));
        if path.extension().is_none() { path.with_extension("png") } else { path }
    }

    pub fn show(&self, layout: &mut Layout<Command>, project: &Project) {
        let (title, field, verb, height) = match self.purpose {
            Purpose::New => ("New texture", "Name", "Create", 156.0),
            Purpose::Rename(_) => ("Rename", "Name", "Rename", 156.0),
            Purpose::Export(..) if self.path(project).exists() => {
                ("Export", "File", "Replace", 266.0)
            }
            Purpose::Export(..) => ("Export", "File", "Export", 266.0),
        };
        let (theme, purpose) = (layout.theme(), self.purpose);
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
                        Command::Dialog(Some(Self { purpose, text: edit.value }))
                    })
                    .flags(Flags::GRAB_FOCUS);
                if let Purpose::Export(document, options) = purpose {
                    let mut line = room.cut_top(24.0);
                    line.x0 = bounds.x0;
                    let path = std::path::absolute(self.path(project)).unwrap_or_default();
                    let style = TextStyle::body(theme.muted).size(11.0);
                    widgets::label(
                        layout,
                        &format!("in {}", path.parent().unwrap_or(&path).display()),
                        line,
                        style,
                    );
                    self.show_options(layout, &mut room, document, options);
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

    fn show_options(
        &self,
        layout: &mut Layout<Command>,
        room: &mut Rect,
        document: Guid,
        options: ExportOptions,
    ) {
        let with = |options| {
            Command::Dialog(Some(Self {
                purpose: Purpose::Export(document, options),
                ..self.clone()
            }))
        };
        let sizes: Vec<Option<[u32; 2]>> =
            [None].into_iter().chain(SIDES.map(|side| Some([side; 2]))).collect();
        let names: Vec<String> = sizes
            .iter()
            .map(|it| it.map_or("Own".into(), |[side, _]| format!("{side}²")))
            .collect();
        let chosen = sizes.iter().position(|size| *size == options.size).unwrap_or(0);
        let bounds = labelled_row(layout, room, "Size");
        widgets::choice(layout, "Size", bounds, (&names, chosen), |at| {
            with(ExportOptions { size: sizes[at], ..options })
        });
        let (depths, names) =
            ([Depth::Eight, Depth::Sixteen], ["8 bits", "16 bits"].map(String::from));
        let chosen = usize::from(options.depth == Depth::Sixteen);
        let bounds = labelled_row(layout, room, "Depth");
        widgets::choice(layout, "Depth", bounds, (&names, chosen), |at| {
            with(ExportOptions { depth: depths[at], ..options })
        });
    }
}

fn labelled_row(layout: &mut Layout<Command>, room: &mut Rect, label: &str) -> Rect {
    room.cut_top(12.0);
    let mut row = room.cut_top(28.0);
    widgets::label(layout, label, row.cut_left(64.0), TextStyle::body(layout.theme().text));
    row
}
