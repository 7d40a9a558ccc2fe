//! Reads PNG files of every colour type and depth. Gamma and colour profiles change no number.

use std::io::Cursor;

use png::{BitDepth, Decoder, DecodingError, Reader, Transformations};
use werkbank_graph::{Depth, Failure};

use crate::{
    page::{MAX_SIDE, Size},
    raster::{Raster, Shape},
};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

type FileReader<'a> = Reader<Cursor<&'a [u8]>>;

/// Whether a file that starts so is a PNG. It fails if the header claims a size past the limit.
pub fn recognise_png(start: &[u8]) -> Result<bool, Failure> {
    if !start.starts_with(SIGNATURE) {
        return Ok(false);
    }
    let mut decoder = Decoder::new(Cursor::new(start));
    let header = decoder.read_header_info().map_err(damaged)?;
    size_of(header.width, header.height).map(|_| true)
}

/// Decodes all of a PNG file, with the memory of one row, and fails unless it is whole.
pub fn check_png(file: &[u8]) -> Result<(), Failure> {
    if !has_last_chunk(file) {
        return Err(cut_short());
    }
    let (mut reader, _) = open(file)?;
    while reader.next_row().map_err(damaged)?.is_some() {}
    reader.finish().map_err(damaged)
}

pub(crate) fn read_shape(file: &[u8]) -> Result<Shape, Failure> {
    Ok(open(file)?.1)
}

pub(crate) fn read_raster(file: &[u8]) -> Result<Raster, Failure> {
    let (mut reader, shape) = open(file)?;
    let mut bytes = vec![0; shape.row_bytes() * shape.size.height];
    reader.next_frame(&mut bytes).map_err(damaged)?;
    Ok(Raster { shape, bytes })
}

fn open(file: &[u8]) -> Result<(FileReader<'_>, Shape), Failure> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = size_of(header.width, header.height)?;
    let reader = decoder.read_info().map_err(damaged)?;
    let (color, bits) = reader.output_color_type();
    let depth = if bits == BitDepth::Sixteen { Depth::Sixteen } else { Depth::Eight };
    Ok((reader, Shape { size, channels: color.samples(), depth }))
}

fn size_of(width: u32, height: u32) -> Result<Size, Failure> {
    Size::new([width, height]).map_err(|_| {
        let size = format!("{width} × {height}");
        Failure::new(format!("the picture is {size} pixels, and the limit is {MAX_SIDE} a side"))
    })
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

fn cut_short() -> Failure {
    Failure::new("the PNG file is truncated: it ends before the picture does")
}

fn damaged(error: DecodingError) -> Failure {
    match error {
        // Reading from memory fails only at its end.
        DecodingError::IoError(_) => cut_short(),
        _ => Failure::new(format!("the PNG file is damaged: {error}")),
    }
}
