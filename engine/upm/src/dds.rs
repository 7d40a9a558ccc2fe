//! DDS files as UPM has them: with their own mip-maps, and with the header of Direct3D 9.

use std::io::Cursor;

use dds::header::ParseOptions;
use dds::{ColorFormat, Decoder, DecodingError, ImageViewMut};
use werkbank_graph::{Compression, Context, ExportOptions, Failure};
use werkbank_scene::{Texture, TextureFormat};
use werkbank_texture::{Bitmap, Edges, InputFormat, Meaning, OutputFormat, StoredPixels};

use crate::stored::Stored;

/// Where a header names its format, and where the addition of Direct3D 10 lies.
const FORMAT: std::ops::Range<usize> = 84..88;
const ADDITION: std::ops::Range<usize> = 128..148;

fn failure(error: DecodingError) -> Failure {
    Failure::new(format!("the DDS file is damaged: {error}"))
}

fn open(file: &[u8]) -> Result<Decoder<Cursor<&[u8]>>, Failure> {
    Decoder::new_with_options(Cursor::new(file), &ParseOptions::new_permissive(None))
        .map_err(failure)
}

/// Fails unless all of its levels can be read.
pub fn check(file: &[u8]) -> Result<(), Failure> {
    if InputFormat::of(file) != Ok(InputFormat::Dds) {
        return Err(Failure::new("it is no DDS file"));
    }
    InputFormat::Dds.check(file)?;
    open(file).map(drop)
}

/// Its numbers reach the shader as they are. Levels are unpacked when they are uploaded.
pub fn texture((file, key): &Stored) -> Result<Texture, Failure> {
    let [width, height] = InputFormat::Dds.shape(file)?.size.map(|side| side as u32);
    let count = open(file)?.header().mipmap_count().get().min(1 + width.max(height).ilog2());
    let level = |number: u32| {
        let (size, file) = ([width, height].map(|side| (side >> number).max(1)), file.clone());
        let bytes = if number == 0 { file.len() } else { 0 };
        let (key, meaning, edges) = (key.with(number), Meaning::Data, Edges::Wrap);
        let pixels = StoredPixels { key, size, is_opaque: false, meaning, edges, bytes };
        Bitmap::from_pixels(pixels, move |_| {
            let texels = unpack(&file, number, size)?;
            let at = move |[x, y]: [usize; 2]| texels[y * size[0] as usize + x];
            Ok(move |place| at(place).map(|it| u16::from(it) * 257))
        })
    };
    let (smaller, format) =
        ((1..count).map(level).collect::<Result<_, _>>()?, TextureFormat::Plain);
    Ok(Texture { smaller, format, ..Texture::of(level(0)?) })
}

fn unpack(file: &[u8], level: u32, [width, height]: [u32; 2]) -> Result<Vec<[u8; 4]>, Failure> {
    let (mut decoder, mut texels) = (open(file)?, vec![[0; 4]; width as usize * height as usize]);
    (0..level).try_for_each(|_| decoder.skip_surface()).map_err(failure)?;
    let size = dds::Size::new(width, height);
    let view = ImageViewMut::new(texels.as_flattened_mut(), size, ColorFormat::RGBA_U8);
    let view = view.ok_or_else(|| Failure::new("the DDS file is too large"))?;
    decoder.read_surface(view).map_err(failure)?;
    Ok(texels)
}

/// The nearest size at which WebGL 1 repeats a texture, and takes its blocks and mip-maps.
pub fn fitting(size: [u32; 2]) -> [u32; 2] {
    size.map(|side| 1 << (side.saturating_add(side / 2)).clamp(4, 1 << 14).ilog2())
}

/// BC3 with mip-maps.
pub fn encode(bitmap: &Bitmap, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
    let (compression, mut file) = (Some(Compression::Bc3), Vec::new());
    let options = ExportOptions { size: Some(size), compression, ..ExportOptions::default() };
    bitmap.write(OutputFormat::Dds, &options, context, &mut file)?;
    file[FORMAT].copy_from_slice(b"DXT5");
    file.drain(ADDITION);
    Ok(file)
}
