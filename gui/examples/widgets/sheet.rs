//! The cards side by side on a canvas.

use werkbank_gui::widgets::{self, Edge};
use werkbank_gui::{App, Cut, Flags, Layout, Movement, Point, Rect, Role, TextStyle, Theme};

use crate::card::{AnyCard, AnyCommand};
use crate::cards;

const WIDTH: f64 = 2100.0;
const MARGIN: f64 = 16.0;
const HEADING: f64 = 28.0;

pub struct Sheet {
    cards: Vec<Box<dyn AnyCard>>,
    is_light: bool,
}

#[derive(Clone)]
pub enum Command {
    Card(usize, AnyCommand),
    SwitchTheme,
}

impl Default for Sheet {
    fn default() -> Self {
        Self { cards: cards::all(), is_light: false }
    }
}

impl App for Sheet {
    type Command = Command;

    fn layout(&mut self, layout: &mut Layout<Command>) {
        let (mut room, theme) = (layout.window(), layout.theme());
        let bar = room.cut_top(40.0);
        layout.movable("sheet", room, Movement::DIAGRAM.padding(MARGIN), |layout| {
            let (mut corner, mut bottom) = (Point::ZERO, 0.0_f64);
            for (position, card) in self.cards.iter_mut().enumerate() {
                let size = card.size() + (2.0 * MARGIN, 2.0 * MARGIN + HEADING).into();
                if corner.x + size.width > WIDTH {
                    corner = Point::new(0.0, bottom + MARGIN);
                }
                let bounds = Rect::from_origin_size(corner, size);
                (corner.x, bottom) = (bounds.x1 + MARGIN, bottom.max(bounds.y1));
                layout.scope(position, |layout| {
                    let title = card.title();
                    let backing =
                        layout.add("card", bounds).label(Role::Group, format!("{title} card"));
                    backing.flags(Flags::SECONDARY_FOCUS).paint(move |painter| {
                        let border =
                            if painter.standing().active { theme.raised } else { theme.panel };
                        painter.bordered(painter.bounds, 10.0, theme.panel, 1.0, border);
                        let heading = Rect::new(MARGIN, 12.0, painter.bounds.x1, 12.0 + 20.0);
                        painter.label(title, heading, TextStyle::bold(theme.text).size(15.0));
                    });
                    let mut room = bounds.shrink(MARGIN, MARGIN);
                    room.cut_top(HEADING);
                    layout.nest(
                        move |command| Command::Card(position, command),
                        |layout| card.layout(layout, room),
                    );
                });
            }
        });
        widgets::panel(layout, "bar", bar, Edge::Bottom);
        let mut bar = bar.shrink(MARGIN, 8.0);
        widgets::switch(
            layout,
            "Light theme",
            bar.cut_right(124.0),
            self.is_light,
            Command::SwitchTheme,
        );
        let help = "Drag the canvas to pan. Ctrl+wheel zooms what is under the pointer, Ctrl+Alt+wheel the whole window, and Ctrl+0 goes back.";
        widgets::label(layout, help, bar, TextStyle::body(theme.muted));
    }

    fn update(&mut self, command: Command) {
        match command {
            Command::Card(position, command) => self.cards[position].update(command),
            Command::SwitchTheme => self.is_light = !self.is_light,
        }
    }

    fn title(&self) -> String {
        "Widgets".into()
    }

    fn theme(&self) -> Theme {
        if self.is_light { Theme::LIGHT } else { Theme::DARK }
    }
}
