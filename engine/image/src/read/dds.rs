//! Reads the largest level of a DDS texture.

use std::io::Cursor;

use dds::header::{AlphaMode, Dx9PixelFormat, Header, ParseOptions, PixelFormatFlags};
use dds::{
    Channels, ColorFormat, DataRegion, Decoder, DecodingError, Format, HeaderError, ImageViewMut,
    Precision,
};

use super::{Fault, checked_size, damaged};
use crate::band::to_u8;
use crate::raster::{Samples, Shape};
use crate::{Meaning, transfer::srgb_of};

type FileDecoder<'a> = Decoder<Cursor<&'a [u8]>>;

pub(super) fn shape(file: &[u8]) -> Result<Shape, Fault> {
    Ok(open(file)?.1)
}

pub(super) fn samples(file: &[u8], meaning: Meaning) -> Result<Samples, Fault> {
    let (mut decoder, shape, color) = open(file)?;
    let data = &file[4 + decoder.header().byte_len()..];
    if decoder.layout().data_len() > data.len() as u64 {
        return Err(Fault::Truncated);
    }
    if shape.channels == 2 {
        return Ok(Samples::Eight(data[..shape.bytes()].to_vec()));
    }
    let mut samples = Samples::zeros(shape);
    let view = ImageViewMut::new(samples.bytes_mut(), decoder.main_size(), color);
    decoder.read_surface(view.ok_or_else(|| damaged("its size does not fit its format"))?)?;
    match (&mut samples, meaning) {
        (Samples::Eight(bytes), Meaning::Normal) if is_bc5(&decoder) => {
            for [red, green, blue] in bytes.as_chunks_mut().0 {
                *blue = to_u8(blue_of_normal([*red, *green].map(|it| f32::from(it) / 255.0)));
            }
        }
        (Samples::Float(floats), Meaning::Color) if holds_light(decoder.format()) => {
            for pixel in floats.chunks_exact_mut(shape.channels) {
                pixel.iter_mut().take(3).for_each(|value| *value = srgb_of(*value));
            }
        }
        _ => {}
    }
    Ok(samples)
}

/// What a shader works out from the red and green of a normal.
pub(crate) fn blue_of_normal(red_and_green: [f32; 2]) -> f32 {
    let [x, y] = red_and_green.map(|value| value * 2.0 - 1.0);
    (1.0 - x * x - y * y).max(0.0).sqrt() * 0.5 + 0.5
}

fn open(file: &[u8]) -> Result<(FileDecoder<'_>, Shape, ColorFormat), Fault> {
    // Many programs write slightly wrong headers. Told the length, it would also excuse a cut.
    let mut reader = Cursor::new(file);
    let header = Header::read(&mut reader, &ParseOptions::new_permissive(None));
    let mut header = header.map_err(DecodingError::from)?;
    if let Header::Dx10(header) = &mut header {
        header.array_size = header.array_size.max(1);
    }
    let grey = grey_format(&header);
    let format = grey.map_or_else(|| Format::from_header(&header), Ok);
    let decoder = Decoder::from_header_with(reader, header, format.map_err(DecodingError::from)?)?;
    let header = decoder.header();
    let size = checked_size(header.width(), header.height())?;
    if header.is_cube_map() || header.is_volume() || header.array_size() > 1 {
        let what = "it holds a cube map, a volume or an array, and not one picture";
        return Err(Fault::Unsupported(what.into()));
    }
    let ColorFormat { channels, precision } = decoder.native_color();
    let channels = match channels {
        Channels::Rgba if header.alpha_mode() == AlphaMode::Opaque => Channels::Rgb,
        Channels::Alpha => Channels::Rgba,
        other => other,
    };
    let sample_bytes = match precision {
        Precision::U8 => 1,
        Precision::U16 => 2,
        Precision::F32 => 4,
    };
    let meaning = is_bc5(&decoder).then_some(Meaning::Normal);
    let count = if grey == Some(Format::R8G8_UNORM) { 2 } else { channels.count().into() };
    let shape = Shape { size, channels: count, sample_bytes, meaning };
    Ok((decoder, shape, ColorFormat::new(channels, precision)))
}

/// The layout of 8-bit grey, alone or with alpha. Its masks are often wrong, so they are ignored.
fn grey_format(header: &Header) -> Option<Format> {
    let Header::Dx9(header) = header else { return None };
    let Dx9PixelFormat::Mask(pixels) = &header.pixel_format else { return None };
    match u32::from(pixels.rgb_bit_count) {
        8 if pixels.flags == PixelFormatFlags::LUMINANCE => Some(Format::R8_UNORM),
        16 if pixels.flags == PixelFormatFlags::LUMINANCE_ALPHA => Some(Format::R8G8_UNORM),
        _ => None,
    }
}

fn is_bc5(decoder: &FileDecoder) -> bool {
    matches!(decoder.format(), Format::BC5_UNORM | Format::BC5_SNORM)
}

/// Whether a format has floats, in which colour is linear.
fn holds_light(format: Format) -> bool {
    format.precision() == Precision::F32 && format != Format::R10G10B10_XR_BIAS_A2_UNORM
}

impl From<DecodingError> for Fault {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::Io(_) | DecodingError::Header(HeaderError::Io(_)) => Self::Truncated,
            DecodingError::Format(what) => Self::Unsupported(what.to_string()),
            _ => damaged(error),
        }
    }
}
