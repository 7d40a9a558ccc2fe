//! From one picture to another, by a mask or all over.

use werkbank_graph::{Context, Failure, Operator, choice, operator};
use werkbank_scene::{Chain, Scene, TargetSize, Work};
use werkbank_texture::Bitmap;

use super::{mixed_distances, program};
use crate::layers::shown;

choice! {
    /// What of a mask counts.
    MaskChannel {
        /// How bright it looks over black.
        Brightness = "brightness",
        /// How much it covers.
        Alpha = "alpha",
    }
}

operator! {
    /// Keeps the picture where a mask is white. Where it is black, `other` shows, or nothing.
    ///
    /// The mask is the picture of a third scene, a bitmap that is stretched over it, or both multiplied.
    MaskPicture = "effect.mask",
    (source: Scene, other: Option<Scene>, mask: Option<Scene>, bitmap: Option<Bitmap>) -> Scene {
        /// What of the mask counts.
        channel: MaskChannel = MaskChannel::Brightness;
        /// Whether black and white change places.
        invert: bool = false;
        /// How much of the picture goes where the mask is black.
        amount: f32 = 1.0, limit 0.0..=1.0;
    }
}

const MIX: &str =
    "fn effect(uv: vec2f) -> vec4f { return mix(source(uv), other(uv), share_of_second(uv)); }";

/// A function of `uv` that reads the next slot if there is an input for it.
fn reader(name: &str, is_there: bool, otherwise: &str, slots: &mut usize) -> String {
    *slots += usize::from(is_there);
    let read = format!("textureSample(slot{slots}, sampler{slots}, uv)");
    let value = if is_there { &read } else { otherwise };
    format!("fn {name}(uv: vec2f) -> vec4f {{ return {value}; }}")
}

impl Operator for MaskPicture {
    fn evaluate(
        &self,
        (source, other, mask, bitmap): Self::Inputs,
        _: &Context,
    ) -> Result<Scene, Failure> {
        if self.amount == 0.0 {
            return Ok(source);
        }
        // The source is in the slot of this number.
        let share = |mut slots| {
            let pieces = [
                reader("other", other.is_some(), "vec4f(0.0)", &mut slots),
                reader("mask", mask.is_some(), "vec4f(1.0)", &mut slots),
                reader("bitmap", bitmap.is_some(), "vec4f(1.0)", &mut slots),
                include_str!("mask.wgsl").into(),
            ];
            pieces.join("\n")
        };
        let values = [self.amount, self.invert.into(), (self.channel == MaskChannel::Alpha).into()];
        let colors = program(&[&share(0), MIX], &values);
        let distances = other.is_some().then(|| mixed_distances(&[&share(2)], &values));
        let other = other.map(|it| source.picture_of(&it));
        let pictures = [source.chain.clone()].into_iter().chain(other).collect();
        let guides = Vec::from_iter(mask.map(|it| source.picture_of(&it).toned()));
        let textures = Vec::from_iter(bitmap.map(shown));
        let work = match distances {
            Some(distances) => Work::Composite(colors, textures, distances),
            None => Work::Screen(colors, textures),
        };
        Ok(Scene { chain: Chain::guided(work, pictures, guides, TargetSize::Full)?, ..source })
    }

    fn summary(&self) -> String {
        format!("by {}", self.channel.name())
    }
}

operator! {
    /// Fades from the picture to that of another scene, or to nothing.
    Crossfade = "effect.crossfade", (source: Scene, other: Option<Scene>) -> Scene {
        /// How far the fade has come.
        amount: f32 = 0.5, limit 0.0..=1.0;
    }
}

impl Operator for Crossfade {
    fn evaluate(&self, (source, other): Self::Inputs, context: &Context) -> Result<Scene, Failure> {
        let all_black = MaskPicture { amount: self.amount, invert: true, ..MaskPicture::default() };
        all_black.evaluate((source, other, None, None), context)
    }

    fn summary(&self) -> String {
        format!("{:.0} %", 100.0 * self.amount)
    }
}
