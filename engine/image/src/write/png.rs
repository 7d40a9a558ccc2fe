//! Writes PNG files.

use std::io::{self, Write};

use png::{BitDepth, ColorType, Compression, Encoder, SrgbRenderingIntent};
use werkbank_graph::{Depth, Failure};

use crate::band::{Band, Meaning, Source, to_u8, to_u16};

/// Writes grey, RGB or RGBA, whichever the source is.
pub(super) fn write(source: &Source, depth: Depth, out: &mut dyn Write) -> Result<(), Failure> {
    let mut encoder = encoder(source, out);
    encoder.set_color(match source.planes {
        1 => ColorType::Grayscale,
        3 => ColorType::Rgb,
        _ => ColorType::Rgba,
    });
    encoder.set_depth(match depth {
        Depth::Eight => BitDepth::Eight,
        Depth::Sixteen => BitDepth::Sixteen,
    });
    if source.meaning == Meaning::Color {
        encoder.set_source_srgb(SrgbRenderingIntent::Perceptual);
    }
    let order = &[0, 1, 2, 3][..source.planes];
    write_rows(source, encoder, |band| match depth {
        Depth::Eight => band.interleave(order, |value| [to_u8(value)]),
        Depth::Sixteen => band.interleave(order, |value| to_u16(value).to_be_bytes()),
    })
}

/// Writes a source whose every pixel is in `palette`, with 4 bits if that has up to 16 colours.
pub(super) fn write_indexed(
    source: &Source,
    palette: &[[f32; 3]],
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let palette = Vec::from_iter(palette.iter().map(|color| color.map(to_u8)));
    let in_halves = palette.len() <= 16;
    let mut encoder = encoder(source, out);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(if in_halves { BitDepth::Four } else { BitDepth::Eight });
    encoder.set_palette(palette.as_flattened());
    write_rows(source, encoder, |band| {
        let indices = band.pack(|[red, green, blue, _]| {
            let color = [red, green, blue].map(to_u8);
            [palette.iter().position(|&entry| entry == color).unwrap_or_default() as u8]
        });
        if !in_halves {
            return indices;
        }
        let pairs = indices.chunks(band.width).flat_map(|row| row.chunks(2));
        pairs.map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect()
    })
}

fn encoder<'a, W: Write>(source: &Source, out: W) -> Encoder<'a, W> {
    let mut encoder = Encoder::new(out, source.size[0] as u32, source.size[1] as u32);
    // Textures are noisy, so that searching harder for repeats gains little.
    encoder.set_compression(Compression::Fast);
    encoder
}

fn write_rows(
    source: &Source,
    encoder: Encoder<&mut dyn Write>,
    bytes_of: impl Fn(&Band) -> Vec<u8> + Sync,
) -> Result<(), Failure> {
    let mut file = encoder.write_header().map_err(io::Error::from)?;
    let mut stream = file.stream_writer_with_size(1 << 16).map_err(io::Error::from)?;
    source.stream(|_, band| Ok(bytes_of(&band)), |bytes| Ok(stream.write_all(&bytes)?))?;
    stream.finish().map_err(io::Error::from)?;
    Ok(file.finish().map_err(io::Error::from)?)
}
