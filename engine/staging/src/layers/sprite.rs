//! Rectangles on a picture.

use werkbank_graph::{Color, Context, Failure, Key, Operator, operator};
use werkbank_mesh::{Column, Mesh};
use werkbank_scene::glam::{Affine2, UVec2, Vec2, Vec3};
use werkbank_scene::{Batch, Figure, Rectangle, Scene, Texture, key_of};
use werkbank_texture::Bitmap;

use super::{Fit, LayerBlend, laid_on, shown};
use crate::brief::brief;

operator! {
    /// Lays a rectangle on the picture, filled with a colour, a bitmap or a texture.
    ///
    /// With `points` there is one at each vertex of that mesh, as seen from the front.
    Sprite = "layer.sprite",
    (source: Option<Scene>, bitmap: Option<Bitmap>, texture: Option<Texture>, points: Option<Mesh>) -> Scene {
        /// Where its anchor lies, from 0, 0 at the picture's top left to 1, 1 at its bottom right.
        position: [f32; 2] = [0.5, 0.5], limit -100.0..=100.0, slider 0.0..=1.0;
        /// Its width and height, both in heights of the picture.
        size: [f32; 2] = [0.3, 0.3], limit 0.0..=100.0, slider 0.0..=2.0;
        /// How far it is turned about its anchor, to the left.
        angle: f32 = 0.0, limit -1e6..=1e6, slider -180.0..=180.0, unit Degrees;
        /// The point that it is held by, from 0, 0 at its top left to 1, 1 at its bottom right.
        anchor: [f32; 2] = [0.5, 0.5], limit -100.0..=100.0, slider 0.0..=1.0;
        /// Its colour, which multiplies that of a bitmap or texture.
        tint: Color = Color([1.0; 4]);
        /// How it joins what is below it.
        blend: LayerBlend = LayerBlend::Normal;
        /// The left, top, width and height of the part of the bitmap that it shows. A negative
        /// width or height mirrors it.
        region: [f32; 4] = [0.0, 0.0, 1.0, 1.0], limit -100.0..=100.0, slider 0.0..=1.0;
        /// Whether that part keeps its shape within the size, and is not stretched.
        keeps_shape: bool = true;
        /// How long one metre between `points` is, in heights of the picture.
        spread: f32 = 0.5, limit 0.0..=10000.0, slider 0.0..=2.0;
    }
}

/// A sprite whose size has its final shape.
struct Sprites {
    sprite: Sprite,
    points: Option<Column<Vec3>>,
}

impl Figure for Sprites {
    fn key(&self) -> Key {
        key_of(&self.sprite).with(&self.points)
    }

    fn quads(&self) -> usize {
        self.points.as_ref().map_or(1, |it| it.len())
    }

    fn draw(&self, batch: &mut Batch) -> Result<(), Failure> {
        let Sprite { position, size, angle, anchor, tint, region, spread, .. } = self.sprite;
        let (picture, [left, top, width, height]) = (batch.size(), region);
        let size = Vec2::from(size) * picture.y;
        let region = [Vec2::new(left, top), Vec2::new(left + width, top + height)];
        let turned = Affine2::from_angle(-(angle % 360.0).to_radians())
            * Affine2::from_translation((0.5 - Vec2::from(anchor)) * size);
        for point in self.points.as_ref().map_or(&[Vec3::ZERO][..], |it| &it[..]) {
            let aside = Vec2::new(point.x, -point.y) * spread * picture.y;
            let place = Affine2::from_translation(Vec2::from(position) * picture + aside) * turned;
            batch.rectangle(Rectangle { place, size, region, color: tint });
        }
        Ok(())
    }
}

impl Operator for Sprite {
    fn evaluate(
        &self,
        (source, bitmap, texture, points): Self::Inputs,
        context: &Context,
    ) -> Result<Scene, Failure> {
        if bitmap.is_some() && texture.is_some() {
            return Err(Failure::new("it shows either `bitmap` or `texture`, and has both"));
        }
        let (texture, mut sprite) = (texture.or(bitmap.map(shown)), self.clone());
        let part = Vec2::new(self.region[2], self.region[3]).abs();
        let shape = texture.as_ref().map(|it| UVec2::from(it.size).as_vec2() * part);
        if let Some(shape) = shape.filter(|it| self.keeps_shape && it.min_element() > 0.0) {
            sprite.size = Fit::Contain.size(shape, self.size.into()).into();
        }
        let points = points.map(|it| it.positions().clone());
        laid_on(source, Sprites { sprite, points }, (texture, self.blend), context)
    }

    fn summary(&self) -> String {
        format!("{} × {}", brief(self.size[0]), brief(self.size[1]))
    }
}
