//! Brings a page to another size, one axis after the other.

use std::ops::Range;

use rayon::prelude::*;
use werkbank_graph::{Context, Failure};

use super::{
    Number, PageKernel, PageTask, max, min,
    weights::{Weights, add_row, by_area, cubic, weighted_sum},
};
use crate::{
    Edges,
    page::{Page, Size},
};

/// How the pixels of a page make those of another size.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Scaling {
    /// Pixels are squares, and each counts by the area that it covers.
    Area,
    /// The Catmull-Rom filter, kept from overshooting.
    Cubic(Edges),
}

impl Scaling {
    fn weights(self, from: usize, to: usize) -> Vec<Weights> {
        match self {
            Self::Area => by_area(from, to),
            Self::Cubic(edges) => cubic(edges, from, to),
        }
    }

    pub fn run(self, source: &Page, size: Size, context: &Context) -> Result<Page, Failure> {
        let columns = self.weights(source.size.width, size.width);
        let rows = self.weights(source.size.height, size.height);
        let overshoots = matches!(self, Self::Cubic(_));
        let mut page = Page::black(size, source.planes.len());
        for (plane, out) in page.planes.iter_mut().enumerate() {
            let scratch = || vec![0.0; source.size.width];
            let lines = out.par_chunks_mut(size.width).zip(&rows);
            lines.try_for_each_init(scratch, |line, (out, weights)| {
                line.fill(0.0);
                for &(y, weight) in weights {
                    add_row(line, source.row(plane, y), weight);
                }
                if overshoots {
                    for (x, sum) in line.iter_mut().enumerate() {
                        *sum = within(*sum, weights.iter().map(|&(y, _)| source.row(plane, y)[x]));
                    }
                }
                for (out, weights) in out.iter_mut().zip(&columns) {
                    *out = weighted_sum(weights, |x| line[x]);
                    if overshoots {
                        *out = within(*out, weights.iter().map(|&(x, _)| line[x]));
                    }
                }
                context.check()
            })?;
        }
        Ok(page)
    }
}

#[inline(always)]
fn within(mix: f32, parts: impl Iterator<Item = f32>) -> f32 {
    let (low, high) =
        parts.fold((f32::MAX, f32::MIN), |(low, high), part| (min(low, part), max(high, part)));
    min(max(mix, low), high)
}

/// Computes its input at one size, whichever is asked for.
#[derive(Hash)]
pub(crate) struct FixedSize(pub Size, pub Scaling);

impl PageKernel for FixedSize {
    fn input_size(&self, _: usize, _: Size) -> Size {
        self.0
    }

    fn working_bytes(&self, _: Size) -> usize {
        0
    }

    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        self.1.run(task.sources[0], task.size, task.context)
    }
}

/// Computes its input at the next larger of four sizes to each doubling.
#[derive(Hash)]
pub(crate) struct RoundedSize;

impl PageKernel for RoundedSize {
    fn input_size(&self, _: usize, size: Size) -> Size {
        let rounded = |side: usize| side.next_multiple_of(1 << side.ilog2().saturating_sub(2));
        Size { width: rounded(size.width), height: rounded(size.height) }
    }

    fn working_bytes(&self, _: Size) -> usize {
        0
    }

    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        Scaling::Area.run(task.sources[0], task.size, task.context)
    }
}

/// Lays its inputs side by side in rows, each computed at the size that it has there.
#[derive(Hash)]
pub(crate) struct Sheet {
    /// How many cells there are across and down.
    pub grid: [usize; 2],
    /// On each side of each picture, as a fraction of the width.
    pub padding: Number,
    pub edges: Edges,
    /// The planes of a cell that has no picture.
    pub empty: [Number; 4],
}

impl Sheet {
    /// The pixels of one cell along an axis, counted from the start of its picture, and the length
    /// of that picture. Cells start on whole pixels, so their lengths may differ by one.
    fn cell(&self, size: Size, axis: usize, index: usize) -> (Range<i64>, usize) {
        let (side, cells) = ([size.width, size.height][axis], self.grid[axis]);
        let border = |index: usize| ((index * side + cells / 2) / cells) as i64;
        let length = border(index + 1) - border(index);
        let inner = (length - 2 * (self.padding.0 * size.width as f32).round() as i64).max(1);
        let margin = (length - inner) / 2;
        (-margin..length - margin, inner as usize)
    }

    /// For each pixel along an axis, its cell and the pixel of that cell's picture.
    fn places(&self, size: Size, axis: usize) -> Vec<(usize, usize)> {
        let pixels_of = |index: usize| {
            let (pixels, inner) = self.cell(size, axis, index);
            pixels.map(move |at| (index, self.edges.inside(at, inner)))
        };
        (0..self.grid[axis]).flat_map(pixels_of).collect()
    }
}

impl PageKernel for Sheet {
    fn input_size(&self, input: usize, size: Size) -> Size {
        let (column, row) = (input % self.grid[0], input / self.grid[0]);
        Size { width: self.cell(size, 0, column).1, height: self.cell(size, 1, row).1 }
    }

    fn working_bytes(&self, _: Size) -> usize {
        0
    }

    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let size = task.size;
        let [columns, rows] = [0, 1].map(|axis| self.places(size, axis));
        let mut page = Page::black(size, task.sources[0].planes.len());
        for (plane, out) in page.planes.iter_mut().enumerate() {
            out.par_chunks_mut(size.width).zip(&rows).try_for_each(|(out, &(row, y))| {
                let pictures = task.sources.iter().skip(row * self.grid[0]).take(self.grid[0]);
                let lines: Vec<_> = pictures.map(|it| it.row(plane, y)).collect();
                for (out, &(column, x)) in out.iter_mut().zip(&columns) {
                    *out = lines.get(column).map_or(self.empty[plane].0, |line| line[x]);
                }
                task.context.check()
            })?;
        }
        Ok(page)
    }
}
