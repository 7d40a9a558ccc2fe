//! Reads PNG files of every colour type and depth.

use std::io::Cursor;

use png::{BitDepth, Decoder, DecodingError, Reader, Transformations};

use super::{Fault, checked_size, damaged};
use crate::raster::{Samples, Shape};

pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

type FileReader<'a> = Reader<Cursor<&'a [u8]>>;

/// Decodes all of a file, with the memory of one row, and fails unless it is whole.
pub(super) fn check(file: &[u8]) -> Result<(), Fault> {
    if !has_last_chunk(file) {
        return Err(Fault::Truncated);
    }
    let (mut reader, _) = open(file)?;
    while reader.next_row()?.is_some() {}
    Ok(reader.finish()?)
}

pub(super) fn shape(file: &[u8]) -> Result<Shape, Fault> {
    Ok(open(file)?.1)
}

pub(super) fn samples(file: &[u8]) -> Result<Samples, Fault> {
    let (mut reader, shape) = open(file)?;
    let mut samples = Samples::zeros(shape);
    reader.next_frame(samples.bytes_mut())?;
    if let Samples::Sixteen(samples) = &mut samples {
        samples.iter_mut().for_each(|sample| *sample = u16::from_be(*sample));
    }
    Ok(samples)
}

fn open(file: &[u8]) -> Result<(FileReader<'_>, Shape), Fault> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info()?;
    let size = checked_size(header.width, header.height)?;
    let reader = decoder.read_info()?;
    let (color, bits) = reader.output_color_type();
    let sample_bytes = if bits == BitDepth::Sixteen { 2 } else { 1 };
    Ok((reader, Shape { size, channels: color.samples(), sample_bytes, meaning: None }))
}

/// Skips from chunk to chunk, which finds a file that was cut off without unpacking any of it.
fn has_last_chunk(file: &[u8]) -> bool {
    // A chunk is a length, a type, that many bytes, and a checksum.
    let mut rest = file.get(SIGNATURE.len()..);
    while let Some(([length, kind, _, ..], _)) = rest.map(<[u8]>::as_chunks::<4>) {
        if kind == b"IEND" {
            return true;
        }
        rest = rest.and_then(|rest| rest[12..].get(u32::from_be_bytes(*length) as usize..));
    }
    false
}

impl From<DecodingError> for Fault {
    fn from(error: DecodingError) -> Self {
        match error {
            // Reading from memory fails only at its end.
            DecodingError::IoError(_) => Self::Truncated,
            _ => damaged(error),
        }
    }
}
