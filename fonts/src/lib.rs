//! The embedded typefaces, and what turns a line of text into glyphs, outlines and coverage.
//!
//! - Everything is measured in em, with x to the right and y down from the baseline, so one
//!   [`ShapedText`] serves every size.
//! - [`Shaper::new`] uses the embedded fonts alone, and gives the same result on every machine.
//!   [`Shaper::with_system_fonts`] also looks among the installed ones, but not before it meets
//!   a character that the embedded fonts lack.
//! - Any string can be shaped. A line ends in an ellipsis after [`MAX_LINE_BYTES`].
//!
//! ```
//! use werkbank_fonts::{Face, Shaper};
//!
//! let line = Shaper::new().shape("Werkbank", Face::Regular);
//! assert_eq!(line.byte_at(line.x_of(4)), 4);
//! assert_eq!(line.x_of(8), line.width());
//! ```

#![forbid(unsafe_code)]

mod font;
mod glyph;
mod runs;
mod shaped;
mod shaper;
mod system;

pub use font::{Face, LoadedFace};
pub use glyph::{Coverage, Glyph};
pub use shaped::{PlacedGlyph, ShapedText};
pub use shaper::{MAX_LINE_BYTES, Shaper};
