//! What the generators that are per-pixel programs share: chance, cells, edges and profiles.

use std::f32::consts::{FRAC_PI_4, PI};

use werkbank_graph::choice;
use werkbank_jit::{Float, Int};

use super::direction;
use crate::{
    Bitmap,
    kernels::random::Random,
    pixel::{Pixel, Site, lerp},
};

/// Keeps divisions finite where a length may be 0.
pub(super) const TINY: f32 = 1e-9;

choice! {
    /// How the height rises from the edge to the middle.
    Profile {
        /// White all over.
        Flat = "flat",
        /// In a straight line, to a peak or a ridge.
        Cone = "cone",
        /// Steeply at first, like a ball or a rod.
        Dome = "dome",
        /// Gently at both ends.
        Bell = "bell",
    }
}

impl Profile {
    /// `inside` is 0 on the edge and 1 in the middle.
    pub(super) fn height(self, inside: Float<'_>) -> Float<'_> {
        let inside = inside.saturate();
        match self {
            Self::Flat => inside.builder().float(1.0),
            Self::Cone => inside,
            Self::Dome => (inside * (2.0 - inside)).sqrt(),
            Self::Bell => eased(inside),
        }
    }

    /// The average height of a stripe.
    pub(super) fn mean_of_stripe(self) -> f32 {
        match self {
            Self::Flat => 1.0,
            Self::Cone | Self::Bell => 0.5,
            Self::Dome => FRAC_PI_4,
        }
    }

    /// The volume over a disc of radius 1.
    pub(super) fn volume_of_disc(self) -> f32 {
        PI * match self {
            Self::Flat => 1.0,
            Self::Cone => 1.0 / 3.0,
            Self::Dome => 2.0 / 3.0,
            Self::Bell => 0.3,
        }
    }
}

/// A well-mixed state in a program, from which further ones are derived.
#[derive(Clone, Copy)]
pub(super) struct Dice<'b>(Int<'b>);

impl<'b> Dice<'b> {
    /// `stream` keeps different uses of one seed unrelated.
    pub fn new(site: &Site<'b>, seed: i32, stream: u32) -> Self {
        Self(site.builder.uniform_int(Random::new(seed, stream).0 as i32))
    }

    /// The state for one of `count` rows or columns, the same on both sides of the picture's edge.
    pub fn wrapped(self, index: Float<'b>, count: Float<'b>) -> Self {
        self.at(index.modulo(count).to_int())
    }

    pub fn at(self, index: Int<'b>) -> Self {
        Self(self.0 + index * 0x9e37_79b9_u32 as i32).next()
    }

    /// Another throw, by Chris Wellons's `lowbias32`.
    pub fn next(self) -> Self {
        let bits = (self.0 ^ self.0.shr_unsigned(16)) * 0x7feb_352d;
        let bits = (bits ^ bits.shr_unsigned(15)) * 0x846c_a68b_u32 as i32;
        Self(bits ^ bits.shr_unsigned(16))
    }

    /// Evenly spread from 0 up to 1.
    pub fn unit(self) -> Float<'b> {
        self.0.shr_unsigned(8).to_float() * (1.0 / (1 << 24) as f32)
    }
}

/// A grey picture from no input.
pub(super) fn grey(
    program: impl for<'b> Fn(&Site<'b>) -> Float<'b> + Send + Sync + 'static,
) -> Bitmap {
    Bitmap::per_pixel(&[], move |site, _| Pixel::new([program(site)]))
}

/// So many cells across and down, over the picture.
pub(super) struct Grid<'b> {
    pub count: [Float<'b>; 2],
    /// Where the pixel lies, in cells.
    pub place: [Float<'b>; 2],
    /// The size of a cell, in pixels.
    pub cell: [Float<'b>; 2],
}

impl<'b> Grid<'b> {
    pub fn new(site: &Site<'b>, count: [usize; 2]) -> Self {
        let count = count.map(|count| site.uniform(count as f32));
        let cell = [0, 1].map(|axis| site.size[axis] / count[axis]);
        Self { count, place: [site.u * count[0], site.v * count[1]], cell }
    }

    /// The state for a cell, which may lie past the edge.
    pub fn throw(&self, dice: Dice<'b>, [column, row]: [Float<'b>; 2]) -> Dice<'b> {
        dice.wrapped(row, self.count[1]).wrapped(column, self.count[0])
    }

    /// As [`faded`], by the shorter side of a cell.
    pub fn faded(&self, value: Float<'b>, mean: Float<'b>) -> Float<'b> {
        faded(value, mean, self.cell[0].min(self.cell[1]))
    }
}

/// `value` for features of two `pixels` or more, and `mean` for one or less, which would be moiré.
pub(super) fn faded<'b>(value: Float<'b>, mean: Float<'b>, pixels: Float<'b>) -> Float<'b> {
    lerp(mean, value, (pixels - 1.0).saturate())
}

/// How much of a pixel is covered whose centre lies so many `pixels` inside an edge.
pub(super) fn covered(pixels: Float<'_>) -> Float<'_> {
    (pixels + 0.5).saturate()
}

/// How much of a pixel is covered by bands of `width` around every whole number, when it lies
/// `distance` from the nearest and `sharpness` pixels make a period.
pub(super) fn banded<'b>(distance: Float<'b>, width: Float<'b>, sharpness: Float<'b>) -> Float<'b> {
    let past = |edge: Float<'b>| covered((edge - distance) * sharpness);
    let half = width * 0.5;
    (past(half) - past(-half) + (1.0 - past(1.0 - half))).saturate()
}

/// From 0 to 1 with level ends.
pub(super) fn eased(share: Float<'_>) -> Float<'_> {
    share * share * (3.0 - share * 2.0)
}

pub(super) fn length<'b>([x, y]: [Float<'b>; 2]) -> Float<'b> {
    (x * x + y * y).sqrt()
}

/// An offset along and across the direction of `degrees`. Unturned, those are right and down.
pub(super) fn turned<'b>(site: &Site<'b>, [x, y]: [Float<'b>; 2], degrees: f32) -> [Float<'b>; 2] {
    let [cosine, sine] = direction(degrees).map(|part| site.uniform(part));
    [x * cosine - y * sine, x * sine + y * cosine]
}
