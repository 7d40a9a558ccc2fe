//! One picture on another.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::Scene;
use werkbank_texture::BlendMode;

use super::{program, step};

operator! {
    /// Blends the picture of another scene onto this one's.
    ///
    /// `normal`, `add` and `subtract` work on light. The other modes work on the colours of the
    /// screen, as in a paint program.
    BlendPictures = "effect.blend", (source: Scene, layer: Scene) -> Scene {
        /// How the two combine.
        mode: BlendMode = BlendMode::Normal;
        /// How much of the layer there is.
        amount: f32 = 1.0, limit 0.0..=1.0;
    }
}

impl Operator for BlendPictures {
    fn evaluate(&self, (source, layer): Self::Inputs, _: &Context) -> Result<Scene, Failure> {
        if self.amount == 0.0 {
            return Ok(source);
        }
        let (layer, name) = (source.picture_of(&layer), self.mode.name());
        let (layer, body) = match self.mode {
            BlendMode::Normal | BlendMode::Add | BlendMode::Subtract => {
                (layer, format!("{name}(base, layer)"))
            }
            _ => {
                (layer.toned(), format!("painted(base, layer, {name}(shown(base), shown(layer)))"))
            }
        };
        let mode = format!("fn blended(base: vec4f, layer: vec4f) -> vec4f {{ return {body}; }}");
        let program = program(&[&mode, include_str!("blend.wgsl")], &[self.amount]);
        let size = source.chain.size.or_larger(layer.size);
        Ok(Scene { chain: step(program, &[&source.chain, &layer], size)?, ..source })
    }

    fn summary(&self) -> String {
        self.mode.name().into()
    }
}
