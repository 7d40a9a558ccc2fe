//! How layers combine on screen and when they are merged. It is what `texture.blend` computes, in a
//! form that is quick for one tile and needs no other thread.

use werkbank_texture::BlendMode;

use crate::{Sheet, TILE};

/// Red, green, blue and straight alpha.
pub type Pixel = [u16; 4];

/// The modes that a layer can have.
pub const MODES: [BlendMode; 10] = [
    BlendMode::Normal,
    BlendMode::Add,
    BlendMode::Subtract,
    BlendMode::Multiply,
    BlendMode::Screen,
    BlendMode::Overlay,
    BlendMode::SoftLight,
    BlendMode::Darken,
    BlendMode::Lighten,
    BlendMode::Difference,
];

/// A pixel's channels from 0 to 1.
pub fn fractions(pixel: Pixel) -> [f32; 4] {
    pixel.map(|level| f32::from(level) * (1.0 / 65535.0))
}

/// The nearest pixel.
pub fn quantised(color: [f32; 4]) -> Pixel {
    color.map(|fraction| (fraction * 65535.0 + 0.5) as u16)
}

fn mix(mode: BlendMode, base: f32, layer: f32) -> f32 {
    match mode {
        BlendMode::Add => base + layer,
        BlendMode::Subtract => base - layer,
        BlendMode::Multiply => base * layer,
        BlendMode::Screen => base + layer - base * layer,
        BlendMode::Overlay if base <= 0.5 => 2.0 * base * layer,
        BlendMode::Overlay => 1.0 - 2.0 * (1.0 - base) * (1.0 - layer),
        BlendMode::SoftLight => base + (2.0 * layer - 1.0) * base * (1.0 - base),
        BlendMode::Darken => base.min(layer),
        BlendMode::Lighten => base.max(layer),
        BlendMode::Difference => (base - layer).abs(),
        _ => layer,
    }
}

/// Lays `layer` over `base`. Where the base is missing, the layer shows as it is.
#[inline]
pub(crate) fn over(base: [f32; 4], layer: [f32; 4], mode: BlendMode, opacity: f32) -> [f32; 4] {
    let (below, strength) = (base[3], layer[3] * opacity);
    if strength <= 0.0 {
        return base;
    }
    let alpha = below + strength * (1.0 - below);
    let (share, mut result) = (strength / alpha, [alpha; 4]);
    for channel in 0..3 {
        let (base, layer) = (base[channel], layer[channel]);
        let mixed = layer + (mix(mode, base, layer) - layer) * below;
        result[channel] = base + (mixed - base) * share;
    }
    result
}

/// A sheet, and how it lies on those below.
#[derive(Clone)]
pub struct Coat {
    /// The pixels.
    pub sheet: Sheet,
    /// How they combine.
    pub mode: BlendMode,
    /// How much of them shows.
    pub opacity: f32,
}

/// One tile of coats that are listed from the bottom up, in rows of [`TILE`].
pub fn flatten_tile(coats: &[Coat], tile: usize) -> Vec<[f32; 4]> {
    let mut colors = vec![[0.0; 4]; TILE * TILE];
    for Coat { sheet, mode, opacity } in coats {
        if sheet.stamp(tile) != 0 || sheet.ground()[3] != 0 {
            let pixel = sheet.reader(tile);
            for (offset, color) in colors.iter_mut().enumerate() {
                *color = over(*color, fractions(pixel(offset)), *mode, *opacity);
            }
        }
    }
    colors
}

/// Coats from the bottom up as one sheet of `size`, which they all have.
pub fn flatten(coats: &[Coat], size: [usize; 2]) -> Sheet {
    let lay =
        |base, coat: &Coat| over(base, fractions(coat.sheet.ground()), coat.mode, coat.opacity);
    let mut sheet = Sheet::new(size, quantised(coats.iter().fold([0.0; 4], lay)));
    for tile in sheet.tiles().filter(|&tile| coats.iter().any(|it| it.sheet.stamp(tile) != 0)) {
        let colors = flatten_tile(coats, tile);
        sheet.redo(tile, |offset, _| quantised(colors[offset]));
    }
    sheet
}
