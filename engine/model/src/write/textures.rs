//! The pictures that go into a model's files.

use std::sync::Arc;

use werkbank_graph::{Context, Depth, ExportOptions, Failure, Key};
use werkbank_mesh::memo;
use werkbank_texture::{Bitmap, Size, write_png};

use super::looks::Looks;
use super::{ModelFile, ModelOptions, Piece};

pub(super) struct Texture {
    /// A word that no other has.
    pub name: String,
    pub bitmap: Bitmap,
    pub size: [u32; 2],
    pub depth: Depth,
    /// The position of the first look that has it.
    pub look: usize,
}

impl Texture {
    pub fn key(&self) -> Key {
        self.bitmap.key().with((self.bitmap.meaning(), self.size, self.depth))
    }

    /// Its name beside a model.
    pub fn file(&self, options: &ModelOptions) -> String {
        options.name_beside(&format!("_{}.png", self.name))
    }

    fn facts(&self) -> String {
        let ([width, height], is_deep) = (self.size, self.depth == Depth::Sixteen);
        format!("{width} × {height}, {} bits", if is_deep { 16 } else { 8 })
    }
}

impl Looks {
    pub fn files(&self, options: &ModelOptions) -> impl Iterator<Item = ModelFile> {
        self.textures.iter().enumerate().map(|(at, it)| {
            ModelFile::beside(options, (Piece::Texture(at), it.file(options)), it.key(), it.facts())
        })
    }

    pub fn picture(&self, file: &ModelFile) -> Option<&Bitmap> {
        let Piece::Texture(at) = file.piece else { return None };
        Some(&self.textures.get(at)?.bitmap)
    }

    /// It stays in the cache for the variants, frames and other meshes that have the same.
    pub fn png(&self, texture: usize, context: &Context) -> Result<Arc<Vec<u8>>, Failure> {
        let texture @ &Texture { size, depth, look, .. } = &self.textures[texture];
        memo(("png", texture.key()), context, || {
            let maps = self.used[look].1.maps.iter();
            let related = Vec::from_iter(maps.map(|&(_, at)| &self.textures[at].bitmap));
            Bitmap::prepare_together(&related, Size::new(size)?, context)?;
            let options = ExportOptions { size: Some(size), depth, ..ExportOptions::default() };
            let mut bytes = Vec::new();
            write_png(&texture.bitmap, &options, context, &mut bytes).map(|()| bytes)
        })
    }
}
