//! Operators that lay one picture over another.

use werkbank_graph::{Context, Failure, Operator, choice, operator};
use werkbank_jit::Float;

use super::short;
use crate::{
    Bitmap, Meaning,
    pixel::{Pixel, lerp, share, steepness},
};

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
    }
}

impl BlendMode {
    fn apply<'b>(self, base: Float<'b>, layer: Float<'b>) -> Float<'b> {
        match self {
            Self::Normal => layer,
            Self::Add => base + layer,
            Self::Subtract => base - layer,
            Self::Multiply => base * layer,
            Self::Screen => base + layer - base * layer,
            Self::Overlay => {
                base.le(0.5).select(2.0 * base * layer, 1.0 - 2.0 * (1.0 - base) * (1.0 - layer))
            }
            Self::SoftLight => base + (2.0 * layer - 1.0) * base * (1.0 - base),
            Self::Darken => base.min(layer),
            Self::Lighten => base.max(layer),
            Self::Difference => (base - layer).abs(),
        }
    }
}

/// Colour with anything is colour.
fn combined_meaning(base: &Bitmap, layer: &Bitmap) -> Meaning {
    if layer.meaning() == Meaning::Color { Meaning::Color } else { base.meaning() }
}

operator! {
    /// Lays the second input over the first, and mixes them.
    Blend = "texture.blend" key 'A', (base: Bitmap, layer: Bitmap) -> Bitmap {
        /// How the two combine.
        mode: BlendMode = BlendMode::Multiply;
        /// How much of the layer shows.
        opacity: f32 = 1.0, limit 0.0..=1.0;
    }
}

impl Operator for Blend {
    fn evaluate(&self, (base, layer): Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        let Self { mode, opacity } = *self;
        let (base_covers, layer_covers) = (base.has_coverage(), layer.has_coverage());
        let blended = Bitmap::per_pixel(&[&base, &layer], move |site, inputs| {
            let (base, layer) = (&inputs[0], &inputs[1]);
            let mut strength = site.uniform(opacity);
            if layer_covers {
                strength *= layer.alpha_or_opaque().saturate();
            }
            let pairs = base.zip_color(layer);
            if !base_covers {
                let color =
                    pairs.map(|(base, layer)| lerp(base, mode.apply(base, layer), strength));
                return Pixel::from_parts(color, base.alpha());
            }
            // Where the base is missing, the layer shows as it is.
            let below = base.alpha_or_opaque().saturate();
            let alpha = below + strength * (1.0 - below);
            let color = pairs.map(|(base, layer)| {
                lerp(base, lerp(layer, mode.apply(base, layer), below), share(strength, alpha))
            });
            Pixel::from_parts(color, Some(alpha))
        });
        Ok(blended.with_meaning(combined_meaning(&base, &layer)))
    }

    fn summary(&self) -> String {
        let mode = self.mode.name().replace('_', " ");
        if self.opacity == 1.0 { mode } else { format!("{mode}, {:.0} %", self.opacity * 100.0) }
    }
}

operator! {
    /// Shows the first input where the mask is dark, and the second where it is bright.
    Mask = "texture.mask" key 'M', (base: Bitmap, layer: Bitmap, mask: Bitmap) -> Bitmap {
        /// The brightness of the mask at which both show equally.
        threshold: f32 = 0.5, limit -100.0..=100.0, slider 0.0..=1.0;
        /// The range of brightness over which one gives way to the other. 0 is a hard edge.
        softness: f32 = 1.0, limit 0.0..=100.0, slider 0.0..=1.0;
    }
}

impl Operator for Mask {
    fn evaluate(&self, (base, layer, mask): Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        let Self { threshold, softness } = *self;
        let (meaning, mask_covers) = (combined_meaning(&base, &layer), mask.has_coverage());
        let masked = Bitmap::per_pixel(&[&base, &layer, &mask], move |site, inputs| {
            let (base, layer, mask) = (&inputs[0], &inputs[1], &inputs[2]);
            let level =
                if mask_covers { mask.grey() * mask.alpha_or_opaque() } else { mask.grey() };
            let start = site.uniform(threshold - softness / 2.0);
            let mut amount = ((level - start) * site.uniform(steepness(softness))).saturate();
            let alpha = (base.alpha().is_some() || layer.alpha().is_some())
                .then(|| lerp(base.alpha_or_opaque(), layer.alpha_or_opaque(), amount));
            if let (Some(alpha), Meaning::Color) = (alpha, meaning) {
                amount = alpha.gt(0.0).select(layer.alpha_or_opaque() * amount / alpha, amount);
            }
            let color = base.zip_color(layer).map(|(base, layer)| lerp(base, layer, amount));
            Pixel::from_parts(color, alpha)
        });
        Ok(masked.with_meaning(meaning))
    }

    fn summary(&self) -> String {
        format!("threshold {}", short(self.threshold))
    }
}
