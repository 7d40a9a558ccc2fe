//! A bitmap as a whole picture.

use werkbank_graph::{Color, Context, Failure, Key, Operator, choice, operator};
use werkbank_scene::glam::{Affine2, UVec2, Vec2};
use werkbank_scene::{Batch, Figure, Rectangle, Scene};
use werkbank_texture::Bitmap;

use super::{LayerBlend, laid_on, shown};

choice! {
    /// How a bitmap goes into a picture of another shape.
    Fit {
        /// It fills the picture, and what is over is cut off.
        Cover = "cover",
        /// All of it is seen, and the rest of the picture is clear.
        Contain = "contain",
        /// It takes the picture's shape.
        Stretch = "stretch",
    }
}

impl Fit {
    /// The size that something of this shape gets in a frame.
    pub(super) fn size(self, shape: Vec2, frame: Vec2) -> Vec2 {
        match self {
            Self::Cover => shape * (frame / shape).max_element(),
            Self::Contain => shape * (frame / shape).min_element(),
            Self::Stretch => frame,
        }
    }
}

operator! {
    /// Shows a bitmap as the picture, with its colours as they are, for effects and layers to work on.
    Picture = "effect.picture", (bitmap: Bitmap) -> Scene {
        /// How it goes into a picture of another shape.
        fit: Fit = Fit::Cover;
    }
}

struct Fitted {
    fit: Fit,
    texels: UVec2,
}

impl Figure for Fitted {
    fn key(&self) -> Key {
        Key::of(("picture", self.fit, self.texels))
    }

    fn quads(&self) -> usize {
        1
    }

    fn draw(&self, batch: &mut Batch) -> Result<(), Failure> {
        batch.rectangle(Rectangle {
            place: Affine2::from_translation(batch.size() / 2.0),
            size: self.fit.size(self.texels.as_vec2(), batch.size()),
            region: [Vec2::ZERO, Vec2::ONE],
            color: Color([1.0; 4]),
        });
        Ok(())
    }
}

impl Operator for Picture {
    fn evaluate(&self, bitmap: Bitmap, context: &Context) -> Result<Scene, Failure> {
        let texture = shown(bitmap);
        let figure = Fitted { fit: self.fit, texels: texture.size.into() };
        laid_on(None, figure, (Some(texture), LayerBlend::Normal), context)
    }

    fn summary(&self) -> String {
        self.fit.name().into()
    }
}
