//! A zoomable page of tiles, of which only those in view are laid out.

use std::rc::Rc;

use werkbank_gui::{Cut, Key, Layout, Movement, Rect, Role, SCROLL_BAR, Size, TextStyle, widgets};

use super::Command;
use super::tile::CAPTION;

const MARGIN: f64 = 32.0;
const GUTTER: f64 = 16.0;
const HEADING: f64 = 80.0;
const SMALLEST_TILE: f64 = 176.0;

pub struct Grid<'a> {
    pub title: &'a str,
    pub census: String,
    /// What it says while it has no tiles.
    pub placeholder: &'a str,
    pub count: usize,
    /// How many tiles there are without a filter, so that they keep their size under one.
    pub unfiltered: usize,
    pub largest_tile: f64,
    pub selected: usize,
    pub select: Rc<dyn Fn(usize) -> Command>,
}

impl Grid<'_> {
    /// The number of columns and the tiles' size: as large as shows all of them at once, or else
    /// as many of the smallest as fit across. Tiles are a little wider than high if that fills a row.
    fn columns(&self, room: Size) -> (usize, Size) {
        let across = |columns: usize| (room.width + GUTTER) / columns as f64 - GUTTER;
        let down = |columns: usize| {
            room.height / self.unfiltered.div_ceil(columns).max(1) as f64 - CAPTION - GUTTER
        };
        let most = (((room.width + GUTTER) / (SMALLEST_TILE + GUTTER)) as usize).max(1);
        let showing_all = (1..most).map(|it| (it, across(it).min(down(it)).min(self.largest_tile)));
        let choices = showing_all.chain([(most, across(most).max(SMALLEST_TILE / 2.0))]);
        let (columns, width) = choices.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        (columns, Size::new(across(columns).min(width * 1.2).max(width), width + CAPTION).floor())
    }

    /// `tile` lays out one by its position. Returns where the selected one is in the window.
    pub fn show(
        self,
        layout: &mut Layout<Command>,
        room: Rect,
        mut tile: impl FnMut(&mut Layout<Command>, usize, Rect),
    ) -> Option<Rect> {
        let theme = layout.theme();
        let page =
            Size::new(room.width() - 2.0 * MARGIN, room.height() - HEADING - MARGIN + GUTTER);
        let (columns, size) = self.columns(page);
        self.listen(layout, room, columns);
        let pitch = size + Size::new(GUTTER, GUTTER);
        let place = |position: usize| {
            let (column, row) = ((position % columns) as f64, (position / columns) as f64);
            Rect::from_origin_size(
                (MARGIN + column * pitch.width, HEADING + row * pitch.height),
                size,
            )
        };
        let movement = Movement::SHEET.zoom_limits(0.25, (room.height() / size.height).max(1.5));
        layout.movable(("grid", self.placeholder), room, movement.padding(MARGIN), |layout| {
            let bottom = place(self.count.saturating_sub(1)).y1;
            let part = layout.visible_part(Rect::new(0.0, 0.0, room.width() - SCROLL_BAR, bottom));
            let mut heading = Rect::new(MARGIN, 28.0, MARGIN + page.width, 60.0);
            heading.x0 +=
                widgets::label(layout, self.title, heading, TextStyle::bold(theme.text).size(22.0));
            heading.cut_top(6.0);
            widgets::label(
                layout,
                &self.census,
                heading.shrink(14.0, 0.0),
                TextStyle::body(theme.muted).size(12.0),
            );
            if self.count == 0 {
                let line = Rect::new(MARGIN, HEADING, MARGIN + page.width, HEADING + 24.0);
                widgets::label(layout, self.placeholder, line, TextStyle::body(theme.muted));
                return None;
            }
            let [first, last] = [part.y0, part.y1].map(|y| ((y - HEADING) / pitch.height) as usize);
            let in_view = first * columns..((last + 1) * columns).min(self.count);
            let apart = Some(self.selected).filter(|selected| !in_view.contains(selected));
            in_view.chain(apart).for_each(|position| tile(layout, position, place(position)));
            Some(layout.in_window(place(self.selected)))
        })
    }

    fn listen(&self, layout: &mut Layout<Command>, room: Rect, columns: usize) {
        let (selected, last, select) =
            (self.selected, self.count.checked_sub(1), Rc::clone(&self.select));
        layout.add("grid keys", room).label(Role::List, self.title).shortcuts(move |press| {
            let last = last?;
            Some(select(match press.plain()? {
                Key::Left => selected.saturating_sub(1),
                Key::Right => (selected + 1).min(last),
                Key::Up => selected.checked_sub(columns)?,
                Key::Down if selected / columns < last / columns => (selected + columns).min(last),
                Key::Home => 0,
                Key::End => last,
                _ => return None,
            }))
        });
    }
}
