//! PNG files and previews.

use std::{collections::BTreeSet, io::Cursor};

use png::ColorType;
use werkbank_graph::{Color, Depth, ExportOptions, Object};
use werkbank_texture::*;

use crate::{formula, make, planes, with_context};

/// What a decoder finds in the exported file: size, colour type and samples.
fn export(
    bitmap: &Bitmap,
    size: Option<[u32; 2]>,
    depth: Depth,
) -> ([u32; 2], ColorType, Vec<u16>) {
    let mut file = Vec::new();
    let options = ExportOptions { size, depth, ..Default::default() };
    with_context(|it| write_png(bitmap, &options, it, &mut file)).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    reader.finish().unwrap();
    let samples = match depth {
        Depth::Eight => bytes.into_iter().map(u16::from).collect(),
        Depth::Sixteen => bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect(),
    };
    ([info.width, info.height], info.color_type, samples)
}

#[test]
fn a_file_holds_the_rounded_pixels_of_every_band() {
    for (code, color_type) in [
        ("2 * u - v", ColorType::Grayscale),
        ("[u, v, u * v]", ColorType::Rgb),
        ("[u, v, 1, 1 - v]", ColorType::Rgba),
    ] {
        let picture = planes(&formula(code), [131, 600]);
        for (depth, top) in [(Depth::Eight, 255.0), (Depth::Sixteen, 65535.0)] {
            let expected = (0..131 * 600)
                .flat_map(|index| picture.iter().map(move |plane| plane[index]))
                .map(|value| (value.clamp(0.0, 1.0) * top).round_ties_even() as u16);
            let file = export(&formula(code), Some([131, 600]), depth);
            assert!(file == ([131, 600], color_type, expected.collect()), "{code} at {depth:?}");
        }
    }
}

#[test]
fn sixteen_bits_keep_fine_steps() {
    let ramp = export(&formula("u"), Some([1024, 1]), Depth::Sixteen).2;
    assert_eq!(BTreeSet::from_iter(ramp).len(), 1024);
    let neighbours = formula("(32768 + floor(2 * u)) / 65535");
    assert_eq!(export(&neighbours, Some([2, 1]), Depth::Sixteen).2, [32768, 32769]);
}

#[test]
fn srgb_grey_128_is_128_in_the_file_and_the_preview() {
    let grey = make(Flat { color: Color([128.0 / 255.0, 0.5, 0.5, 1.0]) }, ());
    assert_eq!(export(&grey, Some([1, 1]), Depth::Eight).2, [128; 3]);
    assert_eq!(
        with_context(|context| grey.preview([1, 1], context)).unwrap(),
        [128, 128, 128, 255]
    );
}

#[test]
fn the_size_is_the_one_asked_for_or_else_the_last_done() {
    let inner = make(Done { size: [8, 4] }, formula("u"));
    let size = |bitmap: &Bitmap, asked| export(bitmap, asked, Depth::Eight).0;
    assert_eq!(formula("u").natural_size(), [1024, 1024]);
    assert_eq!(size(&make(Blur::default(), inner.clone()), None), [8, 4]);
    assert_eq!(size(&make(Done { size: [3, 5] }, inner.clone()), None), [3, 5]);
    assert_eq!(size(&inner, Some([2, 7])), [2, 7]);
}

#[test]
fn a_full_disk_is_an_error_wherever_it_fills_up() {
    let noise = make(Perlin::default(), ());
    let options =
        ExportOptions { size: Some([600; 2]), depth: Depth::Sixteen, ..Default::default() };
    let mut file = Vec::new();
    with_context(|context| write_png(&noise, &options, context, &mut file)).unwrap();
    for room in [0, 20, 40, 70_000, file.len() / 2, file.len() - 20, file.len() - 1] {
        let mut disk = &mut vec![0; room][..];
        assert!(with_context(|context| write_png(&noise, &options, context, &mut disk)).is_err());
    }
}

#[test]
fn a_large_preview_is_the_export() {
    let bitmap = make(Colorize::default(), make(Perlin::default(), ()));
    let preview = with_context(|context| bitmap.preview([400, 90], context)).unwrap();
    let rgb = preview.chunks(4).flat_map(|pixel| &pixel[..3]).map(|&byte| u16::from(byte));
    assert!(rgb.eq(export(&bitmap, Some([400, 90]), Depth::Eight).2));
}

#[test]
fn a_thumbnail_averages_fine_stripes_and_weights_by_alpha() {
    let stripes = formula("fract(u * 56) < 0.3 ? [1, 0, 0, 1] : [0, 1, 0, 0]");
    let thumbnail = with_context(|context| stripes.preview([56, 56], context)).unwrap();
    assert!(thumbnail.chunks(4).all(|it| it[..3] == [255, 0, 0] && it[3].abs_diff(77) < 8));
}
