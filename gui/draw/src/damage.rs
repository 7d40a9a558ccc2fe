//! Finds what changed since the last frame, and what is hidden, on a grid of cells.

use std::ops::Range;

use crate::area::Area;
use crate::digest::Digest;
use crate::{Color, Element};

pub(crate) const CELL_WIDTH: usize = 64;

/// Also the height of a band, which is the unit of parallel work.
pub(crate) const CELL_HEIGHT: usize = 32;

/// Finding what a smaller element hides takes longer than drawing that.
const MIN_HIDING_PIXELS: usize = 256;

/// A part of the target that was redrawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelRect {
    /// The left column.
    pub x: u32,
    /// The top row.
    pub y: u32,
    /// Never 0.
    pub width: u32,
    /// Never 0.
    pub height: u32,
}

/// An element of which something can be seen.
#[derive(Clone, Copy)]
pub(crate) struct Visible {
    pub index: usize,
    pub outer: Area,
}

#[derive(Clone, Copy)]
struct Cell {
    /// Of all elements that can be seen in the cell.
    digest: Digest,
    /// The largest part of the cell that an element in front hides.
    hidden: Area,
}

#[derive(Default)]
pub(crate) struct Damage {
    screen: Area,
    columns: usize,
    cells: Vec<Cell>,
    /// What each cell of the target shows; empty when that is unknown.
    shown: Vec<Digest>,
    dirty: Vec<bool>,
    visible: Vec<Visible>,
}

impl Damage {
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// Compares a frame with the one before, and takes it as shown.
    pub fn survey(&mut self, screen: Area, background: Color, elements: &[Element]) {
        if screen != self.screen {
            self.forget();
            self.screen = screen;
            self.columns = screen.width().div_ceil(CELL_WIDTH);
        }
        let blank = Cell { digest: Digest::default().color(background), hidden: Area::default() };
        self.cells.clear();
        self.cells.resize(self.columns * screen.height().div_ceil(CELL_HEIGHT), blank);
        self.visible.clear();
        let bounds = screen.to_rect();
        for (index, element) in elements.iter().enumerate().rev() {
            let outer = element.outer(bounds);
            if outer.is_empty() {
                continue;
            }
            let large = outer.width() * outer.height() >= MIN_HIDING_PIXELS;
            let inner = large.then(|| element.inner(bounds));
            if self.stamp(outer, inner, element.digest()) {
                self.visible.push(Visible { index, outer });
            }
        }
        self.visible.reverse();

        let digests = self.cells.iter().map(|cell| cell.digest);
        self.dirty.clear();
        self.dirty.extend(digests.clone().zip(0..).map(|(now, i)| self.shown.get(i) != Some(&now)));
        self.shown.clear();
        self.shown.extend(digests);
        if self.dirty.contains(&false) {
            self.visible.retain(|element| {
                let (columns, mut rows) = cells_of(element.outer);
                rows.any(|row| self.dirty[row * self.columns..][columns.clone()].contains(&true))
            });
        }
    }

    /// Enters an element into the cells where it is not hidden, and says whether there is one.
    #[inline]
    fn stamp(&mut self, outer: Area, inner: Option<Area>, digest: Digest) -> bool {
        let (columns, rows) = cells_of(outer);
        let mut seen = false;
        for row in rows {
            for column in columns.clone() {
                let bounds = area_of(column..column + 1, row);
                let cell = &mut self.cells[row * self.columns + column];
                if !cell.hidden.is_empty() && cell.hidden.contains(outer.intersect(bounds)) {
                    continue;
                }
                seen = true;
                cell.digest = cell.digest.then(digest);
                if let Some(hides) = inner.map(|inner| inner.intersect(bounds))
                    && hides.width() * hides.height() > cell.hidden.width() * cell.hidden.height()
                {
                    cell.hidden = hides;
                }
            }
        }
        seen
    }

    /// The elements that must be drawn, from back to front.
    pub fn elements(&self) -> &[Visible] {
        &self.visible
    }

    /// The stretches of a band that must be drawn, from left to right.
    pub fn spans(&self, band: usize) -> impl Iterator<Item = Area> {
        let cells = &self.dirty[band * self.columns..][..self.columns];
        let mut end = 0;
        cells.chunk_by(|a, b| a == b).filter_map(move |run| {
            end += run.len();
            run[0].then(|| area_of(end - run.len()..end, band).intersect(self.screen))
        })
    }

    /// All spans, with those joined that lie exactly below each other.
    pub fn rects(&self) -> Vec<PixelRect> {
        let mut rects: Vec<PixelRect> = Vec::new();
        for span in (0..self.dirty.len() / self.columns).flat_map(|band| self.spans(band)) {
            let (x, y) = (span.x0 as u32, span.y0 as u32);
            let (width, height) = (span.width() as u32, span.height() as u32);
            let above =
                |rect: &&mut PixelRect| (rect.x, rect.width, rect.y + rect.height) == (x, width, y);
            match rects.iter_mut().rev().find(above) {
                Some(rect) => rect.height += height,
                None => rects.push(PixelRect { x, y, width, height }),
            }
        }
        rects
    }
}

/// The columns and rows of the cells that a non-empty area on the screen touches.
#[inline]
pub(crate) fn cells_of(area: Area) -> (Range<usize>, Range<usize>) {
    (
        area.x0 as usize / CELL_WIDTH..(area.x1 - 1) as usize / CELL_WIDTH + 1,
        area.y0 as usize / CELL_HEIGHT..(area.y1 - 1) as usize / CELL_HEIGHT + 1,
    )
}

#[inline]
fn area_of(columns: Range<usize>, row: usize) -> Area {
    Area {
        x0: (columns.start * CELL_WIDTH) as i32,
        y0: (row * CELL_HEIGHT) as i32,
        x1: (columns.end * CELL_WIDTH) as i32,
        y1: ((row + 1) * CELL_HEIGHT) as i32,
    }
}
