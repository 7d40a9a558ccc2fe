//! The rasteriser: paints the jobs of one span of one band.
//!
//! The kernels are written once, over the traits of [`lanes`]. They and their closures are all
//! `inline(always)`, because only code inlined into an AVX2 entry point is compiled for AVX2.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod cover;
mod lanes;
mod masks;
mod paint;
mod picture;
mod portable;
mod rect;
mod rounded;
mod shadow;
mod stroke;

pub(crate) use lanes::{FULL_WEIGHT, LANES};

use crate::area::Area;
use crate::damage::CELL_HEIGHT;
use crate::glyphs::GlyphMask;
use crate::job::{Batch, Figure, Job};
use crate::{Color, Options};
use lanes::Words;
use paint::{Opaque, Ramp, Sampled, Translucent};

/// Keeps a kernel out of the loop over the jobs; see [`Words::apart`].
macro_rules! apart {
    ($kernel:expr) => {
        W::apart(
            #[inline(always)]
            || $kernel,
        )
    };
}

/// In pixels.
const CACHE_LINE: usize = 16;

/// For each stroke of a run, so many of the jobs after it are asked what they cover.
const LOOKAHEAD: usize = 16;

/// For a shorter run of strokes, asking takes longer than it saves.
const MIN_COVERED_RUN: usize = 3;

/// All that the threads share while they paint.
pub(crate) struct Frame<'a> {
    /// Of the target, in pixels.
    pub width: usize,
    pub background: Color,
    pub batches: &'a [Batch],
    /// For each batch, the masks of its glyph keys.
    pub masks: Vec<Vec<&'a GlyphMask>>,
    pub options: Options,
}

impl Frame<'_> {
    /// The jobs of a band in the batches from `first` on.
    fn jobs_from(&self, first: usize, band: usize) -> impl Iterator<Item = (&Batch, &Job)> {
        let batches = self.batches[first..].iter();
        batches.flat_map(move |batch| batch.bands[band].iter().map(move |job| (batch, job)))
    }
}

/// Where the pixels of a span lie in a buffer. Each row has room for a vector that starts at its
/// last pixel, so no kernel needs a tail loop.
#[derive(Clone, Copy, Default)]
struct Layout {
    span: Area,
    stride: usize,
}

impl Layout {
    #[inline(always)]
    fn index(self, x: i32, y: i32) -> usize {
        (y - self.span.y0) as usize * self.stride + (x - self.span.x0) as usize
    }
}

/// What the kernels paint on.
struct Surface<'a> {
    layout: Layout,
    pixels: &'a mut [u32],
    /// See [`rect`].
    beneath: &'a mut [u32],
}

/// One thread's buffers. They hold one span, and so stay in the processor's cache.
#[derive(Default)]
pub(crate) struct Canvas {
    layout: Layout,
    /// Between spans, all are `blank`.
    pixels: Vec<u32>,
    blank: u32,
    beneath: Vec<u32>,
    resampler: picture::Resampler,
    tracer: stroke::Tracer,
    cover: cover::Cover,
    /// Whether only strokes have been painted since the cover was looked for. A run of them may
    /// go on in the next batch.
    cover_holds: bool,
}

impl Canvas {
    /// Paints a span into the rows of the band that it lies in.
    pub fn paint(&mut self, frame: &Frame, span: Area, band: &mut [u32]) {
        // An odd number of cache lines per row spreads a column over all sets of the cache.
        let stride = ((span.width() + LANES).div_ceil(CACHE_LINE) | 1) * CACHE_LINE;
        self.layout = Layout { span, stride };
        let length = self.pixels.len().max(stride * CELL_HEIGHT);
        if self.blank != frame.background.rgb() {
            self.blank = frame.background.rgb();
            self.pixels.clear();
        }
        self.pixels.resize(length, self.blank);
        self.beneath.resize(length, 0);
        #[cfg(target_arch = "x86_64")]
        if !frame.options.portable && avx2::try_paint(self, frame, band) {
            return;
        }
        self.paint_with::<portable::Portable<u32>>(frame, band);
    }

    #[inline(always)]
    fn paint_with<W: Words>(&mut self, frame: &Frame, band: &mut [u32]) {
        let Layout { span, stride } = self.layout;
        self.cover_holds = false;
        for batch in 0..frame.batches.len() {
            self.batch::<W>(frame, batch);
        }
        let (rows, columns) =
            (self.pixels.chunks_exact_mut(stride), span.x0 as usize..span.x1 as usize);
        for (target, row) in band.chunks_exact_mut(frame.width).zip(rows) {
            W::deliver(row, &mut target[columns.clone()], self.blank);
        }
    }

    #[inline(always)]
    fn batch<W: Words>(&mut self, frame: &Frame, number: usize) {
        let (batch, span) = (&frame.batches[number], self.layout.span);
        let band = span.y0 as usize / CELL_HEIGHT;
        let mut jobs = &batch.bands[band][..];
        loop {
            let count = jobs.len();
            let Canvas { layout, pixels, beneath, .. } = self;
            apart!(jobs = specks::<W>(Surface { layout: *layout, pixels, beneath }, jobs));
            self.cover_holds &= jobs.len() == count;
            let is_stroke = |job: &&Job| matches!(job.figure, Figure::Stroke { .. });
            let strokes = jobs.iter().take_while(is_stroke).count();
            let Some((run, rest)) = jobs.split_at_checked(strokes.max(1)) else { return };
            self.cover_holds &= strokes > 0;
            if strokes > 0 && !self.cover_holds {
                let in_front =
                    rest.iter().map(|job| (batch, job)).chain(frame.jobs_from(number + 1, band));
                let asked = if strokes < MIN_COVERED_RUN { 0 } else { strokes * LOOKAHEAD };
                self.cover.find(span, in_front.take(asked));
                self.cover_holds = asked > 0;
            }
            for job in run {
                let area = job.area.intersect(span);
                if !area.is_empty() {
                    self.job::<W>(frame, number, job, area);
                }
            }
            jobs = rest;
        }
    }

    #[inline(always)]
    fn job<W: Words>(&mut self, frame: &Frame, batch: usize, job: &Job, area: Area) {
        let (masks, batch) = (&frame.masks[batch], &frame.batches[batch]);
        let layout = self.layout;
        let surface = &mut Surface { layout, pixels: &mut self.pixels, beneath: &mut self.beneath };
        let ink = Ink::new(job.color, job.opacity);
        match job.figure {
            Figure::Rect(edges) if ink.alpha >= 1.0 => {
                rect::fill(surface, area, edges, &Opaque(W::splat(ink.rgb)));
            }
            Figure::Rect(edges) => rect::fill(surface, area, edges, &Translucent::<W>::new(ink)),
            Figure::Gradient(index) => {
                let gradient = &batch.gradients[index as usize];
                rect::fill(surface, area, gradient.edges, &Ramp::<W>::new(job, gradient));
            }
            Figure::Rounded(index) => {
                let shape = &batch.rounded[index as usize];
                let border = Ink::new(shape.border, job.opacity);
                apart!(rounded::bordered::<W>(surface, area, shape, ink, border));
            }
            Figure::Shadow(index) => {
                shadow::fill::<W>(surface, area, &batch.shadows[index as usize], ink);
            }
            Figure::Picture(index) => {
                let picture = &batch.pictures[index as usize];
                let texels = self.resampler.resample::<W>(layout, area, picture);
                let paint = Sampled::<W>::new(layout, texels, picture.image.is_opaque(), ink.alpha);
                match picture.shape.radius > 0.0 {
                    true => rounded::fill(surface, area, picture.shape, &paint),
                    false => rect::fill(surface, area, picture.shape.edges, &paint),
                }
            }
            Figure::Stroke { ref segments, width } => {
                let segments = &batch.segments[segments.start as usize..segments.end as usize];
                apart!(self.tracer.stroke::<W>(surface, area, &self.cover, segments, width, ink));
            }
            Figure::Polygon(index) => {
                masks::polygon::<W>(surface, area, &batch.polygons[index as usize], ink);
            }
            Figure::Glyphs(ref range) => apart!({
                let pen = masks::TextPen::<W>::new(ink, frame.options);
                for glyph in &batch.glyphs[range.start as usize..range.end as usize] {
                    pen.glyph(surface, area, masks[glyph.key as usize], glyph.origin);
                }
            }),
        }
    }
}

/// Gets through jobs for as long as they miss the span or are narrow, opaque rectangles, which
/// come in thousands when the view is far out. Returns the rest.
#[inline(always)]
fn specks<'a, W: Words>(mut surface: Surface, mut jobs: &'a [Job]) -> &'a [Job] {
    // With equal lengths, one check of an index serves both.
    surface.beneath = &mut surface.beneath[..surface.pixels.len()];
    while let [job, rest @ ..] = jobs {
        let area = job.area.intersect(surface.layout.span);
        match job.figure {
            _ if area.is_empty() => {}
            Figure::Rect(edges)
                if area.x1 - area.x0 <= 2 * LANES as i32
                    && job.color.is_opaque()
                    && job.opacity >= 1.0 =>
            {
                let paint = Opaque(W::splat(job.color.rgb()));
                rect::columns(&mut surface, area, edges, &paint);
            }
            _ => break,
        }
        jobs = rest;
    }
    jobs
}

/// A plain colour, as the kernels take it.
#[derive(Clone, Copy)]
struct Ink {
    rgb: u32,
    alpha: f32,
}

impl Ink {
    #[inline(always)]
    fn new(color: Color, opacity: f32) -> Ink {
        Ink { rgb: color.rgb(), alpha: color.alpha() * opacity }
    }
}

/// The first column of each vector from `from` up to `to`.
#[inline(always)]
fn vectors(from: i32, to: i32) -> impl Iterator<Item = i32> {
    (0..(to - from + LANES as i32 - 1) >> LANES.ilog2()).map(move |n| from + n * LANES as i32)
}
