//! Operators that lay one picture over another.

use werkbank_graph::{Context, Failure, Operator, operator};

use super::{BlendMode, mixing::renormalized, percent, short, tone::soft_step};
use crate::{
    Bitmap, Meaning,
    pixel::{Pixel, lerp, share},
};

/// Colour with anything is colour.
fn combined_meaning(base: &Bitmap, layer: &Bitmap) -> Meaning {
    if layer.meaning() == Meaning::Color { Meaning::Color } else { base.meaning() }
}

/// A picture's brightness, where transparent colour counts as black.
pub(crate) fn mask_of(picture: &Bitmap) -> Bitmap {
    if !picture.has_coverage() {
        return super::relief::brightness(picture);
    }
    Bitmap::per_pixel(&[picture], |_, inputs| {
        Pixel::new([inputs[0].grey() * inputs[0].alpha_or_opaque()])
    })
}

/// The same for an optional mask, which lets everything through if it is missing.
pub(crate) fn mask_or_white(picture: Option<Bitmap>) -> Bitmap {
    let white = || Bitmap::per_pixel(&[], |site, _| Pixel::new([site.builder.float(1.0)]));
    picture.as_ref().map_or_else(white, mask_of)
}

operator! {
    /// Lays the second input over the first, and mixes them.
    ///
    /// With a `mask`, the layer shows only where that is bright. Sums are not clamped, so heights
    /// can be added. A mix of two normal maps has the length 1.
    Blend = "texture.blend" key 'A', (base: Bitmap, layer: Bitmap, mask: Option<Bitmap>) -> Bitmap {
        /// How the two combine.
        mode: BlendMode = BlendMode::Multiply;
        /// How much of the layer shows.
        opacity: f32 = 1.0, limit 0.0..=1.0;
    }
}

impl Operator for Blend {
    fn evaluate(&self, (base, layer, mask): Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        let Self { mode, opacity } = *self;
        let (base_covers, layer_covers) = (base.has_coverage(), layer.has_coverage());
        let mask = mask.as_ref().map(mask_of);
        let sources: Vec<_> = [&base, &layer].into_iter().chain(&mask).collect();
        let blended = Bitmap::per_pixel(&sources, move |site, inputs| {
            let (base, layer) = (&inputs[0], &inputs[1]);
            let mut strength = site.uniform(opacity);
            if layer_covers {
                strength *= layer.alpha_or_opaque().saturate();
            }
            if let Some(mask) = inputs.get(2) {
                strength *= mask.grey().saturate();
            }
            let pairs = base.zip_color(layer).zip(mode.mix(base, layer));
            if !base_covers {
                let color = pairs.map(|((base, _), mixed)| lerp(base, mixed, strength));
                return Pixel::from_parts(color, base.alpha()).bounded();
            }
            // Where the base is missing, the layer shows as it is.
            let below = base.alpha_or_opaque().saturate();
            let alpha = below + strength * (1.0 - below);
            let color = pairs.map(|((base, layer), mixed)| {
                lerp(base, lerp(layer, mixed, below), share(strength, alpha))
            });
            Pixel::from_parts(color, Some(alpha)).bounded()
        });
        Ok(renormalized(blended, [&base, &layer]).with_meaning(combined_meaning(&base, &layer)))
    }

    fn summary(&self) -> String {
        let mode = self.mode.name().replace('_', " ");
        if self.opacity == 1.0 { mode } else { format!("{mode}, {}", percent(self.opacity)) }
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
        let (meaning, mask) = (combined_meaning(&base, &layer), mask_of(&mask));
        let masked = Bitmap::per_pixel(&[&base, &layer, &mask], move |site, inputs| {
            let (base, layer, mask) = (&inputs[0], &inputs[1], &inputs[2]);
            let mut amount = soft_step(site, mask.grey(), threshold, softness);
            let alpha = (base.alpha().is_some() || layer.alpha().is_some())
                .then(|| lerp(base.alpha_or_opaque(), layer.alpha_or_opaque(), amount));
            if let (Some(alpha), Meaning::Color) = (alpha, meaning) {
                amount = alpha.gt(0.0).select(layer.alpha_or_opaque() * amount / alpha, amount);
            }
            let color = base.zip_color(layer).map(|(base, layer)| lerp(base, layer, amount));
            Pixel::from_parts(color, alpha)
        });
        Ok(renormalized(masked, [&base, &layer]).with_meaning(meaning))
    }

    fn summary(&self) -> String {
        format!("threshold {}", short(self.threshold))
    }
}
