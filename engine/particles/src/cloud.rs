//! The particles of one moment.

use std::sync::Arc;

use bytemuck::Pod;
use rayon::prelude::*;
use werkbank_graph::Failure;

use crate::block::{Block, Particle};
use crate::motion::Planes;

/// In metres along any axis.
const REACH: f32 = 1e9;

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
    /// Fails if a particle has been lost to the forces.
    pub(crate) fn new(
        time: f64,
        checkpoint: Arc<Checkpoint>,
        planes: Vec<Planes>,
    ) -> Result<Self, Failure> {
        let count = |(block, planes): (&Block, &Planes)| {
            let is_sound = |it: Particle| {
                it.position.abs().cmple([REACH; 3].into()).all() && it.speed.is_finite()
            };
            block.living(planes, time).try_fold(0, |count, it| is_sound(it).then_some(count + 1))
        };
        let counts = checkpoint.blocks.par_iter().zip(&planes).map(count).collect::<Option<_>>();
        let cause = "a particle's place is no number or past a billion metres: a force is too \
                     strong, or a formula gives NaN or infinity";
        Ok(Self { time, counts: counts.ok_or_else(|| Failure::new(cause))?, checkpoint, planes })
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.counts.iter().sum()
    }

    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        let blocks = self.checkpoint.blocks.iter().zip(&self.planes);
        blocks.flat_map(|(block, planes)| block.living(planes, self.time))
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
                share.iter_mut().zip(living).for_each(|(place, particle)| *place = make(particle));
            },
        );
        all
    }
}
