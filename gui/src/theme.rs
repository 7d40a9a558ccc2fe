//! Colours and the measures of the grid.

use crate::Color;

/// The height of a control.
pub const ROW: f64 = 24.0;
/// The grid that everything is laid out on.
pub const GAP: f64 = 4.0;
/// The width that a sheet keeps at its right for its scroll bar.
pub const SCROLL_BAR: f64 = 10.0;

/// The colours that widgets draw with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    /// Behind artwork and text fields.
    pub canvas: Color,
    /// Bars, side panels and popups.
    pub panel: Color,
    /// A control at rest.
    pub control: Color,
    /// A control under the pointer.
    pub hovered: Color,
    /// The filled part of a slider, and the chosen part of a choice.
    pub raised: Color,
    /// Borders and dividers.
    pub line: Color,
    /// Ordinary text.
    pub text: Color,
    /// Text of the second rank.
    pub muted: Color,
    /// Selection, focus and the main action.
    pub accent: Color,
    /// Text on the accent.
    pub on_accent: Color,
    /// Errors.
    pub error: Color,
}

impl Theme {
    /// Quiet dark panels that let artwork stand out.
    pub const DARK: Self = Self {
        canvas: Color::hex(0x111317),
        panel: Color::hex(0x191c21),
        control: Color::hex(0x242830),
        hovered: Color::hex(0x2f343e),
        raised: Color::hex(0x3d4452),
        line: Color::hex(0x30353f),
        text: Color::hex(0xe6e8ec),
        muted: Color::hex(0x98a0ad),
        accent: Color::hex(0xffb454),
        on_accent: Color::hex(0x1c1508),
        error: Color::hex(0xff7a7a),
    };
}
