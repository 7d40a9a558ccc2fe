//! Reads JPEG files, and turns them as their EXIF data says.

use image::{DynamicImage, GrayImage, RgbImage, metadata::Orientation};
use jpeg_decoder::{Decoder, Error, PixelFormat};

use super::bmp_tga_webp::{turned_samples, turned_size};
use super::jpeg_scans::{self, END_OF_IMAGE, segments};
use super::{Fault, checked_size, damaged};
use crate::raster::{Samples, Shape};

pub(super) fn shape(file: &[u8]) -> Result<Shape, Fault> {
    let (_, stored, orientation) = open(file)?;
    Ok(Shape { size: turned_size(stored.size, orientation), ..stored })
}

pub(super) fn samples(file: &[u8]) -> Result<Samples, Fault> {
    let (mut decoder, stored, orientation) = open(file)?;
    // A block of 8 × 8 takes a bit at least. The decoder would fill in grey for what is missing.
    if file.len() * 8 < stored.size[0] * stored.size[1] / 64 || !has_end(file) {
        return Err(Fault::Truncated);
    }
    let ([width, height], bytes) = (stored.size.map(|side| side as u32), decoder.decode()?);
    let image = match stored.channels {
        1 => GrayImage::from_raw(width, height, bytes).map(DynamicImage::from),
        _ => RgbImage::from_raw(width, height, bytes).map(DynamicImage::from),
    };
    Ok(turned_samples(image.ok_or(Fault::Truncated)?, orientation))
}

/// Stricter than decoding, so that a picture which a project already holds still opens.
pub(super) fn check(file: &[u8]) -> Result<(), Fault> {
    samples(file)?;
    jpeg_scans::check(file)
}

/// The shape is that of the picture before it is turned.
fn open(file: &[u8]) -> Result<(Decoder<&[u8]>, Shape, Orientation), Fault> {
    let mut decoder = Decoder::new(file);
    decoder.read_info()?;
    let info = decoder.info().ok_or(Fault::Truncated)?;
    let size = checked_size(info.width, info.height)?;
    let unsupported = |what: &str| Err(Fault::Unsupported(what.into()));
    let channels = match info.pixel_format {
        PixelFormat::L8 => 1,
        PixelFormat::RGB24 => 3,
        PixelFormat::L16 => return unsupported("it has more than 8 bits; save it as PNG"),
        // Without the printer's profile the colours would be far off.
        PixelFormat::CMYK32 => return unsupported("its colours are CMYK; save it as RGB"),
    };
    let orientation = decoder.exif_data().and_then(Orientation::from_exif_chunk);
    let shape = Shape { size, channels, sample_bytes: 1, meaning: None };
    Ok((decoder, shape, orientation.unwrap_or(Orientation::NoTransforms)))
}

/// Finds a file that was cut off without unpacking any of it.
fn has_end(file: &[u8]) -> bool {
    segments(file).any(|segment| segment.marker == END_OF_IMAGE)
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(_) => Self::Truncated,
            Error::Format(cause) => Self::Damaged(cause),
            Error::Unsupported(feature) => Self::Unsupported(format!("it uses {feature:?}")),
            Error::Internal(cause) => damaged(cause),
        }
    }
}
