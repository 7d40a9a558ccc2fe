//! A bitmap, and how a graphics adapter is to hold and read it.

use werkbank_graph::{Context, Failure, Key, Object, Values, choice};
use werkbank_texture::Bitmap;

choice! {
    /// How texels are stored.
    TextureFormat {
        /// 8 bits: sRGB for a colour, and plain numbers for data and normals.
        Auto = "auto",
        /// 8 bits, which are turned from sRGB into light as they are read.
        Srgb = "srgb",
        /// 8 bits, which are read as they are.
        Plain = "plain",
        /// 16-bit floats, which may be greater than 1. A colour is turned into light.
        Float = "float",
        /// Blocks of 4 bits a texel, whose alpha is all or nothing.
        Bc1 = "bc1",
        /// Blocks of 8 bits a texel, with smooth alpha.
        Bc3 = "bc3",
        /// Blocks of 8 bits a texel, with red and green alone.
        Bc5 = "bc5",
        /// The best blocks of 8 bits a texel.
        Bc7 = "bc7",
    }
}

choice! {
    /// How texels are read between their centres.
    Filter {
        /// The nearest one, which shows them as squares.
        Nearest = "nearest",
        /// A mix of those around.
        Linear = "linear",
    }
}

choice! {
    /// What lies beyond a texture's edge.
    Wrap {
        /// The texture again.
        Repeat = "repeat",
        /// Its mirror image.
        Mirror = "mirror",
        /// The texels of the edge.
        Clamp = "clamp",
    }
}

/// How a texture is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampling {
    /// Where texels are larger than pixels.
    pub enlarging: Filter,
    /// Where they are smaller.
    pub shrinking: Filter,
    /// Between mip-maps, if it has any.
    pub mip_maps: Option<Filter>,
    /// Along u and v.
    pub wrap: [Wrap; 2],
}

impl Default for Sampling {
    fn default() -> Self {
        let (linear, wrap) = (Filter::Linear, [Wrap::Repeat; 2]);
        Self { enlarging: linear, shrinking: linear, mip_maps: Some(linear), wrap }
    }
}

/// What a slot of a pass holds.
#[derive(Clone)]
pub struct Texture {
    /// Its picture.
    pub bitmap: Bitmap,
    /// In texels.
    pub size: [u32; 2],
    /// Its mip-maps from the second level on, if it brings its own.
    pub smaller: Vec<Bitmap>,
    /// How it is stored.
    pub format: TextureFormat,
    /// How it is read.
    pub sampling: Sampling,
}

impl Texture {
    /// A bitmap at its own size, smooth and repeating.
    pub fn of(bitmap: Bitmap) -> Self {
        let (size, format) = (bitmap.natural_size(), TextureFormat::Auto);
        Self { bitmap, size, smaller: Vec::new(), format, sampling: Sampling::default() }
    }

    /// Equal for textures with the same texels, however those are read.
    pub fn texels_key(&self) -> Key {
        let levels =
            Vec::from_iter([&self.bitmap].into_iter().chain(&self.smaller).map(Bitmap::key));
        let has_mip_maps = self.sampling.mip_maps.is_some();
        Key::of((levels, self.bitmap.meaning(), self.size, self.format, has_mip_maps))
    }

    /// Equal for equal textures.
    pub fn key(&self) -> Key {
        self.texels_key().with(self.sampling)
    }
}

impl Object for Texture {
    const TYPE: &'static str = "texture";

    fn bytes(&self) -> usize {
        size_of::<Self>()
    }

    fn natural_size(&self) -> [u32; 2] {
        self.size
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        self.bitmap.preview(size, context)
    }

    fn values(&self) -> Option<&dyn Values> {
        self.bitmap.values()
    }
}
