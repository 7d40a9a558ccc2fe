//! Bitmaps with their mip levels.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Color;
use crate::raster::LANES;

/// An immutable bitmap. Clones share the pixels and count as the same image.
#[derive(Clone)]
pub struct Image(Arc<Pyramid>);

struct Pyramid {
    identity: u64,
    opaque: bool,
    /// Each half the size of the one before, rounded up, down to one texel.
    levels: Vec<Level>,
}

pub(crate) struct Level {
    pub width: usize,
    pub height: usize,
    /// Premultiplied `0xAARRGGBB`, and a vector's worth of padding after the last row.
    pub texels: Vec<u32>,
}

impl Image {
    /// Copies rows of RGBA bytes with straight alpha, from the top, and builds the mip levels.
    /// Texels for which `rgba` is too short are transparent.
    pub fn from_rgba8(width: u32, height: u32, rgba: &[u8]) -> Image {
        static NEXT_IDENTITY: AtomicU64 = AtomicU64::new(0);
        let (width, height) = (width as usize, height as usize);
        let mut texels = vec![0; width * height + LANES];
        for (texel, &[r, g, b, a]) in texels[..width * height].iter_mut().zip(rgba.as_chunks().0) {
            *texel = Color { r, g, b, a }.premultiplied();
        }
        let opaque = texels[..width * height].iter().all(|texel| texel >> 24 == 0xff);
        let levels = std::iter::successors(Some(Level { width, height, texels }), Level::halved);
        let identity = NEXT_IDENTITY.fetch_add(1, Ordering::Relaxed);
        Image(Arc::new(Pyramid { identity, opaque, levels: levels.collect() }))
    }

    /// The width in texels.
    pub fn width(&self) -> u32 {
        self.0.levels[0].width as u32
    }

    /// The height in texels.
    pub fn height(&self) -> u32 {
        self.0.levels[0].height as u32
    }

    pub(crate) fn identity(&self) -> u64 {
        self.0.identity
    }

    /// Whether nothing shows through it.
    pub fn is_opaque(&self) -> bool {
        self.0.opaque
    }

    pub(crate) fn levels(&self) -> &[Level] {
        &self.0.levels
    }
}

impl Level {
    fn halved(&self) -> Option<Level> {
        if self.width * self.height <= 1 {
            return None;
        }
        let (width, height) = (self.width.div_ceil(2), self.height.div_ceil(2));
        let row = |y: usize| &self.texels[y.min(self.height - 1) * self.width..][..self.width];
        let mut texels = Vec::with_capacity(width * height + LANES);
        for y in 0..height {
            let pairs = row(2 * y).chunks(2).zip(row(2 * y + 1).chunks(2));
            texels.extend(pairs.map(|(a, b)| mean([a[0], a[a.len() - 1], b[0], b[b.len() - 1]])));
        }
        texels.extend([0; LANES]);
        Some(Level { width, height, texels })
    }
}

fn mean(texels: [u32; 4]) -> u32 {
    const EVEN_BYTES: u32 = 0x00ff_00ff;
    let two_channels = |shift: u32| {
        let sum: u32 = texels.iter().map(|texel| texel >> shift & EVEN_BYTES).sum();
        ((sum + 0x0002_0002) >> 2 & EVEN_BYTES) << shift
    };
    two_channels(0) | two_channels(8)
}

impl PartialEq for Image {
    fn eq(&self, other: &Image) -> bool {
        self.identity() == other.identity()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "image of {} × {}", self.width(), self.height())
    }
}
