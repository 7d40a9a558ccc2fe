//! Programs over many elements, compiled to AVX2 or interpreted.
//!
//! A [`Program`] says what happens to one element: a pixel, a vertex, a particle. It is written
//! with a [`Builder`]: by hand, from an [`Expression`] or from [`assembler`] text. A [`Kernel`]
//! runs it over planar slices.
//!
//! - Every [`Backend`] gives the same bits on every machine; any NaN counts as any other. Each
//!   operation rounds once, so there is no fused multiply-add, and the optimiser never changes a
//!   result. The transcendental functions are built from the same operations.
//! - The values of uniforms are no part of a program, so changing one compiles nothing.
//! - A kernel reaches the slices it is given and no other memory.
//! - Compiling takes time in proportion to the program, and nothing recurses on its size.
//!
//! ```
//! use werkbank_jit::{Builder, Expression, Kernel};
//!
//! let builder = Builder::new();
//! let (x, gain) = (builder.input(), builder.uniform(10.0));
//! let wave = Expression::parse("x < 2 ? x : -x")?.lower(&builder, &[("x", &[x])])?;
//! let program = builder.finish(&[wave[0] * gain + 1.0]);
//!
//! let mut result = [0.0; 3];
//! Kernel::cached(&program).run(&builder.uniforms(), &[&[0.0, 1.0, 2.0]], &[], &mut [&mut result]);
//! assert_eq!(result, [1.0, 11.0, -19.0]);
//! # Ok::<(), werkbank_jit::ExpressionError>(())
//! ```

mod angle;
pub mod assembler;
mod builder;
mod cache;
pub mod expression;
mod grid;
mod interpreter;
mod kernel;
mod listing;
mod math;
mod op;
mod passes;
mod program;
mod spelling;
mod uniforms;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use builder::{Buffer, Builder, Float, Int, IntoFloat, IntoInt, Mask};
pub use expression::{Expression, ExpressionError};
pub use kernel::{Backend, Convention, Kernel};
pub use listing::Listing;
pub use program::Program;
pub use uniforms::{Slot, Uniforms};
