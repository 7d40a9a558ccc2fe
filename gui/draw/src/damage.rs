//! Finds what changed since the last frame, and what is hidden, on a grid of cells.

use std::mem;
use std::ops::Range;

use crate::area::Area;
use crate::digest::Digest;
use crate::{Color, Element, Elements};

pub(crate) const CELL_WIDTH: usize = 64;

/// Also the height of a band, which is the unit of parallel work.
pub(crate) const CELL_HEIGHT: usize = 32;

/// Finding what a smaller element hides takes longer than drawing that.
const MIN_HIDING_PIXELS: usize = 256;

/// When more elements than this have changed, the whole screen is surveyed.
const MAX_CHANGES: usize = 8;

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
pub(crate) struct Visible<'a> {
    pub element: Element<'a>,
    pub outer: Area,
}

/// What an element was when it was last surveyed.
#[derive(Clone, Copy, Default)]
struct Record {
    digest: Digest,
    outer: Area,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Of all elements that can be seen in the cell.
    digest: Digest,
    /// The largest part of the cell that an element in front hides.
    hidden: Area,
}

#[derive(Default)]
pub(crate) struct Damage {
    screen: Area,
    background: Color,
    columns: usize,
    /// One for each element.
    records: Vec<Record>,
    /// Outside these, nothing has changed.
    suspects: Vec<Area>,
    cells: Vec<Cell>,
    /// What each cell of the target shows; empty when that is unknown.
    shown: Vec<Digest>,
    dirty: Vec<bool>,
}

impl Damage {
    pub fn forget(&mut self) {
        self.shown.clear();
        self.records.clear();
    }

    /// Compares a frame with the one before, and takes it as shown. Returns the elements that
    /// must be drawn, from back to front.
    pub fn survey<'a>(
        &mut self,
        screen: Area,
        background: Color,
        elements: &'a (impl Elements + ?Sized),
    ) -> Vec<Visible<'a>> {
        if (screen, background) != (self.screen, self.background) {
            self.forget();
            (self.screen, self.background) = (screen, background);
            self.columns = screen.width().div_ceil(CELL_WIDTH);
        }
        self.find_suspects(elements);
        self.cells.clear();
        self.cells.resize(self.columns * screen.height().div_ceil(CELL_HEIGHT), Cell::default());
        let mut visible = Vec::new();
        let bounds = screen.to_rect();
        let blocks: Vec<Area> = self.suspects.iter().map(|&suspect| whole_cells(suspect)).collect();
        for index in (0..self.records.len()).rev() {
            let Record { digest, outer } = self.records[index];
            if blocks.iter().all(|block| block.intersect(outer).is_empty()) {
                continue;
            }
            let element = elements.element(index);
            let large = outer.width() * outer.height() >= MIN_HIDING_PIXELS;
            let inner = large.then(|| element.inner(bounds)).filter(|inner| !inner.is_empty());
            if self.stamp(outer, inner, digest) {
                visible.push(Visible { element, outer });
            }
        }
        visible.reverse();

        self.dirty.clear();
        self.dirty.resize(self.cells.len(), self.shown.is_empty());
        self.shown.resize(self.cells.len(), Digest::default());
        for (columns, rows) in self.suspects.iter().map(|&suspect| cells_of(suspect)) {
            for row in rows.map(|row| row * self.columns) {
                for cell in row + columns.start..row + columns.end {
                    let digest = self.cells[cell].digest;
                    self.dirty[cell] |= mem::replace(&mut self.shown[cell], digest) != digest;
                }
            }
        }
        if self.dirty.contains(&false) {
            let spans: Vec<Area> =
                (0..self.dirty.len() / self.columns).flat_map(|band| self.spans(band)).collect();
            visible.retain(|&Visible { outer, .. }| {
                let first = spans.partition_point(|span| span.y1 <= outer.y0);
                let mut beside = spans[first..].iter().take_while(|span| span.y0 < outer.y1);
                beside.any(|span| !span.intersect(outer).is_empty())
            });
        }
        visible
    }

    /// Brings the records up to date, and notes where the elements that differ were and are.
    fn find_suspects(&mut self, elements: &(impl Elements + ?Sized)) {
        let suspects = &mut self.suspects;
        suspects.clear();
        let mut suspect = |area: Area| {
            if suspects.len() <= 2 * MAX_CHANGES
                && !area.is_empty()
                && suspects.last() != Some(&area)
            {
                suspects.push(area);
            }
        };
        let count = elements.count();
        let listed = elements.changed().filter(|_| count == self.records.len());
        let all = 0..if listed.is_some() { 0 } else { count };
        self.records.iter().skip(count).for_each(|gone| suspect(gone.outer));
        self.records.resize(count, Record::default());
        let bounds = self.screen.to_rect();
        for index in all.chain(listed.into_iter().flatten().copied().filter(|&it| it < count)) {
            let (record, element) = (&mut self.records[index], elements.element(index));
            let digest = element.digest();
            if digest != record.digest {
                suspect(record.outer);
                *record = Record { digest, outer: element.outer(bounds) };
                suspect(record.outer);
            }
        }
        if suspects.len() > 2 * MAX_CHANGES || self.shown.is_empty() {
            suspects.clear();
            suspects.push(self.screen);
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
                if cell.hidden.contains(outer.intersect(bounds)) {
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

    /// The stretches of a band that must be drawn, from left to right.
    pub fn spans(&self, band: usize) -> impl Iterator<Item = Area> {
        let cells = &self.dirty[band * self.columns..][..self.columns];
        let mut end = 0;
        cells.chunk_by(|a, b| a == b).filter_map(move |run| {
            end += run.len();
            let cells =
                run[0].then(|| area_of(end - run.len()..end, band).intersect(self.screen))?;
            let parts = self.suspects.iter().map(|suspect| suspect.intersect(cells));
            let columns = parts.filter(|part| !part.is_empty()).map(|part| (part.x0, part.x1));
            let (x0, x1) = columns.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
            Some(Area { x0, x1, ..cells })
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

fn whole_cells(area: Area) -> Area {
    let (columns, rows) = cells_of(area);
    Area { y1: (rows.end * CELL_HEIGHT) as i32, ..area_of(columns, rows.start) }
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
