//! Imported pictures: their exact pixels, how they scale, and what is refused.

use std::{fs, path::Path, sync::Arc};

use png::{BitDepth, ColorType};
use werkbank_document::{DataName, Document};
use werkbank_graph::{
    Attachment, Cache, Context, DataSource, Depth, Evaluator, ExportOptions, Failure, Graph, Job,
    Object, Placement, Snapshot, Source, Target,
};
use werkbank_texture::{Bitmap, Channels, Meaning, OutputFormat};

use crate::{document, sample, with_context};

#[derive(Debug)]
struct OneFile(Attachment);

impl DataSource for OneFile {
    fn fetch(&self, name: &DataName) -> Result<Vec<u8>, Failure> {
        assert_eq!(*name, self.0.name);
        Ok(self.0.bytes.clone())
    }
}

const BODY: &str = "[graph]\nroot = \"picture\"\n[op.picture]\nkind = 'texture.picture'\n\
                    data = \"picture\"\ncontent = 'auto'\nedges = 'wrap'";

/// A texture of the data that importing gives, with one text in its body replaced.
fn import(file: &[u8], [from, to]: [&str; 2]) -> Result<(Document, Snapshot), Failure> {
    let importer = werkbank_catalog::registry().importers()[0];
    assert!((importer.recognise)(file)?);
    let data = importer.run(file.into(), &())?.data.remove(0);
    let body = BODY.replacen(from, to, 1);
    let document = document(&format!("[data]\n{} = '{}'\n{body}", data.alias, data.name));
    let snapshot = Snapshot::from_iter([Source::new("test.frd", document.clone())]);
    Ok((document, snapshot.with_data(Arc::new(OneFile(data)))))
}

fn picture_with(file: &[u8], change: [&str; 2]) -> Bitmap {
    let (document, snapshot) = import(file, change).unwrap();
    let mut evaluator = Evaluator::new(&werkbank_catalog::registry(), &snapshot);
    let object =
        with_context(|it| evaluator.evaluate(&Target::root(document.header().guid), 0.0, it));
    object.unwrap().downcast::<Bitmap>().unwrap().clone()
}

fn picture(file: &[u8]) -> Bitmap {
    picture_with(file, ["", ""])
}

fn encode([width, height]: [u32; 2], color: ColorType, samples: &[u16]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(color);
    encoder.set_depth(BitDepth::Sixteen);
    let bytes: Vec<_> = samples.iter().flat_map(|sample| sample.to_be_bytes()).collect();
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
    file
}

fn levels(plane: &[f32]) -> Vec<u16> {
    plane.iter().map(|value| (value * 65535.0).round() as u16).collect()
}

/// `pngsuite.txt` has, for each file, a checksum of the 16-bit RGBA that PyPNG decodes.
#[test]
fn the_png_suite_gives_the_pixels_of_another_decoder() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples/png");
    if !folder.exists() {
        return eprintln!("skipped: there is no {}", folder.display());
    }
    for expected in include_str!("pngsuite.txt").lines() {
        let name = expected.split(' ').next().unwrap();
        let bitmap = picture(&fs::read(folder.join(name)).unwrap());
        let [width, height] = bitmap.natural_size();
        let planes: Vec<_> =
            sample(&bitmap, [width, height]).planes().iter().map(|it| levels(it)).collect();
        let rgba = (0..planes[0].len()).flat_map(|at| {
            let color = |channel: usize| planes[channel.min(planes.len() - 1)][at];
            [color(0), color(1), color(2), planes.get(3).map_or(u16::MAX, |alpha| alpha[at])]
        });
        let sum = rgba.fold(0_u64, |sum, it| sum.wrapping_mul(1_000_003).wrapping_add(it.into()));
        assert_eq!(format!("{name} {width}x{height} {sum:016x}"), expected);
    }
}

#[test]
fn every_level_of_sixteen_bits_survives() {
    let all = Vec::from_iter(0..=u16::MAX);
    let bitmap = picture(&encode([512, 128], ColorType::Grayscale, &all));
    assert_eq!((bitmap.channels(), bitmap.meaning()), (Channels::Grey, Meaning::Data));
    assert_eq!(levels(&sample(&bitmap, bitmap.natural_size()).planes()[0]), all);
}

#[test]
fn a_size_of_done_comes_before_the_own() {
    let file = encode([3, 2], ColorType::Grayscale, &[0; 6]);
    assert_eq!(picture(&file).natural_size(), [3, 2]);
    let done =
        "root = 'end'\n[op.end]\nkind = 'texture.done'\nin.source = 'picture'\nsize = [8, 9]";
    assert_eq!(picture_with(&file, ["root = \"picture\"", done]).natural_size(), [8, 9]);
}

#[test]
fn a_wave_stays_that_wave_at_any_size() {
    let wave = |at: usize, side: u32| {
        0.5 + 0.4 * ((at as f32 + 0.5) / side as f32 * std::f32::consts::TAU).sin()
    };
    let across = levels(&Vec::from_iter((0..64).map(|at| wave(at, 64))));
    for turn in [|size: [u32; 2]| size, |[width, height]: [u32; 2]| [height, width]] {
        let bitmap = picture(&encode(turn([64, 1]), ColorType::Grayscale, &across));
        for side in [16, 37, 63, 65, 128, 1000] {
            for (at, value) in sample(&bitmap, turn([side, 1])).planes()[0].iter().enumerate() {
                assert!((value - wave(at, side)).abs() < 1e-3, "{value} at {at} of {side}");
            }
        }
    }
}

#[test]
fn fine_stripes_shrink_to_grey() {
    let bitmap = picture(&encode([300, 1], ColorType::Grayscale, &[0, u16::MAX].repeat(150)));
    for size in [[1, 1], [2, 4], [37, 3], [75, 1]] {
        assert!(sample(&bitmap, size).planes()[0].iter().all(|value| (value - 0.5).abs() < 0.002));
    }
}

#[test]
fn white_next_to_transparent_black_stays_white_unless_it_is_data() {
    let pixels = [[u16::MAX; 2], [0; 2]].map(|pixel| pixel.repeat(4)).concat();
    let file = encode([8, 1], ColorType::GrayscaleAlpha, &pixels);
    for size in [[1, 1], [3, 2], [29, 1]] {
        let page = sample(&picture(&file), size);
        let [red, _, _, alpha] = page.planes() else { panic!("the alpha is lost") };
        assert!(red.iter().zip(alpha).all(|(&red, &alpha)| red == 1.0 || alpha < 0.001));
        let data = sample(&picture_with(&file, ["auto", "data"]), size);
        assert_eq!((&data.planes()[0], &data.planes()[3]), (alpha, alpha));
    }
}

/// A quarter of a pixel off centre, the weights are -9, 111, 29 and -3 in 128. This pins the filter
/// and what each kind of edge reads.
#[test]
fn doubling_has_the_weights_of_catmull_rom() {
    let [a, b, c, d] = [12_800, 25_600, 51_200, 38_400];
    let file = encode([4, 1], ColorType::Grayscale, &[a, b, c, d]);
    for (edges, [near, far]) in [("wrap", [d, c]), ("clamp", [a, a]), ("mirror", [a, b])] {
        let first = levels(&sample(&picture_with(&file, ["wrap", edges]), [8, 1]).planes()[0])[0];
        assert_eq!(first, 111 * (a / 128) + 29 * (near / 128) - 9 * (b / 128) - 3 * (far / 128));
    }
}

#[test]
fn every_truncation_and_every_flipped_byte_is_refused() {
    let file = encode([9, 7], ColorType::Rgb, &Vec::from_iter((0..189).map(|it| it * 331)));
    for at in 8..file.len() {
        let cause = import(&file[..at], ["", ""]).unwrap_err().to_string();
        assert!(cause.contains("truncated"), "cut at {at}: {cause}");
        let mut flipped = file.clone();
        flipped[at] ^= 0x10;
        assert!(import(&flipped, ["", ""]).is_err(), "flipped at {at}");
    }
}

#[test]
fn a_header_alone_shows_a_size_past_the_limit() {
    let header = |width, height| {
        let mut file = Vec::new();
        drop(png::Encoder::new(&mut file, width, height).write_header().unwrap());
        file
    };
    let recognise = werkbank_catalog::registry().importers()[0].recognise;
    for [width, height] in [[16_385, 1], [1, 16_385], [2_000_000_000, 2_000_000_000]] {
        let cause = recognise(&header(width, height)).unwrap_err().to_string();
        assert!(
            cause.contains(&format!("{width} × {height}")) && cause.contains("16384"),
            "{cause}"
        );
    }
    assert!(import(&header(16_384, 16_384), ["", ""]).is_err());
}

#[test]
fn a_picture_is_never_blank_and_its_data_goes_with_it() {
    let (file, registry) =
        (encode([1, 1], ColorType::Grayscale, &[0]), werkbank_catalog::registry());
    let read = |change| {
        let (document, snapshot) = import(&file, change).unwrap();
        Graph::read(&registry, &snapshot, document.header().guid).unwrap()
    };
    let graph = read(["", ""]);
    let blank = registry.declaration("texture.picture").unwrap();
    assert!(graph.add_operator(blank, &Placement::Loose, &mut || 0).is_err());
    let data_after_deleting = |graph: Graph| {
        let mut document = graph.document().clone();
        document.apply(&graph.delete(&["picture"]).unwrap().patch).unwrap();
        document.header().data.len()
    };
    assert_eq!(data_after_deleting(graph), 0);
    let twice = "[op.other]\nkind = 'texture.picture'\ndata = 'picture'\n[op.picture]";
    assert_eq!(data_after_deleting(read(["[op.picture]", twice])), 1);
    let misspelt = read(["data = \"picture\"", "data = 'pictur'"]);
    assert!(misspelt.problems().next().unwrap().cause.ends_with("did you mean `picture`?"));
}

#[test]
fn at_its_own_size_a_picture_is_written_without_a_page_of_floats() {
    let samples = Vec::from_iter((0..300 * 300 * 2).map(|it| (it * 7) as u16));
    let bitmap = picture(&encode([300, 300], ColorType::GrayscaleAlpha, &samples));
    let (cache, job, mut file) = (Cache::default(), Job::default(), Vec::new());
    let options = ExportOptions { depth: Depth::Sixteen, ..Default::default() };
    bitmap.write(OutputFormat::Png, &options, &Context::new(&cache, &job), &mut file).unwrap();
    assert!(cache.used() < 2 * size_of_val(&samples[..]));
    assert!(sample(&picture(&file), [300, 300]) == sample(&bitmap, [300, 300]));
}
