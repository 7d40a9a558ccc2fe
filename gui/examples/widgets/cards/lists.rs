//! A list of ten million rows, and a tree that they can be dragged onto.

use werkbank_gui::widgets::{self, Collection, Entry, Outline, Pick, Selection};
use werkbank_gui::{Color, Cut, Layout, Painter, ROW, Rect, Size, TextStyle, Track};

use crate::card::Card;

const FRAMES: usize = 10_000_000;
/// Depth, name and colour.
const NODES: [(usize, &str, u32); 14] = [
    (0, "Courtyard", 0xf2d06b),
    (1, "Tower", 0x6fcf97),
    (2, "Brick wall", 0xc792ea),
    (3, "Old bricks", 0x5fb3f0),
    (3, "Moss", 0x5fb3f0),
    (2, "Roof", 0x6fcf97),
    (3, "Slate", 0x5fb3f0),
    (1, "Well", 0x6fcf97),
    (2, "Bucket", 0x6fcf97),
    (1, "Wind", 0xf07f86),
    (0, "Opening", 0xf2d06b),
    (1, "Fly-through", 0x7fdbca),
    (1, "Theme tune", 0xf07f86),
    (0, "Credits", 0xf2d06b),
];

#[derive(Clone)]
pub enum Command {
    Frames(Pick),
    Scene(Pick),
    Toggle(usize),
    Drop,
}

pub struct Lists {
    frames: Selection,
    scene: Selection,
    outline: Outline,
    news: String,
}

/// What a dragged row carries: it stands for all that are chosen.
struct ChosenFrames;

impl Default for Lists {
    fn default() -> Self {
        let nodes = NODES.map(|(depth, name, _)| (depth, !matches!(name, "Roof" | "Well")));
        Self {
            frames: Selection::default(),
            scene: Selection::default(),
            outline: Outline::new(nodes),
            news: "Ten million rows. Drag some onto the tree.".into(),
        }
    }
}

impl Card for Lists {
    type Command = Command;
    const TITLE: &'static str = "List and tree";
    const SIZE: Size = Size::new(480.0, 376.0);

    fn layout(&mut self, layout: &mut Layout<Command>, room: Rect) {
        let [room, news] = room.column([Track::Share(1.0), Track::Fixed(ROW - 4.0)], 8.0);
        let [list, tree] = room.row([Track::Share(1.0); 2], 8.0);
        let frames = Collection::new("Frames", FRAMES, &self.frames, Command::Frames).several();
        frames.list(layout, list, |frame| {
            let time = format!("{:.2} s", frame as f64 / 50.0);
            Entry::new(format!("Frame {frame}")).detail(time).draggable(ChosenFrames)
        });
        let scene = Collection::new("Scene", self.outline.row_count(), &self.scene, Command::Scene);
        scene.tree(layout, tree, Command::Toggle, |row| {
            let (node, branch) = self.outline.row(row);
            let (_, name, color) = NODES[node];
            let mark = move |painter: &mut Painter, room: Rect| {
                painter.rounded(room.shrink(4.0, 4.0), 2.0, Color::hex(color));
            };
            (branch, Entry::new(name).picture(mark))
        });
        layout.add("target", tree).on_drop(|ChosenFrames, _| Some(Command::Drop)).paint(
            |painter| {
                if painter.standing().drop_at.is_some() {
                    let accent = painter.theme.accent;
                    painter.bordered(painter.bounds, 6.0, Color::TRANSPARENT, 1.0, accent);
                }
            },
        );
        widgets::label(layout, &self.news, news, TextStyle::body(layout.theme().muted).size(12.0));
    }

    fn update(&mut self, command: Command) {
        match command {
            Command::Frames(Pick::Select(selection)) => self.frames = selection,
            Command::Scene(Pick::Select(selection)) => self.scene = selection,
            Command::Frames(Pick::Activate(frame)) => self.news = format!("Opened frame {frame}"),
            Command::Scene(Pick::Activate(row)) | Command::Toggle(row) => self.outline.toggle(row),
            Command::Drop => self.news = format!("Dropped {}", self.frames.len()),
        }
    }
}
