//! Writes PNG files in bands, so that the whole picture need never be in memory.

use std::io::{self, Write};

use png::{BitDepth, ColorType, Compression, Encoder, SrgbRenderingIntent};
use rayon::prelude::*;
use werkbank_graph::{Context, Depth, ExportOptions, Failure, Object};

use crate::{
    bitmap::{Bitmap, Channels, Meaning},
    kernels::TILE_HEIGHT,
    page::{Page, Region, Size},
    plan::Sampler,
    preview::quantise,
};

/// Enough rows to keep the threads ahead of the compression, which has only one.
const BAND_HEIGHT: usize = 8 * TILE_HEIGHT;

/// Writes a bitmap as grey, RGB or RGBA, whichever it is. Values are clamped to 0 to 1.
pub fn write_png(
    bitmap: &Bitmap,
    options: &ExportOptions,
    context: &Context,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let [width, height] = options.size.unwrap_or_else(|| bitmap.natural_size());
    let size = Size::new([width, height])?;
    let band = |y: usize| Region {
        x: 0,
        y,
        size: Size { height: BAND_HEIGHT.min(size.height - y), ..size },
    };
    let sampler = Sampler::streaming(bitmap, size, band(0).size, context)?;

    let mut encoder = Encoder::new(out, width, height);
    encoder.set_color(match bitmap.channels() {
        Channels::Grey => ColorType::Grayscale,
        Channels::Rgb => ColorType::Rgb,
        Channels::Rgba => ColorType::Rgba,
    });
    encoder.set_depth(match options.depth {
        Depth::Eight => BitDepth::Eight,
        Depth::Sixteen => BitDepth::Sixteen,
    });
    // Textures are noisy, so that searching harder for repeats gains little.
    encoder.set_compression(Compression::Fast);
    if bitmap.meaning() == Meaning::Color {
        encoder.set_source_srgb(SrgbRenderingIntent::Perceptual);
    }
    let mut file = encoder.write_header().map_err(io::Error::from)?;
    let mut stream = file.stream_writer_with_size(1 << 16).map_err(io::Error::from)?;

    // Each band is computed while the one before it is compressed.
    let mut ready = Vec::new();
    for y in (0..size.height).step_by(BAND_HEIGHT) {
        let mut next = Ok(Vec::new());
        rayon::in_place_scope(|scope| {
            scope
                .spawn(|_| next = sampler.region(band(y)).map(|it| interleave(&it, options.depth)));
            stream.write_all(&ready)
        })?;
        ready = next?;
    }
    stream.write_all(&ready)?;
    stream.finish().map_err(io::Error::from)?;
    Ok(file.finish().map_err(io::Error::from)?)
}

fn interleave(page: &Page, depth: Depth) -> Vec<u8> {
    match depth {
        Depth::Eight => interleave_as(page, |value| [quantise(value, 255.0) as u8]),
        Depth::Sixteen => {
            interleave_as(page, |value| (quantise(value, 65535.0) as u16).to_be_bytes())
        }
    }
}

fn interleave_as<const N: usize>(page: &Page, encode: impl Fn(f32) -> [u8; N] + Sync) -> Vec<u8> {
    let (Size { width, height }, planes) = (page.size, page.planes.len());
    let mut samples = vec![[0; N]; width * height * planes];
    samples.par_chunks_mut(width * planes).enumerate().for_each(|(y, row)| {
        for plane in 0..planes {
            for (pixel, &value) in row.chunks_exact_mut(planes).zip(page.row(plane, y)) {
                pixel[plane] = encode(value);
            }
        }
    });
    samples.into_flattened()
}
