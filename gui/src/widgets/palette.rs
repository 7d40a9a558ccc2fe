//! A search over commands, or over anything else with a title.

use super::{Icon, TextField, dialog, label};
use crate::{
    Align, Cut, Flags, Id, Item, Key, KeyEvent, Layout, Movement, Painter, Rect, Role, SCROLL_BAR,
    Size, TextStyle,
};

const ROW_HEIGHT: f64 = 44.0;
const ROWS_IN_VIEW: usize = 10;

/// The side of an entry's picture.
pub const PALETTE_PICTURE: f64 = 32.0;

/// Draws an entry's picture into a square.
pub type PicturePainter = Box<dyn Fn(&mut Painter, Rect)>;

/// One thing to find.
#[derive(Clone)]
pub struct PaletteEntry<C> {
    /// Its name, which counts most.
    pub title: String,
    /// A line about it, which is searched too.
    pub help: String,
    /// Further words that find it, and are not shown.
    pub keywords: String,
    /// A word or a shortcut at the right.
    pub tag: String,
    /// Shown where it has no picture.
    pub icon: Icon,
    /// What taking it sends.
    pub command: C,
}

impl<C> PaletteEntry<C> {
    /// Lower is better; `None` if it does not match. `text` is in lower case.
    fn rank(&self, text: &str) -> Option<u8> {
        let title = self.title.to_lowercase();
        let has_all = |within: &str| text.split_whitespace().all(|word| within.contains(word));
        let mut letters = title.chars();
        match () {
            () if title.starts_with(text) => Some(0),
            () if title.split(' ').any(|word| word.starts_with(text)) => Some(1),
            () if has_all(&title) => Some(2),
            () if has_all(
                &format!("{title} {} {} {}", self.help, self.keywords, self.tag).to_lowercase(),
            ) =>
            {
                Some(3)
            }
            () => text.chars().all(|wanted| letters.any(|letter| letter == wanted)).then_some(4),
        }
    }
}

#[derive(Clone)]
struct Query {
    text: String,
    chosen: usize,
}

/// A dialog in which typing narrows a list, and Enter takes the best match. Lay it out for as
/// long as it is open.
pub struct Palette<C> {
    /// Its label.
    pub title: String,
    /// What its empty field says.
    pub prompt: String,
    /// All that can be found, in the order for equal matches.
    pub entries: Vec<PaletteEntry<C>>,
    /// What Escape and a click beside it send.
    pub dismiss: C,
}

impl<C: Clone + 'static> Palette<C> {
    /// What has been typed into the palette with this title, in lower case. With it, an app that
    /// has very many entries can make only those that matter.
    pub fn typed(layout: &Layout<C>, title: &str) -> String {
        let query = layout.recall::<Query>(layout.id(("palette", title)));
        query.map(|query| query.text.trim().to_lowercase()).unwrap_or_default()
    }

    /// Adds it to the layout.
    pub fn show(self, layout: &mut Layout<C>) {
        self.show_with_pictures(layout, |_, _| None);
    }

    /// Adds it to the layout, with `text` in its field until the user changes that.
    pub fn show_searching(self, layout: &mut Layout<C>, text: &str) {
        self.lay_out(layout, text, |_, _| None);
    }

    /// Adds it to the layout. `picture` is asked for each entry in view, by its position in
    /// `entries` and with its rectangle.
    pub fn show_with_pictures(
        self,
        layout: &mut Layout<C>,
        picture: impl FnMut(usize, &mut Item<C>) -> Option<PicturePainter>,
    ) {
        self.lay_out(layout, "", picture);
    }

    fn lay_out(
        self,
        layout: &mut Layout<C>,
        first_text: &str,
        mut picture: impl FnMut(usize, &mut Item<C>) -> Option<PicturePainter>,
    ) {
        let state = layout.add(("palette", &self.title), Rect::ZERO).id();
        let query = layout.recall::<Query>(state).cloned();
        let query = query.unwrap_or_else(|| Query { text: first_text.into(), chosen: 0 });
        let text = query.text.trim().to_lowercase();
        let ranks = self
            .entries
            .iter()
            .enumerate()
            .filter_map(|(at, entry)| Some((entry.rank(&text)?, at)));
        let mut matches: Vec<(u8, usize)> = ranks.collect();
        matches.sort_unstable();
        let chosen = query.chosen.min(matches.len().saturating_sub(1));
        let size =
            Size::new(560.0, 60.0 + matches.len().clamp(1, ROWS_IN_VIEW) as f64 * ROW_HEIGHT);
        dialog(layout, &self.title, size, self.dismiss.clone(), |layout, room| {
            let taken = matches.get(chosen).map(|&(_, at)| self.entries[at].command.clone());
            listen(
                layout.add("keys", room),
                state,
                Query { chosen, ..query.clone() },
                matches.len(),
                taken,
            );
            let mut room = room.shrink(10.0, 10.0);
            (TextField::new("Search", &query.text).placeholder(&self.prompt).live())
                .show_with(layout, room.cut_top(32.0), move |edit, reply| {
                    reply.remember_for(state, Query { text: edit.value, chosen: 0 });
                    reply.lay_out();
                })
                .flags(Flags::GRAB_FOCUS);
            room.cut_top(8.0);
            if matches.is_empty() {
                let style = TextStyle::body(layout.theme().muted).align(Align::Center);
                label(layout, "Nothing matches", room, style);
            }
            let width = room.width();
            room.x1 += SCROLL_BAR;
            layout.movable("matches", room, Movement::SHEET, |layout| {
                let part = layout.visible_part(Rect::new(
                    0.0,
                    0.0,
                    width,
                    matches.len() as f64 * ROW_HEIGHT,
                ));
                let in_view =
                    (part.y0 / ROW_HEIGHT) as usize..(part.y1 / ROW_HEIGHT).ceil() as usize;
                let apart = Some(chosen).filter(|chosen| !in_view.contains(chosen));
                for row in in_view.chain(apart).filter(|&row| row < matches.len()) {
                    let (at, top) = (matches[row].1, row as f64 * ROW_HEIGHT);
                    let item = layout.add((row, at), Rect::new(0.0, top, width, top + ROW_HEIGHT));
                    let picture = picture(at, item);
                    show_entry(item, self.entries[at].clone(), picture, row == chosen);
                }
            });
        });
    }
}

fn listen<C: Clone + 'static>(
    item: &mut Item<C>,
    state: Id,
    query: Query,
    count: usize,
    taken: Option<C>,
) {
    item.flags(Flags::SHORTCUTS).on_key(move |event, reply| {
        let KeyEvent::Press(press) = event else { return false };
        let chosen = match press.plain() {
            Some(Key::Enter) => return taken.clone().map(|command| reply.send(command)).is_some(),
            Some(Key::Down) => (query.chosen + 1) % count.max(1),
            Some(Key::Up) => query.chosen.checked_sub(1).unwrap_or(count),
            Some(Key::PageDown) => query.chosen + ROWS_IN_VIEW,
            Some(Key::PageUp) => query.chosen.saturating_sub(ROWS_IN_VIEW),
            _ => return false,
        };
        reply.remember_for(state, Query { chosen, ..query.clone() });
        reply.lay_out();
        true
    });
}

fn show_entry<C: Clone + 'static>(
    item: &mut Item<C>,
    entry: PaletteEntry<C>,
    picture: Option<PicturePainter>,
    is_chosen: bool,
) {
    let PaletteEntry { title, help, tag, icon, command, .. } = entry;
    item.label(Role::Option, &title)
        .value(&tag)
        .flags_if(is_chosen, Flags::REVEAL | Flags::SELECTED)
        .on_drag(move |drag, reply| {
            if drag.is_click() {
                reply.send(command.clone());
            }
        })
        .paint(move |painter| {
            let (bounds, theme) = (painter.bounds, painter.theme);
            if is_chosen || painter.standing().hovered {
                painter.rounded(bounds, 6.0, if is_chosen { theme.hovered } else { theme.control });
            }
            let mut room = bounds.shrink(6.0, 6.0);
            let square = room.cut_left(PALETTE_PICTURE);
            match &picture {
                Some(picture) => picture(painter, square),
                None => {
                    painter.rounded(square, 4.0, theme.canvas);
                    icon.paint(
                        painter,
                        square.center(),
                        if is_chosen { theme.accent } else { theme.muted },
                    );
                }
            }
            room = room.shrink(10.0, 0.0);
            let mut first = if help.is_empty() { room } else { room.cut_top(16.0) };
            first.x1 -= painter.label(
                &tag,
                first,
                TextStyle::mono(theme.muted).size(11.0).align(Align::Right),
            ) + 8.0;
            painter.label(&title, first, TextStyle::bold(theme.text));
            painter.label(&help, room, TextStyle::body(theme.muted).size(12.0));
        });
}
