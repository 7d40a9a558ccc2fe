//! From one picture to another, by a mask or all over.

use werkbank_graph::{Context, Failure, Operator, choice, operator};
use werkbank_scene::{Chain, Scene, TargetSize, Work};
use werkbank_texture::Bitmap;

use super::program;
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
        let mut slots = 0;
        let readers = [
            reader("other", other.is_some(), "vec4f(0.0)", &mut slots),
            reader("mask", mask.is_some(), "vec4f(1.0)", &mut slots),
            reader("bitmap", bitmap.is_some(), "vec4f(1.0)", &mut slots),
        ];
        let values = [self.amount, self.invert.into(), (self.channel == MaskChannel::Alpha).into()];
        let program = program(&[&readers.join("\n"), include_str!("mask.wgsl")], &values);
        // Another scene keeps its own tone.
        let picture = |it: Scene| match source.picture_of(&it) {
            chain if it.tree.key() == source.tree.key() => chain,
            chain => chain.toned(),
        };
        let pictures = [source.chain.clone()].into_iter().chain(other.map(picture)).collect();
        let guides = Vec::from_iter(mask.map(|it| source.picture_of(&it).toned()));
        let work = Work::Screen(program, Vec::from_iter(bitmap.map(shown)));
        Ok(Scene { chain: Chain::guided(work, pictures, guides, TargetSize::Full)?, ..source })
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
}
