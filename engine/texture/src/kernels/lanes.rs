//! Lines of a picture side by side, so that a filter along them works on whole vectors.

use super::Simd;

/// How many lines are filtered side by side.
pub(super) const LANES: usize = 16;

/// One pixel of each of those lines.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

/// Turns a square block, so that rows become columns.
#[inline(always)]
pub(super) fn transpose(simd: Simd, block: &[Lanes; LANES], out: &mut [Lanes; LANES]) {
    if simd.has_avx2() {
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code, reason = "the compiler does not find these shuffles by itself")]
        // SAFETY: `has_avx2` is true only on a processor that has it.
        return unsafe { transpose_avx2(block, out) };
    }
    for (y, row) in block.iter().enumerate() {
        for (x, column) in out.iter_mut().enumerate() {
            column.0[y] = row.0[x];
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn transpose_avx2(block: &[Lanes; LANES], out: &mut [Lanes; LANES]) {
    use std::arch::x86_64::{__m256, _mm256_set_m128, _mm256_unpackhi_ps, _mm256_unpacklo_ps};

    let zip = |a: __m256, b: __m256| [_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)];
    // Each half of a vector turns a block of 4 by 4, and the second lies four rows lower.
    for top in (0..LANES).step_by(8) {
        for group in 0..LANES / 4 {
            let four = |y: usize| bytemuck::cast(block[top + y].0.as_chunks::<4>().0[group]);
            let pair = |y: usize| _mm256_set_m128(four(y + 4), four(y));
            let (even, odd) = (zip(pair(0), pair(2)), zip(pair(1), pair(3)));
            let columns = [zip(even[0], odd[0]), zip(even[1], odd[1])];
            for (out, &column) in out[group * 4..].iter_mut().zip(columns.as_flattened()) {
                out.0.as_chunks_mut::<8>().0[top / 8] = bytemuck::cast(column);
            }
        }
    }
}
