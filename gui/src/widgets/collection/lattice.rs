//! Where the entries of a collection lie, worked out and never stored.

use std::ops::Range;

use crate::{Key, Rect, Size};

/// Equal cells in reading order, below a header.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub count: usize,
    /// At least 1.
    pub columns: usize,
    pub cell: Size,
    pub header: f64,
}

impl Lattice {
    pub fn rows(count: usize, width: f64, height: f64) -> Self {
        Self { count, columns: 1, cell: Size::new(width, height), header: 0.0 }
    }

    pub fn bounds(&self, position: usize) -> Rect {
        let (column, row) = ((position % self.columns) as f64, (position / self.columns) as f64);
        let corner = (column * self.cell.width, self.header + row * self.cell.height);
        Rect::from_origin_size(corner, self.cell)
    }

    /// What must be in view for the header not to cover an entry.
    pub fn clearance(&self, position: usize) -> Rect {
        let bounds = self.bounds(position);
        Rect { y0: bounds.y0 - self.header, ..bounds }
    }

    pub fn content(&self) -> Rect {
        let height = self.header + self.count.div_ceil(self.columns) as f64 * self.cell.height;
        Rect::new(0.0, 0.0, self.columns as f64 * self.cell.width, height)
    }

    /// The entries of the rows that touch `part`.
    pub fn touching(&self, part: Rect) -> Range<usize> {
        let row = |y: f64| (y - self.header) / self.cell.height;
        let first = |row: f64| (row as usize).saturating_mul(self.columns).min(self.count);
        first(row(part.y0))..first(row(part.y1).ceil())
    }

    /// Where `key` leads from the entry `from`, in a view that is `height` high.
    pub fn step(&self, from: Option<usize>, key: Key, height: f64) -> Option<usize> {
        let (last, columns, at) = (self.count.checked_sub(1)?, self.columns, from.unwrap_or(0));
        let page = (((height - self.header) / self.cell.height - 1.0) as usize).max(1);
        let up = |rows: usize| at - rows.min(at / columns) * columns;
        let down = |rows: usize| at + rows.min(last / columns - at / columns) * columns;
        let to = match key {
            Key::Home => 0,
            Key::End => return Some(last),
            Key::Up => up(1),
            Key::Down => down(1),
            Key::PageUp => up(page),
            Key::PageDown => down(page),
            Key::Left if columns > 1 => at.saturating_sub(1),
            Key::Right if columns > 1 => at + 1,
            _ => return None,
        };
        Some(from.map_or(0, |_| to.min(last)))
    }
}
