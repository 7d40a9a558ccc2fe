//! The Painter document: layers of pixels, the tools that change them, and the bitmap they make.
//!
//! - A [`Body`] is what the text says. It holds no pixels: those are in files of bulk data, each with
//!   the tiles that one action changed.
//! - A [`Sheet`] is a layer in memory, with 16 bits a channel and straight alpha. Copies share the
//!   tiles that they do not change, so all work is in proportion to the tiles that it touches.
//! - Every tool makes a [`Coverage`], through which an [`Inking`] lays colour on or takes it off.
//! - [`Stored::rewrite`] turns a changed sheet into a patch and one new file.

#![forbid(unsafe_code)]

mod body;
mod brush;
mod compiler;
mod coverage;
mod edits;
mod fill;
mod floating;
mod grid;
mod mixing;
mod sheet;
mod stored;
mod tile_file;

pub use body::{APP, Body, Layer, MOST_LAYERS, Underlay};
pub use brush::{Brush, Stroke};
pub use compiler::compiler;
pub use coverage::Coverage;
pub use edits::Change;
pub use fill::Flood;
pub use floating::Floating;
pub use grid::{Grid, TILE};
pub use mixing::{Coat, MODES, Pixel, Stack, fractions, merged, quantised};
pub use sheet::{Ink, Inking, Sheet};
pub use stored::{Loaded, MOST_FILES, Stored};
pub use tile_file::TileFile;

/// The body of a new painting: a black background and an empty layer, as a mask starts.
pub const NEW_BODY: &str = include_str!("../new/painting.toml");

/// The body of a painting whose bottom layer is the file with the alias `picture`.
pub const PICTURE_BODY: &str = include_str!("../new/picture.toml");
