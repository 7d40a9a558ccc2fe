//! One file of the project, as a tile with a live picture.

use werkbank_app::{Frame, Pictures, Shown, chrome};
use werkbank_graph::Target;
use werkbank_gui::widgets::Icon;
use werkbank_gui::{Color, Cut, Flags, Item, Layout, Painter, Rect, Role, Size, TextStyle};
use werkbank_store::{Entry, Error};

use super::documents::DocumentsCommand;
use super::{Command, app_of};

/// How much taller than wide a tile is.
pub const CAPTION: f64 = 44.0;

#[derive(Clone, Copy)]
pub enum Tile<'a> {
    Document(&'a Entry),
    Unreadable(&'a str, &'a Error),
}

impl<'a> Tile<'a> {
    pub fn entry(&self) -> Option<&'a Entry> {
        if let Self::Document(entry) = self { Some(entry) } else { None }
    }

    pub fn file(&self) -> &'a str {
        match self {
            Self::Document(entry) => entry.file(),
            Self::Unreadable(file, _) => file,
        }
    }

    pub fn name(&self) -> &'a str {
        self.entry().map_or(self.file(), |entry| &entry.header().name)
    }

    pub fn open(&self) -> Option<Command> {
        self.entry().map(|entry| Command::Open(entry.header().guid))
    }

    /// Asks for its picture on behalf of `item`. There is none without an app.
    pub fn picture(
        &self,
        item: &mut Item<Command>,
        side: f64,
        pictures: &mut Pictures,
    ) -> Option<Shown> {
        let entry = self.entry().filter(|entry| app_of(entry).is_some())?;
        Some(pictures.show(
            item.watch().id(),
            Target::root(entry.header().guid),
            Frame::Thumbnail,
            side,
        ))
    }

    pub fn show(
        &self,
        layout: &mut Layout<Command>,
        bounds: Rect,
        is_selected: bool,
        pictures: &mut Pictures,
    ) {
        let (kind, color) = match self.entry().map(Entry::header) {
            Some(header) => (chrome::title_of(&header.app), chrome::object_color(&header.object)),
            None => ("Unreadable".into(), layout.theme().error),
        };
        let (name, is_unsaved) =
            (self.name().to_owned(), self.entry().is_some_and(Entry::is_unsaved));
        let (select, open) = (DocumentsCommand::Select(self.file().into()), self.open());
        let item = layout.add(self.file(), bounds).label(Role::Item, &name);
        let picture = self.picture(item, bounds.width(), pictures);
        if let Some(open) = &open {
            item.on_zoom_through(open.clone());
        }
        item.value(if is_unsaved { "unsaved" } else { "saved" })
            .flags_if(is_selected, Flags::REVEAL | Flags::SELECTED)
            .on_drag(move |drag, reply| match open.clone() {
                _ if !drag.is_click() => {}
                Some(open) if drag.clicks > 1 => reply.send(open),
                _ => reply.send(Command::Documents(select.clone())),
            })
            .paint(move |painter| {
                let (bounds, theme) = (painter.bounds, painter.theme);
                let lifted = is_selected || painter.standing().hovered;
                painter.rounded(bounds, 10.0, if lifted { theme.control } else { theme.panel });
                if is_selected {
                    painter.bordered(
                        bounds.inflate(1.0, 1.0),
                        11.0,
                        Color::TRANSPARENT,
                        2.0,
                        theme.accent,
                    );
                }
                let mut room = bounds.shrink(6.0, 6.0);
                paint_picture(painter, picture.as_ref(), room.cut_top(room.height() - CAPTION));
                room = room.shrink(6.0, 0.0);
                room.cut_top(6.0);
                let mut first = room.cut_top(20.0);
                if is_unsaved {
                    painter.rounded(
                        first.cut_right(10.0).centered(Size::new(6.0, 6.0)),
                        3.0,
                        theme.accent,
                    );
                }
                painter.label(&name, first, TextStyle::bold(theme.text));
                chrome::paint_type_mark(painter, room.cut_left(8.0).center(), color);
                painter.label(
                    &kind,
                    room.shrink(6.0, 0.0),
                    TextStyle::body(theme.muted).size(12.0),
                );
            });
    }
}

pub fn paint_picture(painter: &mut Painter, picture: Option<&Shown>, bounds: Rect) {
    match picture {
        Some(picture) => chrome::paint_thumbnail(painter, picture, bounds, 6.0, 1.0),
        None => {
            painter.rounded(bounds, 6.0, painter.theme.canvas);
            Icon::Warning.paint(painter, bounds.center(), painter.theme.muted);
        }
    }
}
