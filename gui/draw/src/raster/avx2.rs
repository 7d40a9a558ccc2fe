//! The lanes as AVX2 registers.
//!
//! The two types are private, and the only code that is given them runs behind the check in
//! [`try_paint`]. That is why their methods may use AVX2 instructions.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Sub};

use super::lanes::{Floats, LANES, RGB, Words, move_colors};
use super::{Canvas, Frame};

/// Paints the canvas if the processor has AVX2, and says whether it has.
pub(super) fn try_paint(canvas: &mut Canvas, frame: &Frame, band: &mut [u32]) -> bool {
    #[target_feature(enable = "avx2")]
    fn paint(canvas: &mut Canvas, frame: &Frame, band: &mut [u32]) {
        canvas.paint_with::<WordsX8>(frame, band);
        // Completes the stores of `deliver` before anything else can use the band.
        _mm_sfence();
    }

    let present = is_x86_feature_detected!("avx2");
    if present {
        // SAFETY: the processor has AVX2.
        unsafe { paint(canvas, frame, band) };
    }
    present
}

#[derive(Clone, Copy)]
struct WordsX8(__m256i);

#[derive(Clone, Copy)]
struct FloatsX8(__m256);

#[repr(C, align(64))]
struct CacheLine([__m256i; 2]);

/// Defines methods whose bodies are AVX2 instructions or casts between vectors and arrays.
macro_rules! methods {
    ($(fn $name:ident($($parameters:tt)*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $result {
            // SAFETY: AVX2 is present, as the module's head explains. No body reads a pointer,
            // and any bits are valid for the vectors and arrays that are cast.
            unsafe { $body }
        }
    )*};
}

macro_rules! operators {
    ($($lanes:ident: $operator:ident::$method:ident = $instruction:ident;)*) => {$(
        impl $operator for $lanes {
            type Output = Self;

            methods! {
                fn $method(self, other: Self) -> Self { Self($instruction(self.0, other.0)) }
            }
        }
    )*};
}

operators! {
    FloatsX8: Add::add = _mm256_add_ps;
    FloatsX8: Sub::sub = _mm256_sub_ps;
    FloatsX8: Mul::mul = _mm256_mul_ps;
    FloatsX8: Div::div = _mm256_div_ps;
    WordsX8: BitAnd::bitand = _mm256_and_si256;
    WordsX8: BitOr::bitor = _mm256_or_si256;
}

impl Words for WordsX8 {
    type Floats = FloatsX8;

    #[inline(always)]
    fn apart(kernel: impl FnOnce()) {
        #[target_feature(enable = "avx2")]
        #[inline(never)]
        fn with_avx2(kernel: impl FnOnce()) {
            kernel();
        }

        // SAFETY: AVX2 is present, as the module's head explains.
        unsafe { with_avx2(kernel) }
    }

    /// Writes whole cache lines past the cache, which saves reading them from memory first.
    #[inline(always)]
    fn deliver(pixels: &mut [u32], target: &mut [u32], blank: u32) {
        // SAFETY: any bits are valid for both types.
        let (head, lines, tail) = unsafe { target.align_to_mut::<CacheLine>() };
        move_colors(pixels, head, blank);
        let (rest, vectors) = (&mut pixels[head.len()..], 2 * lines.len());
        move_colors(&mut rest[vectors * LANES..], tail, blank);
        for (line, pixels) in lines.iter_mut().zip(rest.as_chunks_mut::<{ 2 * LANES }>().0) {
            for (target, pixels) in line.0.iter_mut().zip(pixels.as_chunks_mut().0) {
                let colors = Self::from_array(pixels) & Self::splat(RGB);
                *pixels = [blank; LANES];
                // SAFETY: AVX2 is present, `target` is an aligned reference, and `try_paint` fences
                // the store before this memory is used again.
                unsafe { _mm256_stream_si256(target, colors.0) };
            }
        }
    }

    methods! {
        fn splat(word: u32) -> Self { Self(_mm256_set1_epi32(word as i32)) }
        fn from_array(words: &[u32; LANES]) -> Self {
            Self(transmute::<[u32; LANES], __m256i>(*words))
        }
        fn to_array(self) -> [u32; LANES] { transmute::<__m256i, [u32; LANES]>(self.0) }
        fn from_bytes(bytes: &[u8; LANES]) -> Self {
            Self(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(*bytes))))
        }
        fn to_floats(self) -> FloatsX8 { FloatsX8(_mm256_cvtepi32_ps(self.0)) }
        fn shift_left(self, bits: i32) -> Self {
            Self(_mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn shift_right(self, bits: i32) -> Self {
            Self(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn is_zero(self) -> Self { Self(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256())) }
        fn lacks(self, bits: Self) -> bool { _mm256_testz_si256(self.0, bits.0) != 0 }
        fn select(self, set: Self, clear: Self) -> Self {
            Self(_mm256_blendv_epi8(clear.0, set.0, self.0))
        }
        fn add_difference(self, from: Self, to: Self, weight: Self) -> Self {
            // Bytes are widened to 16 bits, two pixels to each half of a register.
            let zero = _mm256_setzero_si256();
            let twice = _mm256_or_si256(weight.0, _mm256_slli_epi32::<16>(weight.0));
            macro_rules! half {
                ($bytes:ident, $words:ident) => {{
                    let difference = _mm256_sub_epi16($bytes(to.0, zero), $bytes(from.0, zero));
                    let step = _mm256_mulhrs_epi16(difference, $words(twice, twice));
                    _mm256_add_epi16($bytes(self.0, zero), step)
                }};
            }
            let low = half!(_mm256_unpacklo_epi8, _mm256_unpacklo_epi32);
            let high = half!(_mm256_unpackhi_epi8, _mm256_unpackhi_epi32);
            Self(_mm256_packus_epi16(low, high))
        }
    }
}

impl Floats for FloatsX8 {
    type Words = WordsX8;

    methods! {
        fn splat(value: f32) -> Self { Self(_mm256_set1_ps(value)) }
        fn from_array(values: &[f32; LANES]) -> Self {
            Self(transmute::<[f32; LANES], __m256>(*values))
        }
        fn to_array(self) -> [f32; LANES] { transmute::<__m256, [f32; LANES]>(self.0) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_ps(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_ps(self.0, other.0)) }
        fn sqrt(self) -> Self { Self(_mm256_sqrt_ps(self.0)) }
        fn less_than(self, other: Self) -> WordsX8 {
            WordsX8(_mm256_castps_si256(_mm256_cmp_ps::<_CMP_LT_OQ>(self.0, other.0)))
        }
        fn truncate(self) -> WordsX8 { WordsX8(_mm256_cvttps_epi32(self.0)) }
    }
}
