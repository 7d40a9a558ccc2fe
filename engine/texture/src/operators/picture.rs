//! The operator whose pixels come from a file.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use werkbank_graph::{Context, Data, Failure, Key, Operator, operator};

use crate::{
    Bitmap, Content, Edges, Meaning, Page, Size,
    kernels::{StoredKernel, resample::Resampling},
    plan::check_memory,
    png_reader::{read_raster, read_shape},
    raster::{Raster, Shape},
};

operator! {
    /// An imported picture, at its own size unless another is asked for.
    Picture = "texture.picture", () -> Bitmap {
        /// The file that holds the pixels.
        data: Data = Data::default();
        /// What the numbers stand for. Left to itself, grey is data and all else is colour.
        content: Content = Content::Auto;
        /// What lies beyond the edges when it is scaled.
        edges: Edges = Edges::Wrap;
    }
}

impl Operator for Picture {
    fn evaluate(&self, (): (), _: &Context) -> Result<Bitmap, Failure> {
        let blame = |failure: Failure| Failure::parameter("data", failure.to_string());
        let file = self.data.read().map_err(blame)?;
        let shape = read_shape(&file).map_err(blame)?;
        let meaning = self.content.meaning(shape.planes());
        let has_coverage = shape.has_alpha() && meaning == Meaning::Color;
        let resampling = Resampling { edges: self.edges, has_coverage };
        let packed = Packed { key: Key::of(self.data.name()), file, shape, resampling };
        let size = [shape.size.width, shape.size.height].map(|side| side as u32);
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
    shape: Shape,
    resampling: Resampling,
}

impl StoredKernel for Packed {
    fn bytes(&self) -> usize {
        self.file.len()
    }

    fn run(&self, size: Size, context: &Context) -> Result<Page, Failure> {
        let raster: Arc<Raster> = match context.cache().get(self.key) {
            Some(raster) => raster,
            None => {
                let bytes = self.shape.row_bytes() * self.shape.size.height;
                check_memory(bytes + self.shape.planes() * size.plane_bytes(), size)?;
                let raster = Arc::new(read_raster(&self.file)?);
                context.cache().insert(self.key, raster.clone(), bytes);
                raster
            }
        };
        self.resampling.run(&raster, size, context)
    }
}

impl Hash for Packed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.key, self.resampling).hash(state);
    }
}
