//! Ready-made controls. Each is a few rectangles, made with the same calls that apps use.
//!
//! A widget's label names it for tests and screen readers, and is its key in the layout's
//! scope. Where rows come and go, give each a [scope](crate::Layout::scope) of its own, so that
//! the focus stays with its row.

mod button;
mod choice;
mod code_editor;
mod code_view;
mod collection;
mod color;
mod curve;
mod curve_editor;
mod curve_plot;
mod feedback;
mod gradient;
mod highlight;
mod icon;
mod key_field;
mod menu;
mod nudge;
mod number;
mod palette;
mod popup;
mod scroll_bar;
mod splitter;
mod surface;
mod tabs;
mod text_editor;
mod text_field;
mod text_history;
mod text_ink;
mod text_menu;
mod text_rows;
mod text_view;
mod vector;

pub use button::{Button, Emphasis, checkbox, paint_focus_ring, switch};
pub use choice::choice;
pub use code_editor::CodeEditor;
pub use collection::{
    Branch, Collection, Column, ColumnChange, Entry, Folding, Order, Outline, Pick, Selection,
};
pub use color::{Rgba, color_field, paint_checkers};
pub use curve::{Interpolation, evaluate_curve};
pub use curve_editor::CurveEditor;
pub use curve_plot::grid_step;
pub use feedback::{Severity, progress_bar, toast};
pub use gradient::{GRADIENT_HEIGHT, Stop, gradient_field};
pub use highlight::{ErrorMark, Span, Syntax};
pub use icon::Icon;
pub use key_field::key_field;
pub use menu::{MenuEntry, context_menu, menu_bar, menu_button, open_context_menu};
pub use number::{NumberField, parse_number};
pub use palette::{PALETTE_PICTURE, Palette, PaletteEntry, PicturePainter};
pub(crate) use popup::paint_tooltip;
pub use popup::{close_popup, dialog, open_popup, owned_popup, paint_floating};
pub(crate) use scroll_bar::scroll_bar;
pub use splitter::splitter;
pub(crate) use splitter::{Division, usable_share};
pub use surface::{Edge, label, panel, paragraph};
pub(crate) use tabs::{Filled, Strip, paint_strip_line};
pub use tabs::{PaneRooms, TAB_STRIP, Tab, TabChange, tabs};
pub use text_field::TextField;
pub use vector::vector_field;

use crate::{Gesture, Reply};

/// The corner radius of controls.
pub const RADIUS: f64 = 4.0;

/// A new value from a control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edit<T> {
    /// The value.
    pub value: T,
    /// Edits with the same gesture are one step to undo.
    pub gesture: Gesture,
}

impl<T> Edit<T> {
    fn within<C>(reply: &Reply<C>, value: T) -> Self {
        Self { value, gesture: reply.gesture() }
    }

    /// The same edit of a value made from this one.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Edit<U> {
        Edit { value: convert(self.value), gesture: self.gesture }
    }
}
