//! Flat things that lie on a picture, one above the other.

use std::collections::HashSet;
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
    top: Arc<Layer>,
    below: Option<Layers>,
    key: Key,
    quads: usize,
}

impl Layers {
    /// Fails past the limit.
    pub(crate) fn new(below: Option<Self>, top: Arc<Layer>) -> Result<Self, Failure> {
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

    /// Its own key, and that of each pile that it was laid on.
    pub(crate) fn keys(&self) -> impl Iterator<Item = Key> {
        self.piles().map(Self::key)
    }

    /// From the bottom, the layers that are in none of the piles with these keys.
    pub(crate) fn above(&self, known: &HashSet<Key>) -> impl Iterator<Item = Arc<Layer>> {
        let piles = self.piles().take_while(|it| !known.contains(&it.key()));
        Vec::from_iter(piles.map(|it| it.0.top.clone())).into_iter().rev()
    }

    fn piles(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |it| it.0.below.as_ref())
    }

    /// Their vertices for a picture of `size`.
    pub fn batches(&self, size: [u32; 2], context: &Context) -> Result<Batches, Failure> {
        let mut batch = Batch::new(size);
        for layer in self.above(&HashSet::new()) {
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
