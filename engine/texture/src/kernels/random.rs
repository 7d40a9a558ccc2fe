//! Random numbers as a pure function of a seed and a place.

/// A well-mixed state, from which further ones are derived.
#[derive(Clone, Copy)]
pub struct Random(pub u32);

impl Random {
    /// `stream` keeps different generators with the same seed unrelated.
    #[inline(always)]
    pub fn new(seed: i32, stream: u32) -> Self {
        Self(mix(stream)).at(seed as usize)
    }

    /// The state for one octave, row, column or purpose.
    #[inline(always)]
    pub fn at(self, index: usize) -> Self {
        Self(mix(self.0.wrapping_add((index as u32).wrapping_mul(0x9e37_79b9)) ^ 0x85eb_ca6b))
    }

    /// Evenly spread from 0 up to 1.
    #[inline(always)]
    pub fn unit(self) -> f32 {
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }
}

/// A point of a sequence that spreads any number of them evenly over a tile, and falls in with no
/// regular pattern. It is in 2³²nds of the width and height, and steps by the inverse of the
/// plastic number and its square.
pub(super) fn even_point(index: usize) -> [u32; 2] {
    [0xc13f_a9a9_u32, 0x91e1_0da6].map(|step| step.wrapping_mul(index as u32))
}

/// A bijection in which each input bit flips half of the output. The constants are those of
/// Chris Wellons's `lowbias32`.
#[inline(always)]
pub(super) fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}
