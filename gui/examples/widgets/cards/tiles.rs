//! A million tiles, and a filter that can leave none.

use werkbank_gui::widgets::{self, Collection, Entry, Pick, Selection};
use werkbank_gui::{Color, Cut, Layout, Painter, ROW, Rect, Size, Track};

use crate::card::Card;

const HUES: [u32; 7] = [0x5fb3f0, 0x7fdbca, 0x6fcf97, 0xf2d06b, 0xffb454, 0xf07f86, 0xc792ea];

#[derive(Clone)]
pub enum Command {
    Pick(Pick),
    ToggleFilter,
}

#[derive(Default)]
pub struct Tiles {
    selection: Selection,
    starred: Vec<usize>,
    is_filtered: bool,
}

impl Tiles {
    fn swatch(&self, position: usize) -> usize {
        if self.is_filtered { self.starred[position] } else { position }
    }
}

fn color_of(swatch: usize) -> Color {
    let hue = |step: usize| Color::hex(HUES[step % HUES.len()]);
    hue(swatch / 3).mix(hue(swatch / 3 + 1), (swatch % 3) as f64 / 3.0)
}

impl Card for Tiles {
    type Command = Command;
    const TITLE: &'static str = "Tiles";
    const SIZE: Size = Size::new(440.0, 376.0);

    fn layout(&mut self, layout: &mut Layout<Command>, room: Rect) {
        let [grid, filter] = room.column([Track::Share(1.0), Track::Fixed(ROW - 4.0)], 8.0);
        let count = if self.is_filtered { self.starred.len() } else { 1_000_000 };
        let swatches = Collection::new("Swatches", count, &self.selection, Command::Pick)
            .several()
            .placeholder("Double-click a swatch to star it");
        swatches.tiles(layout, grid, Size::new(84.0, 100.0), |position| {
            let swatch = self.swatch(position);
            let (color, star) = (color_of(swatch), self.starred.contains(&swatch));
            Entry::new(format!("{}No. {swatch}", if star { "★ " } else { "" }))
                .detail(format!("#{:02x}{:02x}{:02x}", color.r, color.g, color.b))
                .picture(move |painter: &mut Painter, room| painter.rounded(room, 4.0, color))
        });
        widgets::switch(layout, "Only starred", filter, self.is_filtered, Command::ToggleFilter);
    }

    fn update(&mut self, command: Command) {
        match command {
            Command::Pick(Pick::Select(selection)) => self.selection = selection,
            Command::Pick(Pick::Activate(position)) => {
                let swatch = self.swatch(position);
                match self.starred.binary_search(&swatch) {
                    Ok(at) => _ = self.starred.remove(at),
                    Err(at) => self.starred.insert(at, swatch),
                }
            }
            Command::ToggleFilter => {
                (self.is_filtered, self.selection) = (!self.is_filtered, Selection::default());
            }
        }
    }
}
