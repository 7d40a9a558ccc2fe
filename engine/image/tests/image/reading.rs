//! Files of other programs, whole and broken.

use std::{fs, path::Path};

use werkbank_graph::{ExportOptions, Importer};
use werkbank_image::{InputFormat, Meaning, OutputFormat};

use crate::Picture;

/// Written by Pillow and by OpenEXR's own library. Each has its planes, and the most levels that
/// its compression may have lost.
const FOREIGN: [(&str, usize, f32); 10] = [
    ("baseline.jpg", 3, 3.0),
    ("progressive.jpg", 3, 12.0),
    ("turned.jpg", 3, 3.0),
    ("packed_from_below.tga", 4, 0.0),
    ("plain.bmp", 3, 0.0),
    ("lossless.webp", 4, 0.0),
    ("lossy.webp", 3, 12.0),
    ("bc3.dds", 4, 43.0),
    ("bc3_array_of_none.dds", 4, 43.0),
    ("tiled_halves_with_margin.exr", 4, 0.2),
];

pub fn foreign(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/image/foreign").join(name)).unwrap()
}

pub fn refusal(file: &[u8]) -> Option<String> {
    InputFormat::of(file).and_then(|format| format.check(file)).err().map(|it| it.to_string())
}

#[test]
fn files_of_other_programs_give_the_picture_that_went_into_them() {
    let expected = Picture::new([24, 12], Meaning::Color, |x, y| {
        [10 * x, 20 * y, 128, 255 - 8 * x].map(|level| level as f32 / 255.0)
    });
    for (name, planes, tolerance) in FOREIGN {
        let file = foreign(name);
        assert!(name.ends_with(InputFormat::of(&file).unwrap().extension()), "{name}");
        let picture = Picture::read(&file, Meaning::Color);
        let error = picture.largest_error(&expected);
        assert!(picture.planes.len() == planes && error <= tolerance + 1e-3, "{name}: {error}");
    }
}

#[test]
fn the_sample_textures_equal_the_pictures_beside_them() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples/dds");
    let Ok(entries) = fs::read_dir(&folder) else {
        return eprintln!("skipped: there is no {}", folder.display());
    };
    let paths = entries.map(|entry| entry.unwrap().path());
    let textures = Vec::from_iter(paths.filter(|it| it.extension().is_some_and(|it| it == "dds")));
    assert!(!textures.is_empty());
    for path in textures {
        let [texture, picture] = [&path, &path.with_extension("png")]
            .map(|path| Picture::read(&fs::read(path).unwrap(), Meaning::Color));
        // The specification leaves the rounding between a block's two colours open.
        let is_blocks = path.file_name().unwrap().to_string_lossy().starts_with("BC");
        let error = texture.largest_error(&picture);
        assert!(error <= if is_blocks { 1.001 } else { 0.0 }, "{}: {error}", path.display());
    }
}

#[test]
fn grey_dds_files_are_read_whatever_their_masks() {
    let expected = Picture::new([24, 12], Meaning::Color, |x, _| {
        [10 * x, 10 * x, 10 * x, 255 - 8 * x].map(|level| level as f32 / 255.0)
    });
    for (name, planes) in [("grey.dds", 1), ("grey_alpha.dds", 4)] {
        let picture = Picture::read(&foreign(name), Meaning::Color);
        assert!(
            picture.planes.len() == planes && picture.largest_error(&expected) < 1e-3,
            "{name}"
        );
    }
}

#[test]
fn well_known_formats_that_cannot_be_read_are_named() {
    for (start, name) in [("II*\0", "a TIFF"), ("GIF89a", "a GIF"), ("8BPS", "a Photoshop file")] {
        let cause = InputFormat::Png.recognise(start.as_bytes()).unwrap_err().to_string();
        assert_eq!(cause, format!("this is {name}; save it as PNG or EXR"));
    }
}

#[test]
fn cmyk_is_refused() {
    assert!(refusal(&foreign("cmyk.jpg")).unwrap().contains("CMYK"));
}

#[test]
fn text_and_other_files_are_no_pictures() {
    let cursor =
        [&[0, 0, 2, 0, 1, 0, 32, 32, 0, 0, 1, 0, 1, 0, 48, 1, 24, 0][..], &[0; 99]].concat();
    let text = b"BMW and others make cars, and DDS is a dentist";
    for file in [&text[..], &text[30..], &[0; 99], &cursor, b"RIFF\0\0\0\0WAVEfmt \0\0\0\0"] {
        assert!(InputFormat::of(file).is_err(), "{file:?}");
    }
    let mut random = fastrand::Rng::with_seed(3);
    assert!((0..20_000).all(|_| InputFormat::of(&[(); 18].map(|()| random.u8(..))).is_err()));
}

fn files_of_every_format() -> Vec<Vec<u8>> {
    let stone = Picture::stone([13, 18], Meaning::Color);
    let own = [OutputFormat::Png, OutputFormat::Jpeg, OutputFormat::Exr, OutputFormat::Dds];
    let own = own.map(|format| stone.write(format, ExportOptions::default()));
    FOREIGN.map(|(name, ..)| foreign(name)).into_iter().chain(own).collect()
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_as_truncated() {
    for file in files_of_every_format() {
        let format = InputFormat::of(&file).unwrap();
        // Only a signature follows the pixels of a TGA.
        let end = file.len() - if format == InputFormat::Tga { 26 } else { 0 };
        for at in 18..end {
            let cause = refusal(&file[..at]).unwrap_or_default();
            assert!(cause.contains("truncated"), "{format:?} cut at {at} of {end}: {cause}");
        }
    }
}

#[test]
fn a_corrupted_file_is_refused_or_has_the_pixels_that_its_header_promises() {
    let mut random = fastrand::Rng::with_seed(7);
    for (file, _) in
        files_of_every_format().iter().flat_map(|file| (0..250).map(move |n| (file, n)))
    {
        let mut file = file.clone();
        for _ in 0..random.usize(1..4) {
            // Most of what can go wrong is in the header.
            let reach = if random.bool() { file.len().min(160) } else { file.len() };
            let at = random.usize(..reach);
            file[at] ^= 1 << random.u8(..8);
        }
        let Ok(format) = InputFormat::of(&file) else { continue };
        let is_small = format.shape(&file).map_or(true, |shape| shape.bytes() < 1 << 20);
        if is_small && format.check(&file).is_ok() {
            let picture = Picture::read(&file, Meaning::Color);
            assert_eq!(picture.size, format.shape(&file).unwrap().size);
            assert!(picture.planes.iter().flatten().all(|value| value.is_finite()));
        }
    }
}

#[test]
fn a_header_alone_shows_a_size_past_the_limit() {
    let find =
        |file: &[u8], text: &[u8]| file.windows(text.len()).position(|it| it == text).unwrap();
    let (jpeg, exr) = (foreign("baseline.jpg"), foreign("tiled_halves_with_margin.exr"));
    let webp =
        [&b"RIFF\0\0\x10\0WEBPVP8X\x0a\0\0\0"[..], &[0, 0, 0, 0, 0, 0, 0, 11, 0, 0]].concat();
    // Some formats store the last column, and not the width.
    let (width, last) = (20_000_u16.to_le_bytes(), 19_999_u16.to_le_bytes());
    for (at, bytes, mut file) in [
        (find(&jpeg, b"\xff\xc0") + 7, 20_000_u16.to_be_bytes(), jpeg),
        (find(&exr, b"displayWindow") + 32, last, exr),
        (12, width, foreign("packed_from_below.tga")),
        (18, width, foreign("plain.bmp")),
        (16, width, foreign("bc3.dds")),
        (24, last, webp),
    ] {
        file[at..at + 2].copy_from_slice(&bytes);
        file.truncate(Importer::START_BYTES);
        let cause = InputFormat::of(&file).unwrap().recognise(&file).unwrap_err().to_string();
        assert!(cause.contains("20000 × 12") && cause.contains("16384"), "{cause}");
    }
}

#[test]
fn a_radiance_file_keeps_light_beyond_white() {
    // A pixel is its three bytes times two to the power of the fourth less 136.
    let pixels = [[128, 64, 32, 129], [200, 100, 0, 140]];
    for signature in ["#?RADIANCE", "#?RGBE"] {
        let header = format!("{signature}\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n");
        let file = [header.as_bytes(), pixels.as_flattened()].concat();
        let light = Picture::read(&file, Meaning::Data).planes;
        assert_eq!(light, [[1.0, 3200.0], [0.5, 1600.0], [0.25, 0.0]]);
        let red = Picture::read(&file, Meaning::Color).planes[0][1];
        assert!((werkbank_image::linear_of(red) - 3200.0).abs() < 0.01);
        assert!(refusal(&file[..file.len() - 2]).unwrap().contains("truncated"));
    }
}
