//! The hex viewer.

use std::path::PathBuf;

use werkbank_app::chrome;
use werkbank_gui::widgets::{self, Button, Collection, Entry, Pick, Selection, TextField};
use werkbank_gui::{Cut, Layout, Painter, Rect, TextStyle};
use werkbank_store::Disk;

use super::ToolCommand;
use crate::counting::count;
use crate::shell::dialogs::Question;
use crate::shell::{Command, Error};

const ROW_BYTES: usize = 16;

#[derive(Default)]
pub struct Hex {
    file: Option<PathBuf>,
    bytes: Vec<u8>,
    selection: Selection,
}

#[derive(Clone)]
pub enum HexCommand {
    Pick(Pick),
    /// To an offset in hexadecimal.
    GoTo(String),
    /// To the next row in which this text starts.
    Find(String),
}

/// The offset, the bytes and their letters, as `hexdump -C` has them.
fn columns(row: usize, bytes: &[u8]) -> [String; 3] {
    let digits = |half: &[u8]| half.iter().map(|byte| format!("{byte:02x} ")).collect::<String>();
    let letter = |&byte: &u8| if (b' '..=b'~').contains(&byte) { char::from(byte) } else { '.' };
    let halves: Vec<String> = bytes.chunks(ROW_BYTES / 2).map(digits).collect();
    [
        format!("{:08x}  ", row * ROW_BYTES),
        format!("{:50}", halves.join(" ")),
        bytes.iter().map(letter).collect(),
    ]
}

fn paint_row(painter: &mut Painter, columns: &[String; 3]) {
    let (mut room, theme) = (painter.bounds, painter.theme);
    let letters =
        chrome::object_color("script").mix(theme.text, if theme.is_dark() { 0.0 } else { 0.6 });
    for (text, color) in columns.iter().zip([theme.muted, theme.text, letters]) {
        room.x0 += painter.label(text, room, TextStyle::mono(color).size(13.0));
    }
}

impl Hex {
    pub fn of(file: PathBuf, disk: &Disk) -> Result<Self, Error> {
        Ok(Self { bytes: disk.read(&file)?, file: Some(file), selection: Selection::default() })
    }

    pub fn update(&mut self, command: HexCommand) -> Result<(), Error> {
        let offset = match command {
            HexCommand::Pick(Pick::Select(selection)) => {
                self.selection = selection;
                return Ok(());
            }
            HexCommand::Pick(Pick::Activate(row)) => row * ROW_BYTES,
            HexCommand::GoTo(text) => {
                let offset =
                    usize::from_str_radix(text.trim().to_lowercase().trim_start_matches("0x"), 16)
                        .ok();
                let wrong =
                    || format!("An offset is a hexadecimal number below {:x}.", self.bytes.len());
                offset
                    .filter(|&offset| offset < self.bytes.len())
                    .ok_or_else(|| Error::Refused(wrong()))?
            }
            HexCommand::Find(text) => {
                let start = self
                    .selection
                    .current()
                    .map_or(0, |row| (row + 1) * ROW_BYTES)
                    .min(self.bytes.len());
                let mut offsets = (start..self.bytes.len()).chain(0..start);
                let found =
                    offsets.find(|&offset| self.bytes[offset..].starts_with(text.as_bytes()));
                found.ok_or_else(|| Error::Refused(format!("“{text}” is not in the file.")))?
            }
        };
        self.selection = Selection::single(offset / ROW_BYTES);
        Ok(())
    }

    pub fn show(&self, layout: &mut Layout<Command>, pane: Rect) {
        let (theme, own) = (layout.theme(), |command| Command::Tool(ToolCommand::Hex(command)));
        let mut room = pane.shrink(32.0, 28.0);
        room.x1 = room.x1.min(room.x0 + 760.0);
        let mut heading = room.cut_top(32.0);
        let name = self
            .file
            .as_deref()
            .and_then(|file| file.file_name())
            .map_or("Hex viewer".into(), |it| it.to_string_lossy());
        heading.x0 +=
            widgets::label(layout, &name, heading, TextStyle::bold(theme.text).size(22.0)) + 14.0;
        heading.cut_top(6.0);
        widgets::label(
            layout,
            &count(self.bytes.len(), "byte"),
            heading,
            TextStyle::body(theme.muted).size(12.0),
        );
        room.cut_top(16.0);
        let mut tools = room.cut_top(26.0).columns(4, 8.0);
        room.cut_top(12.0);
        let mut next = || tools.next().unwrap_or_default();
        Button::new("Open a file").show(layout, next(), Command::Ask(Question::Dump));
        (TextField::new("Go to", "").placeholder("Go to an offset")).show(
            layout,
            next(),
            move |edit| own(HexCommand::GoTo(edit.value)),
        );
        (TextField::new("Find", "").placeholder("Find text"))
            .show(layout, next(), move |edit| own(HexCommand::Find(edit.value)));
        let rows = Collection::new(
            "Bytes",
            self.bytes.len().div_ceil(ROW_BYTES),
            &self.selection,
            move |pick| own(HexCommand::Pick(pick)),
        );
        layout.scope(&self.file, |layout| {
            rows.placeholder("Open a file, or drop one here").row_height(20.0).list(
                layout,
                room,
                |row| {
                    let columns =
                        columns(row, self.bytes.chunks(ROW_BYTES).nth(row).unwrap_or_default());
                    Entry::new(columns.concat()).content(move |layout, bounds| {
                        layout
                            .add("columns", bounds)
                            .paint(move |painter| paint_row(painter, &columns));
                    })
                },
            );
        });
    }
}
