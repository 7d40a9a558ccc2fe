//! Which target each step of a chain draws into, worked out before anything is drawn.

use std::collections::HashMap;

use werkbank_graph::Key;

use crate::{Chain, TargetSize};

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
        let (steps, mut readers) = (chain.steps(), HashMap::<Key, usize>::new());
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
}
