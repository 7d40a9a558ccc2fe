//! The windows that the desktop fills for an app: the history, and the documents to drag in.

use werkbank_app::windows::{HISTORY, Host};
use werkbank_app::{AnyCommand, DraggedDocument, Pictures, chrome, fields};
use werkbank_gui::widgets::{self, PaneRooms, TextField};
use werkbank_gui::{Cut, Layout, Movement, Rect, Role, SCROLL_BAR, Size, TextStyle};
use werkbank_store::{Entry, Project};

use super::Command;
use super::documents::{DocumentCommand, DocumentsCommand, File, history};
use crate::counting::count;

const MARGIN: f64 = 12.0;
const GUTTER: f64 = 6.0;
const SMALLEST_TILE: Size = Size::new(168.0, 56.0);

pub struct Panes<'a> {
    pub project: &'a Project,
    /// The document in the editor.
    pub entry: &'a Entry,
    /// What the names in the documents window have to hold.
    pub filter: &'a str,
}

impl Host for Panes<'_> {
    fn subject(&self, kind: &str) -> String {
        match kind == HISTORY.name {
            true => count(self.entry.steps_done(), "step"),
            false => self.project.name().into(),
        }
    }

    fn show(
        &self,
        layout: &mut Layout<AnyCommand>,
        kind: &str,
        rooms: PaneRooms,
        pictures: &mut Pictures,
    ) {
        layout.nest(AnyCommand::new::<Command>, |layout| match kind == HISTORY.name {
            true => self.show_history(layout, rooms),
            false => self.show_documents(layout, rooms, pictures),
        });
    }
}

impl Panes<'_> {
    fn show_history(&self, layout: &mut Layout<Command>, mut rooms: PaneRooms) {
        history::show_label_button(layout, &mut rooms.tools, self.project);
        fields::sheet(layout, "history", rooms.content, |layout, mut room| {
            history::show_lines(layout, &mut room, self.entry, self.project);
        });
    }

    fn show_documents(
        &self,
        layout: &mut Layout<Command>,
        rooms: PaneRooms,
        pictures: &mut Pictures,
    ) {
        let PaneRooms { mut tools, content } = rooms;
        let filter = TextField::new("Filter", self.filter).placeholder("Filter").live();
        filter.show(layout, tools.cut_right(tools.width().min(140.0)), |edit| {
            Command::Documents(DocumentsCommand::FilterWindow(edit.value))
        });
        let matches = (!self.filter.is_empty()).then(|| self.project.filter(self.filter));
        let listed = matches.as_ref().map_or(self.project.len(), Vec::len);
        if listed == 0 {
            let style = TextStyle::body(layout.theme().muted);
            widgets::label(
                layout,
                "Nothing matches",
                content.shrink(20.0, 12.0).cut_top(24.0),
                style,
            );
        }
        let width = content.width() - 2.0 * MARGIN + GUTTER;
        let columns = ((width / (SMALLEST_TILE.width + GUTTER)) as usize).max(1);
        let pitch = Size::new((width / columns as f64).floor(), SMALLEST_TILE.height + GUTTER);
        layout.movable("documents", content, Movement::SHEET.padding(MARGIN), |layout| {
            let bottom = MARGIN + listed.div_ceil(columns) as f64 * pitch.height;
            let part =
                layout.visible_part(Rect::new(0.0, 0.0, content.width() - SCROLL_BAR, bottom));
            let [first, last] = [part.y0, part.y1].map(|y| ((y - MARGIN) / pitch.height) as usize);
            for at in first * columns..((last + 1) * columns).min(listed) {
                let (column, row) = ((at % columns) as f64, (at / columns) as f64);
                let corner = (MARGIN + column * pitch.width, MARGIN + row * pitch.height);
                let bounds = Rect::from_origin_size(corner, pitch - Size::new(GUTTER, GUTTER));
                let entry = self.project.entry_at(matches.as_ref().map_or(at, |it| it[at]));
                entry.into_iter().for_each(|entry| show_tile(layout, entry, bounds, pictures));
            }
        });
    }
}

fn show_tile(layout: &mut Layout<Command>, entry: &Entry, bounds: Rect, pictures: &mut Pictures) {
    let (document, name, header) = (entry.guid(), entry.name().to_owned(), entry.header());
    let (kind, color) = (chrome::title_of(&header.app), chrome::object_color(&header.object));
    let item = layout.add(document, bounds);
    let portrait = File::Document(entry).portrait(item, bounds.height(), pictures);
    item.label(Role::Item, &name)
        .value(&kind)
        .tooltip("Drag it into the stack to link it. A double click opens it.")
        .on_drag(move |drag, reply| {
            if drag.is_click() && drag.clicks > 1 {
                reply.send(Command::Document(document, DocumentCommand::Open));
            }
        })
        .draggable(&name, DraggedDocument(document))
        .paint(move |painter| {
            let (bounds, theme) = (painter.bounds, painter.theme);
            let is_hovered = painter.standing().hovered;
            painter.rounded(bounds, 8.0, if is_hovered { theme.hovered } else { theme.control });
            let mut room = bounds.shrink(6.0, 6.0);
            portrait.paint(painter, room.cut_left(room.height()));
            room = room.shrink(0.0, 4.0);
            room.cut_left(10.0);
            painter.label(&name, room.cut_top(18.0), TextStyle::bold(theme.text));
            chrome::paint_type_mark(painter, room.cut_left(8.0).center(), color);
            painter.label(&kind, room.shrink(6.0, 0.0), TextStyle::body(theme.muted).size(12.0));
        });
}
