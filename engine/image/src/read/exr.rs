//! Reads the first picture of an OpenEXR file.

use std::io::Cursor;

use exr::block::{UncompressedBlock, reader::ChunksReader};
use exr::error::Error;
use exr::meta::attribute::{AttributeValue, SampleType, Text};
use exr::meta::{MetaData, header::Header};
use exr::prelude::f16;

use super::{Fault, checked_size, damaged};
use crate::raster::{Samples, Shape};
use crate::write::exr::{COLOR_SPACE, DATA};
use crate::{Meaning, transfer::srgb_of};

/// Which of a file's parts and channels make the picture.
struct Choice {
    part: usize,
    /// For each channel of the picture, its place among those of the part.
    channels: Vec<usize>,
    shape: Shape,
}

pub(super) fn shape(file: &[u8]) -> Result<Shape, Fault> {
    Ok(choose(&MetaData::read_from_buffered(file, false)?.headers)?.shape)
}

pub(super) fn samples(file: &[u8], meaning: Meaning) -> Result<Samples, Fault> {
    let reader = exr::block::read(Cursor::new(file), false)?;
    let choice = choose(reader.headers())?;
    let header = reader.headers()[choice.part].clone();
    // Walking over the blocks finds a file that was cut off without unpacking any of it.
    reader.all_chunks(false)?.try_for_each(|chunk| chunk.map(drop))?;

    let mut floats = vec![0.0; choice.shape.samples()];
    exr::block::read(Cursor::new(file), false)?
        .filter_chunks(false, |_, _, it| {
            it.layer == choice.part && it.level.x() + it.level.y() == 0
        })?
        .decompress_sequential(true, |_, block| choice.place(&header, &block, &mut floats))?;
    if meaning == Meaning::Color {
        floats.chunks_exact_mut(choice.shape.channels).for_each(straighten);
    }
    Ok(Samples::Float(floats))
}

/// Turns linear, premultiplied colour into sRGB with straight alpha.
fn straighten(pixel: &mut [f32]) {
    let (color, alpha) = pixel.split_at_mut(if pixel.len() < 3 { 1 } else { 3 });
    let alpha = alpha.first().copied().filter(|&alpha| alpha > 0.0).unwrap_or(1.0);
    color.iter_mut().for_each(|value| *value = srgb_of(*value / alpha));
}

fn choose(headers: &[Header]) -> Result<Choice, Fault> {
    let found = (headers.iter().enumerate().filter(|(_, header)| !header.deep))
        .find_map(|(part, header)| Some((part, header, channels_of(header)?)));
    let none = || Fault::Unsupported("it has no channels R, G and B, or Y, or just one".into());
    let (part, header, channels) = found.ok_or_else(none)?;
    let checked = |size: exr::math::Vec2<usize>| checked_size(size.x() as u64, size.y() as u64);
    checked(header.layer_size)?;
    checked(header.max_block_pixel_size())?;
    let size = checked(header.shared_attributes.display_window.size)?;
    let meaning = match header.own_attributes.other.get(&Text::from(COLOR_SPACE)) {
        Some(AttributeValue::Text(space)) if space.eq(DATA) => Some(Meaning::Data),
        Some(_) => Some(Meaning::Color),
        None => None,
    };
    let shape = Shape { size, channels: channels.len(), sample_bytes: 4, meaning };
    Ok(Choice { part, channels, shape })
}

/// The plain colour channels, or else those of the first layer that has some, such as `Combined.R`.
fn channels_of(header: &Header) -> Option<Vec<usize>> {
    let names = Vec::from_iter(header.channels.list.iter().map(|channel| channel.name.to_string()));
    let mut layers = [""].into_iter().chain(names.iter().filter_map(|name| name.strip_suffix('R')));
    let of_layer = |layer: &str| {
        let find = |name| names.iter().position(|it| it.strip_prefix(layer) == Some(name));
        let color: Option<Vec<_>> = ["R", "G", "B"].into_iter().map(find).collect();
        Some(color.or_else(|| Some(vec![find("Y")?]))?.into_iter().chain(find("A")).collect())
    };
    layers.find_map(of_layer).or_else(|| (names.len() == 1).then(|| vec![0]))
}

impl Choice {
    /// Copies the part of a block that lies in the display window.
    fn place(
        &self,
        header: &Header,
        block: &UncompressedBlock,
        floats: &mut [f32],
    ) -> Result<(), Error> {
        let [width, height] = self.shape.size;
        let (data, display) = (
            header.own_attributes.layer_position,
            header.shared_attributes.display_window.position,
        );
        let shown = |at: usize, data: i32, display: i32, length: usize| {
            let at = at as i64 + i64::from(data) - i64::from(display);
            usize::try_from(at).ok().filter(|&at| at < length)
        };
        for line in block.lines(&header.channels) {
            let (position, channel) = (line.location.position, line.location.channel);
            let place = self.channels.iter().position(|&it| it == channel);
            let y = shown(position.y(), data.y(), display.y(), height);
            let (Some(place), Some(y)) = (place, y) else { continue };
            let values: Result<Vec<f32>, _> = match header.channels.list[channel].sample_type {
                SampleType::F16 => line.read_samples().map(|it| it.map(f16::to_f32)).collect(),
                SampleType::F32 => line.read_samples().collect(),
                SampleType::U32 => {
                    line.read_samples().map(|it| it.map(|it: u32| it as f32)).collect()
                }
            };
            for (column, value) in (position.x()..).zip(values?) {
                if let Some(x) = shown(column, data.x(), display.x(), width) {
                    floats[(y * width + x) * self.channels.len() + place] = value;
                }
            }
        }
        Ok(())
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(_) => Self::Truncated,
            // So the decoder reports the end of the file.
            Error::Invalid(cause) if cause.contains("missing bytes") => Self::Truncated,
            Error::NotSupported(what) => Self::Unsupported(what.into()),
            _ => damaged(error),
        }
    }
}
