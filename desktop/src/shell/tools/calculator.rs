//! Hosts the calculator, and keeps its sheet in a file.

use std::f64::consts::TAU;
use std::path::PathBuf;

use werkbank_app::{Hint, Keys};
use werkbank_app_calculator::{Calculator, Sheet};
use werkbank_gui::draw::Stroke;
use werkbank_gui::kurbo::BezPath;
use werkbank_gui::{Layout, Painter, Point, Rect};
use werkbank_store::Home;

use super::ToolCommand;
use crate::shell::{Command, Error};

#[derive(Default)]
pub struct CalculatorTool {
    calculator: Calculator,
    /// What the file held when it was last read or written.
    stored: Vec<u8>,
}

fn file_in(home: &Home) -> PathBuf {
    home.state().join("calculator.toml")
}

impl CalculatorTool {
    /// Reads the file if that has changed.
    pub fn load(&mut self, home: &Home) -> Result<(), Error> {
        let file = file_in(home);
        let bytes = match home.disk().read(&file) {
            Err(error) if error.is_not_found() => return Ok(()),
            bytes => bytes?,
        };
        if bytes != self.stored {
            let sheet = Sheet::from_bytes(&bytes).map_err(|error| {
                let file = file.display();
                Error::Refused(format!("{file}:{error}; nothing is kept until that is mended"))
            })?;
            self.calculator.adopt(sheet);
            self.stored = bytes;
        }
        Ok(())
    }

    /// A change holds for this run even if the file cannot take it. A file that cannot be read is
    /// never written over.
    pub fn update(
        &mut self,
        command: werkbank_app_calculator::Command,
        home: &Home,
    ) -> Result<(), Error> {
        let loaded = if command.changes_sheet() { self.load(home) } else { Ok(()) };
        let Some(text) = self.calculator.update(command).map(Sheet::to_text) else { return loaded };
        loaded?;
        home.disk().create_folder(home.state())?;
        home.disk().write(&file_in(home), text.as_bytes())?;
        self.stored = text.into();
        Ok(())
    }

    /// Returns the keys that apply.
    pub fn show(&self, layout: &mut Layout<Command>, room: Rect, keys: &Keys) -> Vec<Hint> {
        let own = |command| Command::Tool(ToolCommand::Calculator(command));
        layout.nest(own, |layout| self.calculator.layout(layout, room, keys));
        self.calculator.hints(keys)
    }

    pub fn status(&self) -> &str {
        self.calculator.status()
    }
}

/// A wave that dies down, on its axes.
pub fn paint_emblem(painter: &mut Painter, room: Rect) {
    let (theme, middle) = (painter.theme, room.center().y);
    painter.line(Point::new(room.x0, middle), Point::new(room.x1, middle), 2.0, theme.raised);
    painter.line(room.origin(), Point::new(room.x0, room.y1), 2.0, theme.raised);
    let mut wave = BezPath::new();
    wave.move_to((room.x0, middle));
    for share in (1..=96).map(|step| f64::from(step) / 96.0) {
        let swing = (share * 2.5 * TAU).sin() * (1.0 - 0.8 * share);
        wave.line_to((room.x0 + share * room.width(), middle - swing * room.height() / 2.0));
    }
    painter.stroke_path(&wave, Stroke { width: 3.0, dash: None }, theme.accent);
}
