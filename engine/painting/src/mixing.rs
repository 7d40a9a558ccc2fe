//! How layers combine on screen and when they are merged. It is what the compiler's bitmap computes,
//! in a form that is quick for one tile and needs no other thread.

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
        result[channel] = (base + (mixed - base) * share).clamp(0.0, 1.0);
    }
    result
}

/// The same on a base whose alpha is a channel like the others, and stays as it is.
#[inline]
pub(crate) fn over_packed(
    base: [f32; 4],
    layer: [f32; 4],
    mode: BlendMode,
    opacity: f32,
) -> [f32; 4] {
    let [red, green, blue, _] = over(solid(base), layer, mode, opacity);
    [red, green, blue, base[3]]
}

fn solid([red, green, blue, _]: [f32; 4]) -> [f32; 4] {
    [red, green, blue, 1.0]
}

/// A colour as far as it can be seen, so that all transparent pixels are alike.
pub(crate) fn weighted([red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    [red * alpha, green * alpha, blue * alpha, alpha]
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
    /// Whether its alpha is a fourth channel, so that it covers everything.
    pub is_packed: bool,
}

/// Coats of one size, from the bottom up.
pub struct Stack<'a> {
    /// The lowest, if its pixels are taken as they are.
    bottom: Option<&'a Coat>,
    above: Vec<&'a Coat>,
}

impl<'a> Stack<'a> {
    /// It leaves out those that show nothing.
    pub fn new(coats: &'a [Coat]) -> Self {
        let is_empty = |Coat { sheet, is_packed, .. }: &Coat| {
            !is_packed && sheet.ground()[3] == 0 && sheet.is_all(sheet.ground())
        };
        let mut coats = coats.iter().filter(|it| it.opacity > 0.0 && !is_empty(it)).peekable();
        Self { bottom: coats.next_if(|coat| coat.opacity == 1.0), above: coats.collect() }
    }

    /// Whether the alpha of the result is a fourth channel.
    pub fn is_packed(&self) -> bool {
        self.bottom.is_some_and(|coat| coat.is_packed)
    }

    /// The first `count` pixels of a tile.
    fn mix(&self, tile: usize, count: usize) -> Vec<[f32; 4]> {
        let mut colors = match self.bottom.map(|coat| coat.sheet.reader(tile)) {
            Some(pixel) => Vec::from_iter((0..count).map(|offset| fractions(pixel(offset)))),
            None => vec![[0.0; 4]; count],
        };
        let on_packed = self.is_packed();
        for &&Coat { ref sheet, mode, opacity, is_packed } in &self.above {
            if is_packed || sheet.even(tile).is_none_or(|pixel| pixel[3] != 0) {
                let pixel = sheet.reader(tile);
                for (offset, color) in colors.iter_mut().enumerate() {
                    let layer = fractions(pixel(offset));
                    let layer = if is_packed { solid(layer) } else { layer };
                    *color = if on_packed {
                        over_packed(*color, layer, mode, opacity)
                    } else {
                        over(*color, layer, mode, opacity)
                    };
                }
            }
        }
        colors
    }

    /// One tile as the eye gets it, in rows of [`TILE`]. A fourth channel is not seen.
    pub fn seen(&self, tile: usize) -> Vec<[f32; 4]> {
        let colors = self.mix(tile, TILE * TILE);
        if self.is_packed() { colors.into_iter().map(solid).collect() } else { colors }
    }

    /// All as one sheet of `size`, which they have.
    pub fn flatten(&self, size: [usize; 2]) -> Sheet {
        let mut sheet = Sheet::new(size, [0; 4]);
        for tile in sheet.tiles() {
            let is_even =
                self.bottom.iter().chain(&self.above).all(|it| it.sheet.even(tile).is_some());
            let colors = self.mix(tile, if is_even { 1 } else { TILE * TILE });
            sheet.derive(tile, is_even, |offset| quantised(colors[offset]));
        }
        sheet
    }

    /// The same as the eye gets it.
    pub fn flatten_seen(&self, size: [usize; 2]) -> Sheet {
        let sheet = self.flatten(size);
        let opaque = |[red, green, blue, _]: Pixel, _| [red, green, blue, u16::MAX];
        if self.is_packed() { sheet.zip(&sheet, opaque) } else { sheet }
    }
}

/// The two highest of `coats` as one, in the mode of the lower. `None` if the picture would change,
/// as it can when a mode mixes one of them with what lies further down.
pub fn merged(coats: &[Coat]) -> Option<Coat> {
    /// A quarter of a step of 8 bits.
    const UNSEEN: f32 = 1.0 / 1024.0;
    let (below, pair @ [lower, upper]) = coats.split_last_chunk()?;
    let (stack, size) = (Stack::new(pair), lower.sheet.size());
    let (sheet, is_packed) = (stack.flatten(size), stack.is_packed());
    let coat = Coat { sheet, mode: lower.mode, opacity: 1.0, is_packed };
    if below.is_empty() || [lower.mode, upper.mode] == [BlendMode::Normal; 2] {
        return Some(coat);
    }
    let after = [below, std::slice::from_ref(&coat)].concat();
    let [before, after] = [coats, &after].map(|coats| Stack::new(coats).flatten_seen(size));
    let differences = before.zip(&after, |before, after| {
        let [before, after] = [before, after].map(|pixel| weighted(fractions(pixel)));
        std::array::from_fn(|at| ((before[at] - after[at]).abs() > UNSEEN).into())
    });
    differences.is_all([0; 4]).then_some(coat)
}
