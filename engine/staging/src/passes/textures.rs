//! Makes textures of bitmaps, and puts them into the slots of passes.

use werkbank_graph::{Context, Failure, Object, Operator, Size, choice, operator};
use werkbank_scene::{Filter, Passes, Sampling, Texture, TextureFormat, Wrap};
use werkbank_texture::{Bitmap, MAX_SIDE, Material};

choice! {
    /// How a texture is read from afar.
    MipMaps {
        /// From its full size, which flickers.
        None = "none",
        /// From the smaller copy that fits best.
        Nearest = "nearest",
        /// From a mix of the two that fit best.
        Linear = "linear",
    }
}

operator! {
    /// Makes a texture of a bitmap: says how the graphics adapter holds it and reads it.
    ///
    /// Passes, shaders, sprites and particles take textures.
    Upload = "texture.upload", (source: Bitmap) -> Texture {
        /// Its width and height. A side of 0 follows the bitmap.
        size: [i32; 2] = [0, 0], limit 0..=16384, slider 0..=2048, unit Pixels;
        /// How its texels are stored: in 8 bits, in 16-bit floats, or in compressed blocks.
        format: TextureFormat = TextureFormat::Auto;
        /// Whether it has smaller copies for the distance, and whether they are mixed.
        mip_maps: MipMaps = MipMaps::Linear;
        /// Whether it is smooth or shows squares where texels are larger than pixels.
        enlarging: Filter = Filter::Linear;
        /// The same where they are smaller.
        shrinking: Filter = Filter::Linear;
        /// What lies beyond its left and right edges.
        wrap_u: Wrap = Wrap::Repeat;
        /// What lies beyond its top and bottom.
        wrap_v: Wrap = Wrap::Repeat;
    }
}

impl Operator for Upload {
    const TITLE: Option<&'static str> = Some("Texture");

    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Texture, Failure> {
        let own = source.natural_size();
        let size = match self.size.map(i32::unsigned_abs) {
            [0, 0] => own,
            [0, height] => Size::Fit([MAX_SIDE, height]).resolve(own),
            [width, 0] => Size::Fit([width, MAX_SIDE]).resolve(own),
            given => given,
        };
        let mip_maps = match self.mip_maps {
            MipMaps::None => None,
            MipMaps::Nearest => Some(Filter::Nearest),
            MipMaps::Linear => Some(Filter::Linear),
        };
        let Self { format, enlarging, shrinking, wrap_u, wrap_v, .. } = *self;
        let sampling = Sampling { enlarging, shrinking, mip_maps, wrap: [wrap_u, wrap_v] };
        Ok(Texture { size, format, sampling, ..Texture::of(source) })
    }

    fn summary(&self) -> String {
        format!("{}, {}", self.format.name(), self.wrap_u.name())
    }
}

operator! {
    /// Puts a texture into a slot of a material's last pass.
    ///
    /// A shader reads the slots as it likes. Without one, each multiplies the pass's colour.
    PassTexture = "material.pass_texture", (source: Material, texture: Texture) -> Material {
        /// Which of the eight, from 0.
        slot: i32 = 0, limit 0..=7;
    }
}

impl Operator for PassTexture {
    fn evaluate(&self, (source, texture): Self::Inputs, _: &Context) -> Result<Material, Failure> {
        Ok(Passes::change_last(&source, |pass| pass.textures[self.slot as usize] = Some(texture)))
    }

    fn summary(&self) -> String {
        format!("slot {}", self.slot)
    }
}
