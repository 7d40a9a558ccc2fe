//! Reads Radiance files, in which panoramas usually come.

use image::codecs::hdr::HdrDecoder;
use image::{DynamicImage, ImageDecoder};

use super::{Fault, checked_size};
use crate::raster::{Samples, Shape};
use crate::{Meaning, transfer::srgb_of};

pub(super) fn begins(file: &[u8]) -> bool {
    file.starts_with(b"#?RADIANCE") || file.starts_with(b"#?RGBE")
}

pub(super) fn shape(file: &[u8]) -> Result<Shape, Fault> {
    // The strict decoder knows only the first signature.
    let (width, height) = HdrDecoder::new_nonstrict(file)?.dimensions();
    Ok(Shape { size: checked_size(width, height)?, channels: 3, sample_bytes: 4, meaning: None })
}

pub(super) fn samples(file: &[u8], meaning: Meaning) -> Result<Samples, Fault> {
    let picture = DynamicImage::from_decoder(HdrDecoder::new_nonstrict(file)?)?;
    let mut floats = picture.into_rgb32f().into_raw();
    if meaning == Meaning::Color {
        floats.iter_mut().for_each(|value| *value = srgb_of(*value));
    }
    Ok(Samples::Float(floats))
}
