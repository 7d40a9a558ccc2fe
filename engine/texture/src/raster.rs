//! The pixels of a file as it has them: whole numbers, with the channels of a pixel together.

use werkbank_graph::Depth;

use crate::page::Size;

/// What a file's header says of its pixels.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub size: Size,
    /// Grey, grey and alpha, RGB, or RGBA.
    pub channels: usize,
    pub depth: Depth,
}

impl Shape {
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

    pub fn row_bytes(self) -> usize {
        self.size.width * self.channels * if self.depth == Depth::Eight { 1 } else { 2 }
    }
}

/// Rows from the top. Of 16 bits, the high byte comes first.
pub(crate) struct Raster {
    pub shape: Shape,
    pub bytes: Vec<u8>,
}

impl Raster {
    /// Fills `out` with the numbers of a row, from 0 to 1.
    pub fn read_row(&self, y: usize, out: &mut [f32]) {
        let row = &self.bytes[y * self.shape.row_bytes()..][..self.shape.row_bytes()];
        match self.shape.depth {
            Depth::Eight => {
                out.iter_mut().zip(row).for_each(|(out, &byte)| *out = f32::from(byte) / 255.0);
            }
            Depth::Sixteen => {
                for (out, &bytes) in out.iter_mut().zip(row.as_chunks().0) {
                    *out = f32::from(u16::from_be_bytes(bytes)) / 65535.0;
                }
            }
        }
    }
}
