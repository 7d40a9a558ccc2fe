//! JPEG files that have their end marker, sound and damaged in the middle.

use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use werkbank_image::{InputFormat, Meaning};

use crate::Picture;
use crate::reading::{foreign, refusal};

/// A stone in every way that the encoder can lay out its scans.
fn layouts(size @ [width, height]: [usize; 2]) -> impl Iterator<Item = Vec<u8>> {
    let stone = Picture::stone(size, Meaning::Color);
    (0..48).map(move |choices: usize| {
        let [is_grey, is_progressive, is_optimized, restarts] =
            [1, 2, 4, 8].map(|bit| choices & bit != 0);
        let (planes, color) = if is_grey { (1, ColorType::Luma) } else { (3, ColorType::Rgb) };
        let level = |at: usize| (stone.planes[at % planes][at / planes] * 255.0) as u8;
        let (pixels, mut file) = (Vec::from_iter((0..width * height * planes).map(level)), vec![]);
        let mut encoder = Encoder::new(&mut file, 92);
        let samplings = [SamplingFactor::F_1_1, SamplingFactor::F_2_1, SamplingFactor::F_2_2];
        encoder.set_sampling_factor(samplings[choices / 16]);
        encoder.set_progressive(is_progressive);
        encoder.set_optimized_huffman_tables(is_optimized && !restarts);
        encoder.set_restart_interval(if restarts { 7 } else { 0 });
        encoder.encode(&pixels, width as u16, height as u16, color).unwrap();
        file
    })
}

#[test]
fn sound_files_import_whatever_cameras_add_to_them() {
    let others = ["baseline.jpg", "progressive.jpg", "turned.jpg", "progressive_bark.jpg"];
    let own = [[1, 1], [17, 33], [100, 41]].into_iter().flat_map(layouts);
    for (number, file) in others.map(foreign).into_iter().chain(own).enumerate() {
        let (start, body, end) = (&file[..2], &file[2..file.len() - 2], &file[file.len() - 2..]);
        let thumbnail =
            [&b"\xff\xe1\0\x10Exif\0\0"[..], b"\xff\xd8\xff\xda\0\x02\xff\xd9"].concat();
        let habits: [&[&[u8]]; 6] = [
            &[&file],
            &[&file, b"a video follows", &file[..file.len() / 2]],
            &[start, &thumbnail, body, end],
            &[start, body, &[0; 500], end],
            &[start, body, &[0xff; 500], end],
            &[start, body, b"stray", end],
        ];
        for (habit, parts) in habits.into_iter().enumerate() {
            assert_eq!(refusal(&parts.concat()), None, "file {number}, habit {habit}");
        }
    }
}

#[test]
fn a_stretch_that_is_lost_doubled_or_overwritten_is_refused() {
    let mut random = fastrand::Rng::with_seed(5);
    let files = Vec::from_iter(layouts([120, 104]).chain([foreign("progressive_bark.jpg")]));
    for kind in ["lost", "doubled", "zeroed", "overwritten"] {
        let mut unnoticed = 0;
        for file in files.iter().flat_map(|file| [file; 4]) {
            let start = random.usize(file.len() / 3..file.len() - 600);
            let (before, stretch, after) =
                (&file[..start], &file[start..start + 512], &file[start + 512..]);
            let instead = match kind {
                "lost" => vec![],
                "doubled" => stretch.repeat(2),
                "zeroed" => vec![0; 512],
                _ => Vec::from_iter((0..512).map(|_| random.u8(..0xff))),
            };
            unnoticed += usize::from(refusal(&[before, &instead, after].concat()).is_none());
        }
        // Other bytes may happen to hold as many blocks.
        let allowed = if kind == "lost" { 0 } else { 4 * files.len() / 10 };
        assert!(unnoticed <= allowed, "{kind}: {unnoticed}");
    }
}

#[test]
fn the_refusal_names_the_cause_and_an_imported_file_still_opens() {
    let file = layouts([120, 104]).next().unwrap();
    let (front, back) = file.split_at(file.len() / 2);
    let [short, long] = [[front, &back[900..]], [front, &file[front.len() - 900..]]];
    for (parts, cause) in [
        (short, "a part of its pixel data is missing"),
        (long, "it has more pixel data than its size takes"),
    ] {
        let file = parts.concat();
        assert_eq!(refusal(&file).unwrap(), format!("the JPEG file is damaged: {cause}"));
        assert!(InputFormat::Jpeg.decode(&file, Meaning::Color).is_ok());
    }
}
