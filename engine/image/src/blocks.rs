//! Block compression, on all threads. Each block is compressed by itself, so their number changes
//! no byte.

use dds::{ColorFormat, DecodeOptions, EncodeOptions, Format, ImageView, ImageViewMut, Size};
use rayon::prelude::*;
use werkbank_graph::{Compression, Context, Failure, choice};

use crate::band::{Band, Meaning, to_u8};
use crate::read::blue_of_normal;

pub(crate) const BLOCK_SIDE: usize = 4;

choice! {
    /// A way to store each 4 × 4 pixels in a fixed number of bytes.
    BlockFormat {
        /// 4 bits a pixel. Colour is cut out where alpha is below a half, and data loses its alpha.
        Bc1 = "bc1",
        /// 8 bits a pixel: the colour of BC1, with smooth alpha.
        Bc3 = "bc3",
        /// 8 bits a pixel for red and green alone, as normals need.
        Bc5 = "bc5",
        /// 8 bits a pixel. It is the best, and the slowest to make.
        Bc7 = "bc7",
    }
}

impl BlockFormat {
    pub(crate) fn of(compression: Compression) -> Option<Self> {
        match compression {
            Compression::Bc1 => Some(Self::Bc1),
            Compression::Bc3 => Some(Self::Bc3),
            Compression::Bc5 => Some(Self::Bc5),
            Compression::Bc7 => Some(Self::Bc7),
            _ => None,
        }
    }

    /// The bytes that a picture of this size takes.
    pub(crate) fn bytes(self, size: [usize; 2]) -> usize {
        let [columns, rows] = size.map(|side| side.div_ceil(BLOCK_SIDE));
        columns * rows * if self == Self::Bc1 { 8 } else { 16 }
    }

    /// How many planes are left of a picture's. Grey comes back tinted, so it has three.
    pub fn planes(self, planes: usize, meaning: Meaning) -> usize {
        let keeps_alpha = match self {
            Self::Bc1 => meaning == Meaning::Color,
            Self::Bc5 => false,
            Self::Bc3 | Self::Bc7 => true,
        };
        if planes == 4 && keeps_alpha { 4 } else { 3 }
    }

    /// What a graphics card reads of a band once it is compressed. BC5 normals get their blue.
    pub fn round_trip(
        self,
        band: &Band,
        meaning: Meaning,
        context: &Context,
    ) -> Result<Band, Failure> {
        let blocks = self.encode(band, meaning, context)?;
        let mut pixels = vec![[0; 4]; band.planes[0].len()];
        let size = Size::new(band.width as u32, band.height() as u32);
        let view = ImageViewMut::new(pixels.as_flattened_mut(), size, ColorFormat::RGBA_U8);
        let view = view.expect("there are as many pixels as the size says");
        dds::decode(&mut &blocks[..], view, self.format(), &DecodeOptions::default())
            .map_err(|error| Failure::new(error.to_string()))?;
        Ok(Band::from_fn(band.size(), self.planes(band.planes.len(), meaning), |x, y| {
            let mut pixel = pixels[y * band.width + x].map(|byte| f32::from(byte) / 255.0);
            if (self, meaning) == (Self::Bc5, Meaning::Normal) {
                pixel[2] = f32::from(to_u8(blue_of_normal([pixel[0], pixel[1]]))) / 255.0;
            }
            pixel
        }))
    }

    /// The blocks of a band, row after row.
    pub fn encode(
        self,
        band: &Band,
        meaning: Meaning,
        context: &Context,
    ) -> Result<Vec<u8>, Failure> {
        let is_opaque = self.planes(band.planes.len(), meaning) < 4;
        let pixels = band.pack(|[red, green, blue, alpha]| {
            [red, green, blue, if is_opaque { 1.0 } else { alpha }].map(to_u8)
        });
        let mut blocks = vec![0; self.bytes(band.size())];
        let rows_of_blocks = blocks.par_chunks_mut(self.bytes([band.width, BLOCK_SIDE]));
        rows_of_blocks.zip(pixels.par_chunks(4 * band.width * BLOCK_SIDE)).try_for_each(
            |(mut blocks, pixels)| {
                context.check()?;
                let size = Size::new(band.width as u32, (pixels.len() / 4 / band.width) as u32);
                let view = ImageView::new(pixels, size, ColorFormat::RGBA_U8);
                let view = view.expect("there are as many pixels as the size says");
                dds::encode(&mut blocks, view, self.format(), None, &EncodeOptions::default())
                    .map_err(|error| Failure::new(error.to_string()))
            },
        )?;
        Ok(blocks)
    }

    fn format(self) -> Format {
        match self {
            Self::Bc1 => Format::BC1_UNORM,
            Self::Bc3 => Format::BC3_UNORM,
            Self::Bc5 => Format::BC5_UNORM,
            Self::Bc7 => Format::BC7_UNORM,
        }
    }
}
