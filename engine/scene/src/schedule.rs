//! Which target each step of a chain draws into, worked out before anything is drawn.

use std::collections::HashMap;

use werkbank_graph::{Failure, Key, lacking_memory};

use crate::{Chain, TargetSize, Work};

/// The most targets that a chain may hold at once.
pub const TARGET_LIMIT: usize = 64;
/// Four 16-bit floats.
const TEXEL_BYTES: u64 = 8;

/// One target of the pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TargetId {
    /// Its size.
    pub size: TargetSize,
    /// Which of that size it is.
    pub number: usize,
}

/// A step with its targets.
pub struct Scheduled<'a> {
    /// The step.
    pub step: &'a Chain,
    /// Where its inputs are.
    pub inputs: Vec<TargetId>,
    /// Where it draws.
    pub output: TargetId,
}

/// The steps of a chain in the order in which they are drawn.
pub struct Schedule<'a> {
    /// The last is the chain's result.
    pub steps: Vec<Scheduled<'a>>,
    /// How many targets of each [size](TargetSize::ALL) they need.
    pub need: [usize; 4],
}

impl<'a> Schedule<'a> {
    /// A target is free again once each step that reads it has done so.
    pub fn of(chain: &'a Chain) -> Self {
        let (mut steps, mut readers) = (chain.steps(), HashMap::<Key, usize>::new());
        // The samples of a shot last only until the next one.
        let turns = HashMap::<Key, usize>::from_iter(steps.iter().map(|it| it.key()).zip(0..));
        steps.sort_by_key(|&it| {
            turns[&if let Work::Headroom(_) = it.work { &it.inputs[0] } else { it }.key()]
        });
        for input in steps.iter().flat_map(|it| &it.inputs) {
            *readers.entry(input.key()).or_default() += 1;
        }
        // For each target, how many readers it still waits for.
        let (mut pool, mut places) =
            (<[Vec<usize>; 4]>::default(), HashMap::<Key, TargetId>::new());
        let schedule = |step: &'a Chain| {
            let targets = &mut pool[step.size as usize];
            let number = targets.iter().position(|&waits| waits == 0).unwrap_or(targets.len());
            targets.resize(targets.len().max(number + 1), 0);
            targets[number] = readers.get(&step.key()).copied().unwrap_or(1);
            let inputs = Vec::from_iter(step.inputs.iter().map(|it| places[&it.key()]));
            inputs.iter().for_each(|it| pool[it.size as usize][it.number] -= 1);
            let output = TargetId { size: step.size, number };
            places.insert(step.key(), output);
            Scheduled { step, inputs, output }
        };
        let steps = steps.into_iter().map(schedule).collect();
        Self { steps, need: pool.map(|targets| targets.len()) }
    }

    /// Fails if its targets are past the limit, or too large for the memory in a picture of `size`.
    pub fn check(&self, size: [u32; 2]) -> Result<(), Failure> {
        let count = self.need.iter().sum::<usize>();
        if count > TARGET_LIMIT {
            return Err(Failure::new(format!(
                "the effects hold {count} pictures at once, and the limit is {TARGET_LIMIT}"
            )));
        }
        let texels = |it: TargetSize| it.of(size).map(u64::from).iter().product::<u64>();
        let bytes =
            TargetSize::ALL.map(|it| TEXEL_BYTES * texels(it) * self.need[it as usize] as u64);
        let needed = bytes.iter().sum();
        lacking_memory(needed).map_or(Ok(()), |free| {
            let (needed, free) = (needed >> 20, free >> 20);
            Err(Failure::new(format!("the effects need {needed} MiB, and {free} are free")))
        })
    }
}
