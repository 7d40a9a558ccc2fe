//! The grid of the project's documents, with its filter and its selection.

use werkbank_app::Pictures;
use werkbank_gui::widgets::{self, TextField};
use werkbank_gui::{Cut, Flags, Key, Layout, Movement, Rect, Role, SCROLL_BAR, Size, TextStyle};
use werkbank_store::Project;

use super::Command;
use super::tile::{CAPTION, Tile};

const MARGIN: f64 = 32.0;
const GUTTER: f64 = 16.0;
const HEADING: f64 = 80.0;
const TILE_WIDTHS: [f64; 2] = [176.0, 400.0];

#[derive(Default)]
pub struct Documents {
    filter: String,
    /// By file, since one that cannot be read has no GUID.
    selected: String,
}

#[derive(Clone)]
pub enum DocumentsCommand {
    Filter(String),
    Select(String),
}

/// The number of columns and the tiles' size: as large as shows all of them at once, or else
/// as many of the smallest as fit across. Tiles are a little wider than high if that fills a row.
fn columns(count: usize, room: Size) -> (usize, Size) {
    let across = |columns: usize| (room.width + GUTTER) / columns as f64 - GUTTER;
    let down =
        |columns: usize| room.height / count.div_ceil(columns).max(1) as f64 - CAPTION - GUTTER;
    let most = (((room.width + GUTTER) / (TILE_WIDTHS[0] + GUTTER)) as usize).max(1);
    let showing_all = (1..most).map(|it| (it, across(it).min(down(it)).min(TILE_WIDTHS[1])));
    let choices = showing_all.chain([(most, across(most).max(TILE_WIDTHS[0] / 2.0))]);
    let (columns, width) = choices.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    (columns, Size::new(across(columns).min(width * 1.2).max(width), width + CAPTION).floor())
}

fn census(project: &Project) -> String {
    let entries = project.entries();
    let mut text =
        format!("{} document{}", entries.len(), if entries.len() == 1 { "" } else { "s" });
    let unsaved = entries.iter().filter(|entry| entry.is_unsaved()).count();
    for (count, state) in
        [(unsaved, "with unsaved changes"), (project.rejected().len(), "unreadable")]
    {
        if count > 0 {
            text += &format!(", {count} {state}");
        }
    }
    text
}

impl Documents {
    pub fn update(&mut self, command: DocumentsCommand) {
        match command {
            DocumentsCommand::Filter(filter) => self.filter = filter,
            DocumentsCommand::Select(file) => self.selected = file,
        }
    }

    /// Selects a document that is being opened, and shows all again for the way back.
    pub fn select(&mut self, file: &str) {
        *self = Self { filter: String::new(), selected: file.into() };
    }

    fn tiles<'a>(&self, project: &'a Project) -> Vec<Tile<'a>> {
        let broken = project.rejected().iter().map(|(file, error)| Tile::Unreadable(file, error));
        let all = project.entries().into_iter().map(Tile::Document).chain(broken);
        let filter = self.filter.to_lowercase();
        let matches = |tile: &Tile| {
            let text = format!("{} {}", tile.name(), tile.file()).to_lowercase();
            filter.split_whitespace().all(|word| text.contains(word))
        };
        all.filter(matches).collect()
    }

    fn position(&self, tiles: &[Tile]) -> usize {
        tiles.iter().position(|tile| tile.file() == self.selected).unwrap_or(0)
    }

    pub fn selected<'a>(&self, project: &'a Project) -> Option<Tile<'a>> {
        let tiles = self.tiles(project);
        tiles.get(self.position(&tiles)).copied()
    }

    pub fn show_filter(&self, layout: &mut Layout<Command>, bounds: Rect) {
        (TextField::new("Filter", &self.filter).placeholder("Type to filter").live())
            .show(layout, bounds, |edit| Command::Documents(DocumentsCommand::Filter(edit.value)))
            .flags_if(!self.filter.is_empty(), Flags::GRAB_FOCUS);
    }

    /// Returns where the selected tile is in the window.
    pub fn show(
        &self,
        layout: &mut Layout<Command>,
        room: Rect,
        project: &Project,
        pictures: &mut Pictures,
    ) -> Option<Rect> {
        let (theme, tiles) = (layout.theme(), self.tiles(project));
        let selected = self.position(&tiles);
        let grid =
            Size::new(room.width() - 2.0 * MARGIN, room.height() - HEADING - MARGIN + GUTTER);
        let (columns, size) = columns(project.entries().len() + project.rejected().len(), grid);
        self.listen(layout, room, &tiles, (selected, columns));
        let movement = Movement::SHEET.zoom_limits(0.25, (room.height() / size.height).max(1.5));
        layout.movable("grid", room, movement.padding(MARGIN), |layout| {
            layout.add("page", Rect::new(0.0, 0.0, room.width() - SCROLL_BAR, 1.0));

            let mut heading = Rect::new(MARGIN, 28.0, MARGIN + grid.width, 60.0);
            heading.x0 += widgets::label(
                layout,
                project.name(),
                heading,
                TextStyle::bold(theme.text).size(22.0),
            );
            heading.cut_top(6.0);
            widgets::label(
                layout,
                &census(project),
                heading.shrink(14.0, 0.0),
                TextStyle::body(theme.muted).size(12.0),
            );
            if tiles.is_empty() {
                let text = match self.filter.is_empty() {
                    true => "There is nothing here yet. Ctrl+N makes a texture.",
                    false => "No document matches the filter.",
                };
                let place = Rect::new(MARGIN, HEADING, MARGIN + grid.width, HEADING + 24.0);
                widgets::label(layout, text, place, TextStyle::body(theme.muted));
            }
            let mut selected_bounds = None;
            for (position, tile) in tiles.iter().enumerate() {
                let (column, row) = ((position % columns) as f64, (position / columns) as f64);
                let corner = (
                    MARGIN + column * (size.width + GUTTER),
                    HEADING + row * (size.height + GUTTER),
                );
                let bounds = Rect::from_origin_size(corner, size);
                tile.show(layout, bounds, position == selected, pictures);
                if position == selected {
                    selected_bounds = Some(layout.in_window(bounds));
                }
            }
            selected_bounds
        })
    }

    fn listen(
        &self,
        layout: &mut Layout<Command>,
        room: Rect,
        tiles: &[Tile],
        (selected, columns): (usize, usize),
    ) {
        let select = |position: Option<usize>| {
            Some(Command::Documents(DocumentsCommand::Select(tiles.get(position?)?.file().into())))
        };
        let below = (selected + columns).min(tiles.len().saturating_sub(1));
        let moves = [
            (Key::Left, select(selected.checked_sub(1))),
            (Key::Right, select(Some(selected + 1))),
            (Key::Up, select(selected.checked_sub(columns))),
            (Key::Down, select(Some(below).filter(|below| below / columns > selected / columns))),
            (Key::Enter, tiles.get(selected).and_then(Tile::open)),
        ];
        let filter = self.filter.clone();
        layout.add("keys", room).label(Role::Group, "Documents").shortcuts(move |press| {
            let filtered = |text| Some(Command::Documents(DocumentsCommand::Filter(text)));
            match press.key {
                Key::Escape | Key::Backspace if !filter.is_empty() => filtered(String::new()),
                _ if !press.text.trim().is_empty() => filtered(filter.clone() + &press.text),
                key => moves.iter().find(|(bound, _)| *bound == key)?.1.clone(),
            }
        });
    }
}
