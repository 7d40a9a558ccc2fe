//! Colours, typefaces and the measures of the grid.

use crate::{Color, Face};

/// The height of a control.
pub const ROW: f64 = 24.0;
/// The grid that everything is laid out on.
pub const GAP: f64 = 4.0;
/// The width that a sheet keeps at its right for its scroll bar.
pub const SCROLL_BAR: f64 = 10.0;

/// The typefaces that stand in for the four embedded ones, in all widgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Typefaces {
    /// For [`Face::Regular`].
    pub regular: Face,
    /// For [`Face::Medium`].
    pub medium: Face,
    /// For [`Face::Bold`].
    pub bold: Face,
    /// For [`Face::Mono`].
    pub mono: Face,
}

impl Typefaces {
    /// Inter and JetBrains Mono.
    pub const EMBEDDED: Self =
        Self { regular: Face::Regular, medium: Face::Medium, bold: Face::Bold, mono: Face::Mono };

    pub(crate) fn resolve(&self, face: Face) -> Face {
        match face {
            Face::Regular => self.regular,
            Face::Medium => self.medium,
            Face::Bold => self.bold,
            Face::Mono => self.mono,
            Face::Loaded(_) => face,
        }
    }
}

/// The colours and typefaces that widgets draw with.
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
    /// Under what floats.
    pub shadow: Color,
    /// The typefaces.
    pub faces: Typefaces,
}

impl Theme {
    /// Whether its text is lighter than its ground.
    pub fn is_dark(&self) -> bool {
        self.text.g > self.canvas.g
    }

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
        shadow: Color { a: 128, ..Color::BLACK },
        faces: Typefaces::EMBEDDED,
    };

    /// The same on paper white.
    pub const LIGHT: Self = Self {
        canvas: Color::hex(0xfdfdfe),
        panel: Color::hex(0xf1f2f5),
        control: Color::hex(0xe2e5ea),
        hovered: Color::hex(0xd6dae1),
        raised: Color::hex(0xbfc5d0),
        line: Color::hex(0xcfd3db),
        text: Color::hex(0x1b1e24),
        muted: Color::hex(0x555d6b),
        accent: Color::hex(0xb85c00),
        on_accent: Color::WHITE,
        error: Color::hex(0xc0262d),
        shadow: Color { a: 56, ..Color::BLACK },
        faces: Typefaces::EMBEDDED,
    };
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// As the Web Content Accessibility Guidelines define it.
    pub fn contrast(a: Color, b: Color) -> f64 {
        let linear = |byte: u8| match f64::from(byte) / 255.0 {
            value if value <= 0.04045 => value / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        };
        let [a, b] = [a, b]
            .map(|it| 0.2126 * linear(it.r) + 0.7152 * linear(it.g) + 0.0722 * linear(it.b) + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn text_is_legible_in_both_themes() {
        for theme in [Theme::DARK, Theme::LIGHT] {
            for text in [theme.text, theme.muted, theme.error] {
                for ground in [theme.canvas, theme.panel, theme.control] {
                    assert!(contrast(text, ground) >= 4.5, "{text:?} on {ground:?}");
                }
            }
            assert!(contrast(theme.on_accent, theme.accent) >= 4.5);
        }
    }
}
