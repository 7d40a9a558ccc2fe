//! Draws many copies of a pattern, each with its own place, size, angle and brightness.

use std::{array::from_fn, ops::Range};

use rayon::prelude::*;
use werkbank_graph::Failure;

use super::{
    PageKernel, PageTask, max, min,
    placement::{MAP_SIDE, Placement, Stamp},
    saturate,
    scale::Scaling,
    to_integer,
};
use crate::{
    operators::StampMode,
    page::{Page, Size},
};

/// How many pixels of a row are drawn at once, as one vector.
const RUN: usize = 8;

type Run = [f32; RUN];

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

    /// Filters bilinearly at places from 0 to 1.
    #[inline(always)]
    fn at(&self, variant: usize, places: &[Run; 2]) -> [Run; N] {
        let (mut firsts, mut shares) = ([0; RUN], [[0.0; RUN]; 2]);
        let width = self.cell[0] + 2;
        for (axis, stride) in [1, width as u32].into_iter().enumerate() {
            for x in 0..RUN {
                let pixel = places[axis][x] * self.cell[axis] as f32 + 0.5;
                firsts[x] += to_integer(pixel.floor()) * stride;
                shares[axis][x] = pixel - pixel.floor();
            }
        }
        let texels = &self.texels[variant * (self.cell[1] + 2) * width..];
        let lerp = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let mut values = [[0.0; RUN]; N];
        for x in 0..RUN {
            let near = &texels[firsts[x] as usize..][..width + 2];
            for (plane, values) in values.iter_mut().enumerate() {
                let left = lerp(near[0][plane], near[width][plane], shares[1][x]);
                let right = lerp(near[1][plane], near[width + 1][plane], shares[1][x]);
                values[x] = lerp(left, right, shares[0][x]);
            }
        }
        values
    }
}

impl Stamp {
    /// Along each of its own axes: how far row `y` passes its middle, and the change to the right.
    #[inline(always)]
    fn axes(&self, y: usize) -> [(f32, f32); 2] {
        let ([cosine, sine], down) = (self.turn, y as f32 + 0.5 - self.center[1]);
        [(-sine * down, cosine), (cosine * down, sine)]
    }

    /// The pixels of a row that it touches.
    #[inline(always)]
    fn columns(&self, y: usize, width: usize) -> Range<usize> {
        let (mut from, mut to) = (f32::MIN, f32::MAX);
        for ((start, step), length) in self.axes(y).into_iter().zip(self.size) {
            let (reach, step) = (length / 2.0 + 0.5, if step == 0.0 { 1e-12 } else { step });
            let (one, other) = ((-reach - start) / step, (reach - start) / step);
            (from, to) = (max(from, min(one, other)), min(to, max(one, other)));
        }
        let column = |right: f32| ((right + self.center[0] + 0.5) as usize).min(width);
        column(from)..column(to)
    }

    /// For a run of pixels: the stamp's own `u` and `v`, and the share of each that lies inside.
    #[inline(always)]
    fn places(&self, [left, y]: [usize; 2]) -> ([Run; 2], Run) {
        let (mut places, mut inside) = ([[0.0; RUN]; 2], [1.0; RUN]);
        for (axis, (start, step)) in self.axes(y).into_iter().enumerate() {
            let length = self.size[axis];
            for x in 0..RUN {
                let along = start + step * (left as f32 + (x as f32 + 0.5) - self.center[0]);
                places[axis][x] = saturate(along / length + 0.5);
                inside[x] *= min(saturate(length / 2.0 + 0.5 - along.abs()), length);
            }
        }
        (places, inside)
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

    /// Draws a run of one stamp's pixels. Those that miss the stamp have no ink, and stay.
    #[inline(always)]
    fn draw<const N: usize>(
        &self,
        stamp: &Stamp,
        sprite: &Sprite<N>,
        start: [usize; 2],
        below: &mut [Run; 4],
    ) {
        let (places, inside) = stamp.places(start);
        let mut ink = sprite.at(stamp.variant, &places);
        for (plane, ink) in ink.iter_mut().enumerate() {
            let gain = if plane == N - 1 || self.has_vectors { 1.0 } else { stamp.brightness };
            *ink = from_fn(|x| ink[x] * inside[x] * gain);
        }
        if self.has_vectors {
            let ([cosine, sine], right, up) = (stamp.turn, ink[0], ink[1]);
            ink[0] = from_fn(|x| right[x] * cosine - up[x] * sine);
            ink[1] = from_fn(|x| right[x] * sine + up[x] * cosine);
        }
        if self.output == StampOutput::Owner {
            return self.claim(below, &ink, [[stamp.id; RUN], places[0], places[1]]);
        }
        for (below, values) in below.iter_mut().zip(&ink) {
            *below = match self.mode {
                StampMode::Max => from_fn(|x| max(below[x], values[x])),
                StampMode::Add => from_fn(|x| below[x] + values[x]),
                StampMode::Over => from_fn(|x| below[x] * (1.0 - ink[N - 1][x]) + values[x]),
            };
        }
    }

    /// Gives pixels to a stamp where that shows most. The fourth plane holds how much.
    #[inline(always)]
    fn claim<const N: usize>(&self, below: &mut [Run; 4], ink: &[Run; N], marks: [Run; 3]) {
        let coverage = ink[N - 1];
        let strength = if self.mode == StampMode::Over {
            below[3] = from_fn(|x| below[3][x] * (1.0 - coverage[x]));
            coverage
        } else {
            from_fn(|x| ink[..N - 1].iter().fold(coverage[x] * 1e-9, |sum, it| sum + it[x]))
        };
        let strongest = below[3];
        for (below, marks) in below.iter_mut().zip(marks.iter().chain([&strength])) {
            *below = from_fn(|x| if strength[x] > strongest[x] { marks[x] } else { below[x] });
        }
    }

    fn paint<const N: usize>(&self, task: &PageTask) -> Result<Page, Failure> {
        let stamps = self.placement.stamps(task.size, &task.sources[1..])?;
        let (size, sprites) = (task.size, self.sprites::<N>(task)?);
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
            let (top, runs) = (band * band_height, size.width.div_ceil(RUN));
            let mut pixels = vec![[[0.0; RUN]; 4]; runs * band_height];
            for stamp in bin {
                task.context.check()?;
                let (rows, sprite) =
                    (stamp.rows(size.height), &sprites[stamp.level.min(sprites.len() - 1)]);
                task.simd.run(
                    #[inline(always)]
                    || {
                        for y in rows.start.max(top)..rows.end.min(top + band_height) {
                            let columns = stamp.columns(y, size.width);
                            for run in columns.start / RUN..columns.end.div_ceil(RUN) {
                                let below = &mut pixels[(y - top) * runs + run];
                                self.draw(stamp, sprite, [run * RUN, y], below);
                            }
                        }
                    },
                );
            }
            for (plane, out) in planes.iter_mut().enumerate() {
                let parts = out.chunks_mut(size.width).flat_map(|row| row.chunks_mut(RUN));
                for (part, run) in parts.zip(&pixels) {
                    part.copy_from_slice(&run[plane][..part.len()]);
                }
            }
            Ok::<_, Failure>(())
        })?;
        Ok(page)
    }
}

impl PageKernel for Stamps {
    fn input_size(&self, input: usize, size: Size) -> Size {
        if input > 0 {
            return size.with_longer_side(MAP_SIDE);
        }
        // Powers of two let a slider reuse the pattern. Small ones are drawn larger and averaged.
        let ([width, height], variants) = (self.placement.largest(size), self.placement.variants);
        let side = (max(width, height).ceil() as usize).next_power_of_two().max(128);
        // A pattern that is itself made of stamps asks for no more than this again.
        let whole = size.pixels().isqrt().next_power_of_two().max(512);
        let room = whole / variants[0].max(variants[1]);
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
