//! Hosts the calculator, and keeps its sheet and its posture in files.

use std::f64::consts::TAU;
use std::path::PathBuf;

use werkbank_app::{Hint, Keys};
use werkbank_app_calculator::Calculator;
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
    /// The posture as it was last read or written; `None` until the calculator is first started.
    posture: Option<String>,
}

fn file_in(home: &Home) -> PathBuf {
    home.state().join("calculator.toml")
}

fn posture_file_in(home: &Home) -> PathBuf {
    home.state().join("calculator-view.toml")
}

impl CalculatorTool {
    /// Reads the file if that has changed.
    pub fn load(&mut self, home: &Home) -> Result<(), Error> {
        if self.posture.is_none() {
            let bytes = home.disk().read(&posture_file_in(home)).unwrap_or_default();
            self.calculator.resume(&String::from_utf8_lossy(&bytes));
            self.posture = Some(self.calculator.posture());
        }
        let file = file_in(home);
        let bytes = match home.disk().read(&file) {
            Err(error) if error.is_not_found() => return Ok(()),
            bytes => bytes?,
        };
        if bytes != self.stored {
            self.calculator.adopt(&bytes).map_err(|error| {
                let file = file.display();
                Error::Refused(format!("{file}:{error}; nothing is kept until that is mended"))
            })?;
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
        let has_changed = self.calculator.update(command);
        self.store_posture(home);
        loaded?;
        if !has_changed {
            return Ok(());
        }
        let text = self.calculator.to_text();
        home.disk().create_folder(home.state())?;
        home.disk().write(&file_in(home), text.as_bytes())?;
        self.stored = text.into();
        Ok(())
    }

    /// This follows every key, so it neither waits for the disk nor complains of it.
    pub fn store_posture(&mut self, home: &Home) {
        let (Some(stored), disk) = (&mut self.posture, home.disk()) else { return };
        let posture = self.calculator.posture();
        let write = |()| disk.write_disposable(&posture_file_in(home), posture.as_bytes());
        if *stored != posture && disk.create_folder(home.state()).and_then(write).is_ok() {
            *stored = posture;
        }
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
