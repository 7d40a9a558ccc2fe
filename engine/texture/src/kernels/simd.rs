//! Runs plain Rust with the widest vectors that the processor has.

/// Proof of which instructions may be used. Every choice gives the same bits, because Rust neither
/// fuses nor reorders floating-point operations.
#[derive(Clone, Copy)]
pub(crate) struct Simd {
    avx2: bool,
}

impl Simd {
    /// What every processor of the architecture has.
    #[cfg(test)]
    pub const PORTABLE: Self = Self { avx2: false };

    pub fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            avx2: is_x86_feature_detected!("avx2"),
            #[cfg(not(target_arch = "x86_64"))]
            avx2: false,
        }
    }

    /// Calls `work`. Only what is inlined into it gains the wider vectors.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2")]
            fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            #[expect(unsafe_code, reason = "the one call into code compiled for AVX2")]
            // SAFETY: only `detect` sets `avx2`, and only on a processor that has it.
            return unsafe { with_avx2(work) };
        }
        work()
    }
}
