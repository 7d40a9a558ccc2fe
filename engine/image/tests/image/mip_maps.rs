//! The smaller levels of a DDS file, which is taken apart here by its specification.

use werkbank_graph::{Depth, ExportOptions};
use werkbank_image::{Meaning, OutputFormat};

use crate::{DDS_PIXELS, Picture, linear, word};

fn levels(picture: &Picture) -> Vec<Picture> {
    let options = ExportOptions { depth: Depth::Sixteen, ..Default::default() };
    let file = picture.write(OutputFormat::Dds, options);
    let mut samples = file[DDS_PIXELS..].as_chunks().0.iter().map(|&it| u16::from_le_bytes(it));
    let levels = Vec::from_iter((0..word(&file, 28)).map(|level| {
        let size = [16, 12].map(|at| (word(&file, at) >> level).max(1));
        let pixel = |_, _| [(); 4].map(|()| f32::from(samples.next().unwrap()) / 65535.0);
        Picture::new(size, picture.meaning, pixel)
    }));
    assert!(samples.next().is_none() && levels[levels.len() - 1].size == [1, 1]);
    levels
}

/// The one pixel that is made of these two.
fn mean_of(pair: [[f32; 4]; 2], meaning: Meaning) -> [f32; 4] {
    let levels = levels(&Picture::new([2, 1], meaning, |x, _| pair[x]));
    levels[1].planes.concat().try_into().unwrap()
}

#[track_caller]
fn assert_near(actual: [f32; 4], expected: [f32; 4]) {
    assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{actual:?}");
}

#[test]
fn each_pixel_is_the_mean_of_the_area_that_it_covers() {
    let mut random = fastrand::Rng::with_seed(5);
    let sizes = [[1, 1], [1, 9], [9, 1], [16, 512], [3, 513], [7, 1023], [10, 771]];
    for size in sizes {
        let levels =
            levels(&Picture::new(size, Meaning::Data, |_, _| [(); 4].map(|()| random.f32())));
        for [above, level] in levels.array_windows() {
            let overlaps = |axis: usize, at: usize| {
                let step = above.size[axis] as f64 / level.size[axis] as f64;
                let (from, to) = (at as f64 * step, (at + 1) as f64 * step);
                let share = move |it: usize| (to.min(it as f64 + 1.0) - from.max(it as f64)) / step;
                (0..above.size[axis]).map(move |it| (it, share(it) as f32)).filter(|it| it.1 > 0.0)
            };
            let expected = Picture::new(level.size, Meaning::Data, |x, y| {
                let cells =
                    || overlaps(1, y).flat_map(|row| overlaps(0, x).map(move |it| (it, row)));
                [0, 1, 2, 3].map(|plane| {
                    let value = |x: usize, y: usize| above.planes[plane][y * above.size[0] + x];
                    cells().map(|((x, across), (y, down))| value(x, y) * across * down).sum()
                })
            });
            assert!(level.largest_error(&expected) < 0.01, "{:?} of {size:?}", level.size);
        }
    }
}

#[test]
fn colour_is_averaged_as_light_and_weighted_by_alpha() {
    let grey = mean_of([[0.0, 0.0, 0.0, 1.0], [1.0; 4]], Meaning::Color);
    assert_near(grey.map(linear), [0.5, 0.5, 0.5, 1.0]);
    assert_near(mean_of([[0.0; 4], [1.0; 4]], Meaning::Color), [1.0, 1.0, 1.0, 0.5]);
    let hidden = [0.2, 0.4, 0.6, 0.0];
    assert_near(mean_of([hidden; 2], Meaning::Color), hidden);
}

#[test]
fn a_mask_whose_alpha_is_zero_keeps_its_other_channels() {
    let mean = mean_of([[1.0, 0.2, 0.0, 0.0], [0.0, 0.4, 0.5, 1.0]], Meaning::Data);
    assert_near(mean, [0.5, 0.3, 0.25, 0.5]);
}

#[test]
fn normals_keep_their_length() {
    let [left, right] = [0.2, 0.8].map(|red| [red, 0.5, 0.9, 1.0]);
    assert_near(mean_of([left, right], Meaning::Normal), [0.5, 0.5, 1.0, 1.0]);
    let diagonal = 0.5 + 0.125_f32.sqrt();
    let mean = mean_of([[1.0, 0.5, 0.5, 1.0], [0.5, 0.5, 1.0, 1.0]], Meaning::Normal);
    assert_near(mean, [diagonal, 0.5, diagonal, 1.0]);
}
