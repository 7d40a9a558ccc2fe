//! Blocks as another decoder reads them, and two layers as a shader puts them together.

use std::io::{Cursor, Read};

use werkbank_graph::{Compression, ExportOptions};
use werkbank_image::{Meaning, OutputFormat, Score, compare};

use crate::{DDS_PIXELS, Picture, word};

fn compressed(picture: &Picture, compression: Compression) -> Vec<u8> {
    let format =
        if compression.extension() == "dds" { OutputFormat::Dds } else { OutputFormat::TwoLayers };
    picture.write(format, ExportOptions { compression: Some(compression), ..Default::default() })
}

/// Every level of a DDS file. BC5 has only two planes.
fn levels(file: &[u8]) -> Vec<Picture> {
    type Decode = fn(&[u8], &mut [u8], usize);
    let (bytes, channels, decode): (usize, usize, Decode) = match word(file, 128) {
        71 | 72 => (8, 4, bcdec_rs::bc1),
        77 | 78 => (16, 4, bcdec_rs::bc3),
        83 => (16, 2, |block, out, pitch| bcdec_rs::bc5(block, out, pitch, false)),
        _ => (16, 4, bcdec_rs::bc7),
    };
    let mut blocks = file[DDS_PIXELS..].chunks(bytes).map(|block| {
        let mut pixels = [0; 64];
        decode(block, &mut pixels, 4 * channels);
        pixels
    });
    let levels = Vec::from_iter((0..word(file, 28)).map(|level| {
        let size = [16, 12].map(|at| (word(file, at) >> level).max(1));
        let [columns, rows] = size.map(|side| side.div_ceil(4));
        let blocks = Vec::from_iter(blocks.by_ref().take(columns * rows));
        let picture = Picture::new(size, Meaning::Data, |x, y| {
            let pixel = &blocks[y / 4 * columns + x / 4][(y % 4 * 4 + x % 4) * channels..];
            [0, 1, 2, 3].map(|channel| f32::from(pixel[channel]) / 255.0)
        });
        picture.with_planes(channels)
    }));
    assert!(blocks.next().is_none());
    levels
}

#[test]
fn another_decoder_reads_the_blocks() {
    use Compression::{Bc1, Bc3, Bc5, Bc7};
    for (compression, planes, least) in
        [(Bc1, 3, 36.0), (Bc3, 4, 37.0), (Bc5, 3, 44.0), (Bc7, 4, 44.0)]
    {
        let picture = Picture::stone([125, 531], Meaning::Data).with_planes(planes);
        let file = compressed(&picture, compression);
        let levels = levels(&file);
        let psnr = levels[0].psnr(&picture);
        assert!(levels.len() == 10 && psnr > least, "{compression:?}: {psnr}");
        assert!(Picture::read(&file, Meaning::Data).largest_error(&levels[0]) < 1.001);
        for (last, plane) in levels[9].planes.iter().zip(&picture.planes) {
            assert!((last[0] - plane.iter().sum::<f32>() / plane.len() as f32).abs() < 0.01);
        }
    }
}

#[test]
fn blocks_keep_the_channels_of_a_mask_whose_alpha_is_zero() {
    let mask = |size| Picture::new(size, Meaning::Data, |_, _| [1.0, 0.4, 0.8, 0.0]);
    for (compression, planes) in
        [(Compression::Bc1, 3), (Compression::Bc3, 4), (Compression::Bc7, 4)]
    {
        for level in levels(&compressed(&mask([12, 20]), compression)) {
            assert!(level.largest_error(&mask(level.size).with_planes(planes)) < 2.0);
        }
    }
}

#[test]
fn bc1_cuts_colour_out_by_its_alpha() {
    let leaf = Picture::new([4, 1], Meaning::Color, |x, _| [0.0, 1.0, 0.0, x as f32 / 3.0]);
    assert_eq!(levels(&compressed(&leaf, Compression::Bc1))[0].planes[3], [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn bc5_normals_get_their_blue_back() {
    let normals = Picture::new([8, 8], Meaning::Normal, |_, _| [0.8, 0.5, 0.9]);
    let file = compressed(&normals, Compression::Bc5);
    assert!(Picture::read(&file, Meaning::Normal).largest_error(&normals) < 1.0);
}

/// The colour, filtered bilinearly with wrapping, times twice the detail.
fn joined(archive: &[u8]) -> Picture {
    let mut archive = zip::ZipArchive::new(Cursor::new(archive)).unwrap();
    let [color, detail] = [0, 1].map(|index| {
        let mut file = Vec::new();
        archive.by_index(index).unwrap().read_to_end(&mut file).unwrap();
        Picture::read(&file, Meaning::Data)
    });
    assert_eq!(color.size, detail.size.map(|side| side.div_ceil(4)));
    let taps = |axis: usize, at: usize| {
        let side = color.size[axis] as f32;
        let place = (at as f32 + 0.5) / detail.size[axis] as f32 * side - 0.5;
        [place.floor(), place.floor() + 1.0]
            .map(|it| (it.rem_euclid(side) as usize, 1.0 - (it - place).abs()))
    };
    Picture::new(detail.size, Meaning::Color, |x, y| {
        [0, 1, 2].map(|plane| {
            let texel = |x: usize, y: usize| color.planes[plane][y * color.size[0] + x];
            let row = |row| taps(0, x).iter().map(|&(x, share)| texel(x, row) * share).sum::<f32>();
            let color: f32 = taps(1, y).iter().map(|&(y, share)| row(y) * share).sum();
            let detail = detail.planes[plane.min(detail.planes.len() - 1)][y * detail.size[0] + x];
            (color * 2.0 * detail).min(1.0)
        })
    })
}

#[test]
fn the_scores_are_those_of_the_exported_files() {
    for size in [[64, 320], [61, 263]] {
        let picture = Picture::stone(size, Meaning::Color).with_planes(3);
        let scores = picture.as_source(|it| compare(it, &Score::FOR_COLOR)).unwrap();
        for (score, least) in scores.iter().zip([36.0, 34.0, 34.0, 34.0, 40.0]) {
            let file = compressed(&picture, score.compression);
            let read =
                if file.starts_with(b"DDS") { levels(&file).remove(0) } else { joined(&file) };
            // Rounding the two to 8 bits adds a little noise.
            let psnr = read.psnr(&picture);
            assert!(psnr > least && (psnr - score.psnr).abs() < 0.5, "{score:?}: {psnr}");
        }
    }
}

#[test]
fn the_layers_take_the_bits_that_they_promise() {
    let black = Picture::new([64, 64], Meaning::Color, |_, _| [0.0]);
    let scores = black.as_source(|it| compare(it, &Score::FOR_COLOR)).unwrap();
    let (pixels, coarse, palettes) = (64 * 64, 16 * 16, 2 * 256 + 16);
    assert_eq!(
        Vec::from_iter(scores.iter().map(|score| score.bytes)),
        [
            pixels + 2 * coarse,
            pixels / 2 + coarse + palettes,
            pixels / 2 + 2 * coarse,
            pixels / 2,
            pixels
        ]
    );
    assert!(scores.iter().all(|score| score.psnr == f64::INFINITY));
}

#[test]
fn thin_bright_lines_on_black_stay_bright() {
    let lines =
        Picture::new([32, 32], Meaning::Color, |x, _| [if x % 4 == 0 { 0.9 } else { 0.0 }; 3]);
    assert!(joined(&compressed(&lines, Compression::TwoLayer8)).largest_error(&lines) < 6.0);
}
