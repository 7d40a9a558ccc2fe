//! Colours, and how they are packed into pixels.

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl Color {
    /// Draws nothing.
    pub const TRANSPARENT: Color = Color { r: 0, g: 0, b: 0, a: 0 };
    /// Opaque white.
    pub const WHITE: Color = Color::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Color = Color::hex(0x000000);

    /// The opaque colour `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Color {
        Color { r: (rgb >> 16) as u8, g: (rgb >> 8) as u8, b: rgb as u8, a: 255 }
    }

    /// The same colour with its alpha multiplied by `factor`.
    pub const fn with_alpha(self, factor: f64) -> Color {
        Color { a: (self.a as f64 * factor + 0.5) as u8, ..self }
    }

    /// The colour `t` of the way to `other`. Each counts by its alpha, so fading to
    /// [`Color::TRANSPARENT`] does not darken.
    pub fn mix(self, other: Color, t: f64) -> Color {
        let t = if t > 0.0 { t.min(1.0) } else { 0.0 };
        self.weighted_sum(1.0 - t, other, t)
    }

    /// This colour painted over `below`.
    pub(crate) fn over(self, below: Color) -> Color {
        self.weighted_sum(1.0, below, 1.0 - f64::from(self.a) / 255.0)
    }

    fn weighted_sum(self, weight: f64, other: Color, other_weight: f64) -> Color {
        let (ours, theirs) = (f64::from(self.a) * weight, f64::from(other.a) * other_weight);
        let alpha = ours + theirs;
        let share = if alpha > 0.0 { theirs / alpha } else { other_weight };
        let channel =
            |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * share + 0.5) as u8;
        Color {
            r: channel(self.r, other.r),
            g: channel(self.g, other.g),
            b: channel(self.b, other.b),
            a: (alpha + 0.5) as u8,
        }
    }

    /// `0x00RRGGBB`.
    pub(crate) fn rgb(self) -> u32 {
        u32::from_be_bytes([0, self.r, self.g, self.b])
    }

    /// `0xAARRGGBB`, the channels multiplied by alpha.
    pub(crate) fn premultiplied(self) -> u32 {
        let scale = |channel: u8| ((u32::from(channel) * u32::from(self.a) + 127) / 255) as u8;
        u32::from_be_bytes([self.a, scale(self.r), scale(self.g), scale(self.b)])
    }

    /// Alpha from 0 to 1.
    pub(crate) fn alpha(self) -> f32 {
        f32::from(self.a) / 255.0
    }

    pub(crate) fn is_opaque(self) -> bool {
        self.a == u8::MAX
    }
}
