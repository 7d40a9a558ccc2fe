//! The ways in which two colours combine. Those that it shares with CSS follow the W3C's
//! "Compositing and Blending", apart from soft light.

use werkbank_graph::choice;
use werkbank_jit::Float;

use crate::pixel::{Pixel, share};

choice! {
    /// How a layer combines with what lies below it.
    BlendMode {
        /// Covers the base.
        Normal = "normal",
        /// Adds to the base.
        Add = "add",
        /// Takes away from the base.
        Subtract = "subtract",
        /// Darkens; white changes nothing.
        Multiply = "multiply",
        /// Brightens; black changes nothing.
        Screen = "screen",
        /// Darkens and brightens; mid grey changes nothing.
        Overlay = "overlay",
        /// A gentler overlay.
        SoftLight = "soft_light",
        /// Keeps the darker of the two.
        Darken = "darken",
        /// Keeps the lighter of the two.
        Lighten = "lighten",
        /// How far apart the two are.
        Difference = "difference",
        /// A difference with less contrast; mid grey gives mid grey.
        Exclusion = "exclusion",
        /// Brightens with more contrast, up to white; black changes nothing.
        Dodge = "dodge",
        /// Darkens with more contrast, down to black; white changes nothing.
        Burn = "burn",
        /// Adds and takes away 1; white changes nothing.
        LinearBurn = "linear_burn",
        /// An overlay in which the layer decides between darkening and brightening.
        HardLight = "hard_light",
        /// Adds what is above mid grey and takes away what is below, twice over. It puts noise on a height.
        LinearLight = "linear_light",
        /// Divides the base; white changes nothing, and black counts as 1/256.
        Divide = "divide",
        /// The layer's hue, with the saturation and brightness of the base.
        Hue = "hue",
        /// The layer's saturation, with the hue and brightness of the base.
        Saturation = "saturation",
        /// The layer's hue and saturation, with the brightness of the base.
        Color = "color",
        /// The layer's brightness, with the hue and saturation of the base.
        Luminosity = "luminosity",
    }
}

impl BlendMode {
    /// The colour planes of the mix, of which two greys have one.
    pub(crate) fn mix<'b>(self, base: &Pixel<'b>, layer: &Pixel<'b>) -> Vec<Float<'b>> {
        let each = |mix: fn(Float<'b>, Float<'b>) -> Float<'b>| {
            base.zip_color(layer).map(|(base, layer)| mix(base, layer)).collect()
        };
        let lit_like = |color: &Pixel<'b>, model: &Pixel<'b>| {
            let lit = with_luminosity(color, luminosity(model));
            lit.into_iter().take(base.zip_color(layer).count()).collect()
        };
        match self {
            Self::Normal => each(|_, layer| layer),
            Self::Add => each(|base, layer| base + layer),
            Self::Subtract => each(|base, layer| base - layer),
            Self::Multiply => each(|base, layer| base * layer),
            Self::Screen => each(|base, layer| base + layer - base * layer),
            Self::Overlay => each(overlay),
            Self::SoftLight => each(|base, layer| base + (2.0 * layer - 1.0) * base * (1.0 - base)),
            Self::Darken => each(|base, layer| base.min(layer)),
            Self::Lighten => each(|base, layer| base.max(layer)),
            Self::Difference => each(|base, layer| (base - layer).abs()),
            Self::Exclusion => each(|base, layer| base + layer - 2.0 * base * layer),
            Self::Dodge => each(dodge),
            Self::Burn => each(|base, layer| 1.0 - dodge(1.0 - base, 1.0 - layer)),
            Self::LinearBurn => each(|base, layer| base + layer - 1.0),
            Self::HardLight => each(|base, layer| overlay(layer, base)),
            Self::LinearLight => each(|base, layer| base + (2.0 * layer - 1.0)),
            Self::Divide => each(|base, layer| base / layer.max(1.0 / 256.0)),
            Self::Hue => lit_like(&saturated_like(layer, base), base),
            Self::Saturation => lit_like(&saturated_like(base, layer), base),
            Self::Color => lit_like(layer, base),
            Self::Luminosity => lit_like(base, layer),
        }
    }
}

fn overlay<'b>(base: Float<'b>, layer: Float<'b>) -> Float<'b> {
    base.le(0.5).select(2.0 * base * layer, 1.0 - 2.0 * (1.0 - base) * (1.0 - layer))
}

fn dodge<'b>(base: Float<'b>, layer: Float<'b>) -> Float<'b> {
    (base / (1.0 - layer).max(1e-20)).saturate()
}

/// Brightness by the W3C's weights, which paint programs use for these modes too.
fn luminosity<'b>(color: &Pixel<'b>) -> Float<'b> {
    let [red, green, blue] = color.rgb();
    green + (red - green) * 0.3 + (blue - green) * 0.11
}

/// Where the colour would leave 0 to 1, it gives up saturation.
fn with_luminosity<'b>(color: &Pixel<'b>, wanted: Float<'b>) -> [Float<'b>; 3] {
    let (own, [low, high]) = (luminosity(color), color.color_range());
    let fitting = |room: Float<'b>, needed: Float<'b>| (room / needed.max(1e-20)).saturate();
    let kept = fitting(wanted, own - low).min(fitting(1.0 - wanted, high - own));
    color.rgb().map(|value| wanted + (value - own) * kept)
}

fn saturated_like<'b>(color: &Pixel<'b>, model: &Pixel<'b>) -> Pixel<'b> {
    let ([low, high], [model_low, model_high]) = (color.color_range(), model.color_range());
    color.map_color(|value| share(value - low, high - low) * (model_high - model_low))
}
