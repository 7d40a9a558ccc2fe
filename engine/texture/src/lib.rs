//! Lazy bitmaps, the planner that computes them, and the texture operators.
//!
//! An operator makes a [`Bitmap`], which is a recipe and has no size. Pixels exist only once it is
//! sampled, previewed or [written](Bitmap::write).
//!
//! - **The same bytes everywhere:** with any number of threads, with or without AVX2 or the JIT,
//!   fused or not, cached or not, whole or by region.
//! - Planes are `f32`, and grey has one. Alpha is straight. `u` runs right and `v` down, pixel
//!   centres lie at `(i + 0.5) / n`, lengths are fractions of the width, and everything tiles.
//! - Per-pixel operators are fused and run tile by tile. Whole pages exist only where neighbours
//!   are needed or two stages share a result, and are cached by content and size.
//! - Nothing recurses on the depth of a recipe. Sampling can be cancelled and reports progress.
//!   What is past [`MAX_SIDE`] or would not fit in memory is refused before any work is done.
//!
//! ```
//! use werkbank_graph::{Cache, Context, Job, Operator};
//! use werkbank_texture::{Blur, Perlin, Size};
//!
//! let (cache, job) = (Cache::default(), Job::default());
//! let context = Context::new(&cache, &job);
//! let noise = Perlin::default().evaluate((), &context)?;
//! let soft = Blur { radius: 0.02 }.evaluate(noise, &context)?;
//! let page = soft.sample(Size::new([64, 32])?, &context)?;
//! assert_eq!(page.planes()[0].len(), 64 * 32);
//! # Ok::<(), werkbank_graph::Failure>(())
//! ```

mod bands;
mod bitmap;
mod computed;
mod drawn;
mod files;
mod kernels;
mod material;
mod operators;
mod page;
mod pixel;
mod plan;
mod preview;
mod sprite_sheet;
mod stored_pixels;
mod values;

pub use bitmap::{Bitmap, Channels, Meaning};
pub use files::write_png;
pub use kernels::random::Random;
pub use material::{
    Channel, LitMaterial, Material, Preset, Showcase, ShowcaseShape, is_cut_out, linear,
};
pub use operators::*;
pub use page::{MAX_SIDE, Page, Region, Size};
pub use sprite_sheet::{Scratch, SpriteSheet};
pub use stored_pixels::StoredPixels;
pub use werkbank_image::{BlockFormat, DetailFormat, InputFormat, OutputFormat, Score};
pub use werkbank_image::{linear_of, srgb_of};
