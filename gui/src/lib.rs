//! A zoomable, anti-aliased GUI that draws on the CPU.
//!
//! An [`App`] lays itself out as a flat list of rectangles ([`Item`]s) in z-order. Painting
//! walks the list forwards and input walks it backwards. Handlers own no shared state: they
//! [`Reply`] with commands, the app applies those, and the list is laid out again. Hovering,
//! scrolling and zooming leave the list alone.
//!
//! Every rectangle lies in a space, which clips it and may scroll and zoom ([`Movement`]).
//! Painting and hit-testing use the same transform, in `f64`.
//!
//! [`Ui`] runs an app on any pixel buffer, `Window` shows it on screen, and [`Driver`] operates
//! it by its labels, without a window and on a fake clock.
//!
//! ```
//! use werkbank_gui::{App, Driver, Layout, Rect, widgets::Button};
//!
//! struct Counter(u32);
//!
//! impl App for Counter {
//!     type Command = u32;
//!
//!     fn layout(&mut self, layout: &mut Layout<u32>) {
//!         Button::new("Add two").show(layout, Rect::new(8.0, 8.0, 108.0, 32.0), 2);
//!     }
//!
//!     fn update(&mut self, step: u32) {
//!         self.0 += step;
//!     }
//! }
//!
//! let mut driver = Driver::new(Counter(0));
//! driver.click("Add two")?;
//! assert_eq!(driver.app().0, 2);
//! # Ok::<(), werkbank_gui::DriveError>(())
//! ```

#![forbid(unsafe_code)]

/// Compiles the examples in the README.
#[cfg(all(doctest, feature = "window"))]
#[doc = include_str!("../README.md")]
struct Readme;

mod app;
mod camera;
mod cluster;
mod cut;
pub mod dock;
mod drawings;
mod driver;
mod flags;
mod id;
mod input;
mod item;
mod key;
mod keymap;
mod layout;
mod list;
mod memory;
mod painter;
mod reply;
mod space;
mod text;
mod theme;
mod transition;
mod ui;
pub mod widgets;
#[cfg(feature = "window")]
mod window;

pub use accesskit;
pub use app::{App, Sighting, Waker};
pub use camera::ViewChange;
pub use cut::{Cut, Grid, Track};
pub use driver::{DriveError, Driver, Query, ScriptError};
pub use flags::{Flags, Role};
pub use id::Id;
pub use input::{Cursor, Drag, DroppedFile, Event, Gesture, MouseButton, Phase, Steering};
pub use item::Item;
pub use key::{Key, KeyEvent, KeyPress, Modifiers, Shortcut, UnknownKey};
pub use keymap::{Binding, Keymap, RebindError};
pub use layout::Layout;
pub use painter::{Painter, Standing};
pub use reply::{Clipboard, Reply};
pub use space::{Movement, Placement, Sight};
pub use text::{Align, TextStyle};
pub use theme::{GAP, ROW, SCROLL_BAR, Theme, Typefaces};
pub use ui::{Node, Ui};
pub use werkbank_draw::fonts::Face;
pub use werkbank_draw::kurbo::{self, Point, Rect, Size, Vec2};
pub use werkbank_draw::{self as draw, Axis, Color, Image};
#[cfg(feature = "window")]
pub use window::{Window, WindowError, run};
