//! Native code for what a per-pixel program cannot do, or not as fast.
//!
//! Kernels are plain Rust over short arrays, compiled twice (see [`Simd`]). They use only
//! operations that IEEE 754 defines exactly, in a fixed order. A pixel never depends on where the
//! tile around it begins.

mod bell;
pub(crate) mod blur;
pub(crate) mod bricks;
pub(crate) mod cells;
pub(crate) mod distance;
mod drawing;
pub(crate) mod drip;
mod fill;
pub(crate) mod histogram;
pub(crate) mod horizon;
pub(crate) mod islands;
pub(crate) mod lookup;
pub(crate) mod neighbours;
pub(crate) mod outline;
pub(crate) mod perlin;
pub(crate) mod placement;
pub(crate) mod random;
pub(crate) mod resample;
pub(crate) mod scale;
pub(crate) mod scratches;
pub(crate) mod shifts;
mod simd;
pub(crate) mod stamps;
mod strokes;
mod weights;

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use simd::Simd;
use werkbank_graph::{Context, Failure};
use werkbank_image::Raster;

use crate::page::{Page, Size};

/// A tile is wide, so that it is copied in long runs, and a few dozen of them fit in the L2 cache.
pub(crate) const TILE_WIDTH: usize = 128;
pub(crate) const TILE_HEIGHT: usize = 32;

pub(crate) type Row = [f32; TILE_WIDTH];

/// One plane of a tile.
#[repr(align(64))]
pub(crate) struct Tile(pub [Row; TILE_HEIGHT]);

/// Which tile to fill, and from what. Columns past the picture's edge are filled and thrown away.
pub(crate) struct TileTask<'a> {
    /// The size of the whole picture.
    pub size: Size,
    pub x: usize,
    pub y: usize,
    /// How many of the tile's rows are wanted.
    pub rows: usize,
    /// The inputs that are read as pages.
    pub pages: &'a [&'a Page],
    /// The planes of the other inputs.
    pub tiles: &'a [&'a Tile],
}

/// Makes a picture tile by tile.
pub(crate) trait TileKernel: Send + Sync + 'static {
    /// How many of the first inputs are read as whole pages.
    const PAGES: usize = 0;

    /// Mark this and all that it calls `#[inline(always)]`, or it will not be compiled for AVX2.
    fn fill(&self, task: &TileTask, out: &mut [Box<Tile>]);
}

/// A [`TileKernel`] behind a pointer.
pub(crate) trait AnyTileKernel: Send + Sync {
    fn pages(&self) -> usize;
    fn run(&self, simd: Simd, task: &TileTask, out: &mut [Box<Tile>]);
}

impl<K: TileKernel> AnyTileKernel for K {
    fn pages(&self) -> usize {
        K::PAGES
    }

    fn run(&self, simd: Simd, task: &TileTask, out: &mut [Box<Tile>]) {
        simd.run(
            #[inline(always)]
            || self.fill(task, out),
        );
    }
}

/// Which page to make, and from what.
pub(crate) struct PageTask<'a> {
    pub size: Size,
    /// A page for each input.
    pub sources: &'a [&'a Page],
    pub simd: Simd,
    pub context: &'a Context<'a>,
}

/// Makes a page from the whole pages of its inputs.
pub(crate) trait PageKernel: Any + Send + Sync + 'static {
    /// The size at which an input is computed for a picture of `size`.
    fn input_size(&self, _input: usize, size: Size) -> Size {
        size
    }

    /// The memory that it holds, where users decide that.
    fn bytes(&self) -> usize {
        0
    }

    /// The most memory that it needs beside its inputs and its result.
    fn working_bytes(&self, size: Size) -> usize {
        size.plane_bytes()
    }

    fn run(&self, task: &PageTask) -> Result<Page, Failure>;
}

/// Makes a page of any size from pixels that it holds.
pub(crate) trait StoredKernel: Send + Sync + 'static {
    /// The memory that it holds.
    fn bytes(&self) -> usize;

    fn run(&self, size: Size, context: &Context) -> Result<Page, Failure>;

    /// What its maker tells those who use it.
    fn origin(&self) -> Option<&dyn Any> {
        None
    }

    /// Whether it comes from a file with more than 8 bits a channel.
    fn is_deep(&self) -> bool {
        false
    }

    /// What it holds, if that is just the page of `size`. A file is then written without the page.
    fn raster(&self, _: Size, _: &Context) -> Result<Option<Arc<Raster>>, Failure> {
        Ok(None)
    }
}

/// A number in a kernel's parameters, which make up its key.
#[derive(Clone, Copy)]
pub(crate) struct Number(pub f32);

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

/// How much is left of a pattern of `count` cells: all at two pixels a cell, nothing at one.
/// Finer patterns would only show as moiré, so they give way to their average.
#[inline(always)]
fn visibility(size: Size, count: [usize; 2]) -> f32 {
    let pixels = min(size.width as f32 / count[0] as f32, size.height as f32 / count[1] as f32);
    saturate(pixels - 1.0)
}

// `f32::min` and `max` may order the two zeros either way, and take three instructions.
#[inline(always)]
fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Clamps to 0 to 1. NaN becomes 0.
#[inline(always)]
pub(crate) fn saturate(value: f32) -> f32 {
    min(max(value, 0.0), 1.0)
}

/// Rounds a number from 0 to 2²³ to the nearest integer. Unlike `as`, this vectorises.
#[inline(always)]
pub(crate) fn to_integer(value: f32) -> u32 {
    (value + 8_388_608.0).to_bits() & 0x7f_ffff
}
