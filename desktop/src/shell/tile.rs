//! A tile of a grid: a document, a project or a tool.

use werkbank_app::chrome;
use werkbank_gui::widgets::Icon;
use werkbank_gui::{Color, Cut, Flags, Item, Painter, Rect, Role, Size, TextStyle};

use super::Command;

/// How much taller than its picture a tile is, apart from its margins.
pub const CAPTION: f64 = 44.0;

/// What is to know of a tile at a glance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Plain,
    Saved,
    Unsaved,
    Locked,
}

pub struct Tile {
    pub name: String,
    pub kind: String,
    pub color: Color,
    pub state: State,
    pub is_selected: bool,
    pub select: Command,
    /// What a double click does, and zooming into it.
    pub open: Option<Command>,
}

impl Tile {
    pub fn show(self, item: &mut Item<Command>, picture: impl Fn(&mut Painter, Rect) + 'static) {
        let Self { name, kind, color, state, is_selected, select, open } = self;
        if let Some(open) = &open {
            item.on_zoom_through(open.clone());
        }
        let value = match state {
            State::Plain => &kind,
            State::Saved => "saved",
            State::Unsaved => "unsaved",
            State::Locked => "locked",
        };
        item.label(Role::Item, &name)
            .value(value)
            .flags_if(is_selected, Flags::REVEAL | Flags::SELECTED)
            .on_drag(move |drag, reply| match open.clone() {
                _ if !drag.is_click() => {}
                Some(open) if drag.clicks > 1 => reply.send(open),
                _ => reply.send(select.clone()),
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
                picture(painter, room.cut_top(room.height() - CAPTION));
                room = room.shrink(6.0, 0.0);
                room.cut_top(6.0);
                let mut first = room.cut_top(20.0);
                match state {
                    State::Unsaved => painter.rounded(
                        first.cut_right(10.0).centered(Size::new(6.0, 6.0)),
                        3.0,
                        theme.accent,
                    ),
                    State::Locked => {
                        Icon::Lock.paint(painter, first.cut_right(14.0).center(), theme.muted)
                    }
                    State::Plain | State::Saved => {}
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

/// In place of a picture.
pub fn paint_sign(painter: &mut Painter, bounds: Rect, icon: Icon) {
    painter.rounded(bounds, 6.0, painter.theme.canvas);
    icon.paint(painter, bounds.center(), painter.theme.muted);
}
