//! A small studio whose panels can be rearranged.

use werkbank_gui::dock::{Arrangement, Dock, DockCommand, Place};
use werkbank_gui::widgets::{
    self, Button, Collection, Emphasis, Entry, PaneRooms, Pick, Selection, Tab,
};
use werkbank_gui::{Color, Cut, Layout, Movement, Rect, Role, Size, TextStyle};

use crate::card::Card;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Panel {
    View,
    Script,
    History,
    Help,
    Notes,
}

#[derive(Clone)]
pub enum Command {
    Dock(DockCommand<Panel>),
    Step(Pick),
    Reset,
}

pub struct Docking {
    pub arrangement: Arrangement<Panel>,
    step: Selection,
}

impl Default for Docking {
    fn default() -> Self {
        let [left, upper, lower] =
            [&[Panel::View, Panel::Script][..], &[Panel::History], &[Panel::Help]]
                .map(|panels| Arrangement::tabs(panels.iter().copied()));
        let mut arrangement = Arrangement::row(0.64, left, Arrangement::column(0.56, upper, lower));
        let frame = Rect::new(640.0, 230.0, 870.0, 350.0);
        arrangement.apply(DockCommand::Put(Panel::Notes, Place::Floating(frame)));
        arrangement.apply(DockCommand::Show(Panel::View));
        Self { arrangement, step: Selection::default() }
    }
}

impl Panel {
    fn tab(&self) -> Tab {
        match self {
            Self::View => Tab::new("view", "Wall").tools(64.0),
            Self::Script => Tab::new("script", "Wall").closable(),
            Self::History => Tab::new("history", "500 steps").closable(),
            Self::Help => Tab::new("help", "Docking").closable(),
            Self::Notes => Tab::new("notes", "Ideas").closable(),
        }
    }
}

fn show_wall(layout: &mut Layout<Command>, room: Rect) {
    layout.add("canvas", room).paint(|it| it.rect(it.bounds, it.theme.canvas));
    layout.movable("wall", room, Movement::PICTURE.padding(24.0), |layout| {
        let wall = layout.add("bricks", Rect::new(0.0, 0.0, 240.0, 160.0));
        wall.label(Role::Image, "Bricks").paint(|painter| {
            for (row, column) in (0..8).flat_map(|row| (0..6).map(move |column| (row, column))) {
                let corner = (f64::from(column * 48 - row % 2 * 24), f64::from(row * 20));
                let brick = Rect::from_origin_size(corner, (48.0, 20.0)).intersect(painter.bounds);
                let burnt = f64::from((row * 3 + column * column * 2) % 7) / 7.0;
                let color = Color::hex(0xc8683f).mix(Color::hex(0x8a3b2b), burnt);
                painter.rounded(brick.shrink(1.0, 1.0), 2.0, color);
            }
        });
    });
}

impl Docking {
    fn show_panel(&self, layout: &mut Layout<Command>, panel: Panel, rooms: PaneRooms) {
        let (theme, mut room) = (layout.theme(), rooms.content.shrink(12.0, 10.0));
        let (text, style) = match panel {
            Panel::View => {
                let reset = Button::new("Restore").emphasis(Emphasis::Quiet).small();
                reset.show(layout, rooms.tools.shrink(4.0, 4.0).cut_right(60.0), Command::Reset);
                return show_wall(layout, rooms.content);
            }
            Panel::History => {
                let steps = Collection::new("Steps", 500, &self.step, Command::Step);
                let step = |step| Entry::new(format!("Step {}", step + 1));
                return steps.list(layout, rooms.content.shrink(6.0, 6.0), step);
            }
            Panel::Script => ("wall = bricks(5, 8)\nshow(wall)", TextStyle::mono(theme.text)),
            Panel::Help => (
                "Drag a tab onto a strip, or onto the middle or an edge of a panel. Dropped on its \
                 own panel, it floats. Right-click a tab for a menu and the keys.",
                TextStyle::body(theme.muted),
            ),
            Panel::Notes => ("More moss near the ground.", TextStyle::body(theme.text)),
        };
        widgets::paragraph(layout, text, &mut room, style);
    }
}

impl Card for Docking {
    type Command = Command;
    const TITLE: &'static str = "Docking";
    const SIZE: Size = Size::new(1496.0, 376.0);

    fn layout(&mut self, layout: &mut Layout<Command>, room: Rect) {
        layout.add("border", room.inflate(1.0, 1.0)).paint(|it| it.rect(it.bounds, it.theme.line));
        let dock = Dock::new("Studio", &self.arrangement, Panel::tab);
        dock.show(layout, room, Command::Dock, |layout, &panel, rooms| {
            self.show_panel(layout, panel, rooms);
        });
    }

    fn update(&mut self, command: Command) {
        match command {
            Command::Dock(command) => self.arrangement.apply(command),
            Command::Step(Pick::Select(step)) => self.step = step,
            Command::Step(Pick::Activate(_)) => {
                self.arrangement.apply(DockCommand::Show(Panel::Script));
            }
            Command::Reset => *self = Self::default(),
        }
    }
}
