//! Measures what each compression costs in bytes and loses in quality.

use werkbank_graph::{Compression, Failure};

use crate::band::{Band, Source, to_u8};
use crate::{BlockFormat, DetailFormat, Meaning, TwoLayers};

/// How one compression does with one picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// Which one.
    pub compression: Compression,
    /// The bytes of its pixels and palettes, without headers or mip-maps.
    pub bytes: usize,
    /// The peak signal-to-noise ratio of red, green and blue at 8 bits, in decibels. It is
    /// infinite where nothing is lost.
    pub psnr: f64,
}

impl Score {
    /// The compressions that suit opaque colour.
    pub const FOR_COLOR: [Compression; 5] = [
        Compression::TwoLayer8,
        Compression::TwoLayer4,
        Compression::TwoLayerBc1,
        Compression::Bc1,
        Compression::Bc7,
    ];

    /// The PSNR with its unit.
    pub fn quality(&self) -> String {
        if self.psnr.is_finite() { format!("{:.1} dB", self.psnr) } else { "exact".into() }
    }

    /// Lines for a typeface whose letters are all as wide, under a heading with the picture's size.
    pub fn table(scores: &[Self], [width, height]: [u32; 2]) -> Vec<String> {
        let line = |[name, bytes, bits, psnr]: [&str; 4]| {
            format!("{name:13} {bytes:>9} {bits:>10} {psnr:>8}")
        };
        let lines = scores.iter().map(|score @ Self { compression, bytes, .. }| {
            let bits = format!("{:.2}", 8.0 * *bytes as f64 / f64::from(width * height));
            line([compression.name(), &bytes.to_string(), &bits, &score.quality()])
        });
        let heading = line([&format!("{width} × {height}"), "bytes", "bits/pixel", "PSNR"]);
        [heading].into_iter().chain(lines).collect()
    }
}

/// Scores each of the compressions. Two layers have no alpha, so none gets any.
pub fn compare(source: &Source, compressions: &[Compression]) -> Result<Vec<Score>, Failure> {
    let score = |compression| {
        let mut squares = 0;
        let mut measure = |round_trip: &(dyn Fn(usize, &Band) -> Result<Band, Failure> + Sync)| {
            source.stream(
                |top, mut band| {
                    band.planes.truncate(3);
                    Ok(squared_error(&band, &round_trip(top, &band)?))
                },
                |error| {
                    squares += error;
                    Ok(())
                },
            )
        };
        let bytes = if let Some(format) = BlockFormat::of(compression) {
            // BC5 gives normals their blue back.
            let meaning = if format == BlockFormat::Bc5 { source.meaning } else { Meaning::Data };
            measure(&|_, band| format.round_trip(band, meaning, source.context))?;
            format.bytes(source.size)
        } else {
            let detail = DetailFormat::of(compression).unwrap_or(DetailFormat::EightBits);
            let layers = TwoLayers::new(source, detail)?;
            measure(&|top, band| layers.round_trip(top, band, source.context))?;
            detail.bytes(source.size)
        };
        let mean = squares as f64 / (3 * source.size[0] * source.size[1]) as f64;
        Ok(Score { compression, bytes, psnr: 10.0 * libm::log10(255.0 * 255.0 / mean) })
    };
    compressions.iter().copied().map(score).collect()
}

fn squared_error(a: &Band, b: &Band) -> u64 {
    let [a, b] = [a, b].map(|it| it.pack(|[red, green, blue, _]| [red, green, blue].map(to_u8)));
    a.into_iter().zip(b).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum()
}
