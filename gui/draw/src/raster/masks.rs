//! Paints through coverage masks: those of small glyphs, and tiny-skia's for polygons.

use super::lanes::{FULL_WEIGHT, Floats, LANES, Words};
use super::{Ink, Surface, vectors};
use crate::Options;
use crate::area::{Area, floor};
use crate::glyphs::GlyphMask;
use crate::job::Polygon;

/// Blending light instead of sRGB numbers moves a coverage `c` to about `c + bend * c * (1 - c)`.
/// This is the bend per unit of brightness that the text has over its ground, for a gamma of 1.8.
const BEND_PER_CONTRAST: f32 = 0.7;

/// Dark text is not thinned the whole way, since it would look pale.
const MIN_BEND: f32 = -0.15;

#[inline(always)]
fn load_bytes<W: Words>(bytes: &[u8], at: usize) -> W::Floats {
    W::from_bytes(bytes[at..at + LANES].try_into().expect("the range has this length")).to_floats()
}

/// A share of the coverage that some bytes stand for.
#[inline(always)]
fn weighed<W: Words>(bytes: &[u8], at: usize, share: f32) -> W::Floats {
    load_bytes::<W>(bytes, at) * W::Floats::splat(share * (1.0 / 255.0))
}

pub(super) struct TextPen<W: Words> {
    color: W,
    weight: W::Floats,
    bend_on_black: W::Floats,
    /// The ground's green stands for its brightness.
    bend_per_green: W::Floats,
}

impl<W: Words> TextPen<W> {
    #[inline(always)]
    pub fn new(ink: Ink, options: Options) -> Self {
        let [_, red, green, blue] = ink.rgb.to_be_bytes().map(f32::from);
        let bend = if options.text_gamma { BEND_PER_CONTRAST / 255.0 } else { 0.0 };
        TextPen {
            color: W::splat(ink.rgb),
            weight: W::Floats::splat(ink.alpha * FULL_WEIGHT as f32),
            bend_on_black: W::Floats::splat(bend * (0.25 * red + 0.65 * green + 0.1 * blue)),
            bend_per_green: W::Floats::splat(bend / 256.0),
        }
    }

    /// Interpolates between the four nearest positions that the mask has.
    #[inline(always)]
    pub fn glyph(&self, surface: &mut Surface, clip: Area, mask: &GlyphMask, origin: [f32; 2]) {
        let across = Phase::new(origin[0], mask.left, mask.width, mask.shift);
        let down = Phase::new(origin[1], mask.top, mask.height, mask.shift);
        let area = Area { x0: across.first, y0: down.first, x1: across.end, y1: down.end };
        let area = area.intersect(clip);
        if area.is_empty() || mask.values.is_empty() {
            return;
        }
        let (u, v) = (across.sample(area.x0, mask.shift), down.sample(area.y0, mask.shift));
        let (left, right) = (mask.index(u, v), mask.index(u + 1, v));
        let (fine_row, row) = (mask.index(0, 1), mask.index(0, 1 << mask.shift));
        let (s, t) = (across.fraction, down.fraction);
        let shares = [(1.0 - s) * (1.0 - t), s * (1.0 - t), (1.0 - s) * t, s * t];
        // With equal lengths, one check of an index serves all four.
        let length = mask.values.len() - left.max(right) - fine_row;
        let planes = [
            &mask.values[left..][..length],
            &mask.values[right..][..length],
            &mask.values[left + fine_row..][..length],
            &mask.values[right + fine_row..][..length],
        ];
        let one = W::Floats::splat(1.0);
        for x in vectors(area.x0, area.x1) {
            let weight = W::Floats::columns(x).before(area.x1) * self.weight;
            let mut sample = (x - area.x0) as usize;
            let mut at = surface.layout.index(x, area.y0);
            for _ in area.rows() {
                let upper = weighed::<W>(planes[0], sample, shares[0])
                    + weighed::<W>(planes[1], sample, shares[1]);
                let lower = weighed::<W>(planes[2], sample, shares[2])
                    + weighed::<W>(planes[3], sample, shares[3]);
                let coverage = upper + lower;
                let old = W::load(surface.pixels, at);
                let green = (old & W::splat(0xff00)).to_floats();
                let bend = self.bend_on_black - green * self.bend_per_green;
                let lift = one + bend.max(W::Floats::splat(MIN_BEND)) * (one - coverage);
                old.blend(self.color, (coverage * weight * lift).truncate())
                    .store(surface.pixels, at);
                (sample, at) = (sample + row, at + surface.layout.stride);
            }
        }
    }
}

/// How the pixels along one axis meet the samples of a mask.
struct Phase {
    /// The sample before pixel 0.
    start: i32,
    /// How far the pixels lie towards the next sample.
    fraction: f32,
    /// The pixels that have a sample on both sides.
    first: i32,
    end: i32,
}

impl Phase {
    #[inline(always)]
    fn new(origin: f32, first_sample: i32, samples: i32, shift: u32) -> Phase {
        let exact = -origin * (1 << shift) as f32;
        let whole = floor(exact.into());
        let start = whole - first_sample;
        let (first, last) = (-(start >> shift), (samples - 2 - start) >> shift);
        Phase { start, fraction: exact - whole as f32, first, end: last + 1 }
    }

    #[inline(always)]
    fn sample(&self, pixel: i32, shift: u32) -> i32 {
        self.start + (pixel << shift)
    }
}

#[inline(always)]
pub(super) fn polygon<W: Words>(surface: &mut Surface, area: Area, polygon: &Polygon, ink: Ink) {
    // The mask is cut to the band but not to the span, since tiny-skia's result depends on it.
    let band = Area { x0: i32::MIN, x1: i32::MAX, ..surface.layout.span };
    let masked = polygon.area.intersect(band);
    let Some(mask) = polygon_mask(polygon, masked) else { return };
    let color = W::splat(ink.rgb);
    for x in vectors(area.x0, area.x1) {
        let alpha = W::Floats::columns(x).before(area.x1) * W::Floats::splat(ink.alpha / 255.0);
        for y in area.rows() {
            let sample = (y - masked.y0) as usize * masked.width() + (x - masked.x0) as usize;
            let weight = (load_bytes::<W>(&mask, sample) * alpha).weight();
            let at = surface.layout.index(x, y);
            W::load(surface.pixels, at).blend(color, weight).store(surface.pixels, at);
        }
    }
}

/// The coverage of `area` row by row, and a vector's worth of padding.
fn polygon_mask(polygon: &Polygon, area: Area) -> Option<Vec<u8>> {
    // tiny-skia places an edge to a quarter of a pixel, which shows on something small.
    let steps = match polygon.area.width() * polygon.area.height() {
        0..=1024 => 4,
        1025..=4096 => 2,
        _ => 1,
    };
    let (width, scale) = (area.width(), steps as f32);
    let mut fine = tiny_skia::Mask::new((width * steps) as u32, (area.height() * steps) as u32)?;
    let to_mask = tiny_skia::Transform::from_translate(-area.x0 as f32, -area.y0 as f32);
    fine.fill_path(
        &polygon.path,
        tiny_skia::FillRule::Winding,
        true,
        to_mask.post_scale(scale, scale),
    );
    let mut mask = match steps {
        4 => averaged::<4>(fine.data(), width),
        2 => averaged::<2>(fine.data(), width),
        _ => fine.take(),
    };
    mask.extend([0; LANES]);
    Some(mask)
}

/// Shrinks a mask by `STEPS` along both axes, to rows of `width`.
fn averaged<const STEPS: usize>(fine: &[u8], width: usize) -> Vec<u8> {
    let mut sums = vec![(STEPS * STEPS / 2) as u16; fine.len() / (STEPS * STEPS)];
    for (y, row) in fine.chunks_exact(width * STEPS).enumerate() {
        for (sum, values) in sums[y / STEPS * width..].iter_mut().zip(row.as_chunks::<STEPS>().0) {
            *sum += values.iter().copied().map(u16::from).sum::<u16>();
        }
    }
    sums.iter().map(|sum| (sum / (STEPS * STEPS) as u16) as u8).collect()
}
