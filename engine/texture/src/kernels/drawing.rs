//! Draws many small things into a page that wraps around, band by band.

use std::ops::Range;

use rayon::prelude::*;
use werkbank_graph::{Context, Failure};

use crate::page::{Page, Size};

const BAND_ROWS: usize = 32;

/// Some rows of the picture, which one thread draws.
pub(super) struct Band<'a> {
    size: Size,
    top: i64,
    pixels: &'a mut [f32],
}

impl Band<'_> {
    /// Those of `rows` that fall on this band when the plane is wrapped around the picture.
    #[inline(always)]
    pub fn rows_among(&self, rows: Range<i64>) -> impl Iterator<Item = i64> + use<> {
        let (period, count) =
            (self.size.height as i64, (self.pixels.len() / self.size.width) as i64);
        let first = rows.start - (rows.start - self.top).rem_euclid(period);
        (first..rows.end)
            .step_by(period as usize)
            .flat_map(move |top| top.max(rows.start)..(top + count).min(rows.end))
    }

    /// The pixels of a row that [`Self::rows_among`] gave.
    #[inline(always)]
    pub fn row(&mut self, y: i64) -> &mut [f32] {
        let index = (y - self.top).rem_euclid(self.size.height as i64) as usize;
        &mut self.pixels[index * self.size.width..][..self.size.width]
    }
}

/// About the memory for drawing `count` items of `T` that together span `rows` rows.
pub(super) fn bytes_for<T>(count: usize, rows: usize) -> usize {
    // The lists of the bands grow by doubling.
    count * size_of::<T>() + 2 * (count + rows / BAND_ROWS) * size_of::<&T>()
}

/// A grey page, black at first. `draw` gets each band with the items whose `rows` touch it.
pub(super) fn in_bands<T: Sync>(
    size: Size,
    items: &[T],
    rows: impl Fn(&T) -> Range<i64>,
    context: &Context,
    draw: impl Fn(&mut Band, &[&T]) -> Result<(), Failure> + Sync,
) -> Result<Page, Failure> {
    let mut bins = vec![Vec::new(); size.height.div_ceil(BAND_ROWS)];
    for item in items {
        let Range { start: mut y, end } = rows(item);
        for _ in 0..bins.len() {
            if y >= end {
                break;
            }
            let row = y.rem_euclid(size.height as i64) as usize;
            bins[row / BAND_ROWS].push(item);
            y += ((row + 1).next_multiple_of(BAND_ROWS).min(size.height) - row) as i64;
        }
    }
    let mut page = Page::black(size, 1);
    let bands = page.planes[0].par_chunks_mut(size.width * BAND_ROWS).zip(bins).enumerate();
    bands.try_for_each(|(index, (pixels, items))| {
        context.check()?;
        draw(&mut Band { size, top: (index * BAND_ROWS) as i64, pixels }, &items)
    })?;
    Ok(page)
}
