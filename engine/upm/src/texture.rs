//! The operator that reads one texture of an imported file.

use werkbank_graph::{Context, Data, Failure, Object, Operator, operator};
use werkbank_scene::Texture;

use crate::dds;
use crate::stored::{Stored, blame, stored};

/// A DDS file with its own mip-maps. Each UPM object that has it says how it is read.
#[derive(Clone)]
pub struct Dds {
    pub(crate) file: Stored,
    pub(crate) texture: Texture,
}

impl Object for Dds {
    const TYPE: &'static str = "dds";

    fn bytes(&self) -> usize {
        self.file.0.len()
    }

    fn natural_size(&self) -> [u32; 2] {
        self.texture.size
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        self.texture.preview(size, context)
    }
}

operator! {
    /// A texture of an imported UPM file. Its numbers reach the shaders as they are.
    UpmTexture = "scene.upm_texture", () -> Dds {
        /// The DDS file.
        data: Data = Data::default();
    }
}

impl Operator for UpmTexture {
    const TITLE: Option<&'static str> = Some("UPM texture");

    fn evaluate(&self, (): (), context: &Context) -> Result<Dds, Failure> {
        let file = stored(&self.data, context).map_err(blame("data"))?;
        Ok(Dds { texture: dds::texture(&file).map_err(blame("data"))?, file })
    }
}
