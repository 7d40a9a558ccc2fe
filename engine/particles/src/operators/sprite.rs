//! Draws particles as rectangles that face the eye.

use werkbank_graph::{Context, Failure, Operator, choice, operator};
use werkbank_scene::{Blend, Pass, Program, Shading, Texture, TextureFormat, Wrap};
use werkbank_texture::{Bitmap, Channels};

use crate::Particles;
use crate::look::Look;

choice! {
    /// What a sprite without a picture shows.
    Shape {
        /// A round spot that fades from its middle.
        Glow = "glow",
        /// An even disc.
        Disc = "disc",
        /// A ragged wisp of smoke or flame.
        Puff = "puff",
    }
}

operator! {
    /// Draws each particle as a picture that faces the eye. A grey picture is taken as opacity.
    Sprite = "particles.sprite" key 'P', (source: Particles, picture: Option<Bitmap>) -> Particles {
        /// What is drawn without a picture.
        shape: Shape = Shape::Glow;
        /// How a sprite joins what is behind it. Those that cover by alpha are drawn from the back.
        blend: Blend = Blend::Add;
        /// Whether the scene's lights fall on it, as on smoke.
        lit: bool = false;
        /// Draws a sprite out over so many seconds of its way, as sparks are.
        stretch: f32 = 0.0, limit 0.0..=100.0, slider 0.0..=0.2;
        /// Sprites of a higher order are drawn over those of a lower, wherever they are.
        order: i32 = 0, limit -1000..=1000, slider -8..=8;
    }
}

impl Operator for Sprite {
    fn evaluate(&self, (source, picture): Self::Inputs, _: &Context) -> Result<Particles, Failure> {
        Ok(Particles { look: self.look(picture), ..source })
    }

    fn summary(&self) -> String {
        self.blend.name().into()
    }
}

impl Sprite {
    pub(crate) fn look(&self, picture: Option<Bitmap>) -> Look {
        let is_grey = picture.as_ref().is_some_and(|it| it.channels() == Channels::Grey);
        let function = match picture {
            Some(_) if is_grey => "stencil",
            Some(_) => "picture",
            None => self.shape.name(),
        };
        let text = format!(
            "const SPRITE_IS_LIT = {};\n\
             fn sprite(spot: Spot) -> vec4f {{ return sprite_{function}(spot); }}\n{}",
            self.lit,
            include_str!("sprite.wgsl"),
        );
        let shading = Shading::Program(Program::new(text));
        let mut pass = Pass { shading, order: self.order, ..Pass::new(self.blend) };
        pass.textures[0] = picture.map(|bitmap| {
            let mut texture = Texture::of(bitmap);
            texture.format = if is_grey { TextureFormat::Plain } else { TextureFormat::Auto };
            texture.sampling.wrap = [Wrap::Clamp; 2];
            texture
        });
        Look::Sprite { pass: pass.into(), stretch: self.stretch }
    }
}
