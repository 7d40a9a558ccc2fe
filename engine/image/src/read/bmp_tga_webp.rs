//! Reads the formats that the `image` crate decodes. All have 8 bits a channel.

use std::io::Cursor;

use image::codecs::{bmp::BmpDecoder, tga::TgaDecoder, webp::WebPDecoder};
use image::{DynamicImage, ImageDecoder, ImageError, metadata::Orientation};

use super::{Fault, InputFormat, checked_size, damaged};
use crate::raster::{Samples, Shape};

/// Two letters are a weak signature, so the length of the header that follows must be known too.
pub(super) fn begins_bmp(file: &[u8]) -> bool {
    file.starts_with(b"BM") && matches!(word(file, 14), Some(12 | 40 | 52 | 56 | 64 | 108 | 124))
}

/// Whether the fields of a header fit each other. No text does, since byte 1 is 0 or 1.
pub(super) fn begins_tga(file: &[u8]) -> bool {
    let Some(header) = file.first_chunk::<18>() else { return false };
    let [_, has_map, kind, _, _, map @ .., entry_bits] =
        *header.first_chunk::<8>().unwrap_or(&[0; 8]);
    let (bits, descriptor) = (header[16], header[17]);
    let map_fits = match has_map {
        0 => map == [0, 0],
        1 => matches!(entry_bits, 15 | 16 | 24 | 32),
        _ => false,
    };
    // The kind is 8 higher where runs are packed.
    let bits_fit = match kind & !8 {
        1 => has_map == 1 && matches!(bits, 8 | 16),
        2 => matches!(bits, 15 | 16 | 24 | 32),
        3 => matches!(bits, 8 | 16),
        _ => false,
    };
    let has_pixels = header[12..14] != [0, 0] && header[14..16] != [0, 0];
    map_fits && bits_fit && has_pixels && descriptor < 0x40 && descriptor & 0xf <= 8
}

pub(super) fn shape(format: InputFormat, file: &[u8]) -> Result<Shape, Fault> {
    let mut decoder = open(format, file)?;
    let (width, height) = decoder.dimensions();
    let size = turned_size(checked_size(width, height)?, decoder.orientation()?);
    let channels = decoder.color_type().channel_count().into();
    Ok(Shape { size, channels, sample_bytes: 1, meaning: None })
}

pub(super) fn samples(format: InputFormat, file: &[u8]) -> Result<Samples, Fault> {
    let mut decoder = open(format, file)?;
    let orientation = decoder.orientation()?;
    Ok(turned_samples(DynamicImage::from_decoder(decoder)?, orientation))
}

fn open(format: InputFormat, file: &[u8]) -> Result<Box<dyn ImageDecoder + '_>, Fault> {
    let reader = Cursor::new(file);
    Ok(match format {
        InputFormat::Bmp => {
            // The decoder has a higher limit of its own, and does not say what it is.
            if let (Some(40..), Some(width), Some(height)) =
                (word(file, 14), word(file, 18), word(file, 22))
            {
                checked_size(width, height.cast_signed().unsigned_abs())?;
            }
            Box::new(BmpDecoder::new(reader)?)
        }
        InputFormat::Tga => Box::new(TgaDecoder::new(reader)?),
        _ => {
            // The extended header begins with the last column and row, in three bytes each.
            if let (Some(b"VP8X"), Some(across), Some(down)) =
                (file.get(12..16), word(file, 23), word(file, 26))
            {
                checked_size((across >> 8) + 1, (down >> 8) + 1)?;
            }
            // The lossy decoder would make up what is missing.
            if word(file, 4).is_none_or(|length| file.len() < 8 + length as usize) {
                return Err(Fault::Truncated);
            }
            Box::new(WebPDecoder::new(reader)?)
        }
    })
}

pub(super) fn turned_size([width, height]: [usize; 2], orientation: Orientation) -> [usize; 2] {
    // EXIF numbers those that swap the axes from 5 to 8.
    if orientation.to_exif() >= 5 { [height, width] } else { [width, height] }
}

pub(super) fn turned_samples(mut image: DynamicImage, orientation: Orientation) -> Samples {
    image.apply_orientation(orientation);
    Samples::Eight(image.into_bytes())
}

fn word(file: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?))
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(_) => Self::Truncated,
            ImageError::Unsupported(what) => Self::Unsupported(what.to_string()),
            _ => damaged(error),
        }
    }
}
