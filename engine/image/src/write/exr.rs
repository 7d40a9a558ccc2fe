//! Writes OpenEXR files of 32-bit floats.

use std::io::{BufWriter, Write};

use exr::block::{BlockIndex, UncompressedBlock, chunk::Chunk, writer::ChunksWriter};
use exr::compression::Compression;
use exr::error::Error;
use exr::math::Vec2;
use exr::meta::attribute::{AttributeValue, ChannelDescription, LineOrder, SampleType};
use exr::meta::{BlockDescription, header::Header};
use rayon::prelude::*;
use werkbank_graph::Failure;

use super::{spool, unspool};
use crate::band::{Band, Meaning, Source, saturate};
use crate::transfer::linear_of;

/// The standard attribute that names the colour space, and two of its values.
pub(crate) const COLOR_SPACE: &str = "colorInteropID";
pub(crate) const DATA: &str = "data";
const LINEAR_SRGB: &str = "lin_rec709_scene";

/// The rows in a block of [`Compression::ZIP16`].
const BLOCK_HEIGHT: usize = 16;

/// Colour becomes linear and premultiplied. Data and normals stay as they are.
pub(super) fn write(source: &Source, out: &mut dyn Write) -> Result<(), Failure> {
    let header = header(source);
    // A table of where the blocks lie comes before them.
    let (mut file, mut outcome) = (spool(), Ok(()));
    let headers = [header.clone()].into_iter().collect();
    let written = exr::block::write(BufWriter::new(&mut file), headers, true, |_, writer| {
        outcome = source.stream(
            |top, band| {
                let starts = (0..band.height()).into_par_iter().step_by(BLOCK_HEIGHT);
                starts.map(|start| chunk(source, &header, &band, [top, start])).collect()
            },
            |chunks: Vec<(usize, Chunk)>| {
                let mut chunks = chunks.into_iter();
                chunks
                    .try_for_each(|(index, chunk)| writer.write_chunk(index, chunk))
                    .map_err(failed)
            },
        );
        if outcome.is_ok() { Ok(()) } else { Err(Error::Aborted) }
    });
    outcome.and(written.map_err(failed))?;
    unspool(file, out)
}

fn header(source: &Source) -> Header {
    // The format wants them in the order of the alphabet, which is that of the planes backwards.
    let names: &[&str] = match source.planes {
        1 => &["Y"],
        3 => &["B", "G", "R"],
        _ => &["A", "B", "G", "R"],
    };
    let channels = names.iter().map(|&name| ChannelDescription::named(name, SampleType::F32));
    let mut header =
        Header::new("picture".into(), (source.size[0], source.size[1]), channels.collect())
            .with_encoding(Compression::ZIP16, BlockDescription::ScanLines, LineOrder::Increasing);
    let space = if source.meaning == Meaning::Color { LINEAR_SRGB } else { DATA };
    header.own_attributes.layer_name = None;
    header.own_attributes.other.insert(COLOR_SPACE.into(), AttributeValue::Text(space.into()));
    header
}

/// The block that starts at the row `start` of a band, which starts at the row `top`.
fn chunk(
    source: &Source,
    header: &Header,
    band: &Band,
    [top, start]: [usize; 2],
) -> Result<(usize, Chunk), Failure> {
    source.context.check()?;
    let rows = start..band.height().min(start + BLOCK_HEIGHT);
    let index = BlockIndex {
        layer: 0,
        pixel_position: Vec2(0, top + start),
        pixel_size: Vec2(band.width, rows.len()),
        level: Vec2(0, 0),
    };
    let mut data = Vec::with_capacity(index.pixel_size.area() * header.channels.bytes_per_pixel);
    for y in rows {
        let alphas = (source.planes == 4).then(|| band.row(3, y));
        for plane in (0..source.planes).rev() {
            for (x, &value) in band.row(plane, y).iter().enumerate() {
                let alpha = alphas.map_or(1.0, |alphas| saturate(alphas[x]));
                let stored = match (source.meaning, plane) {
                    (Meaning::Color, 3) => alpha,
                    (Meaning::Color, _) => linear_of(value) * alpha,
                    _ => value,
                };
                data.extend(stored.to_ne_bytes());
            }
        }
    }
    let chunk = UncompressedBlock { index, data }.compress_to_chunk(std::slice::from_ref(header));
    Ok(((top + start) / BLOCK_HEIGHT, chunk.map_err(failed)?))
}

fn failed(error: Error) -> Failure {
    match error {
        Error::Io(error) => error.into(),
        _ => Failure::new(error.to_string()),
    }
}
