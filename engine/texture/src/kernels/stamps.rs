//! Draws many copies of a pattern, each with its own place, size, angle and brightness.

use std::array::from_fn;

use rayon::prelude::*;
use werkbank_graph::Failure;

use super::{
    PageKernel, PageTask, max, min,
    placement::{Placement, Stamp},
    saturate,
    scale::Scaling,
};
use crate::{
    operators::StampMode,
    page::{MAX_SIDE, Page, Size},
};

/// Its inputs are the pattern and then the placement's maps. The pattern has two or four planes:
/// grey or colour that is already multiplied by coverage, and that coverage.
#[derive(Clone, Hash)]
pub(crate) struct Stamps {
    pub placement: Placement,
    pub mode: StampMode,
    /// Whether the pattern's first two planes are a vector, right and up.
    pub has_vectors: bool,
    pub output: StampOutput,
}

#[derive(Clone, Copy, Hash, PartialEq)]
pub(crate) enum StampOutput {
    /// So many planes of the stamps themselves.
    Picture(usize),
    /// For the stamp on top: its id, and its own `u` and `v`.
    Owner,
}

/// The pattern at one size, with the planes of each pixel together and a border around each variant.
struct Sprite<const N: usize> {
    /// The width and height of a variant, without its border.
    cell: [usize; 2],
    texels: Vec<[f32; N]>,
}

impl<const N: usize> Sprite<N> {
    fn new(page: &Page, variants: [usize; 2]) -> Self {
        let cell = [page.size.width / variants[0], page.size.height / variants[1]];
        let bordered = |axis: usize, variant: usize| {
            (0..cell[axis] + 2).map(move |at| variant * cell[axis] + at.clamp(1, cell[axis]) - 1)
        };
        let mut texels =
            Vec::with_capacity((cell[0] + 2) * (cell[1] + 2) * variants[0] * variants[1]);
        for variant in 0..variants[0] * variants[1] {
            for y in bordered(1, variant / variants[0]) {
                let rows: [&[f32]; N] = from_fn(|plane| page.row(plane, y));
                texels.extend(bordered(0, variant % variants[0]).map(|x| rows.map(|row| row[x])));
            }
        }
        Self { cell, texels }
    }

    /// Filters bilinearly at a place from 0 to 1.
    #[inline(always)]
    fn at(&self, variant: usize, [u, v]: [f32; 2]) -> [f32; N] {
        let (x, y) = (u * self.cell[0] as f32 + 0.5, v * self.cell[1] as f32 + 0.5);
        let (left, top, width) = (x as u32, y as u32, self.cell[0] + 2);
        let first = (variant * (self.cell[1] + 2) + top as usize) * width + left as usize;
        let near = &self.texels[first..first + width + 2];
        let lerp = |from: [f32; N], to: [f32; N], share: f32| -> [f32; N] {
            from_fn(|plane| from[plane] + (to[plane] - from[plane]) * share)
        };
        let (across, down) = (x - left as f32, y - top as f32);
        lerp(lerp(near[0], near[1], across), lerp(near[width], near[width + 1], across), down)
    }
}

impl Stamp {
    /// Calls `draw` for each pixel of a row that the stamp touches, with the stamp's own `u` and
    /// `v` there and the share of the pixel that lies inside.
    #[inline(always)]
    fn cross<T>(&self, y: usize, row: &mut [T], mut draw: impl FnMut(&mut T, [f32; 2], f32)) {
        let ([cosine, sine], down) = (self.turn, y as f32 + 0.5 - self.center[1]);
        // Along each of the stamp's axes: pixels from its middle, and their change to the right.
        let axes = [(-sine * down, cosine), (cosine * down, sine)];
        let (mut from, mut to) = (-self.center[0], row.len() as f32 - self.center[0]);
        for ((start, step), length) in axes.into_iter().zip(self.size) {
            let (reach, step) = (length / 2.0 + 0.5, if step == 0.0 { 1e-12 } else { step });
            let (one, other) = ((-reach - start) / step, (reach - start) / step);
            (from, to) = (max(from, min(one, other)), min(to, max(one, other)));
        }
        let [from, to] = [from, to].map(|it| ((it + self.center[0] + 0.5) as usize).min(row.len()));
        let scale = self.size.map(|length| 1.0 / length);
        for (x, pixel) in row.iter_mut().enumerate().take(to).skip(from) {
            let right = x as i32 as f32 + 0.5 - self.center[0];
            let (mut place, mut inside) = ([0.0; 2], 1.0);
            for axis in 0..2 {
                let (along, length) = (axes[axis].0 + axes[axis].1 * right, self.size[axis]);
                place[axis] = saturate(along * scale[axis] + 0.5);
                inside *= min(saturate(length / 2.0 + 0.5 - along.abs()), length);
            }
            draw(pixel, place, inside);
        }
    }
}

impl Stamps {
    /// The pattern for the largest stamp, and then for each size smaller by the root of 2.
    fn sprites<const N: usize>(&self, task: &PageTask) -> Result<Vec<Sprite<N>>, Failure> {
        let (pattern, variants) = (task.sources[0], self.placement.variants);
        let mut wanted = self.placement.largest(task.size);
        let (mut pages, mut sprites) = (Vec::<Page>::new(), Vec::new());
        loop {
            let side = pattern.size.width / variants[0];
            let [width, height] =
                from_fn(|axis| (wanted[axis].round() as usize).clamp(1, side) * variants[axis]);
            // From twice the size, which blurs less than many small steps.
            let larger = pages.len().checked_sub(2).map_or(pattern, |index| &pages[index]);
            let page = Scaling::Area.run(larger, Size { width, height }, task.context)?;
            sprites.push(Sprite::new(&page, variants));
            pages.push(page);
            let shrunk = libm::exp2f(-0.5 * pages.len() as f32);
            if [width, height] == variants || shrunk < self.placement.smallest_share() * 0.8 {
                return Ok(sprites);
            }
            wanted = wanted.map(|it| it * std::f32::consts::FRAC_1_SQRT_2);
        }
    }

    /// Draws one stamp into one row, whose pixels hold the picture's planes.
    #[inline(always)]
    fn draw<const N: usize>(
        &self,
        stamp: &Stamp,
        from: &Sprite<N>,
        y: usize,
        row: &mut [[f32; 4]],
    ) {
        let [cosine, sine] = stamp.turn;
        stamp.cross(
            y,
            row,
            #[inline(always)]
            |pixel, place, inside| {
                let mut ink = from.at(stamp.variant, place).map(|it| it * inside);
                if self.has_vectors {
                    let (right, up) = (ink[0], ink[1]);
                    (ink[0], ink[1]) = (right * cosine - up * sine, right * sine + up * cosine);
                } else {
                    ink[..N - 1].iter_mut().for_each(|it| *it *= stamp.brightness);
                }
                if self.output == StampOutput::Owner {
                    return self.claim(pixel, ink, [stamp.id, place[0], place[1]]);
                }
                for (below, value) in pixel.iter_mut().zip(ink) {
                    *below = match self.mode {
                        StampMode::Max => max(*below, value),
                        StampMode::Add => *below + value,
                        StampMode::Over => *below * (1.0 - ink[N - 1]) + value,
                    };
                }
            },
        );
    }

    /// Gives a pixel to a stamp if that shows most there. The fourth plane holds how much.
    #[inline(always)]
    fn claim<const N: usize>(&self, pixel: &mut [f32; 4], ink: [f32; N], [id, u, v]: [f32; 3]) {
        let strength = if self.mode == StampMode::Over {
            pixel[3] *= 1.0 - ink[N - 1];
            ink[N - 1]
        } else {
            ink[..N - 1].iter().fold(ink[N - 1] * 1e-9, |sum, it| sum + it)
        };
        if strength > pixel[3] {
            *pixel = [id, u, v, strength];
        }
    }

    fn paint<const N: usize>(&self, task: &PageTask) -> Result<Page, Failure> {
        let (size, sprites) = (task.size, self.sprites::<N>(task)?);
        let stamps = self.placement.stamps(size, &task.sources[1..]);
        let band_height = (size.height / 128).max(8);
        let mut bins = vec![Vec::new(); size.height.div_ceil(band_height)];
        for stamp in &stamps {
            let rows = stamp.rows(size.height);
            let bands = rows.start / band_height..rows.end.div_ceil(band_height);
            bins[bands].iter_mut().for_each(|bin| bin.push(stamp));
        }
        let planes = if let StampOutput::Picture(planes) = self.output { planes } else { 3 };
        let mut page = Page::black(size, planes);
        let bands = page.bands_mut(band_height).into_par_iter().zip(bins).enumerate();
        bands.try_for_each(|(band, (mut planes, bin))| {
            let (top, mut pixels) = (band * band_height, vec![[0.0; 4]; planes[0].len()]);
            for stamp in bin {
                task.context.check()?;
                let (rows, sprite) =
                    (stamp.rows(size.height), &sprites[stamp.level.min(sprites.len() - 1)]);
                for (y, row) in (top..rows.end).zip(pixels.chunks_mut(size.width)) {
                    if y >= rows.start {
                        task.simd.run(
                            #[inline(always)]
                            || self.draw(stamp, sprite, y, row),
                        );
                    }
                }
            }
            for (plane, out) in planes.iter_mut().enumerate() {
                out.iter_mut().zip(&pixels).for_each(|(out, pixel)| *out = pixel[plane]);
            }
            Ok::<_, Failure>(())
        })?;
        Ok(page)
    }
}

impl PageKernel for Stamps {
    fn input_size(&self, input: usize, size: Size) -> Size {
        if input > 0 {
            return Placement::map_size(size);
        }
        // Powers of two let a slider reuse the pattern. Small ones are drawn larger and averaged.
        let ([width, height], variants) = (self.placement.largest(size), self.placement.variants);
        let side = (max(width, height).ceil() as usize).next_power_of_two().max(128);
        let most = variants[0].max(variants[1]);
        let room = (size.pixels().isqrt().max(128) * most.min(2)).min(MAX_SIDE as usize) / most;
        Size { width: side.min(room) * variants[0], height: side.min(room) * variants[1] }
    }

    fn working_bytes(&self, size: Size) -> usize {
        // All sizes of the pattern make twice its four planes, as pages and again as sprites.
        16 * self.input_size(0, size).plane_bytes() + self.placement.bytes()
    }

    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        if task.sources[0].planes.len() == 2 {
            self.paint::<2>(task)
        } else {
            self.paint::<4>(task)
        }
    }
}
