//! Sizes, regions, and pixels held in memory.

use rayon::prelude::*;
use werkbank_graph::Failure;
pub use werkbank_image::MAX_SIDE;

/// A picture's width and height, both from 1 to [`MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Size {
    /// Checks a size against the limit.
    pub fn new([width, height]: [u32; 2]) -> Result<Self, Failure> {
        if [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            Ok(Self { width: width as usize, height: height as usize })
        } else {
            Err(Failure::new(format!(
                "cannot make a picture of {width} × {height}: the limit is 1 to {MAX_SIDE} pixels a side"
            )))
        }
    }

    pub(crate) fn pixels(self) -> usize {
        self.width * self.height
    }

    /// The same shape, scaled so that its longer side has `length` pixels.
    pub(crate) fn with_longer_side(self, length: usize) -> Self {
        let scaled = |side: usize| (side * length).div_ceil(self.width.max(self.height));
        Self { width: scaled(self.width), height: scaled(self.height) }
    }

    /// The bytes that one plane of this size takes.
    pub(crate) fn plane_bytes(self) -> usize {
        self.pixels() * size_of::<f32>()
    }
}

/// A rectangle of a picture's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// The first column.
    pub x: usize,
    /// The first row.
    pub y: usize,
    /// How many columns and rows.
    pub size: Size,
}

/// Pixels in memory: one plane per channel, each in rows from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub(crate) size: Size,
    pub(crate) planes: Vec<Vec<f32>>,
}

/// As `vec![value; length]`, on all threads, since clearing a plane takes as long as a simple operator.
pub(crate) fn filled<T: Clone + Send>(value: T, length: usize) -> Vec<T> {
    rayon::iter::repeat_n(value, length).with_min_len(1 << 17).collect()
}

impl Page {
    pub(crate) fn black(size: Size, planes: usize) -> Self {
        Self { size, planes: (0..planes).map(|_| filled(0.0, size.pixels())).collect() }
    }

    /// Grey alone, or red, green, blue and perhaps alpha.
    pub fn planes(&self) -> &[Vec<f32>] {
        &self.planes
    }

    pub(crate) fn bytes(&self) -> usize {
        self.planes.len() * self.size.plane_bytes()
    }

    pub(crate) fn row(&self, plane: usize, y: usize) -> &[f32] {
        &self.planes[plane][y * self.size.width..][..self.size.width]
    }

    /// For each band of so many rows, its part of every plane, so that threads can share them out.
    pub(crate) fn bands_mut(&mut self, rows: usize) -> Vec<Vec<&mut [f32]>> {
        let mut bands = Vec::new();
        bands.resize_with(self.size.height.div_ceil(rows), Vec::new);
        for plane in &mut self.planes {
            let parts = plane.chunks_mut(self.size.width * rows);
            bands.iter_mut().zip(parts).for_each(|(band, part)| band.push(part));
        }
        bands
    }

    /// Fills `out` with the pixels from `[x, y]` rightwards, wrapping around both edges.
    #[inline(always)]
    pub(crate) fn read(&self, plane: usize, [x, y]: [usize; 2], mut out: &mut [f32]) {
        let row = self.row(plane, y % self.size.height);
        let mut source = &row[x % row.len()..];
        while !out.is_empty() {
            let (part, rest) = out.split_at_mut(source.len().min(out.len()));
            part.copy_from_slice(&source[..part.len()]);
            (source, out) = (row, rest);
        }
    }
}
