//! What placing hands to the rasteriser: shapes in device pixels, cut down to the screen, so
//! that `f32` holds them exactly enough.

use std::ops::Range;

use kurbo::Rect;
use rustc_hash::FxHashMap;

use crate::area::Area;
use crate::damage::cells_of;
use crate::glyphs::GlyphKey;
use crate::{Color, Image};

/// The edges of a rectangle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edges {
    pub x0: f32,
    pub y0: f32,
    pub x1: f32,
    pub y1: f32,
}

impl From<Rect> for Edges {
    #[inline]
    fn from(rect: Rect) -> Edges {
        Edges { x0: rect.x0 as f32, y0: rect.y0 as f32, x1: rect.x1 as f32, y1: rect.y1 as f32 }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RoundBox {
    pub edges: Edges,
    pub radius: f32,
}

/// One shape to paint. No pixel's value depends on which other pixels are painted with it.
pub(crate) struct Job {
    /// The pixels to paint; never empty, and on the screen.
    pub area: Area,
    /// Multiplies the alpha of the paint.
    pub opacity: f32,
    pub color: Color,
    pub figure: Figure,
}

/// Indices are into the tables of the job's [`Batch`].
#[derive(Clone)]
pub(crate) enum Figure {
    Rect(Edges),
    Gradient(u32),
    Rounded(u32),
    Shadow(u32),
    Picture(u32),
    Stroke { segments: Range<u32>, width: f32 },
    Polygon(u32),
    Glyphs(Range<u32>),
}

/// From the job's colour to `to`, by `start + x * per_x + y * per_y` at the pixel's centre.
pub(crate) struct Gradient {
    pub edges: Edges,
    pub to: Color,
    pub start: f32,
    pub per_x: f32,
    pub per_y: f32,
}

/// The job's colour fills `inner`, and `border` the rest of `outer`.
pub(crate) struct Rounded {
    pub outer: RoundBox,
    pub inner: RoundBox,
    pub border: Color,
}

/// A blurred box, measured in units of the blur's reach, so that any zoom fits.
pub(crate) struct Shadow {
    pub shape: RoundBox,
    pub units_per_pixel: f32,
    /// The shorter side of the box before it was cut down to the screen.
    pub thickness: f32,
}

pub(crate) struct Picture {
    pub shape: RoundBox,
    pub image: Image,
    pub level: usize,
    /// The pixels that `columns` and `rows` are for.
    pub area: Area,
    pub columns: Taps,
    pub rows: Taps,
}

/// For each pixel along one axis, the three texels in a row that it mixes.
#[derive(Default)]
pub(crate) struct Taps {
    pub first: Vec<u32>,
    /// The share of the second texel in its mix with the first, as a weight of the lanes.
    pub second: Vec<u32>,
    /// The share of the third in the whole; empty if no pixel has a third.
    pub third: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub from: [f32; 2],
    pub to: [f32; 2],
}

pub(crate) struct Polygon {
    pub path: tiny_skia::Path,
    /// The pixels that the path touches.
    pub area: Area,
}

pub(crate) struct GlyphAt {
    /// An index into [`Batch::glyph_keys`].
    pub key: u32,
    pub origin: [f32; 2],
}

/// The jobs of some consecutive elements, sorted into bands.
#[derive(Default)]
pub(crate) struct Batch {
    /// For each band the jobs that touch it, from back to front.
    pub bands: Vec<Vec<Job>>,
    pub gradients: Vec<Gradient>,
    pub rounded: Vec<Rounded>,
    pub shadows: Vec<Shadow>,
    pub pictures: Vec<Picture>,
    pub segments: Vec<Segment>,
    pub polygons: Vec<Polygon>,
    pub glyphs: Vec<GlyphAt>,
    /// Each key once.
    pub glyph_keys: Vec<GlyphKey>,
    key_indices: FxHashMap<GlyphKey, u32>,
}

impl Batch {
    /// Empties the batch, and keeps its memory for the next frame.
    pub fn reset(&mut self, bands: usize) {
        self.bands.resize_with(bands, Vec::new);
        self.bands.iter_mut().for_each(Vec::clear);
        self.gradients.clear();
        self.rounded.clear();
        self.shadows.clear();
        self.pictures.clear();
        self.segments.clear();
        self.polygons.clear();
        self.glyphs.clear();
        self.glyph_keys.clear();
        self.key_indices.clear();
    }

    #[inline]
    pub fn push_glyph(&mut self, key: GlyphKey, origin: [f32; 2]) {
        let key = *self.key_indices.entry(key).or_insert_with(|| enter(&mut self.glyph_keys, key));
        self.glyphs.push(GlyphAt { key, origin });
    }

    #[inline]
    pub fn push(&mut self, job: Job) {
        if !job.area.is_empty() {
            for band in &mut self.bands[cells_of(job.area).1] {
                band.push(Job { figure: job.figure.clone(), ..job });
            }
        }
    }
}

/// Appends to one of a batch's tables, and returns the index.
pub(crate) fn enter<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
