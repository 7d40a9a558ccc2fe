//! The formulas as rustc compiled them, ahead of time. The build script writes their bodies.

use std::arch::x86_64::*;

type Compiled = unsafe fn(&[f32], &[f32], &mut [f32]);

macro_rules! formula {
    (|$u:ident, $v:ident| $body:block) => {{
        #[target_feature(enable = "avx2")]
        fn run(u: &[f32], v: &[f32], result: &mut [f32]) {
            let inputs = u.as_chunks::<8>().0.iter().zip(v.as_chunks::<8>().0);
            for ((u, v), result) in inputs.zip(result.as_chunks_mut::<8>().0) {
                // SAFETY: Each chunk has eight floats.
                let [$u, $v] =
                    unsafe { [_mm256_loadu_ps(u.as_ptr()), _mm256_loadu_ps(v.as_ptr())] };
                let [value] = $body;
                // SAFETY: So has this one.
                unsafe { _mm256_storeu_ps(result.as_mut_ptr(), value) };
            }
        }
        run
    }};
}

const FORMULAS: [Compiled; 4] = include!(concat!(env!("OUT_DIR"), "/formulas.rs"));

/// Runs the formula at this position of [`all`](crate::formulas::all).
pub fn run(formula: usize, u: &[f32], v: &[f32], result: &mut [f32]) {
    assert!(is_x86_feature_detected!("avx2"));
    // SAFETY: The processor has AVX2.
    unsafe { FORMULAS[formula](u, v, result) }
}
