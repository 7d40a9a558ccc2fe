//! Stores a picture as a small colour layer and a full-size detail layer. The picture is the
//! colour, filtered bilinearly, times twice the detail.

use std::{array::from_fn, collections::BTreeMap, ops::Range};

use rayon::prelude::*;
use werkbank_graph::{Compression, Context, Failure, choice};

use crate::band::{Band, Meaning, Source, quantise, saturate, to_u8};
use crate::blocks::BlockFormat;
use crate::palette::Palette;

/// How many pixels along each side share one of the colour layer.
const COARSENESS: usize = 4;

/// The darkest grey of 16 bits. It stands in for black, which no detail could brighten.
const DARKEST: [f32; 3] = [1.0 / 31.0, 2.0 / 63.0, 1.0 / 31.0];

/// How strongly BC1 detail is drawn to grey. In a dark channel, a large change gains little.
const GREY_PULL: f32 = 0.02;

choice! {
    /// How the detail layer is stored.
    DetailFormat {
        /// 256 greys, over colour of 16 bits.
        EightBits = "eight_bits",
        /// A palette of 16 greys, over a palette of 256 colours of 16 bits.
        FourBits = "four_bits",
        /// BC1, over colour of 16 bits.
        Bc1 = "bc1",
    }
}

impl DetailFormat {
    pub(crate) fn of(compression: Compression) -> Option<Self> {
        match compression {
            Compression::TwoLayer8 => Some(Self::EightBits),
            Compression::TwoLayer4 => Some(Self::FourBits),
            Compression::TwoLayerBc1 => Some(Self::Bc1),
            _ => None,
        }
    }

    /// How many planes the detail layer has. BC1 has room to mend the hue too.
    pub fn planes(self) -> usize {
        if self == Self::Bc1 { 3 } else { 1 }
    }

    /// The bytes of both layers and their palettes, for a picture of this size.
    pub(crate) fn bytes(self, size @ [width, height]: [usize; 2]) -> usize {
        let coarse = width.div_ceil(COARSENESS) * height.div_ceil(COARSENESS);
        match self {
            Self::EightBits => width * height + 2 * coarse,
            Self::FourBits => width.div_ceil(2) * height + 16 + coarse + 2 * 256,
            Self::Bc1 => BlockFormat::Bc1.bytes(size) + 2 * coarse,
        }
    }
}

/// A picture's colour layer, from which its detail follows band by band. Alpha is left out.
pub struct TwoLayers {
    kind: DetailFormat,
    /// Of the picture.
    size: [usize; 2],
    /// All of the colour layer, as it is stored.
    pub(crate) color: Band,
    pub(crate) colors: Option<Palette>,
    pub(crate) greys: Option<Palette>,
}

impl TwoLayers {
    /// Reads the source once, and for a palette of greys once more.
    pub fn new(source: &Source, kind: DetailFormat) -> Result<Self, Failure> {
        let mut color = Band::empty(source.size[0].div_ceil(COARSENESS), 3);
        source.stream(
            |_, band| Ok(coarse(&band)),
            |rows| {
                color.append(&rows);
                Ok(())
            },
        )?;
        let mut layers = Self { kind, size: source.size, color, colors: None, greys: None };
        if kind == DetailFormat::FourBits {
            layers.choose_colors();
            layers.choose_greys(source)?;
        }
        Ok(layers)
    }

    /// Rows of the colour layer as a graphics card filters it to the picture's size.
    pub fn filtered_color(&self, rows: Range<usize>) -> Band {
        Band::from_fn([self.size[0], rows.len()], 3, |x, y| self.color_at(x, rows.start + y))
    }

    /// What a graphics card reads of the detail, for the picture's band that starts at `top`.
    pub fn stored_detail(
        &self,
        top: usize,
        band: &Band,
        context: &Context,
    ) -> Result<Band, Failure> {
        let detail = self.detail(top, band);
        match self.kind {
            DetailFormat::Bc1 => BlockFormat::Bc1.round_trip(&detail, Meaning::Data, context),
            _ => Ok(detail),
        }
    }

    /// What the layers give for the picture's band that starts at `top`.
    pub(crate) fn round_trip(
        &self,
        top: usize,
        band: &Band,
        context: &Context,
    ) -> Result<Band, Failure> {
        let detail = self.stored_detail(top, band, context)?;
        Ok(Band::from_fn(band.size(), 3, |x, y| {
            let (color, detail) = (self.color_at(x, top + y), detail.rgba(x, y));
            from_fn(|channel| saturate(color[channel] * 2.0 * detail[channel]))
        }))
    }

    /// The detail that comes nearest to the picture, before any block compression.
    pub(crate) fn detail(&self, top: usize, band: &Band) -> Band {
        let stored: [f32; 256] = from_fn(|level| {
            let grey = level as f32 / 255.0;
            self.greys.as_ref().map_or(grey, |greys| greys.nearest([grey; 3])[0])
        });
        Band::from_fn(band.size(), self.kind.planes(), |x, y| {
            let (wanted, color) = (band.rgba(x, y), self.color_at(x, top + y));
            let dot = |a: [f32; 4], b: [f32; 4]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
            let grey = saturate(0.5 * dot(wanted, color) / dot(color, color));
            match self.kind {
                DetailFormat::Bc1 => from_fn(|channel| {
                    let (wanted, color) = (wanted[channel], color[channel]);
                    (0.5 * wanted * color + GREY_PULL * grey) / (color * color + GREY_PULL)
                }),
                _ => [stored[usize::from(to_u8(grey))]; 4],
            }
        })
    }

    /// Both layers cover the same square, and the colour wraps around its edges.
    #[inline]
    fn color_at(&self, x: usize, y: usize) -> [f32; 4] {
        let neighbours = |at: usize, fine: usize, coarse: usize| {
            // One more than the position, so that it is never negative.
            let place = (at as f32 + 0.5) * (coarse as f32 / fine as f32) + 0.5;
            let next = place as usize;
            let before = if next == 0 { coarse - 1 } else { next - 1 };
            ([before, if next == coarse { 0 } else { next }], place - next as f32)
        };
        let [width, height] = self.color.size();
        let ([left, right], across) = neighbours(x, self.size[0], width);
        let (rows, down) = neighbours(y, self.size[1], height);
        let mut color = [1.0; 4];
        for (color, plane) in color.iter_mut().zip(&self.color.planes) {
            let [upper, lower] = rows.map(|row| {
                let (left, right) = (plane[row * width + left], plane[row * width + right]);
                left + (right - left) * across
            });
            *color = upper + (lower - upper) * down;
        }
        color
    }

    fn choose_colors(&mut self) {
        let [red, green, blue] = [0, 1, 2].map(|plane| &self.color.planes[plane]);
        let key = |at: usize| [red[at], green[at], blue[at]].map(f32::to_bits);
        let mut counts = BTreeMap::<_, u32>::new();
        (0..red.len()).for_each(|at| *counts.entry(key(at)).or_default() += 1);
        let used = Vec::from_iter(counts.iter().map(|(it, &n)| (it.map(f32::from_bits), n)));
        let palette = Palette::of(&used, 256, high_color);
        let nearest: BTreeMap<_, _> = counts
            .par_iter()
            .map(|(&it, _)| (it, palette.nearest(it.map(f32::from_bits))))
            .collect();
        self.color = Band::from_fn(self.color.size(), 3, |x, y| {
            let [red, green, blue] = nearest[&key(y * self.color.width + x)];
            [red, green, blue, 1.0]
        });
        self.colors = Some(palette);
    }

    fn choose_greys(&mut self, source: &Source) -> Result<(), Failure> {
        let mut counts = [0; 256];
        source.stream(
            |top, band| Ok(self.detail(top, &band)),
            |detail| {
                detail.planes[0].iter().for_each(|&grey| counts[usize::from(to_u8(grey))] += 1);
                Ok(())
            },
        )?;
        let tallies = (0..=u8::MAX).map(|level| [f32::from(level) / 255.0; 3]).zip(counts);
        let used = Vec::from_iter(tallies.filter(|&(_, count)| count > 0));
        self.greys = Some(Palette::of(&used, 16, |grey| grey.map(|it| rounded(it, 255.0))));
        Ok(())
    }
}

/// The rows of the colour layer that a band covers.
fn coarse(band: &Band) -> Band {
    let size = band.size();
    Band::from_fn(size.map(|side| side.div_ceil(COARSENESS)), 3, |x, y| {
        let span = |at: usize, side: usize| at * COARSENESS..side.min((at + 1) * COARSENESS);
        let brightest = |color: &[f32]| color[..3].iter().copied().fold(0.0, f32::max);
        let (mut sum, mut count, mut peak) = ([0.0; 3], 0.0, 0.0_f32);
        for row in span(y, size[1]) {
            for pixel in span(x, size[0]).map(|column| band.rgba(column, row)) {
                sum = from_fn(|channel| sum[channel] + pixel[channel]);
                (count, peak) = (count + 1.0, peak.max(brightest(&pixel)));
            }
        }
        let mean = sum.map(|sum| sum / count);
        // Thin bright lines need a colour that is at least half as bright as they are.
        let gain = (0.5 * peak / brightest(&mean)).max(1.0);
        let [red, green, blue] = high_color(mean.map(|value| value * gain));
        [red, green, blue, 1.0]
    })
}

/// The nearest colour of 16 bits that is not black.
fn high_color([red, green, blue]: [f32; 3]) -> [f32; 3] {
    let color = [rounded(red, 31.0), rounded(green, 63.0), rounded(blue, 31.0)];
    if color == [0.0; 3] { DARKEST } else { color }
}

fn rounded(value: f32, top: f32) -> f32 {
    quantise(value, top) as f32 / top
}
