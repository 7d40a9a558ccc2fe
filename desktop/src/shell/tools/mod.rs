//! The Tools view: programs that belong to no document.

mod calculator;
mod hex;
mod preferences;

use std::path::PathBuf;
use std::rc::Rc;

use werkbank_app::{Hint, Offer, chrome, offer};
use werkbank_gui::widgets::Icon;
use werkbank_gui::{Cut, Key, Layout, Painter, Rect, Size, TextStyle};
use werkbank_store::Home;

use self::calculator::CalculatorTool;
use self::hex::{Hex, HexCommand};
use self::preferences::Preference;
use super::grid::Grid;
use super::tile::{State, Tile};
use super::{Command, Error, Shell, View};
use crate::settings::ThemeName;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Settings,
    Hex,
    Calculator,
}

const TOOLS: [(Tool, &str, &str); 3] = [
    (Tool::Settings, "Settings", "Theme, scale and keys"),
    (Tool::Hex, "Hex viewer", "The bytes of any file"),
    (Tool::Calculator, "Calculator", "Expressions and plots"),
];

#[derive(Clone)]
pub enum ToolCommand {
    Select(usize),
    /// Shows a tool, from wherever the user is, or with `None` all tools.
    Start(Option<Tool>),
    Set(Preference),
    /// Shows a file in the hex viewer.
    Dump(PathBuf),
    Hex(HexCommand),
    Calculator(werkbank_app_calculator::Command),
}

#[derive(Default)]
pub struct Tools {
    selected: usize,
    running: Option<Tool>,
    hex: Hex,
    calculator: CalculatorTool,
}

impl Tools {
    pub fn close_if(&mut self, condition: bool) {
        self.running.take_if(|_| condition);
    }

    /// Stores what has changed without a command.
    pub fn store(&mut self, home: &Home) {
        self.calculator.store_posture(home);
    }

    /// A few words of the running tool for the bottom line.
    pub fn status(&self) -> &str {
        if self.running == Some(Tool::Calculator) { self.calculator.status() } else { "" }
    }

    /// Whether a dropped file is one to look at.
    pub fn takes_files(&self) -> bool {
        self.running == Some(Tool::Hex)
    }
}

/// For the search: each tool, and the themes.
pub fn offers() -> impl Iterator<Item = Offer<Command>> {
    let tools =
        TOOLS.map(|(tool, name, help)| (name, help, "tool", ToolCommand::Start(Some(tool))));
    let themes = [("Dark theme", ThemeName::Dark), ("Light theme", ThemeName::Light)]
        .map(|(name, theme)| (name, "", "setting", ToolCommand::Set(Preference::Theme(theme))));
    let all = tools.into_iter().chain(themes);
    all.map(|(name, help, tag, command)| offer(Icon::Grid, name, help, tag, Command::Tool(command)))
}

fn paint_emblem(painter: &mut Painter, bounds: Rect, tool: Tool) {
    let theme = painter.theme;
    painter.rounded(bounds, 6.0, theme.canvas);
    let mut room = bounds.centered(Size::new(132.0, 84.0));
    if tool == Tool::Calculator {
        return calculator::paint_emblem(painter, room);
    }
    for (row, share) in [0.3, 0.75, 0.5].into_iter().enumerate() {
        let line = room.cut_top(28.0);
        if tool == Tool::Hex {
            let bytes = b"Werkbank.frd".chunks(4).nth(row).unwrap_or_default();
            let text: Vec<String> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
            painter.label(
                &text.join(" "),
                line,
                TextStyle::mono(chrome::object_color("script")).size(19.0),
            );
        } else {
            painter.rounded(line.shrink(0.0, 12.0), 2.0, theme.raised);
            let knob = Rect::from_center_size(
                (line.x0 + share * line.width(), line.center().y),
                (14.0, 14.0),
            );
            painter.rounded(knob, 7.0, theme.accent);
        }
    }
}

impl Shell {
    pub(super) fn act_on_tool(&mut self, command: ToolCommand) -> Result<(), Error> {
        match command {
            ToolCommand::Select(position) => self.tools.selected = position,
            ToolCommand::Start(tool) => self.start_tool(tool),
            ToolCommand::Set(preference) => self.set_preference(preference)?,
            ToolCommand::Dump(file) => {
                self.tools.hex = Hex::of(file, self.services.home.disk())?;
                self.start_tool(Some(Tool::Hex));
            }
            ToolCommand::Hex(command) => self.tools.hex.update(command)?,
            ToolCommand::Calculator(command) => {
                self.tools.calculator.update(command, &self.services.home)?;
            }
        }
        Ok(())
    }

    fn start_tool(&mut self, tool: Option<Tool>) {
        (self.tools.running, self.view, self.is_editing) = (tool, View::Tools, false);
        self.refresh_tool();
    }

    /// Takes in what another Werkbank has stored for the running tool.
    pub(super) fn refresh_tool(&mut self) {
        if self.tools.running == Some(Tool::Calculator) {
            let outcome = self.tools.calculator.load(&self.services.home);
            self.report(outcome);
        }
    }

    /// Returns the keys that apply.
    pub(super) fn show_tools(&self, layout: &mut Layout<Command>, room: Rect) -> Vec<Hint> {
        let start = |tool| Command::Tool(ToolCommand::Start(tool));
        if let Some(tool) = self.tools.running {
            layout
                .add("tool keys", room)
                .shortcuts(move |press| (press.key == Key::Escape).then(|| start(None)));
            match tool {
                Tool::Settings => self.show_preferences(layout, room),
                Tool::Hex => self.tools.hex.show(layout, room),
                Tool::Calculator => return self.tools.calculator.show(layout, room, &self.keys),
            }
            return vec![("Esc".into(), "all tools")];
        }
        let (selected, select) = (self.tools.selected, |at| Command::Tool(ToolCommand::Select(at)));
        layout.add("tool keys", room).shortcuts(move |press| {
            (press.key == Key::Enter).then(|| start(Some(TOOLS[selected].0)))
        });
        let (count, census) = (TOOLS.len(), String::new());
        let grid = Grid {
            title: "Tools",
            census,
            placeholder: "",
            count,
            unfiltered: count,
            largest_tile: 220.0,
            selected,
            select: Rc::new(select),
        };
        grid.show(layout, room, |layout, at, bounds| {
            let (tool, name, kind) = TOOLS[at];
            let (color, open) = (layout.theme().muted, start(Some(tool)));
            Tile {
                name: name.into(),
                kind: kind.into(),
                color,
                state: State::Plain,
                is_selected: at == selected,
                select: open.clone(),
                open: Some(open),
            }
            .show(layout.add(name, bounds), move |painter, bounds| {
                paint_emblem(painter, bounds, tool)
            });
        });
        vec![("Enter".into(), "start")]
    }
}
