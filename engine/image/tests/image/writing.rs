//! What the writers keep of a picture, and how they stop.

use std::sync::atomic::{AtomicUsize, Ordering};

use werkbank_graph::{Cache, Compression, Context, Depth, ExportOptions, Failure, Job};
use werkbank_image::{Band, InputFormat, Meaning, OutputFormat, Source};

use crate::{DDS_PIXELS, Picture, linear, word};

/// Every format, and every compression in its own.
fn every_way() -> impl Iterator<Item = (OutputFormat, ExportOptions)> {
    let compressions = [None].into_iter().chain(Compression::ALL.map(Some));
    let options =
        compressions.map(|compression| ExportOptions { compression, ..Default::default() });
    let ways = options.flat_map(|it| OutputFormat::EXTENSIONS.map(|(_, format)| (format, it)));
    ways.filter(|(format, options)| format.check(options).is_ok())
}

#[test]
fn lossless_formats_keep_every_channel_at_odd_sizes() {
    use OutputFormat::{Dds, Exr, Png, Tga};
    for size in [[1, 1], [4, 2], [2, 4], [37, 515]] {
        for (planes, meaning) in [(1, Meaning::Data), (3, Meaning::Color), (4, Meaning::Color)] {
            let picture = Picture::stone(size, meaning).with_planes(planes);
            for (format, tolerance) in [(Png, 0.501), (Tga, 0.501), (Dds, 0.501), (Exr, 0.001)] {
                let read = Picture::read(&picture.write(format, Default::default()), meaning);
                assert_eq!(read.planes.len(), planes, "{format:?}");
                assert!(read.largest_error(&picture) <= tolerance, "{format:?} at {size:?}");
            }
        }
    }
}

#[test]
fn a_ramp_and_neighbouring_levels_survive_sixteen_bits_and_floats() {
    let options = ExportOptions { depth: Depth::Sixteen, ..Default::default() };
    for format in [OutputFormat::Png, OutputFormat::Dds, OutputFormat::Exr] {
        for meaning in [Meaning::Data, Meaning::Color] {
            let again = |it: Picture| Picture::read(&it.write(format, options), meaning);
            let ramp = again(Picture::new([1024, 1], meaning, |x, _| [(x as f32 + 0.5) / 1024.0]));
            assert!(ramp.planes[0].len() == 1024 && ramp.planes[0].is_sorted_by(|a, b| a < b));
            let pair = again(Picture::new([2, 1], meaning, |x, _| [(32768 + x) as f32 / 65535.0]));
            let levels = Vec::from_iter(pair.planes[0].iter().map(|it| (it * 65535.0).round()));
            assert_eq!(levels, [32768.0, 32769.0], "{format:?}");
        }
    }
}

#[test]
fn exr_holds_colour_as_premultiplied_light_and_data_as_it_is() {
    let pixel = [0.5, 2.0, 0.02, 0.25];
    let light = [linear(0.5) / 4.0, linear(2.0) / 4.0, linear(0.02) / 4.0, 0.25];
    for (meaning, stored) in [(Meaning::Color, light), (Meaning::Data, pixel)] {
        let picture = Picture::new([1, 1], meaning, |_, _| pixel);
        let file = picture.write(OutputFormat::Exr, Default::default());
        let expected = Picture::new([1, 1], meaning, |_, _| stored);
        assert!(Picture::read(&file, Meaning::Data).largest_error(&expected) < 1e-3);
        assert!(Picture::read(&file, meaning).largest_error(&picture) < 1e-3);
        assert_eq!(InputFormat::Exr.shape(&file).unwrap().meaning, Some(meaning));
    }
}

#[test]
fn jpeg_drops_alpha_and_trades_size_for_quality() {
    for planes in [1, 4] {
        let picture = Picture::stone([45, 300], Meaning::Color).with_planes(planes);
        let [low, high] = [30, 98].map(|quality| {
            let file =
                picture.write(OutputFormat::Jpeg, ExportOptions { quality, ..Default::default() });
            let read = Picture::read(&file, Meaning::Color);
            assert_eq!(read.planes.len(), planes.min(3));
            (file.len(), read.psnr(&picture))
        });
        assert!(low.0 < high.0 / 2 && low.1 > 24.0 && high.1 > 42.0, "{low:?}, {high:?}");
    }
    assert!(OutputFormat::Jpeg.check(&ExportOptions { quality: 0, ..Default::default() }).is_err());
}

#[test]
fn only_colour_gets_an_srgb_format() {
    use Compression::{Bc1, Bc3, Bc5, Bc7};
    // The numbers of `DXGI_FORMAT`, and the bytes of 4 × 4 pixels.
    for (compression, data, color, bytes) in [
        (None, 28, 29, 64),
        (Some(Bc1), 71, 72, 8),
        (Some(Bc3), 77, 78, 16),
        (Some(Bc5), 83, 83, 16),
        (Some(Bc7), 98, 99, 16),
    ] {
        let options = ExportOptions { compression, mip_maps: false, ..Default::default() };
        for (meaning, format) in
            [(Meaning::Data, data), (Meaning::Normal, data), (Meaning::Color, color)]
        {
            let file = Picture::stone([4, 4], meaning).write(OutputFormat::Dds, options);
            assert_eq!(
                [word(&file, 128), word(&file, 28), file.len()],
                [format, 1, DDS_PIXELS + bytes]
            );
        }
    }
}

#[test]
fn a_compression_names_the_format_that_holds_it() {
    let options = ExportOptions { compression: Some(Compression::Bc7), ..Default::default() };
    let cause = OutputFormat::Png.check(&options).unwrap_err().to_string();
    assert_eq!(cause, "a file compressed as bc7 must end in .dds");
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let picture = Picture::stone([22, 270], Meaning::Color);
    let pools = [1, 5].map(|it| rayon::ThreadPoolBuilder::new().num_threads(it).build().unwrap());
    for (format, options) in every_way() {
        let [one, five] = pools.each_ref().map(|it| it.install(|| picture.write(format, options)));
        assert!(one == five, "{format:?} with {options:?}");
    }
}

#[test]
fn a_writer_stops_when_it_is_cancelled_and_fails_on_a_full_disk() {
    let picture = Picture::stone([8, 6 * Source::BAND_HEIGHT], Meaning::Color);
    for (format, options) in every_way() {
        let (cache, job, bands) = (Cache::new(0), Job::default(), AtomicUsize::new(0));
        let outcome = picture.as_source(|source| {
            let rows = &|rows| -> Result<Band, Failure> {
                if bands.fetch_add(1, Ordering::Relaxed) == 1 {
                    job.cancel();
                }
                (source.rows)(rows)
            };
            let source = Source { rows, context: &Context::new(&cache, &job), ..*source };
            format.write(&source, &options, &mut Vec::new())
        });
        assert_eq!((outcome, bands.into_inner()), (Err(Failure::Cancelled), 2), "{format:?}");
    }
    let picture = Picture::stone([8, 8], Meaning::Color);
    for (format, options) in every_way() {
        let mut disk = vec![0; picture.write(format, options).len() - 1];
        assert!(picture.as_source(|it| format.write(it, &options, &mut &mut disk[..])).is_err());
    }
}
