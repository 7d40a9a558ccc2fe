//! One picture on another.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::{ALL_LIGHT, Chain, Scene, Work};
use werkbank_texture::BlendMode;

use super::{mixed_distances, program};

operator! {
    /// Blends the picture of another scene onto this one's.
    ///
    /// Two different scenes each keep their own tone. `normal`, `add` and `subtract` mix light, and
    /// the other modes mix the colours of the screen, as in a paint program.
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
                let headroom = if self.amount < 0.5 { ALL_LIGHT } else { 1.0 };
                (layer.with_headroom(headroom)?, format!("{name}(base, layer)"))
            }
            _ => {
                (layer.toned(), format!("painted(base, layer, {name}(shown(base), shown(layer)))"))
            }
        };
        let mode = format!("fn blended(base: vec4f, layer: vec4f) -> vec4f {{ return {body}; }}");
        let colors = program(&[&mode, include_str!("blend.wgsl")], &[self.amount]);
        let kind = [BlendMode::Normal, BlendMode::Add].map(|it| f32::from(self.mode == it));
        let values = [self.amount, kind[0], kind[1]];
        let distances = mixed_distances(&[include_str!("blend_share.wgsl")], &values);
        let work = Work::Composite(colors, Vec::new(), distances);
        let size = source.chain.size.or_larger(layer.size);
        Ok(Scene { chain: Chain::new(work, vec![source.chain, layer], size)?, ..source })
    }

    fn summary(&self) -> String {
        self.mode.name().into()
    }
}
