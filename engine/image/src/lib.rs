//! Image files in and out, mip-maps and texture compression. It knows nothing of operators.
//!
//! - [`InputFormat`] tells files apart by content, and decodes them to a [`Raster`]. A file that
//!   is cut short or larger than [`MAX_SIDE`] is refused.
//! - [`OutputFormat`] writes a [`Source`], which gives its rows a [`Band`] at a time. No writer
//!   holds the whole picture, and all can be cancelled.
//! - **The same bytes everywhere:** no result depends on the processor or the number of threads.

#![forbid(unsafe_code)]

mod band;
mod blocks;
mod compare;
mod mips;
mod palette;
mod raster;
mod read;
mod transfer;
mod two_layer;
mod write;

pub use band::{Band, Meaning, Source, quantise};
pub use blocks::BlockFormat;
pub use compare::{Score, compare};
pub use mips::mip_shares;
pub use raster::{Raster, Shape};
pub use read::InputFormat;
pub use transfer::{linear_of, srgb_of};
pub use two_layer::{DetailFormat, TwoLayers};
pub use write::OutputFormat;

/// The longest side of a picture, in pixels.
pub const MAX_SIDE: u32 = 16_384;
