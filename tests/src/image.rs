//! PNG files as numbers.

use std::io::Cursor;

/// A decoded PNG.
pub struct Image {
    /// The width and height.
    pub size: [usize; 2],
    /// The number of channels.
    pub channels: usize,
    /// The largest value of a sample: 255 or 65535.
    pub full_scale: f64,
    samples: Vec<u16>,
}

impl Image {
    /// Decodes a file's bytes.
    pub fn decode(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().expect("not a PNG");
        let mut data = vec![0; reader.output_buffer_size().expect("too large")];
        let info = reader.next_frame(&mut data).expect("a broken PNG");
        let (full_scale, samples) = match info.bit_depth {
            png::BitDepth::Sixteen => {
                (65535.0, data.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect())
            }
            _ => (255.0, data.into_iter().map(u16::from).collect()),
        };
        let size = [info.width as usize, info.height as usize];
        Self { size, channels: info.color_type.samples(), full_scale, samples }
    }

    /// All samples, pixel by pixel in rows from the top.
    pub fn samples(&self) -> &[u16] {
        &self.samples
    }

    /// One channel from 0 to 1, in rows from the top.
    pub fn plane(&self, channel: usize) -> Vec<f64> {
        let samples = self.samples[channel..].iter().step_by(self.channels);
        samples.map(|&sample| f64::from(sample) / self.full_scale).collect()
    }
}
