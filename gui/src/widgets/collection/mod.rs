//! Lists, tables, trees and tile grids, which ask the app only for what is in view.

mod entry;
mod lattice;
mod outline;
mod picking;
mod selection;
mod table;
mod tree;

use std::rc::Rc;

pub use entry::Entry;
pub use outline::Outline;
pub use selection::Selection;
pub use table::{Column, ColumnChange, Order};
pub use tree::{Branch, Folding};

use self::entry::Look;
use self::lattice::Lattice;
use self::picking::Picker;
use super::RADIUS;
use crate::{
    Align, Color, Cut, Flags, GAP, Item, KeyEvent, KeyPress, Layout, Movement, Phase, ROW, Rect,
    Reply, Role, SCROLL_BAR, Size, TextStyle,
};

/// The room between a row's sides and its text.
const INSET: f64 = 8.0;
/// Smaller entries would make a view hold any number of them.
const SMALLEST_ENTRY: f64 = 8.0;

/// What the user did with the entries of a [`Collection`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    /// This is the selection from now on.
    Select(Selection),
    /// Enter was pressed on this entry, or it was clicked twice.
    Activate(usize),
}

/// So many entries, to show as a [list](Self::list), [table](Self::table), [tree](Self::tree) or
/// [tiles](Self::tiles). The app is asked for those in and near the view, and for the current one.
///
/// It is one stop for Tab. Arrows, Home, End, PageUp and PageDown move in it, and the view
/// follows the current entry, also when the app changes that.
///
/// ```
/// use werkbank_gui::widgets::{Collection, Entry, Pick, Selection};
/// use werkbank_gui::{App, Driver, Layout};
///
/// struct Numbers(Selection);
///
/// impl App for Numbers {
///     type Command = Pick;
///
///     fn layout(&mut self, layout: &mut Layout<Pick>) {
///         let numbers = Collection::new("Numbers", 10_000_000, &self.0, |pick| pick);
///         numbers.list(layout, layout.window(), |row| Entry::new(row.to_string()));
///     }
///
///     fn update(&mut self, pick: Pick) {
///         if let Pick::Select(selection) = pick {
///             self.0 = selection;
///         }
///     }
/// }
///
/// let mut driver = Driver::new(Numbers(Selection::default()));
/// driver.click("3")?;
/// driver.key("End")?;
/// assert_eq!(driver.app().0, Selection::single(9_999_999));
/// # Ok::<(), werkbank_gui::DriveError>(())
/// ```
pub struct Collection<C> {
    label: String,
    count: usize,
    selection: Selection,
    takes_several: bool,
    placeholder: String,
    row_height: f64,
    send: Box<dyn Fn(Pick) -> C>,
}

/// Remembered by a collection while it has the key focus, which its entries show.
struct Focused;

/// A collection that is being laid out.
struct Shown<C> {
    picker: Rc<Picker<C>>,
    entry_role: Role,
    is_focused: bool,
}

impl<C: 'static> Collection<C> {
    /// `count` entries, of which one can be chosen at a time.
    pub fn new(
        label: impl Into<String>,
        count: usize,
        selection: &Selection,
        send: impl Fn(Pick) -> C + 'static,
    ) -> Self {
        Self {
            label: label.into(),
            count,
            selection: selection.clone().within(count),
            takes_several: false,
            placeholder: "Nothing here".into(),
            row_height: ROW,
            send: Box::new(send),
        }
    }

    /// Lets Ctrl, Shift and Ctrl+A choose several entries.
    #[must_use]
    pub fn several(self) -> Self {
        Self { takes_several: true, ..self }
    }

    /// Sets what it says while it has no entries.
    #[must_use]
    pub fn placeholder(self, text: impl Into<String>) -> Self {
        Self { placeholder: text.into(), ..self }
    }

    /// Sets the height of rows, which is [`ROW`] otherwise.
    #[must_use]
    pub fn row_height(self, height: f64) -> Self {
        Self { row_height: height.max(SMALLEST_ENTRY), ..self }
    }

    /// Shows it as rows.
    pub fn list<'a>(
        self,
        layout: &mut Layout<C>,
        bounds: Rect,
        mut entry: impl FnMut(usize) -> Entry<'a, C>,
    ) {
        let lattice = Lattice::rows(self.count, inner_width(bounds), self.row_height);
        let style = TextStyle::body(layout.theme().text);
        self.show(layout, bounds, (Role::List, lattice), no_keys, |layout, shown| {
            shown.each(layout, |layout, position, bounds| {
                let entry = entry(position);
                shown.back(layout, position, &entry);
                entry.fill(layout, bounds.shrink(INSET, 0.0), move |look, painter| {
                    look.paint_line(painter, style);
                });
            });
        });
    }

    /// Shows it as tiles of at least `size`, as many side by side as fit.
    pub fn tiles<'a>(
        self,
        layout: &mut Layout<C>,
        bounds: Rect,
        size: Size,
        mut entry: impl FnMut(usize) -> Entry<'a, C>,
    ) {
        let width = inner_width(bounds);
        let columns = ((width / size.width.max(SMALLEST_ENTRY)) as usize).max(1);
        let cell = Size::new((width / columns as f64).floor(), size.height.max(SMALLEST_ENTRY));
        let lattice = Lattice { count: self.count, columns, cell, header: 0.0 };
        self.show(layout, bounds, (Role::List, lattice), no_keys, |layout, shown| {
            shown.each(layout, |layout, position, bounds| {
                let entry = entry(position);
                shown.back(layout, position, &entry);
                entry.fill(layout, bounds.shrink(6.0, 6.0), Look::paint_tile);
            });
        });
    }

    /// The frame, the keys and the movable space. `own_keys` hears a key first.
    fn show(
        self,
        layout: &mut Layout<C>,
        bounds: Rect,
        (role, lattice): (Role, Lattice),
        own_keys: impl Fn(&Picker<C>, &KeyPress, &mut Reply<C>) -> bool + 'static,
        build: impl FnOnce(&mut Layout<C>, &Shown<C>),
    ) {
        let Self { label, count, selection, takes_several, placeholder, send, .. } = self;
        layout.scope(("collection", &label), |layout| {
            let summary = format!("{} of {count} selected", selection.len());
            let space = layout.id("entries");
            let picker = Rc::new(Picker { lattice, space, selection, takes_several, send });
            let listener = Rc::clone(&picker);
            let frame = (layout.add("frame", bounds).label(role, &label).value(summary))
                .flags(Flags::TAB_STOP | Flags::KEY_FOCUS)
                .on_key(move |event, reply| {
                    match event {
                        KeyEvent::Press(press) => {
                            return own_keys(&listener, press, reply)
                                || listener.hear_key(press, reply);
                        }
                        KeyEvent::FocusGained => reply.remember(Focused),
                        KeyEvent::FocusLost => _ = reply.forget::<Focused>(),
                        KeyEvent::Compose(_) => return false,
                    }
                    reply.lay_out();
                    true
                })
                .paint(|painter| {
                    let theme = painter.theme;
                    let lit = if painter.standing().focused { 0.6 } else { 0.0 };
                    let border = theme.line.mix(theme.accent, lit);
                    painter.bordered(painter.bounds, RADIUS + 2.0, theme.canvas, 1.0, border);
                })
                .id();
            let entry_role = match role {
                Role::Table => Role::Row,
                Role::Tree => Role::TreeItem,
                _ => Role::Item,
            };
            let is_focused = layout.recall::<Focused>(frame).is_some();
            let viewport = Rect { x1: bounds.x1, ..bounds.shrink(GAP, GAP) };
            layout.movable("entries", viewport, Movement::SHEET, |layout| {
                build(layout, &Shown { picker, entry_role, is_focused });
            });
            if count == 0 {
                let style = TextStyle::body(layout.theme().muted).align(Align::Center);
                super::label(layout, &placeholder, bounds.shrink(INSET, INSET), style);
            }
        });
    }
}

fn inner_width(bounds: Rect) -> f64 {
    (bounds.width() - GAP - SCROLL_BAR).max(0.0)
}

fn no_keys<C>(_: &Picker<C>, _: &KeyPress, _: &mut Reply<C>) -> bool {
    false
}

impl<C: 'static> Shown<C> {
    /// Runs `build` for each entry that needs rectangles, in a scope of its own.
    fn each(&self, layout: &mut Layout<C>, mut build: impl FnMut(&mut Layout<C>, usize, Rect)) {
        let (lattice, current) = (self.picker.lattice, self.picker.selection.current());
        let seen = lattice.touching(layout.visible_part(lattice.content()));
        let far = current.filter(|current| !seen.contains(current));
        for position in seen.chain(far) {
            layout.scope(position, |layout| build(layout, position, lattice.bounds(position)));
        }
        if let Some(current) = current {
            layout
                .add(("current", current), lattice.clearance(current))
                .flags(Flags::REVEAL | Flags::KEEP_VIEW);
        }
    }

    /// What lies behind an entry's look: it takes the pointer and shows the selection.
    fn back<'l>(
        &self,
        layout: &'l mut Layout<C>,
        position: usize,
        entry: &Entry<C>,
    ) -> &'l mut Item<C> {
        let (picker, is_focused) = (Rc::clone(&self.picker), self.is_focused);
        let is_chosen = picker.selection.contains(position);
        let is_current = picker.selection.current() == Some(position);
        let gap = if picker.lattice.columns > 1 { 1.0 } else { 0.0 };
        let carried = entry.payload.clone().map(|payload| match picker.selection.len() {
            count if is_chosen && count > 1 => {
                (format!("{} and {} more", entry.look.label, count - 1), payload)
            }
            _ => (entry.look.label.clone(), payload),
        });
        (layout.add("entry", picker.lattice.bounds(position)))
            .label(self.entry_role, &entry.look.label)
            .value(&entry.look.detail)
            .flags_if(is_chosen, Flags::SELECTED)
            .flags_if(is_current, Flags::CURRENT)
            .on_drag(move |drag, reply| match &carried {
                Some((caption, payload)) if drag.phase == Phase::Move => {
                    reply.carry(caption, Rc::clone(payload));
                }
                _ => picker.hear_pointer(position, drag, reply),
            })
            .paint(move |painter| {
                let (theme, bounds) = (painter.theme, painter.bounds);
                let bounds = Rect { y1: bounds.y1 - 1.0, ..bounds.shrink(gap, gap) };
                let fill = match (is_chosen, is_focused) {
                    (true, true) => theme.canvas.mix(theme.accent, 0.2),
                    (true, false) => theme.hovered,
                    _ if painter.standing().hovered => theme.canvas.mix(theme.control, 0.7),
                    _ => Color::TRANSPARENT,
                };
                let border = if is_current && is_focused { theme.accent } else { fill };
                painter.bordered(bounds, RADIUS, fill, 1.0, border);
            })
    }
}
