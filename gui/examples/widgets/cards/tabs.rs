//! Two panes with tabs. The lower one can be given more than fit.

use werkbank_gui::widgets::{self, Button, Emphasis, Icon, PaneRooms, Tab, TabChange};
use werkbank_gui::{Align, Axis, Cut, Layout, Rect, Size, TextStyle};

use crate::card::Card;

#[derive(Clone)]
pub enum Command {
    Upper(TabChange),
    Lower(TabChange),
    AddNote,
    Resize(f64),
}

pub struct Tabs {
    view: usize,
    notes: Vec<u32>,
    note: usize,
    share: f64,
}

impl Default for Tabs {
    fn default() -> Self {
        Self { view: 0, notes: vec![1, 2], note: 0, share: 0.5 }
    }
}

fn show_page(layout: &mut Layout<Command>, tab: Option<&Tab>, rooms: PaneRooms) {
    let text = tab.map_or("No notes".into(), |tab| format!("This is {}", tab.label()));
    layout.add(&text, rooms.content).paint(|it| it.rect(it.bounds, it.theme.canvas));
    let style = TextStyle::body(layout.theme().muted).align(Align::Center);
    widgets::label(layout, &text, rooms.content, style);
}

impl Card for Tabs {
    type Command = Command;
    const TITLE: &'static str = "Tabs and splitter";
    const SIZE: Size = Size::new(440.0, 376.0);

    fn layout(&mut self, layout: &mut Layout<Command>, room: Rect) {
        let views = [("stack", "Old bricks"), ("script", "Old bricks"), ("history", "12 steps")]
            .map(|(kind, subject)| Tab::new(kind, subject));
        let note = |number| Tab::new("note", format!("Draft {number}")).closable().tools(32.0);
        let notes: Vec<Tab> = self.notes.iter().map(note).collect();
        let split = (Axis::Vertical, self.share);
        widgets::splitter(layout, "Height", room, split, Command::Resize, |layout, panes| {
            let [upper, lower] = [(&views[..], self.view), (&notes[..], self.note)];
            widgets::tabs(layout, "Views", panes[0], upper, Command::Upper, |layout, rooms| {
                show_page(layout, views.get(self.view), rooms);
            });
            widgets::tabs(layout, "Notes", panes[1], lower, Command::Lower, |layout, mut rooms| {
                let add = Button::new("Add a note").icon(Icon::Plus).emphasis(Emphasis::Quiet);
                add.show(layout, rooms.tools.cut_right(31.0).shrink(4.0, 4.0), Command::AddNote);
                show_page(layout, notes.get(self.note), rooms);
            });
        });
    }

    fn update(&mut self, command: Command) {
        match command {
            Command::Upper(TabChange::Choose(view) | TabChange::Close(view)) => self.view = view,
            Command::Lower(TabChange::Choose(note)) => self.note = note,
            Command::Lower(TabChange::Close(note)) => {
                self.notes.remove(note);
                let chosen = self.note - usize::from(note < self.note);
                self.note = chosen.min(self.notes.len().saturating_sub(1));
            }
            Command::AddNote => {
                self.note = self.notes.len();
                self.notes.push(self.notes.last().map_or(1, |last| last + 1));
            }
            Command::Resize(share) => self.share = share,
        }
    }
}
