//! Bitmaps that another crate computes at any size, as a bake is.

use std::hash::{Hash, Hasher};

use werkbank_graph::{Context, Failure, Key};

use crate::{Bitmap, Meaning, Page, Size, kernels::StoredKernel, plan::check_memory};

struct Kernel<Compute, const PLANES: usize> {
    key: Key,
    bytes: usize,
    compute: Compute,
}

impl Bitmap {
    /// A picture of 1, 3 or 4 planes, which `compute` makes for a width and a height when pixels
    /// are wanted. `key` is equal only for equal pixels, and `bytes` is what `compute` holds.
    pub fn computed<const PLANES: usize>(
        key: Key,
        meaning: Meaning,
        bytes: usize,
        compute: impl Fn([usize; 2], &Context) -> Result<[Vec<f32>; PLANES], Failure>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self::stored(PLANES, Kernel { key, bytes, compute }).with_meaning(meaning)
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
