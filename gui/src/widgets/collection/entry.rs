//! What the app says about one row, cell or tile.

use std::any::Any;
use std::rc::Rc;

use crate::{Align, Cut, Layout, Painter, Rect, Size, TextStyle};

type Picture = Box<dyn Fn(&mut Painter, Rect)>;
type Content<'a, C> = Box<dyn FnOnce(&mut Layout<C>, Rect) + 'a>;

/// One row, cell or tile of a [`Collection`](super::Collection).
pub struct Entry<'a, C> {
    pub(super) look: Look,
    pub(super) content: Option<Content<'a, C>>,
    pub(super) payload: Option<Rc<dyn Any>>,
}

/// What an entry without content of its own shows.
pub(super) struct Look {
    pub label: String,
    pub detail: String,
    picture: Option<Picture>,
}

impl<'a, C: 'static> Entry<'a, C> {
    /// An entry that shows `label`, and is known by it to tests and screen readers.
    pub fn new(label: impl Into<String>) -> Self {
        let look = Look { label: label.into(), detail: String::new(), picture: None };
        Self { look, content: None, payload: None }
    }

    /// Adds muted text: at the right of a row, or below a tile's label.
    #[must_use]
    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.look.detail = detail.into();
        self
    }

    /// Adds a picture, which `paint` draws into the room that it is given: a square before a
    /// row's label, or the upper part of a tile.
    #[must_use]
    pub fn picture(mut self, paint: impl Fn(&mut Painter, Rect) + 'static) -> Self {
        self.look.picture = Some(Box::new(paint));
        self
    }

    /// Shows what `build` lays out in place of label, detail and picture.
    #[must_use]
    pub fn content(self, build: impl FnOnce(&mut Layout<C>, Rect) + 'a) -> Self {
        Self { content: Some(Box::new(build)), ..self }
    }

    /// Lets the entry be dragged to whatever [takes](crate::Item::on_drop) `payload`. Dragging a
    /// chosen entry keeps the selection. In a table, the first cell speaks for its row.
    #[must_use]
    pub fn draggable<T: 'static>(self, payload: T) -> Self {
        Self { payload: Some(Rc::new(payload)), ..self }
    }

    /// Lays out its own content, or else has `paint` draw its look.
    pub(super) fn fill(
        self,
        layout: &mut Layout<C>,
        bounds: Rect,
        paint: impl Fn(&Look, &mut Painter) + 'static,
    ) {
        match self.content {
            Some(build) => build(layout, bounds),
            None => _ = layout.add("look", bounds).paint(move |it| paint(&self.look, it)),
        }
    }
}

impl Look {
    pub fn paint_line(&self, painter: &mut Painter, style: TextStyle) {
        let mut room = painter.bounds;
        if let Some(paint) = &self.picture {
            let side = (room.height() - 8.0).max(0.0);
            paint(painter, room.cut_left(side).centered(Size::new(side, side)));
            room.cut_left(6.0);
        }
        if !self.detail.is_empty() {
            let muted = TextStyle::body(painter.theme.muted).size(12.0).align(Align::Right);
            // The label has the first claim to two thirds of the room.
            let claimed = painter.text_width(&self.label, style).min(room.width() * 2.0 / 3.0);
            let width = painter.label(&self.detail, Rect { x0: room.x0 + claimed, ..room }, muted);
            room.cut_right(width + 8.0);
        }
        painter.label(&self.label, room, style);
    }

    pub fn paint_tile(&self, painter: &mut Painter) {
        let (mut room, theme) = (painter.bounds, painter.theme);
        if !self.detail.is_empty() {
            let style = TextStyle::body(theme.muted).size(11.0).align(Align::Center);
            painter.label(&self.detail, room.cut_bottom(14.0), style);
        }
        let style = TextStyle::body(theme.text).size(12.0).align(Align::Center);
        painter.label(&self.label, room.cut_bottom(16.0), style);
        room.cut_bottom(4.0);
        match &self.picture {
            Some(paint) => paint(painter, room),
            None => painter.rounded(room, 4.0, theme.control),
        }
    }
}
