//! The pixels of a file as it has them, with the channels of a pixel together.

use std::ops::Range;

use crate::{Band, Meaning};

/// What a file's header says of its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The width and the height, the right way up.
    pub size: [usize; 2],
    /// Grey, grey and alpha, RGB, or RGBA.
    pub channels: usize,
    /// 1 or 2 for whole numbers, 4 for floats.
    pub sample_bytes: usize,
    /// What the numbers stand for, if the file tells.
    pub meaning: Option<Meaning>,
}

impl Shape {
    /// Whether the last channel is alpha.
    pub fn has_alpha(self) -> bool {
        self.channels.is_multiple_of(2)
    }

    /// How many planes its bitmap has. Only grey without alpha stays grey.
    pub fn planes(self) -> usize {
        if self.has_alpha() { 4 } else { self.channels }
    }

    /// The channel from which a plane comes.
    pub fn channel_of(self, plane: usize) -> usize {
        if self.channels == 2 { plane / 3 } else { plane }
    }

    /// The memory that its raster takes.
    pub fn bytes(self) -> usize {
        self.samples() * self.sample_bytes
    }

    pub(crate) fn samples(self) -> usize {
        self.size[0] * self.size[1] * self.channels
    }
}

/// Rows from the top.
pub(crate) enum Samples {
    Eight(Vec<u8>),
    Sixteen(Vec<u16>),
    Float(Vec<f32>),
}

impl Samples {
    pub fn zeros(shape: Shape) -> Self {
        match shape.sample_bytes {
            1 => Self::Eight(vec![0; shape.samples()]),
            2 => Self::Sixteen(vec![0; shape.samples()]),
            _ => Self::Float(vec![0.0; shape.samples()]),
        }
    }

    /// For a decoder to fill, in this machine's order of bytes.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Eight(samples) => samples,
            Self::Sixteen(samples) => bytemuck::cast_slice_mut(samples),
            Self::Float(samples) => bytemuck::cast_slice_mut(samples),
        }
    }
}

/// A decoded file.
pub struct Raster {
    shape: Shape,
    samples: Samples,
    range: [f32; 2],
}

impl Raster {
    /// NaN becomes 0 and nothing stays near infinity, so that operators can still sum and square.
    pub(crate) fn new(shape: Shape, mut samples: Samples) -> Self {
        const LARGEST: f32 = 1e12;
        let mut range = [0.0, 1.0];
        if let Samples::Float(floats) = &mut samples {
            for value in floats {
                *value = if value.is_nan() { 0.0 } else { value.clamp(-LARGEST, LARGEST) };
                range = [
                    if *value < range[0] { *value } else { range[0] },
                    if *value > range[1] { *value } else { range[1] },
                ];
            }
        }
        Self { shape, samples, range }
    }

    /// Pixels of 16 bits a channel that no file holds, in rows from the top.
    pub fn of_levels(size: [usize; 2], channels: usize, levels: Vec<u16>) -> Self {
        Self::new(
            Shape { size, channels, sample_bytes: 2, meaning: None },
            Samples::Sixteen(levels),
        )
    }

    /// Its size and channels.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// From 0 to 1, and further where floats go further.
    pub fn range(&self) -> [f32; 2] {
        self.range
    }

    /// Fills `out` with the numbers of a row.
    pub fn read_row(&self, y: usize, out: &mut [f32]) {
        let length = self.shape.size[0] * self.shape.channels;
        let row = y * length..(y + 1) * length;
        match &self.samples {
            Samples::Eight(all) => {
                out.iter_mut().zip(&all[row]).for_each(|(out, &it)| *out = f32::from(it) / 255.0);
            }
            Samples::Sixteen(all) => {
                out.iter_mut().zip(&all[row]).for_each(|(out, &it)| *out = f32::from(it) / 65535.0);
            }
            Samples::Float(all) => out.copy_from_slice(&all[row]),
        }
    }

    /// Some rows, as planes.
    pub fn band(&self, rows: Range<usize>) -> Band {
        let Shape { size: [width, _], channels, .. } = self.shape;
        let mut band = Band::empty(width, self.shape.planes());
        band.planes.iter_mut().for_each(|plane| plane.reserve_exact(width * rows.len()));
        let mut row = vec![0.0; width * channels];
        for y in rows {
            self.read_row(y, &mut row);
            for (plane, out) in band.planes.iter_mut().enumerate() {
                out.extend(row[self.shape.channel_of(plane)..].iter().step_by(channels));
            }
        }
        band
    }
}
