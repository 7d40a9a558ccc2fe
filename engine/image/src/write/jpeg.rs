//! Writes JPEG files. Their encoder asks for the rows, where the others are handed them.

use std::cell::{OnceCell, RefCell};
use std::io::{self, BufWriter, Write};

use jpeg_encoder::{Encoder, ImageBuffer, JpegColorType, SamplingFactor, rgb_to_ycbcr};
use werkbank_graph::Failure;

use crate::band::{Source, to_u8};

/// Alpha is left out, and the colours stay as they are.
pub(super) fn write(source: &Source, quality: u8, out: &mut dyn Write) -> Result<(), Failure> {
    let failure = OnceCell::new();
    let mut out = BufWriter::new(UntilFailure { out, failure: &failure });
    let mut encoder = Encoder::new(&mut out, quality);
    // Halving the colour would ruin normals and packed channels.
    encoder.set_sampling_factor(SamplingFactor::F_1_1);
    let outcome =
        encoder.encode_image(Rows { source, band: RefCell::default(), failure: &failure });
    let outcome = outcome.map_err(io::Error::other).and_then(|()| out.flush());
    drop(out);
    failure.into_inner().map_or_else(|| Ok(outcome?), Err)
}

struct Rows<'a> {
    source: &'a Source<'a>,
    /// The first row and the pixels of the band that was last asked for.
    band: RefCell<Option<(usize, Vec<u8>)>>,
    failure: &'a OnceCell<Failure>,
}

impl Rows<'_> {
    fn channels(&self) -> usize {
        self.source.planes.min(3)
    }

    fn pixels(&self, top: usize) -> Vec<u8> {
        match self.source.band(top) {
            Ok(band) if self.channels() == 1 => band.interleave(&[0], |value| [to_u8(value)]),
            Ok(band) => band.pack(|[red, green, blue, _]| {
                rgb_to_ycbcr(to_u8(red), to_u8(green), to_u8(blue)).into()
            }),
            Err(failure) => {
                self.failure.get_or_init(|| failure);
                vec![0; Source::BAND_HEIGHT * self.source.size[0] * self.channels()]
            }
        }
    }
}

impl ImageBuffer for Rows<'_> {
    fn get_jpeg_color_type(&self) -> JpegColorType {
        if self.channels() == 1 { JpegColorType::Luma } else { JpegColorType::Ycbcr }
    }

    fn width(&self) -> u16 {
        self.source.size[0] as u16
    }

    fn height(&self) -> u16 {
        self.source.size[1] as u16
    }

    fn fill_buffers(&self, y: u16, buffers: &mut [Vec<u8>; 4]) {
        let (y, channels) = (usize::from(y), self.channels());
        let (top, length) = (y - y % Source::BAND_HEIGHT, self.source.size[0] * channels);
        let mut band = self.band.borrow_mut();
        band.take_if(|(held, _)| *held != top);
        let (_, pixels) = band.get_or_insert_with(|| (top, self.pixels(top)));
        let row = &pixels[(y - top) * length..][..length];
        for (channel, buffer) in buffers.iter_mut().take(channels).enumerate() {
            buffer.extend(row[channel..].iter().step_by(channels));
        }
    }
}

/// Only a failed write stops the encoder, so this turns a failed band into one.
struct UntilFailure<'a> {
    out: &'a mut dyn Write,
    failure: &'a OnceCell<Failure>,
}

impl Write for UntilFailure<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.failure.get() {
            Some(_) => Err(io::ErrorKind::Other.into()),
            None => self.out.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
