//! A Gaussian blur as three box filters along each axis, wrapping around the edges.
//!
//! Each box has fractional ends, sized so that the three have exactly the variance asked for. Its
//! sums are put together from a falling and a rising partial sum, with no subtraction: unlike a
//! running sum they do not drift, black stays black, and one huge pixel leaves no streak.

use rayon::prelude::*;
use werkbank_graph::Failure;

use super::{
    Number, PageKernel, PageTask, Simd,
    lanes::{LANES, Lanes, transpose},
    max, min,
};
use crate::page::{Page, Size};

/// The standard deviation, as a fraction of the width.
#[derive(Hash)]
pub(crate) struct BlurKernel(pub Number);

impl PageKernel for BlurKernel {
    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let (simd, source, context) = (task.simd, task.sources[0], task.context);
        let Size { width, height } = task.size;
        let filter = BoxFilter::third_of_gaussian(f64::from(self.0.0) * width as f64);
        let mut page = Page::black(source.size, source.planes.len());
        // The picture between the two axes, as upright strips.
        let mut strips = vec![Lanes::default(); width.div_ceil(LANES) * height];

        for (source, plane) in source.planes.iter().zip(&mut page.planes) {
            let lines = |length: usize| vec![Lanes::default(); length];
            strips.par_chunks_mut(height).enumerate().try_for_each_init(
                || lines(height),
                |line, (index, strip)| {
                    simd.run(
                        #[inline(always)]
                        || {
                            read_strip(source, width, index * LANES, line);
                            filter.thrice(line, strip);
                        },
                    );
                    context.check()
                },
            )?;
            plane.par_chunks_mut(width * LANES).enumerate().try_for_each_init(
                || [(); 2].map(|()| lines(width.next_multiple_of(LANES))),
                |[line, blurred], (index, band)| {
                    simd.run(
                        #[inline(always)]
                        || {
                            read_band(simd, &strips, height, index * LANES, line);
                            filter.thrice(&mut line[..width], &mut blurred[..width]);
                            write_band(simd, blurred, width, band);
                        },
                    );
                    context.check()
                },
            )?;
        }
        Ok(page)
    }
}

#[inline(always)]
fn read_strip(plane: &[f32], width: usize, left: usize, line: &mut [Lanes]) {
    for (lanes, row) in line.iter_mut().zip(plane.chunks_exact(width)) {
        match row[left..].first_chunk() {
            Some(full) => lanes.0 = *full,
            None => lanes.0[..width - left].copy_from_slice(&row[left..]),
        }
    }
}

/// Gathers the rows from `top` on out of the strips, turned so that each row is a lane.
#[inline(always)]
fn read_band(simd: Simd, strips: &[Lanes], height: usize, top: usize, line: &mut [Lanes]) {
    for (strip, out) in strips.chunks_exact(height).zip(line.as_chunks_mut().0) {
        match strip[top..].first_chunk() {
            Some(full) => transpose(simd, full, out),
            None => {
                let mut padded = [Lanes::default(); LANES];
                padded[..height - top].copy_from_slice(&strip[top..]);
                transpose(simd, &padded, out);
            }
        }
    }
}

#[inline(always)]
fn write_band(simd: Simd, line: &[Lanes], width: usize, band: &mut [f32]) {
    let mut turned = [Lanes::default(); LANES];
    for (index, block) in line.as_chunks().0.iter().enumerate() {
        transpose(simd, block, &mut turned);
        let left = index * LANES;
        for (lanes, row) in turned.iter().zip(band.chunks_exact_mut(width)) {
            match row[left..].first_chunk_mut() {
                Some(full) => *full = lanes.0,
                None => row[left..].copy_from_slice(&lanes.0[..width - left]),
            }
        }
    }
}

/// The mean of `2 * radius + 1` pixels and a fraction of the next one on each side.
struct BoxFilter {
    radius: usize,
    inner_weight: f32,
    end_weight: f32,
}

impl BoxFilter {
    fn third_of_gaussian(deviation: f64) -> Self {
        let variance = deviation * deviation / 3.0;
        // A whole box of radius r has the variance r (r + 1) / 3; the ends supply the rest.
        let radius = ((12.0 * variance + 1.0).sqrt() / 2.0 - 0.5).floor();
        let whole = 2.0 * radius + 1.0;
        let end = whole * (variance - radius * (radius + 1.0) / 3.0)
            / (2.0 * ((radius + 1.0) * (radius + 1.0) - variance));
        let total = whole + 2.0 * end;
        let (inner_weight, end_weight) = ((1.0 / total) as f32, (end / total) as f32);
        Self { radius: radius as usize, inner_weight, end_weight }
    }

    /// Blurs `line` into `out`, and spoils `line`.
    #[inline(always)]
    fn thrice(&self, line: &mut [Lanes], out: &mut [Lanes]) {
        let (mut low, mut high) = (line[0], line[0]);
        for &pixel in &*line {
            (low, high) = (low.zip(pixel, min), high.zip(pixel, max));
        }
        self.once(line, out);
        self.once(out, line);
        self.once(line, out);
        // Rounding must not ripple a flat picture or lift opaque alpha off 1.
        for pixel in out {
            *pixel = pixel.zip(low, max).zip(high, min);
        }
    }

    #[inline(always)]
    fn once(&self, line: &[Lanes], out: &mut [Lanes]) {
        let length = line.len();
        // A box longer than the line covers all of it some times, and then `span` pixels more.
        let (laps, span) = (2 * self.radius / length, 2 * self.radius % length + 1);
        let mut lapped = Lanes::default();
        if laps > 0 {
            let total = line.iter().fold(lapped, |sum, &pixel| sum.plus(pixel));
            lapped = total.zip(Lanes([laps as f32; LANES]), |total, laps| total * laps);
        }
        let step = |index: usize| if index + 1 == length { 0 } else { index + 1 };
        // The pixels just before and just after the box of the first output.
        let mut before = length - 1 - self.radius % length;
        let mut after = (before + span + 1) % length;

        for block in out.chunks_mut(span) {
            // Every box of this block is the end of the first box and the start of what follows.
            let (mut falling, mut index) = (lapped, after);
            for offset in (0..span).rev() {
                index = if index == 0 { length - 1 } else { index - 1 };
                falling = falling.plus(line[index]);
                if let Some(pixel) = block.get_mut(offset) {
                    *pixel = falling;
                }
            }
            let mut rising = Lanes::default();
            for pixel in block {
                let (inner, ends) = (pixel.plus(rising), line[before].plus(line[after]));
                *pixel =
                    inner.zip(ends, |sum, ends| sum * self.inner_weight + ends * self.end_weight);
                rising = rising.plus(line[after]);
                (before, after) = (step(before), step(after));
            }
        }
    }
}
