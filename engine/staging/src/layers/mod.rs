//! The operators that lay flat things on a picture.

mod picture;
mod sprite;
mod text;

use werkbank_graph::{Context, Failure, choice};
use werkbank_scene::{Blend, Figure, Layer, Node, Sampling, Scene, Texture, TextureFormat, Wrap};
use werkbank_texture::Bitmap;

pub use self::picture::{Fit, Picture};
pub use self::sprite::Sprite;
pub use self::text::Caption;

choice! {
    /// How a layer joins what is below it.
    LayerBlend {
        /// It covers it by its alpha.
        Normal = "normal",
        /// Its light is added.
        Add = "add",
        /// It darkens; white changes nothing.
        Multiply = "multiply",
        /// It brightens; black changes nothing.
        Screen = "screen",
    }
}

/// A bitmap that looks as it does in its own view, whatever its numbers mean, and does not repeat.
pub(crate) fn shown(bitmap: Bitmap) -> Texture {
    let sampling = Sampling { wrap: [Wrap::Clamp; 2], ..Sampling::default() };
    Texture { format: TextureFormat::Srgb, sampling, ..Texture::of(bitmap) }
}

/// A figure on the picture of `source`, or on that of an empty scene.
fn laid_on(
    source: Option<Scene>,
    figure: impl Figure + 'static,
    (texture, blend): (Option<Texture>, LayerBlend),
    context: &Context,
) -> Result<Scene, Failure> {
    let scene = source.map_or_else(|| Scene::new(Node::default(), context), Ok)?;
    let blend = match blend {
        LayerBlend::Normal => Blend::Alpha,
        LayerBlend::Add => Blend::Add,
        LayerBlend::Multiply => Blend::Multiply,
        LayerBlend::Screen => Blend::Screen,
    };
    let chain = scene.chain.under(Layer { figure: Box::new(figure), texture, blend })?;
    Ok(Scene { chain, ..scene })
}
