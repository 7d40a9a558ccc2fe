//! Resolution-independent draw lists, and the rasteriser that turns them into pixels.
//!
//! A [`DrawList`] is built once and kept. Each frame, [`Element`]s say where the lists stand, and
//! the [`Renderer`] redraws what differs from the frame before.
//!
//! - The pixels depend on the elements alone: not on earlier frames, the processor or the number
//!   of threads.
//! - Geometry is `f64` until it has been cut down to the screen, so it is exact at any zoom.
//! - No number makes drawing panic or stall. What contains NaN is not drawn.
//! - Rectangles that touch leave no seam, and what an opaque element hides is not drawn.
//!
//! A frame has three stages: `damage` finds the cells that changed, `place` turns the primitives
//! there into jobs in device pixels, and `raster` paints those, band by band.
//!
//! ```
//! use werkbank_draw::kurbo::{Rect, TranslateScale};
//! use werkbank_draw::{Color, DrawList, Element, Renderer, Target};
//!
//! let mut list = DrawList::default();
//! list.rounded(Rect::new(1.0, 1.0, 9.0, 9.0), 2.0, Color::hex(0xffb454));
//! let transform = TranslateScale::scale(10.0);
//! let clip = Rect::new(0.0, 0.0, 100.0, 100.0);
//! let elements = [Element { list: &list, transform, clip, opacity: 1.0, snap: 1.0 }];
//!
//! let mut pixels = vec![0; 100 * 100];
//! let mut renderer = Renderer::new();
//! let mut frame = || {
//!     let target = Target { pixels: &mut pixels, width: 100, height: 100 };
//!     renderer.render(target, Color::BLACK, &elements)
//! };
//! assert_eq!(frame().len(), 1);
//! assert!(frame().is_empty());
//! assert_eq!(pixels[50 * 100 + 50], 0xffb454);
//! ```

mod area;
mod color;
mod damage;
mod digest;
mod element;
mod flatten;
mod glyphs;
mod image;
mod job;
mod list;
mod place;
mod raster;
mod renderer;

pub use kurbo;
pub use werkbank_fonts as fonts;

pub use color::Color;
pub use damage::PixelRect;
pub use element::{Element, Elements};
pub use image::Image;
pub use list::{Axis, DrawList, ImagePlacement, Stroke};
pub use renderer::{Options, Renderer, Target};
