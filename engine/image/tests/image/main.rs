//! Image files through the public API, against formulas and other programs.

mod compression;
mod jpeg_damage;
mod mip_maps;
mod reading;
mod writing;

use werkbank_graph::{Cache, Context, ExportOptions, Job};
use werkbank_image::{Band, InputFormat, Meaning, OutputFormat, Source};

/// All of a picture, in memory.
#[derive(Clone, Debug, PartialEq)]
struct Picture {
    size: [usize; 2],
    planes: Vec<Vec<f32>>,
    meaning: Meaning,
}

impl Picture {
    fn new<const N: usize>(
        size @ [width, height]: [usize; 2],
        meaning: Meaning,
        mut pixel: impl FnMut(usize, usize) -> [f32; N],
    ) -> Self {
        let pixels = Vec::from_iter((0..width * height).map(|at| pixel(at % width, at / width)));
        let planes = (0..N).map(|plane| pixels.iter().map(|it| it[plane]).collect()).collect();
        Self { size, planes, meaning }
    }

    /// Coloured waves that tile, under a grain that changes only the brightness.
    fn stone(size: [usize; 2], meaning: Meaning) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        Self::new(size, meaning, |x, y| {
            let wave = |at: usize, side| (at as f32 / side as f32 * std::f32::consts::TAU).sin();
            let (across, down, grain) = (wave(x, size[0]), wave(y, size[1]), random.f32());
            let color = [0.6 + 0.2 * across, 0.5 + 0.2 * down, 0.3 - 0.1 * across];
            let [red, green, blue] = color.map(|it| it * (0.85 + 0.3 * grain));
            [red, green, blue, 0.8 + 0.2 * down]
        })
    }

    fn with_planes(mut self, planes: usize) -> Self {
        self.planes.truncate(planes);
        self
    }

    fn read(file: &[u8], meaning: Meaning) -> Self {
        let raster = InputFormat::of(file).unwrap().decode(file, meaning).unwrap();
        let size = raster.shape().size;
        Self { size, planes: raster.band(0..size[1]).planes, meaning }
    }

    fn as_source<T>(&self, work: impl FnOnce(&Source) -> T) -> T {
        let (cache, job) = (Cache::new(0), Job::default());
        work(&Source {
            size: self.size,
            planes: self.planes.len(),
            meaning: self.meaning,
            rows: &|rows| {
                assert!(rows.len() <= Source::BAND_HEIGHT);
                Ok(Band::cut(&self.planes, self.size[0], rows))
            },
            context: &Context::new(&cache, &job),
        })
    }

    fn write(&self, format: OutputFormat, options: ExportOptions) -> Vec<u8> {
        let mut file = Vec::new();
        self.as_source(|source| format.write(source, &options, &mut file)).unwrap();
        file
    }

    /// The differences in the planes that both have, in levels of 8 bits.
    fn errors(&self, other: &Self) -> impl Iterator<Item = f32> {
        assert_eq!(self.size, other.size);
        let pairs = self.planes.iter().flatten().zip(other.planes.iter().flatten());
        pairs.map(|(a, b)| (a - b).abs() * 255.0)
    }

    fn largest_error(&self, other: &Self) -> f32 {
        self.errors(other).max_by(f32::total_cmp).unwrap()
    }

    fn psnr(&self, other: &Self) -> f64 {
        let squares = Vec::from_iter(self.errors(other).map(|it| f64::from(it * it)));
        10.0 * (255.0 * 255.0 * squares.len() as f64 / squares.iter().sum::<f64>()).log10()
    }
}

/// A word of a DDS header. The width is at 16, the levels at 28, and the DXGI format at 128.
fn word(file: &[u8], at: usize) -> usize {
    u32::from_le_bytes(*file[at..].first_chunk().unwrap()) as usize
}

/// Where the pixels of a DDS file with the header of Direct3D 10 begin.
const DDS_PIXELS: usize = 148;

fn linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}
