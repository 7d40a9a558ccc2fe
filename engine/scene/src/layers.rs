//! Flat things that lie on a picture, one above the other.

use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key};

use crate::{Batch, Batches, Blend, Texture};

/// The most quads in layers that follow one another.
pub const QUAD_LIMIT: usize = 250_000;

/// What a layer shows.
pub trait Figure: Send + Sync {
    /// Equal for equal figures.
    fn key(&self) -> Key;

    /// How many quads it adds at most.
    fn quads(&self) -> usize;

    /// Adds them, for a picture of the batch's size.
    fn draw(&self, batch: &mut Batch) -> Result<(), Failure>;
}

/// A figure, and how it is painted.
pub struct Layer {
    /// What it shows.
    pub figure: Box<dyn Figure>,
    /// What its rectangles are filled with.
    pub texture: Option<Texture>,
    /// How it joins what is below.
    pub blend: Blend,
}

/// A layer with all that are below it. Cloning is cheap, and so is adding one.
#[derive(Clone)]
pub struct Layers(Arc<Pile>);

struct Pile {
    top: Layer,
    below: Option<Layers>,
    key: Key,
    quads: usize,
}

impl Layers {
    /// Fails past the limit.
    pub(crate) fn new(below: Option<Self>, top: Layer) -> Result<Self, Failure> {
        let quads = top.figure.quads() + below.as_ref().map_or(0, |it| it.0.quads);
        if quads > QUAD_LIMIT {
            return Err(Failure::new("the layers are past the limit of 250,000 sprites in a row"));
        }
        let paint = (top.texture.as_ref().map(Texture::key), top.blend);
        let key = top.figure.key().with((paint, below.as_ref().map(Self::key)));
        Ok(Self(Arc::new(Pile { top, below, key, quads })))
    }

    /// Equal for equal layers.
    pub fn key(&self) -> Key {
        self.0.key
    }

    /// Their vertices for a picture of `size`.
    pub fn batches(&self, size: [u32; 2], context: &Context) -> Result<Batches, Failure> {
        let from_top = Vec::from_iter(std::iter::successors(Some(self), |it| it.0.below.as_ref()));
        let mut batch = Batch::new(size);
        for layer in from_top.into_iter().rev().map(|it| &it.0.top) {
            context.check()?;
            batch.paint_with(layer.texture.as_ref(), layer.blend);
            layer.figure.draw(&mut batch)?;
        }
        Ok(batch.finish())
    }
}

impl Drop for Pile {
    /// Takes a pile apart in a loop, where the derived drop would overflow the stack.
    fn drop(&mut self) {
        let mut below = self.below.take();
        while let Some(mut pile) = below.and_then(|it| Arc::into_inner(it.0)) {
            below = pile.below.take();
        }
    }
}
