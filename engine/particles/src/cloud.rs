//! The particles of one moment.

use std::sync::Arc;

use bytemuck::Pod;
use rayon::prelude::*;

use crate::block::{Block, Particle};
use crate::motion::Planes;

/// All particles at the start of one step.
#[derive(Default)]
pub(crate) struct Checkpoint {
    pub step: i64,
    pub first_block: u64,
    pub blocks: Vec<Block>,
}

impl Checkpoint {
    pub fn block(&self, index: u64) -> Option<&Block> {
        self.blocks.get(usize::try_from(index.checked_sub(self.first_block)?).ok()?)
    }
}

/// The particles that are alive at one moment, from the oldest to the youngest.
#[derive(Default)]
pub struct Cloud {
    time: f64,
    checkpoint: Arc<Checkpoint>,
    /// For each block, where it is by now, and how many of it are alive.
    planes: Vec<Planes>,
    counts: Vec<usize>,
}

impl Cloud {
    /// The error is the number of the first particle that has been lost to the forces.
    pub(crate) fn new(
        time: f64,
        checkpoint: Arc<Checkpoint>,
        planes: Vec<Planes>,
    ) -> Result<Self, u64> {
        let count = |(block, planes): (&Block, &Planes)| {
            let mut living = block.living(planes, time);
            living
                .try_fold(0, |count, (number, it)| it.is_sound().then_some(count + 1).ok_or(number))
        };
        let counts: Vec<_> = checkpoint.blocks.par_iter().zip(&planes).map(count).collect();
        Ok(Self {
            time,
            counts: counts.into_iter().collect::<Result<_, u64>>()?,
            checkpoint,
            planes,
        })
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.counts.iter().sum()
    }

    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        let blocks = self.checkpoint.blocks.iter().zip(&self.planes);
        blocks.flat_map(|(block, planes)| block.living(planes, self.time)).map(|it| it.1)
    }

    /// What `make` gives for each, computed on all threads.
    pub(crate) fn map<T: Pod + Send>(&self, make: impl Fn(Particle) -> T + Sync) -> Vec<T> {
        let mut all = bytemuck::zeroed_vec(self.count());
        let mut rest = &mut all[..];
        let shares = self.counts.iter().filter_map(|&count| rest.split_off_mut(..count));
        let shares = Vec::from_iter(shares).into_par_iter();
        shares.zip(&self.checkpoint.blocks).zip(&self.planes).for_each(
            |((share, block), planes)| {
                let living = block.living(planes, self.time);
                share
                    .iter_mut()
                    .zip(living)
                    .for_each(|(place, (_, particle))| *place = make(particle));
            },
        );
        all
    }
}
