//! Computes a picture a band of rows at a time, so that memory need not hold all of it.

use std::ops::Range;

use werkbank_graph::{Context, Failure};

use crate::{
    bitmap::Bitmap,
    page::{Page, Region, Size},
    plan::Sampler,
};

/// A bitmap at one size, ready to give its rows.
pub(crate) struct Bands<'a> {
    sampler: Sampler<'a>,
    size: Size,
}

impl<'a> Bands<'a> {
    /// The most rows that are asked for at once, which is what the writers of files take.
    const HEIGHT: usize = werkbank_image::Source::BAND_HEIGHT;

    pub fn new(bitmap: &'a Bitmap, size: Size, context: &'a Context) -> Result<Self, Failure> {
        let largest = Size { height: size.height.min(Self::HEIGHT), ..size };
        Ok(Self { sampler: Sampler::streaming(bitmap, size, largest, context)?, size })
    }

    pub fn rows(&self, rows: Range<usize>) -> Result<Page, Failure> {
        let size = Size { height: rows.len(), ..self.size };
        self.sampler.region(Region { x: 0, y: rows.start, size })
    }

    /// All of them, from the top.
    pub fn all(&self) -> impl Iterator<Item = Result<Page, Failure>> {
        let height = self.size.height;
        (0..height).step_by(Self::HEIGHT).map(move |y| self.rows(y..height.min(y + Self::HEIGHT)))
    }
}
