//! A collection whose rows are indented and fold.

use std::rc::Rc;

use super::lattice::Lattice;
use super::picking::Picker;
use super::{Collection, Entry, INSET, Selection, inner_width};
use crate::widgets::Icon;
use crate::{Cut, Flags, GAP, Key, KeyPress, Layout, Rect, Reply, Role, TextStyle};

const INDENT: f64 = 16.0;
/// Indentation stops where it would leave a row less than this.
const NARROWEST_ROW: f64 = 96.0;

/// Whether a row of a tree has children, and shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folding {
    /// It has none.
    Leaf,
    /// They are hidden.
    Folded,
    /// They are the rows that follow.
    Unfolded,
}

/// Where a row stands in its [tree](Collection::tree).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    /// 0 for a root.
    pub depth: usize,
    /// The row of its parent.
    pub parent: Option<usize>,
    /// Whether it has children, and shows them.
    pub folding: Folding,
}

impl<C: 'static> Collection<C> {
    /// Shows it as a tree. The entries are the rows that no fold hides, from the top, as an
    /// [`Outline`](super::Outline) keeps them.
    ///
    /// It sends `toggle` of a row to fold or unfold. That renumbers the rows below, so the row
    /// is first made the only chosen one.
    pub fn tree<'a>(
        self,
        layout: &mut Layout<C>,
        bounds: Rect,
        toggle: impl Fn(usize) -> C + 'static,
        mut row: impl FnMut(usize) -> (Branch, Entry<'a, C>),
    ) {
        let lattice = Lattice::rows(self.count, inner_width(bounds), self.row_height);
        let deepest = ((lattice.cell.width - NARROWEST_ROW) / INDENT) as usize;
        let style = TextStyle::body(layout.theme().text);
        let toggle = Rc::new(move |picker: &Picker<C>, position, reply: &mut Reply<C>| {
            picker.select(Selection::single(position), reply);
            reply.send(toggle(position));
        });
        let current = self.selection.current().map(|position| (position, row(position).0));
        let toggle_by_key = Rc::clone(&toggle);
        let keys = move |picker: &Picker<C>, press: &KeyPress, reply: &mut Reply<C>| {
            let (Some((position, branch)), Some(key)) = (current, press.plain()) else {
                return false;
            };
            let next = match (key, branch.folding) {
                (Key::Left, Folding::Unfolded) | (Key::Right, Folding::Folded) => {
                    toggle_by_key(picker, position, reply);
                    return true;
                }
                (Key::Left, _) => branch.parent,
                (Key::Right, Folding::Unfolded) => Some(position + 1),
                _ => None,
            };
            let next = next.filter(|&next| next < lattice.count);
            next.map(|next| picker.select(Selection::single(next), reply)).is_some()
        };
        self.show(layout, bounds, (Role::Tree, lattice), keys, |layout, shown| {
            shown.each(layout, |layout, position, mut room| {
                let (Branch { depth, folding, .. }, entry) = row(position);
                let is_unfolded = folding == Folding::Unfolded;
                shown.back(layout, position, &entry).flags_if(is_unfolded, Flags::CHECKED);
                room.cut_left(GAP);
                guides(layout, &mut room, depth.min(deepest));
                let handle = room.cut_left(INDENT);
                if folding != Folding::Leaf {
                    let (toggle, picker) = (Rc::clone(&toggle), Rc::clone(&shown.picker));
                    let (verb, icon) = match folding {
                        Folding::Unfolded => ("Fold", Icon::ChevronDown),
                        _ => ("Unfold", Icon::ChevronRight),
                    };
                    (layout.add("handle", handle.inflate(GAP, 0.0)))
                        .label(Role::Button, format!("{verb} {}", entry.look.label))
                        .on_drag(move |drag, reply| {
                            if drag.is_click() {
                                toggle(&picker, position, reply);
                            }
                        })
                        .paint(move |painter| {
                            let (theme, hovered) = (painter.theme, painter.standing().hovered);
                            let color = if hovered { theme.text } else { theme.muted };
                            icon.paint(painter, painter.bounds.center(), color);
                        });
                }
                room.cut_left(GAP);
                room.cut_right(INSET);
                entry.fill(layout, room, move |look, painter| look.paint_line(painter, style));
            });
        });
    }
}

/// Cuts the indentation off `room`, and draws a line below the handle of each ancestor.
fn guides<C: 'static>(layout: &mut Layout<C>, room: &mut Rect, levels: usize) {
    layout.add("guides", room.cut_left(levels as f64 * INDENT)).paint(move |painter| {
        for level in 0..levels {
            let x0 = (level as f64 + 0.5) * INDENT - 1.0;
            let line = Rect { x0, x1: x0 + 1.0, ..painter.bounds };
            painter.rect(line, painter.theme.muted.with_alpha(0.25));
        }
    });
}
