//! A picture that is handed over some rows at a time, and the loop that takes them.

use std::ops::Range;

use rayon::prelude::*;
use werkbank_graph::{Context, Failure};

/// What a picture's numbers stand for. It never changes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// sRGB colour, whose alpha is coverage.
    Color,
    /// Heights, masks or packed channels, whose alpha is one more channel.
    Data,
    /// Unit vectors scaled into 0 to 1, with green up.
    Normal,
}

/// Whole rows of a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    /// The pixels in a row.
    pub width: usize,
    /// Grey alone, or red, green, blue and perhaps alpha, each in rows from the top.
    pub planes: Vec<Vec<f32>>,
}

impl Band {
    /// A copy of some rows of a picture that is in memory.
    pub fn cut(planes: &[Vec<f32>], width: usize, rows: Range<usize>) -> Self {
        let cut = |plane: &Vec<f32>| plane[rows.start * width..rows.end * width].to_vec();
        Self { width, planes: planes.iter().map(cut).collect() }
    }

    pub(crate) fn empty(width: usize, planes: usize) -> Self {
        Self { width, planes: vec![Vec::new(); planes] }
    }

    /// A band with the first `planes` numbers that `pixel` gives for each column and row.
    pub(crate) fn from_fn(
        [width, height]: [usize; 2],
        planes: usize,
        pixel: impl Fn(usize, usize) -> [f32; 4] + Sync,
    ) -> Self {
        let mut band = Self { width, planes: vec![vec![0.0; width * height]; planes] };
        let mut rows: Vec<Vec<&mut [f32]>> = (0..height).map(|_| Vec::new()).collect();
        for plane in &mut band.planes {
            rows.iter_mut().zip(plane.chunks_mut(width)).for_each(|(it, row)| it.push(row));
        }
        rows.into_par_iter().enumerate().for_each(|(y, mut row)| {
            for x in 0..width {
                row.iter_mut().zip(pixel(x, y)).for_each(|(plane, value)| plane[x] = value);
            }
        });
        band
    }

    pub(crate) fn height(&self) -> usize {
        self.planes[0].len() / self.width
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        [self.width, self.height()]
    }

    pub(crate) fn row(&self, plane: usize, y: usize) -> &[f32] {
        &self.planes[plane][y * self.width..][..self.width]
    }

    /// One pixel, clamped. Grey fills all colours, and without alpha it is opaque.
    #[inline]
    pub(crate) fn rgba(&self, x: usize, y: usize) -> [f32; 4] {
        let value = |plane: usize| saturate(self.planes[plane][y * self.width + x]);
        match self.planes.len() {
            1 => [value(0), value(0), value(0), 1.0],
            3 => [value(0), value(1), value(2), 1.0],
            _ => [value(0), value(1), value(2), value(3)],
        }
    }

    pub(crate) fn append(&mut self, below: &Self) {
        self.planes.iter_mut().zip(&below.planes).for_each(|(it, more)| it.extend(more));
    }

    /// Removes the first rows, and gives them.
    pub(crate) fn take(&mut self, rows: usize) -> Self {
        let planes = self.planes.iter_mut().map(|it| it.drain(..rows * self.width).collect());
        Self { width: self.width, planes: planes.collect() }
    }

    /// The pixels one after another, each with a sample from every plane of `order`.
    pub(crate) fn interleave<const N: usize>(
        &self,
        order: &[usize],
        encode: impl Fn(f32) -> [u8; N] + Sync,
    ) -> Vec<u8> {
        let mut samples = vec![[0; N]; self.planes[0].len() * order.len()];
        samples.par_chunks_mut(self.width * order.len()).enumerate().for_each(|(y, row)| {
            for (place, &plane) in order.iter().enumerate() {
                for (pixel, &value) in row.chunks_exact_mut(order.len()).zip(self.row(plane, y)) {
                    pixel[place] = encode(value);
                }
            }
        });
        samples.into_flattened()
    }

    /// What `encode` makes of each [pixel](Self::rgba), one after another.
    pub(crate) fn pack<const N: usize>(
        &self,
        encode: impl Fn([f32; 4]) -> [u8; N] + Sync,
    ) -> Vec<u8> {
        let mut pixels = vec![[0; N]; self.planes[0].len()];
        pixels.par_chunks_mut(self.width).enumerate().for_each(|(y, row)| {
            row.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = encode(self.rgba(x, y)));
        });
        pixels.into_flattened()
    }
}

/// A picture whose rows are computed when they are asked for.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The width and the height.
    pub size: [usize; 2],
    /// 1, 3 or 4.
    pub planes: usize,
    /// What the numbers stand for.
    pub meaning: Meaning,
    /// Gives at most [`Self::BAND_HEIGHT`] rows. Some writers ask for them more than once.
    pub rows: &'a (dyn Fn(Range<usize>) -> Result<Band, Failure> + Sync),
    /// Cancels the work.
    pub context: &'a Context<'a>,
}

impl Source<'_> {
    /// Enough rows to keep all threads busy, and a multiple of the height of every kind of block.
    pub const BAND_HEIGHT: usize = 256;

    /// The rows of each band, from the top.
    pub fn bands(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.size[1]).step_by(Self::BAND_HEIGHT).map(|top| self.rows_from(top))
    }

    fn rows_from(&self, top: usize) -> Range<usize> {
        top..self.size[1].min(top + Self::BAND_HEIGHT)
    }

    /// The band that starts at the row `top`.
    pub(crate) fn band(&self, top: usize) -> Result<Band, Failure> {
        self.context.check()?;
        (self.rows)(self.rows_from(top))
    }

    /// Passes each band, with the number of its first row, through `convert` and on to `consume`.
    /// A band is computed and converted while the one before it is consumed.
    pub(crate) fn stream<T: Send>(
        &self,
        mut convert: impl FnMut(usize, Band) -> Result<T, Failure> + Send,
        mut consume: impl FnMut(T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut ready = None;
        for Range { start: top, .. } in self.bands() {
            let mut next = None;
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| next = Some(self.band(top).and_then(|it| convert(top, it))));
                ready.take().map_or(Ok(()), &mut consume)
            })?;
            ready = next.transpose()?;
        }
        ready.map_or(Ok(()), consume)
    }
}

/// Clamps to 0 to 1. NaN becomes 0.
#[inline(always)]
pub(crate) fn saturate(value: f32) -> f32 {
    let above = if value > 0.0 { value } else { 0.0 };
    if above < 1.0 { above } else { 1.0 }
}

/// The nearest of the levels from 0 to `top`. Files and previews round alike.
#[inline(always)]
pub fn quantise(value: f32, top: f32) -> u32 {
    // Unlike `as`, this vectorises.
    (saturate(value) * top + 8_388_608.0).to_bits() & 0x7f_ffff
}

#[inline(always)]
pub(crate) fn to_u8(value: f32) -> u8 {
    quantise(value, 255.0) as u8
}

#[inline(always)]
pub(crate) fn to_u16(value: f32) -> u16 {
    quantise(value, 65535.0) as u16
}
