//! Bitmaps that another crate computes at any size, as a bake is.

use std::any::Any;
use std::hash::{Hash, Hasher};

use werkbank_graph::{Context, Failure, Key};

use crate::{Bitmap, Meaning, Page, Size, bitmap::Work, kernels::StoredKernel, plan::check_memory};

struct Kernel<Compute, const PLANES: usize> {
    key: Key,
    bytes: usize,
    origin: Box<dyn Any + Send + Sync>,
    compute: Compute,
}

impl Bitmap {
    /// A picture of 1, 3 or 4 planes, which `compute` makes for a width and a height when pixels
    /// are wanted. `key` is equal only for equal pixels, and `bytes` is what `compute` holds.
    /// [`Self::origins`] gives back `origin`.
    pub fn computed<const PLANES: usize>(
        key: Key,
        meaning: Meaning,
        bytes: usize,
        origin: impl Any + Send + Sync,
        compute: impl Fn([usize; 2], &Context) -> Result<[Vec<f32>; PLANES], Failure>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let origin = Box::new(origin);
        Self::stored(PLANES, Kernel { key, bytes, origin, compute }).with_meaning(meaning)
    }

    /// The origins of the computed pictures that it is made from, each with that picture's key.
    pub fn origins<T: Any>(&self) -> impl Iterator<Item = (Key, &T)> {
        self.steps().filter_map(|step| match &step.work {
            Work::Stored(kernel) => Some((step.key, kernel.origin()?.downcast_ref()?)),
            _ => None,
        })
    }
}

impl<Compute, const PLANES: usize> StoredKernel for Kernel<Compute, PLANES>
where
    Compute: Fn([usize; 2], &Context) -> Result<[Vec<f32>; PLANES], Failure>,
    Compute: Send + Sync + 'static,
{
    fn bytes(&self) -> usize {
        self.bytes
    }

    fn origin(&self) -> Option<&dyn Any> {
        Some(&*self.origin)
    }

    fn run(&self, size: Size, context: &Context) -> Result<Page, Failure> {
        // The planes, and as much again and one more to work in.
        check_memory((2 * PLANES + 1) * size.plane_bytes(), size)?;
        let planes = (self.compute)([size.width, size.height], context)?;
        assert!(planes.iter().all(|plane| plane.len() == size.pixels()));
        Ok(Page { size, planes: planes.into() })
    }
}

impl<Compute, const PLANES: usize> Hash for Kernel<Compute, PLANES> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}
