//! Bitmaps whose pixels are kept by another crate, as those of a painting are.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rayon::prelude::*;
use werkbank_graph::{Context, Failure, Key};
use werkbank_image::Raster;

use crate::{
    Bitmap, Edges, Meaning, Page, Size,
    kernels::{StoredKernel, resample::Resampling},
    pixel::Pixel,
    plan::check_memory,
};

/// What is known of stored pixels before they are read.
#[derive(Clone, Copy, Debug)]
pub struct StoredPixels {
    /// Equal only for equal pixels.
    pub key: Key,
    /// The width and the height.
    pub size: [u32; 2],
    /// Whether alpha can be left out.
    pub is_opaque: bool,
    /// What the numbers stand for, and so whether alpha is coverage.
    pub meaning: Meaning,
    /// What scaling finds beyond the edges.
    pub edges: Edges,
    /// The memory that their reader holds.
    pub bytes: usize,
}

struct Kernel<Read> {
    pixels: StoredPixels,
    size: Size,
    channels: usize,
    read: Read,
}

impl Bitmap {
    /// A picture with 16 bits a channel and straight alpha, which scales as an imported one
    /// does. `read` is called when pixels are wanted, and gives the one at each column and row.
    pub fn from_pixels<At: Fn([usize; 2]) -> [u16; 4] + Sync>(
        pixels: StoredPixels,
        read: impl Fn(&Context) -> Result<At, Failure> + Send + Sync + 'static,
    ) -> Result<Self, Failure> {
        let (size, channels) = (Size::new(pixels.size)?, if pixels.is_opaque { 3 } else { 4 });
        let bitmap = Self::stored(channels, Kernel { pixels, size, channels, read });
        Ok(bitmap.with_meaning(pixels.meaning).with_size(pixels.size))
    }

    /// Keeps the colours from 0 to 1, or no further outside than they are in `earlier`.
    pub fn limited_like(&self, earlier: &Self) -> Self {
        Self::per_pixel(&[self, earlier], |_, inputs| {
            let pairs = inputs[0].zip_color(&inputs[1]);
            let color = pairs.map(|(now, then)| now.max(then.min(0.0)).min(then.max(1.0)));
            Pixel::from_parts(color, inputs[0].alpha())
        })
    }

    /// The same numbers, standing for `meaning`, with `size` as their natural one.
    pub fn presented(self, meaning: Meaning, size: [u32; 2]) -> Self {
        self.with_meaning(meaning).with_size(size)
    }
}

impl<Read, At> StoredKernel for Kernel<Read>
where
    Read: Fn(&Context) -> Result<At, Failure> + Send + Sync + 'static,
    At: Fn([usize; 2]) -> [u16; 4] + Sync,
{
    fn bytes(&self) -> usize {
        self.pixels.bytes
    }

    fn run(&self, size: Size, context: &Context) -> Result<Page, Failure> {
        let Self { pixels, size: own, channels, .. } = *self;
        let key = pixels.key.with("raster");
        let raster: Arc<Raster> = match context.cache().get(key) {
            Some(raster) => raster,
            None => {
                // The reader's own copy is counted too.
                let bytes = own.pixels() * channels * size_of::<u16>();
                check_memory(2 * bytes + channels * size.plane_bytes(), size)?;
                let (at, mut samples) = ((self.read)(context)?, vec![0; own.pixels() * channels]);
                samples.par_chunks_mut(own.width * channels).enumerate().for_each(|(y, row)| {
                    for (x, pixel) in row.chunks_exact_mut(channels).enumerate() {
                        pixel.iter_mut().zip(at([x, y])).for_each(|(out, level)| *out = level);
                    }
                });
                let raster =
                    Arc::new(Raster::of_levels([own.width, own.height], channels, samples));
                context.cache().insert(key, raster.clone(), bytes);
                raster
            }
        };
        let has_coverage = !pixels.is_opaque && pixels.meaning == Meaning::Color;
        let resampling = Resampling { edges: pixels.edges, has_coverage };
        resampling.run(&raster, size, context)
    }
}

impl<Read> Hash for Kernel<Read> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.pixels.key, self.pixels.edges, self.pixels.meaning).hash(state);
    }
}
