//! The files that hold some of a layer's tiles.

use std::ops::Range;

use werkbank_graph::Failure;
use werkbank_texture::MAX_SIDE;

use crate::{Pixel, Sheet, TILE};

const MAGIC: &[u8; 4] = b"FRT1";
/// A plane of high bytes and one of low bytes for each channel.
const TILE_BYTES: usize = 8 * TILE * TILE;

/// One tile in a file.
pub(crate) struct Entry {
    pub tile: usize,
    pub is_opaque: bool,
    /// Empty for a tile that is all ground again, and one pixel for any other even one.
    bytes: Range<usize>,
}

impl Entry {
    pub fn is_ground(&self) -> bool {
        self.bytes.is_empty()
    }
}

/// Some tiles of a sheet, each compressed by itself.
pub struct TileFile {
    pub(crate) size: [usize; 2],
    pub(crate) entries: Vec<Entry>,
    pub(crate) bytes: Vec<u8>,
}

fn damaged() -> Failure {
    Failure::new("it is not a whole file of tiles")
}

/// Each level is kept as its difference from the one before, which soft paint makes small.
fn pack(pixels: &[Pixel]) -> Vec<u8> {
    let mut bytes = vec![0; TILE_BYTES];
    for (channel, planes) in bytes.chunks_mut(2 * pixels.len()).enumerate() {
        let ((high, low), mut last) = (planes.split_at_mut(pixels.len()), 0);
        for ((pixel, high), low) in pixels.iter().zip(high).zip(low) {
            [*high, *low] = pixel[channel].wrapping_sub(last).to_be_bytes();
            last = pixel[channel];
        }
    }
    fdeflate::compress_to_vec(&bytes)
}

fn unpack(packed: &[u8]) -> Result<Vec<Pixel>, Failure> {
    let bytes = fdeflate::decompress_to_vec_bounded(packed, TILE_BYTES).ok();
    let bytes = bytes.filter(|bytes| bytes.len() == TILE_BYTES).ok_or_else(damaged)?;
    let mut pixels = vec![[0; 4]; TILE * TILE];
    for (channel, planes) in bytes.chunks(2 * pixels.len()).enumerate() {
        let ((high, low), mut last) = (planes.split_at(pixels.len()), 0_u16);
        for ((pixel, &high), &low) in pixels.iter_mut().zip(high).zip(low) {
            last = last.wrapping_add(u16::from_be_bytes([high, low]));
            pixel[channel] = last;
        }
    }
    Ok(pixels)
}

impl TileFile {
    /// What their names end in.
    pub const EXTENSION: &'static str = "frt";

    /// The bytes of a file with these tiles of a sheet.
    pub fn write(sheet: &Sheet, tiles: impl IntoIterator<Item = usize>) -> Vec<u8> {
        let number = |number: usize| (number as u32).to_le_bytes();
        let mut file = [*MAGIC, number(sheet.size()[0]), number(sheet.size()[1])].concat();
        for tile in tiles {
            let ([columns, rows], pixel) = (sheet.span(tile), sheet.reader(tile));
            let is_row_opaque = |y| (0..columns.len()).all(|x| pixel(y * TILE + x)[3] == u16::MAX);
            let is_opaque = (0..sheet.even(tile).map_or(rows.len(), |_| 1)).all(is_row_opaque);
            let packed = match sheet.values(tile) {
                Some(pixels) => pack(pixels),
                None if sheet.stamp(tile) == 0 => Vec::new(),
                None => pixel(0).map(u16::to_le_bytes).concat(),
            };
            file.extend([tile, is_opaque.into(), packed.len()].map(number).as_flattened());
            file.extend(packed);
        }
        file
    }

    /// Finds the tiles in a file, without unpacking them.
    pub fn read(bytes: Vec<u8>) -> Result<Self, Failure> {
        let number = |at: usize| {
            let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(damaged)?;
            Ok::<_, Failure>(u32::from_le_bytes(*word) as usize)
        };
        let size = [number(4)?, number(8)?];
        if !bytes.starts_with(MAGIC) || !size.iter().all(|it| (1..=MAX_SIDE as usize).contains(it))
        {
            return Err(damaged());
        }
        let (mut entries, mut at, tiles) = (Vec::new(), 12, Sheet::new(size, [0; 4]).tiles());
        while at < bytes.len() {
            let (tile, is_opaque, length) = (number(at)?, number(at + 4)? == 1, number(at + 8)?);
            at += 12;
            if !tiles.contains(&tile) || length > bytes.len() - at {
                return Err(damaged());
            }
            entries.push(Entry { tile, is_opaque, bytes: at..at + length });
            at += length;
        }
        Ok(Self { size, entries, bytes })
    }

    /// Its tiles on a transparent sheet.
    pub fn sheet(&self) -> Result<Sheet, Failure> {
        let mut sheet = Sheet::new(self.size, [0; 4]);
        self.entries.iter().try_for_each(|entry| self.put(entry, &mut sheet))?;
        Ok(sheet)
    }

    /// The one colour of a tile that is stored so.
    pub(crate) fn even(&self, entry: &Entry) -> Option<Pixel> {
        let bytes: [u8; 8] = self.bytes[entry.bytes.clone()].try_into().ok()?;
        Some(std::array::from_fn(|at| u16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]])))
    }

    /// Unpacks a tile into a sheet of the file's size that has none there yet.
    pub(crate) fn put(&self, entry: &Entry, sheet: &mut Sheet) -> Result<(), Failure> {
        if let Some(pixel) = self.even(entry) {
            sheet.level(entry.tile, pixel);
        } else if !entry.is_ground() {
            let pixels = unpack(&self.bytes[entry.bytes.clone()])?;
            sheet.redo(entry.tile, |offset, _| pixels[offset]);
        }
        Ok(())
    }
}
