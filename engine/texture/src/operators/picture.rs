//! The operator whose pixels come from a file.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use werkbank_graph::{Context, Data, Failure, Key, Operator, operator};
use werkbank_image::{InputFormat, Raster, Shape};

use crate::{
    Bitmap, Content, Edges, Meaning, Page, Size,
    kernels::{StoredKernel, resample::Resampling},
    plan::check_memory,
};

operator! {
    /// An imported picture, at its own size unless another is asked for.
    Picture = "texture.picture", () -> Bitmap {
        /// The file that holds the pixels.
        data: Data = Data::default();
        /// What the numbers stand for. Unless the file tells, grey is data and all else is colour.
        content: Content = Content::Auto;
        /// What lies beyond the edges when it is scaled.
        edges: Edges = Edges::Wrap;
    }
}

impl Operator for Picture {
    fn evaluate(&self, (): (), _: &Context) -> Result<Bitmap, Failure> {
        let blame = |failure: Failure| Failure::parameter("data", failure.to_string());
        let file = self.data.read().map_err(blame)?;
        let format = InputFormat::of(&file).map_err(blame)?;
        let shape = format.shape(&file).map_err(blame)?;
        let told = shape.meaning.filter(|_| self.content == Content::Auto);
        let meaning = told.unwrap_or(self.content.meaning(shape.planes()));
        let has_coverage = shape.has_alpha() && meaning == Meaning::Color;
        let resampling = Resampling { edges: self.edges, has_coverage };
        let key = Key::of((self.data.name(), meaning));
        let packed = Packed { key, file, format, shape, meaning, resampling };
        let size = shape.size.map(|side| side as u32);
        Ok(Bitmap::stored(shape.planes(), packed).with_meaning(meaning).with_size(size))
    }

    fn summary(&self) -> String {
        self.data.name().map(|name| name.extension().to_uppercase()).unwrap_or_default()
    }
}

/// A file that is unpacked only when pixels are wanted, and then kept in the cache for other sizes.
struct Packed {
    key: Key,
    file: Vec<u8>,
    format: InputFormat,
    shape: Shape,
    meaning: Meaning,
    resampling: Resampling,
}

impl Packed {
    /// `page_bytes` is what will be needed beside it, for a picture of `size`.
    fn unpack(
        &self,
        page_bytes: usize,
        size: Size,
        context: &Context,
    ) -> Result<Arc<Raster>, Failure> {
        if let Some(raster) = context.cache().get(self.key) {
            return Ok(raster);
        }
        check_memory(self.shape.bytes() + page_bytes, size)?;
        let raster = Arc::new(self.format.decode(&self.file, self.meaning)?);
        context.cache().insert(self.key, raster.clone(), self.shape.bytes());
        Ok(raster)
    }
}

impl StoredKernel for Packed {
    fn bytes(&self) -> usize {
        self.file.len()
    }

    fn run(&self, size: Size, context: &Context) -> Result<Page, Failure> {
        let raster = self.unpack(self.shape.planes() * size.plane_bytes(), size, context)?;
        self.resampling.run(&raster, size, context)
    }

    fn is_deep(&self) -> bool {
        self.shape.sample_bytes > 1
    }

    fn raster(&self, size: Size, context: &Context) -> Result<Option<Arc<Raster>>, Failure> {
        let is_own = [size.width, size.height] == self.shape.size;
        is_own.then(|| self.unpack(0, size, context)).transpose()
    }
}

impl Hash for Packed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.key, self.resampling).hash(state);
    }
}
