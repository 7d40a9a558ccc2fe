//! Compares pictures with those in `screenshots/`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::Image;
use crate::sandbox::build_folder;

/// Our own rasteriser gives the same bits everywhere. Paths are drawn by tiny-skia and meshes by
/// Mesa's software adapter, whose rounding may differ by a level or two between processors.
const TOLERANCE: u16 = 2;

/// That rounding also moves a highlight or one tap of a soft shadow, by up to this, in one pixel of
/// 500. In a few it tips a sample over an edge. Any change of a letter or a line is more.
const FAINT: u16 = 24;
const MOST_TIPPED: usize = 16;

fn look_alike(actual: &Image, golden: &Image) -> bool {
    let [slight, strong] = [TOLERANCE, FAINT].map(|it| difference(actual, golden, it).1);
    strong <= MOST_TIPPED && slight <= actual.size[0] * actual.size[1] / 500
}

fn write_rgb(path: &Path, [width, height]: [usize; 2], rgb: &[u8]) {
    let file = fs::File::create(path).expect("cannot write the difference");
    let mut encoder = png::Encoder::new(file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().and_then(|mut it| it.write_image_data(rgb)).expect("a valid picture");
}

/// The actual picture dimmed, with the pixels that differ in red, and their number.
fn difference(actual: &Image, golden: &Image, tolerance: u16) -> (Vec<u8>, usize) {
    let (mut rgb, mut count) = (Vec::new(), 0);
    for (ours, theirs) in actual.samples().chunks(3).zip(golden.samples().chunks(3)) {
        let differs = ours.iter().zip(theirs).any(|(a, b)| a.abs_diff(*b) > tolerance);
        rgb.extend(if differs { [255, 0, 0] } else { [(ours[1] / 3) as u8; 3] });
        count += usize::from(differs);
    }
    (rgb, count)
}

/// Compares a PNG with `screenshots/<name>`, which it replaces under `WERKBANK_ACCEPT`. The
/// error says where the actual picture and a difference were written.
pub fn compare_with_golden(name: &str, png: &[u8]) -> Result<(), String> {
    let golden_path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../screenshots").join(name);
    let actual = Image::decode(png);
    let golden = fs::read(&golden_path).ok().map(|bytes| Image::decode(&bytes));
    let golden = golden.filter(|it| it.size == actual.size);
    if golden.as_ref().is_some_and(|it| look_alike(&actual, it)) {
        return Ok(());
    }
    let difference = golden.map(|it| difference(&actual, &it, TOLERANCE));
    let accepts = env::var_os("WERKBANK_ACCEPT").is_some();
    let failure: PathBuf = build_folder().join("golden-failures").join(name);
    let path = if accepts { &golden_path } else { &failure };
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, png))
        .expect(name);
    let fault = match difference {
        _ if accepts => return Ok(()),
        None => "is missing or has another size".to_owned(),
        Some((rgb, count)) => {
            write_rgb(&failure.with_extension("difference.png"), actual.size, &rgb);
            format!("differs in {count} pixels")
        }
    };
    Err(format!("{name} {fault}. Look at {}; `./run accept` takes it.", failure.display()))
}
