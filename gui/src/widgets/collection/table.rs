//! A collection in columns, under a header.

use std::rc::Rc;

use super::lattice::Lattice;
use super::picking::Picker;
use super::{Collection, Entry, INSET, inner_width};
use crate::widgets::{Icon, RADIUS};
use crate::{
    Align, Cursor, Cut, Flags, GAP, Key, KeyPress, Layout, Modifiers, Painter, Phase, ROW, Rect,
    Reply, Role, TextStyle,
};

const NARROWEST: f64 = 32.0;
const WIDEST: f64 = 4096.0;
/// The room for the mark of the column that is sorted by.
const MARK: f64 = 18.0;
/// How far Alt+Shift with Left or Right resizes.
const RESIZE_STEP: f64 = 16.0;

/// The direction in which a table is sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The least comes first.
    Ascending,
    /// The greatest comes first.
    Descending,
}

/// One column of a [table](Collection::table).
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Its heading.
    pub title: String,
    /// Its width.
    pub width: f64,
    /// Where its text sits. What is at the right counts as numbers and is set in the mono face.
    pub align: Align,
    /// Set if the rows are sorted by it.
    pub order: Option<Order>,
}

impl Column {
    /// A column of text.
    pub fn new(title: impl Into<String>, width: f64) -> Self {
        Self { title: title.into(), width, align: Align::Left, order: None }
    }

    /// The same with another alignment.
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    fn shown_width(&self) -> f64 {
        if self.width.is_nan() { NARROWEST } else { self.width.clamp(NARROWEST, WIDEST) }
    }

    fn next_order(&self) -> Order {
        if self.order == Some(Order::Ascending) { Order::Descending } else { Order::Ascending }
    }
}

/// What the user did in a table's header. Columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColumnChange {
    /// The app is to sort its rows by this column.
    Sort(usize, Order),
    /// This column has this width from now on.
    Resize(usize, f64),
}

impl ColumnChange {
    /// Records it in `columns`. Sorting the rows is left to the app.
    pub fn apply(self, columns: &mut [Column]) {
        for (position, column) in columns.iter_mut().enumerate() {
            match self {
                Self::Sort(by, order) => column.order = (position == by).then_some(order),
                Self::Resize(which, width) if which == position => column.width = width,
                Self::Resize(..) => {}
            }
        }
    }
}

/// A column's width when its edge was gripped, and where in the table that was.
#[derive(Clone, Copy)]
struct Gripped {
    width: f64,
    x: f64,
}

impl<C: 'static> Collection<C> {
    /// Shows it as rows of `cell(row, column)`, under a header that sends `change`.
    ///
    /// Alt+1 to Alt+9 sort as a click on a heading does, and Alt+Shift with Left or Right resizes
    /// the column that is sorted by.
    pub fn table<'a>(
        self,
        layout: &mut Layout<C>,
        bounds: Rect,
        columns: &[Column],
        change: impl Fn(ColumnChange) -> C + 'static,
        mut cell: impl FnMut(usize, usize) -> Entry<'a, C>,
    ) {
        let width = columns.iter().map(Column::shown_width).sum::<f64>().max(inner_width(bounds));
        let lattice =
            Lattice { header: ROW + GAP, ..Lattice::rows(self.count, width, self.row_height) };
        let (change, text) = (Rc::new(change), layout.theme().text);
        let (known, send) = (columns.to_vec(), Rc::clone(&change));
        let keys = move |_: &Picker<C>, press: &KeyPress, reply: &mut Reply<C>| {
            change_by_key(&known, press).map(|change| reply.send(send(change))).is_some()
        };
        self.show(layout, bounds, (Role::Table, lattice), keys, |layout, shown| {
            shown.each(layout, |layout, row, mut room| {
                let cells: Vec<_> = (0..columns.len()).map(|column| cell(row, column)).collect();
                let Some((first, others)) = cells.split_first() else { return };
                let others: Vec<&str> = others.iter().map(|it| &*it.look.label).collect();
                shown.back(layout, row, first).value(others.join(", "));
                for (position, (entry, column)) in cells.into_iter().zip(columns).enumerate() {
                    let bounds = room.cut_left(column.shown_width()).shrink(INSET, 0.0);
                    let style = match column.align {
                        Align::Right => TextStyle::mono(text),
                        _ => TextStyle::body(text),
                    }
                    .align(column.align);
                    layout.scope(position, |layout| {
                        entry.fill(layout, bounds, move |look, it| look.paint_line(it, style));
                    });
                }
            });
            layout.pinned("header", |layout| header(layout, width, columns, change));
        });
    }
}

fn change_by_key(columns: &[Column], press: &KeyPress) -> Option<ColumnChange> {
    if press.modifiers - Modifiers::SHIFT != Modifiers::ALT {
        return None;
    }
    let step = match press.key {
        Key::Char(digit) => {
            let position = (digit.to_digit(10)? as usize).checked_sub(1)?;
            return Some(ColumnChange::Sort(position, columns.get(position)?.next_order()));
        }
        Key::Left if press.modifiers.contains(Modifiers::SHIFT) => -RESIZE_STEP,
        Key::Right if press.modifiers.contains(Modifiers::SHIFT) => RESIZE_STEP,
        _ => return None,
    };
    let position = columns.iter().position(|column| column.order.is_some()).unwrap_or(0);
    let width = columns.get(position)?.shown_width() + step;
    Some(ColumnChange::Resize(position, width.clamp(NARROWEST, WIDEST)))
}

fn header<C: 'static>(
    layout: &mut Layout<C>,
    width: f64,
    columns: &[Column],
    change: Rc<dyn Fn(ColumnChange) -> C>,
) {
    let mut room = Rect::new(0.0, 0.0, width, ROW + 2.0);
    // It takes presses, lest they reach the rows beneath.
    layout.add("backing", room).flags(Flags::DRAG_FOCUS).paint(|painter| {
        let mut bounds = painter.bounds;
        painter.rect(bounds, painter.theme.canvas);
        painter.rect(bounds.cut_bottom(1.0), painter.theme.line);
    });
    let places: Vec<Rect> = columns.iter().map(|it| room.cut_left(it.shown_width())).collect();
    for (position, (column, &bounds)) in columns.iter().zip(&places).enumerate() {
        let (column, change, order) = (column.clone(), Rc::clone(&change), column.next_order());
        (layout.add(position, bounds).label(Role::Header, &column.title))
            .value(match column.order {
                Some(Order::Ascending) => "ascending",
                Some(Order::Descending) => "descending",
                None => "",
            })
            .on_drag(move |drag, reply| {
                if drag.is_click() {
                    reply.send(change(ColumnChange::Sort(position, order)));
                }
            })
            .paint(move |painter| paint_heading(painter, &column));
    }
    for (position, (column, place)) in columns.iter().zip(places).enumerate() {
        let (change, width) = (Rc::clone(&change), place.width());
        let grip = Rect { x0: place.x1 - GAP, x1: (place.x1 + GAP).min(room.x1), ..place };
        (layout.add(("edge", position), grip))
            .label(Role::Splitter, format!("Width of {}", column.title))
            .value(format!("{width:.0}"))
            .cursor(Cursor::ResizeX)
            .on_drag(move |drag, reply| {
                let x = grip.x0 + drag.position.x;
                let width = match (drag.phase, reply.recall::<Gripped>().copied()) {
                    (Phase::Press, _) => return reply.remember(Gripped { width, x }),
                    (Phase::Move, Some(from)) => (from.width + x - from.x).round(),
                    (Phase::Cancel, Some(from)) => from.width,
                    _ => return,
                };
                reply.send(change(ColumnChange::Resize(position, width.clamp(NARROWEST, WIDEST))));
            })
            .paint(|painter| {
                let theme = painter.theme;
                let color = if painter.standing().hovered { theme.accent } else { theme.line };
                painter.rect(Rect::new(GAP - 1.0, 5.0, GAP, ROW - 5.0), color);
            });
    }
}

fn paint_heading(painter: &mut Painter, column: &Column) {
    let (bounds, theme) = (Rect { y1: ROW, ..painter.bounds }, painter.theme);
    if painter.standing().hovered {
        painter.rounded(Rect { x1: bounds.x1 - 2.0, ..bounds }, RADIUS, theme.control);
    }
    let color = if column.order.is_some() { theme.text } else { theme.muted };
    let style = TextStyle::medium(color).size(12.0).align(column.align);
    let mut room = bounds.shrink(INSET, 0.0);
    if let Some(order) = column.order {
        let spare = (room.width() - painter.text_width(&column.title, style).ceil()).max(MARK);
        let mark = match column.align {
            Align::Left => room.cut_right(spare).cut_left(MARK),
            Align::Center => room.cut_right(MARK),
            Align::Right => room.cut_left(spare).cut_right(MARK),
        };
        let icon = if order == Order::Ascending { Icon::ChevronUp } else { Icon::ChevronDown };
        icon.paint(painter, mark.center(), theme.accent);
    }
    painter.label(&column.title, room, style);
}
