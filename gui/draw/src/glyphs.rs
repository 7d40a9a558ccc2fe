//! Masks of small glyphs that can be laid down at any fraction of a pixel, and their cache.

use rustc_hash::FxHashMap;
use werkbank_fonts::{Coverage, Glyph};

use crate::raster::LANES;

/// Larger glyphs are filled as paths.
pub(crate) const MAX_MASK_SIZE: f64 = 128.0;

/// Up to this size a mask has four positions per pixel and axis; above it, two.
const MAX_FINE_SIZE: f32 = 26.0;

/// Up to this size the heights of letters are fitted to whole pixels at rest.
const MAX_FITTED_SIZE: f64 = 26.0;

/// In how many steps they glide there.
const FIT_STEPS: u32 = 3;

/// The cache drops what a frame does not use once it has doubled and grown by this much more.
/// A zoom, which needs new masks all the time, so keeps using the same memory.
const SLACK_BYTES: usize = 256 << 10;

/// A font size, and how far the heights of its letters are fitted to whole pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Strike(u32);

impl Strike {
    /// Of the size's mantissa, nine bits are kept: no glyph is off by more than 0.1%.
    const DROPPED_BITS: u32 = 0x3fff;

    pub fn new(size: f64, glide: f64) -> Strike {
        let rounded = ((size as f32).to_bits() + Strike::DROPPED_BITS / 2) & !Strike::DROPPED_BITS;
        let fitted = (7.0..=MAX_FITTED_SIZE).contains(&size);
        Strike(rounded | if fitted { (glide * f64::from(FIT_STEPS) + 0.5) as u32 } else { 0 })
    }

    fn size(self) -> f32 {
        f32::from_bits(self.0 & !Strike::DROPPED_BITS)
    }

    fn fit(self) -> f32 {
        (self.0 & Strike::DROPPED_BITS) as f32 / FIT_STEPS as f32
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GlyphKey {
    pub glyph: Glyph,
    pub strike: Strike,
}

/// The coverage of a pixel at each point of a grid that is `1 << shift` times finer than pixels.
///
/// Sample `(u, v)` is for the pixel whose top left corner lies `(left + u, top + v)` fine steps
/// from the glyph's origin. The first and last samples of each row and column are 0.
#[derive(Default)]
pub(crate) struct GlyphMask {
    pub shift: u32,
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    /// Within a row, samples a whole pixel apart lie side by side in runs of this length.
    run: usize,
    pub values: Vec<u8>,
}

impl GlyphMask {
    pub fn new(GlyphKey { glyph, strike }: GlyphKey) -> GlyphMask {
        let shift = if strike.size() <= MAX_FINE_SIZE { 2 } else { 1 };
        let steps = (1 << shift) as f32;
        let mut fine = glyph.coverage(strike.size() * steps);
        if strike.fit() > 0.0 {
            let natural = glyph.letter_heights().map(|height| height as f32 * strike.size());
            let fitted = natural.map(|height| height + (height.round() - height) * strike.fit());
            fine = stretched(fine, natural.map(|h| h * steps), fitted.map(|h| h * steps));
        }
        match shift {
            _ if fine.values.is_empty() => GlyphMask::default(),
            2 => GlyphMask::filtered::<4>(&fine),
            _ => GlyphMask::filtered::<2>(&fine),
        }
    }

    /// Averages each square of `STEPS` by `STEPS` fine pixels.
    fn filtered<const STEPS: usize>(fine: &Coverage) -> GlyphMask {
        let (width, height) = (fine.width + STEPS + 1, fine.height + STEPS + 1);
        let run = width.div_ceil(STEPS);
        let stride = run * STEPS;

        // With a margin of zeros, both passes are plain sums over the whole buffer.
        let length = stride * height;
        let mut padded = vec![0; length + stride * STEPS + STEPS];
        let rows = padded[stride * STEPS + STEPS..].chunks_mut(stride);
        for (padded, row) in rows.zip(fine.values.chunks(fine.width)) {
            padded[..fine.width].copy_from_slice(row);
        }
        let mut tall = vec![0_u16; length + STEPS];
        for step in 0..STEPS {
            for (sum, &value) in tall.iter_mut().zip(&padded[step * stride..]) {
                *sum += u16::from(value);
            }
        }
        let mut sums = vec![(STEPS * STEPS / 2) as u16; length];
        for step in 0..STEPS {
            for (sum, &value) in sums.iter_mut().zip(&tall[step..]) {
                *sum += value;
            }
        }

        let mut values = vec![0; length + LANES];
        for (values, sums) in values.chunks_exact_mut(stride).zip(sums.chunks_exact(stride)) {
            for (pixel, sums) in sums.as_chunks::<STEPS>().0.iter().enumerate() {
                for (phase, sum) in sums.iter().enumerate() {
                    values[phase * run + pixel] = (sum / (STEPS * STEPS) as u16) as u8;
                }
            }
        }
        GlyphMask {
            shift: STEPS.ilog2(),
            left: fine.left - STEPS as i32,
            top: fine.top - STEPS as i32,
            width: width as i32,
            height: height as i32,
            run,
            values,
        }
    }

    fn bytes(&self) -> usize {
        size_of::<(GlyphKey, GlyphMask)>() + self.values.len()
    }

    /// Where in `values` a sample is. The next one there is a whole pixel to its right.
    #[inline]
    pub fn index(&self, u: i32, v: i32) -> usize {
        let phase = u & ((1 << self.shift) - 1);
        ((v << self.shift) + phase) as usize * self.run + (u >> self.shift) as usize
    }
}

/// Moves the x-height and the cap height from `natural` to `fitted`, so that the tops of letters
/// are as sharp as their feet. The baseline and the descenders stay.
fn stretched(fine: Coverage, natural: [f32; 2], fitted: [f32; 2]) -> Coverage {
    let ordered = |[x, cap]: [f32; 2]| 0.0 < x && x < cap;
    if fine.values.is_empty() || !ordered(natural) || !ordered(fitted) {
        return fine;
    }
    let warp = |y: f32, from: [f32; 2], to: [f32; 2]| match -y {
        height if height <= 0.0 => y,
        height if height <= from[0] => y * to[0] / from[0],
        height if height <= from[1] => {
            -(to[0] + (height - from[0]) * (to[1] - to[0]) / (from[1] - from[0]))
        }
        _ => y + from[1] - to[1],
    };
    let top = warp(fine.top as f32, natural, fitted).floor() as i32;
    let bottom = warp((fine.top + fine.height as i32) as f32, natural, fitted).ceil() as i32;
    let mut values = Vec::new();
    for y in top..bottom {
        let [from, to] = [y, y + 1].map(|y| warp(y as f32, fitted, natural) - fine.top as f32);
        let mut sums = vec![0.5; fine.width];
        for row in from.max(0.0) as usize..(to.ceil() as usize).min(fine.height) {
            let share = (to.min(row as f32 + 1.0) - from.max(row as f32)) / (to - from);
            for (sum, &value) in sums.iter_mut().zip(&fine.values[row * fine.width..]) {
                *sum += share * f32::from(value);
            }
        }
        values.extend(sums.iter().map(|&sum| sum as u8));
    }
    Coverage { top, height: (bottom - top) as usize, values, ..fine }
}

#[derive(Default)]
pub(crate) struct GlyphCache {
    masks: FxHashMap<GlyphKey, GlyphMask>,
    bytes: usize,
    bytes_after_trim: usize,
}

impl GlyphCache {
    /// The mask of a key that has been reserved.
    pub fn get(&self, key: &GlyphKey) -> &GlyphMask {
        &self.masks[key]
    }

    /// Takes the keys of a frame, and returns each missing one once, with a blank mask to be
    /// filled in and stored.
    pub fn reserve<'a>(
        &mut self,
        keys: impl Iterator<Item = &'a GlyphKey> + Clone,
    ) -> Vec<(GlyphKey, GlyphMask)> {
        let mut missing = Vec::new();
        for &key in keys.clone() {
            self.masks.entry(key).or_insert_with(|| {
                missing.push((key, GlyphMask::default()));
                GlyphMask::default()
            });
        }
        if !missing.is_empty() && self.bytes > 2 * self.bytes_after_trim + SLACK_BYTES {
            self.masks = keys.filter_map(|key| self.masks.remove_entry(key)).collect();
            self.bytes = self.masks.values().map(GlyphMask::bytes).sum();
            self.bytes_after_trim = self.bytes;
        }
        missing
    }

    pub fn store(&mut self, masks: Vec<(GlyphKey, GlyphMask)>) {
        self.bytes += masks.iter().map(|(_, mask)| mask.bytes()).sum::<usize>();
        self.masks.extend(masks);
    }
}
