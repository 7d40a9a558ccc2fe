//! The bitmap: a recipe for pixels, which computes nothing until it is sampled.

use std::{
    any::{Any, type_name},
    hash::Hash,
    sync::Arc,
};

use rustc_hash::FxHashSet;
use werkbank_graph::{AnyObject, Context, Cost, Failure, Key, Object, Values};
pub use werkbank_image::Meaning;
use werkbank_jit::Builder;

use crate::{
    kernels::{AnyTileKernel, PageKernel, StoredKernel, TileKernel},
    page::{Page, Region, Size},
    pixel::{Pixel, PixelProgram, Site},
    plan::{Sampler, Strategy, costs},
    preview,
};

/// The size of a bitmap that nothing gave one.
pub(crate) const DEFAULT_SIZE: [u32; 2] = [1024, 1024];

/// Which planes a bitmap has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    /// One plane.
    Grey,
    /// Red, green and blue.
    Rgb,
    /// Red, green, blue and straight alpha.
    Rgba,
}

/// A picture of any size. Cloning is cheap, and equal recipes share their cached pixels.
#[derive(Clone)]
pub struct Bitmap {
    pub(crate) node: Arc<Node>,
    meaning: Meaning,
    size: Option<[u32; 2]>,
}

/// One step of a recipe.
pub(crate) struct Node {
    pub key: Key,
    pub work: Work,
    pub inputs: Vec<Arc<Node>>,
    /// 1, 3 or 4 for a picture; 2 for the vector fields inside some operators.
    pub planes: usize,
    /// The length of the longest chain of inputs.
    pub depth: usize,
}

/// How a node makes its pixels, and so what it needs of its inputs.
pub(crate) enum Work {
    /// From whole pages of the first inputs and the same pixel of the others. Such nodes are fused.
    /// `bytes` is the size of what `program` builds, and stands for what it holds.
    Pixels { program: Box<PixelProgram>, pages: usize, bytes: usize },
    /// A tile at a time, from whole pages of the first inputs and the same tile of the others.
    Tiles(Box<dyn AnyTileKernel>),
    /// All at once, from the whole pages of all inputs.
    Page(Box<dyn PageKernel>),
    /// All at once, from no input.
    Stored(Box<dyn StoredKernel>),
}

impl Work {
    /// How many of the first inputs it reads as whole pages.
    pub fn pages(&self) -> usize {
        match self {
            Self::Pixels { pages, .. } => *pages,
            Self::Tiles(kernel) => kernel.pages(),
            Self::Page(_) | Self::Stored(_) => usize::MAX,
        }
    }

    /// The size at which an input is computed for a picture of `size`.
    pub fn input_size(&self, input: usize, size: Size) -> Size {
        match self {
            Self::Page(kernel) => kernel.input_size(input, size),
            _ => size,
        }
    }

    /// The memory that it takes, where users decide that.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Pixels { bytes, .. } => *bytes,
            Self::Stored(kernel) => kernel.bytes(),
            Self::Page(kernel) => kernel.bytes(),
            Self::Tiles(_) => 0,
        }
    }
}

impl Bitmap {
    /// A bitmap whose every pixel is a function of the same pixel of its inputs.
    pub(crate) fn per_pixel(
        inputs: &[&Bitmap],
        program: impl for<'b> Fn(&Site<'b>, &[Pixel<'b>]) -> Pixel<'b> + Send + Sync + 'static,
    ) -> Self {
        Self::per_pixel_with_pages(&[], inputs, program)
    }

    /// The same for a program that also reads any pixel of `pages`, through its site.
    pub(crate) fn per_pixel_with_pages(
        pages: &[&Bitmap],
        inputs: &[&Bitmap],
        program: impl for<'b> Fn(&Site<'b>, &[Pixel<'b>]) -> Pixel<'b> + Send + Sync + 'static,
    ) -> Self {
        // A trial run gives the planes and the key, so neither can disagree with the program.
        let builder = Builder::new();
        let site = Site::anywhere(&builder).with_pages(pages.iter().map(|page| &*page.node));
        let pixels: Vec<_> =
            inputs.iter().map(|input| Pixel::input(&builder, input.node.planes)).collect();
        let result = program(&site, &pixels);
        let built = builder.finish(result.planes());
        let (bytes, key) = (built.bytes(), Key::of((&built, builder.uniforms())));
        let work = Work::Pixels { program: Box::new(program), pages: pages.len(), bytes };
        Self::new(key, work, &[pages, inputs].concat(), result.planes().len())
    }

    /// A bitmap of `planes` planes that native code makes tile by tile.
    pub(crate) fn per_tile<K: TileKernel + Hash>(
        inputs: &[&Bitmap],
        planes: usize,
        kernel: K,
    ) -> Self {
        let key = Key::of((type_name::<K>(), &kernel));
        Self::new(key, Work::Tiles(Box::new(kernel)), inputs, planes)
    }

    /// A bitmap of `planes` planes that native code makes from all of its inputs.
    pub(crate) fn per_page<K: PageKernel + Hash>(
        inputs: &[&Bitmap],
        planes: usize,
        kernel: K,
    ) -> Self {
        let key = Key::of((type_name::<K>(), &kernel));
        Self::new(key, Work::Page(Box::new(kernel)), inputs, planes)
    }

    /// A bitmap of `planes` planes whose pixels were made elsewhere.
    pub(crate) fn stored<K: StoredKernel + Hash>(planes: usize, kernel: K) -> Self {
        let key = Key::of((type_name::<K>(), &kernel));
        Self::new(key, Work::Stored(Box::new(kernel)), &[], planes)
    }

    fn new(work_key: Key, work: Work, inputs: &[&Bitmap], planes: usize) -> Self {
        let nodes: Vec<_> = inputs.iter().map(|input| input.node.clone()).collect();
        let key = work_key.with(nodes.iter().map(|node| node.key).collect::<Vec<_>>());
        let depth = nodes.iter().map(|node| node.depth + 1).max().unwrap_or(0);
        Self {
            node: Arc::new(Node { key, work, inputs: nodes, planes, depth }),
            meaning: inputs.first().map_or(Meaning::Data, |input| input.meaning),
            size: inputs.iter().find_map(|input| input.size),
        }
    }

    pub(crate) fn with_meaning(self, meaning: Meaning) -> Self {
        Self { meaning, ..self }
    }

    pub(crate) fn with_size(self, size: [u32; 2]) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The size that something gave it.
    pub(crate) fn own_size(&self) -> Option<[u32; 2]> {
        self.size
    }

    /// The same with the size of the first of `others` that has one, or else with none.
    pub(crate) fn sized_like<'a>(self, others: impl IntoIterator<Item = &'a Bitmap>) -> Self {
        Self { size: others.into_iter().find_map(Self::own_size), ..self }
    }

    /// Each step of its recipe, once.
    pub(crate) fn steps(&self) -> impl Iterator<Item = &Node> {
        let (mut seen, mut left) = (FxHashSet::default(), vec![&self.node]);
        std::iter::from_fn(move || {
            let node = left.pop()?;
            left.extend(node.inputs.iter().filter(|input| seen.insert(input.key)));
            Some(&**node)
        })
    }

    /// Whether any step of its recipe is a `K`.
    pub(crate) fn uses<K: PageKernel>(&self) -> bool {
        self.steps().any(|it| matches!(&it.work, Work::Page(it) if (&**it as &dyn Any).is::<K>()))
    }

    /// Whether alpha says how much of each pixel is there, so that filters must weight by it.
    pub(crate) fn has_coverage(&self) -> bool {
        self.channels() == Channels::Rgba && self.meaning == Meaning::Color
    }

    /// The planes that sampling gives.
    pub fn channels(&self) -> Channels {
        match self.node.planes {
            1 => Channels::Grey,
            4 => Channels::Rgba,
            _ => Channels::Rgb,
        }
    }

    /// What the numbers stand for.
    pub fn meaning(&self) -> Meaning {
        self.meaning
    }

    /// Equal for two bitmaps that have the same recipe, and so the same pixels at every size.
    pub fn key(&self) -> Key {
        self.node.key
    }

    /// Computes the whole picture at `size`, and leaves it in the cache.
    pub fn sample(&self, size: Size, context: &Context) -> Result<Arc<Page>, Failure> {
        let mut pages = Sampler::whole(&[&self.node], size, Strategy::default(), context)?;
        Ok(pages.swap_remove(0))
    }

    /// As [`Self::sample`] for several bitmaps, with what they have in common computed once.
    pub fn sample_together(
        bitmaps: &[&Bitmap],
        size: Size,
        context: &Context,
    ) -> Result<Vec<Arc<Page>>, Failure> {
        let nodes: Vec<&Node> = bitmaps.iter().map(|bitmap| &*bitmap.node).collect();
        Sampler::whole(&nodes, size, Strategy::default(), context)
    }

    /// Computes what several bitmaps have in common and leaves it in the cache, as far as that has
    /// room. Writing them to files one by one then repeats no work.
    pub fn prepare_together(
        bitmaps: &[&Bitmap],
        size: Size,
        context: &Context,
    ) -> Result<(), Failure> {
        let nodes: Vec<&Node> = bitmaps.iter().map(|bitmap| &*bitmap.node).collect();
        Sampler::keep_shared(&nodes, size, context)
    }

    /// Computes a part of the picture at `size`. Only operators that need neighbours do more.
    pub fn sample_region(
        &self,
        size: Size,
        region: Region,
        context: &Context,
    ) -> Result<Page, Failure> {
        let fits = |start: usize, length: usize, side: usize| start.saturating_add(length) <= side;
        if !fits(region.x, region.size.width, size.width)
            || !fits(region.y, region.size.height, size.height)
        {
            return Err(Failure::new("the region reaches outside the picture"));
        }
        Sampler::streaming(self, size, region.size, context)?.region(region)
    }
}

impl Object for Bitmap {
    const TYPE: &'static str = "bitmap";

    fn bytes(&self) -> usize {
        // An operator adds a few nodes with their parameters. Pages are cached on their own.
        4 * size_of::<Node>() + self.node.work.bytes()
    }

    fn natural_size(&self) -> [u32; 2] {
        self.size.unwrap_or(DEFAULT_SIZE)
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        preview::rgba8(self, size, context)
    }

    fn values(&self) -> Option<&dyn Values> {
        Some(self)
    }

    fn costs(&self, size: [u32; 2], makers: &[AnyObject], context: &Context) -> Vec<Option<Cost>> {
        let Ok(size) = preview::sampled_size(self, size) else { return Vec::new() };
        costs::share_out(&[self], makers, size, context)
    }
}

impl Drop for Node {
    /// Takes a chain apart in a loop, where the derived drop would overflow the stack.
    fn drop(&mut self) {
        let mut orphans = std::mem::take(&mut self.inputs);
        while let Some(orphan) = orphans.pop() {
            if let Some(mut node) = Arc::into_inner(orphan) {
                orphans.append(&mut node.inputs);
            }
        }
    }
}
