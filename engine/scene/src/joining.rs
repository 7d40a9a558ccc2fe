//! One chain with the effects of several scenes.

use std::collections::HashSet;

use werkbank_graph::{Failure, Key};

use crate::{Chain, Layers, Program, TargetSize, Work};

const RESIZE: &str = "fn effect(uv: vec2f) -> vec4f { return source(uv); }";

/// The effects so far.
struct Joining {
    chain: Chain,
    /// The steps that it has taken over, by the keys that they had.
    steps: HashSet<Key>,
    /// The same for layers.
    layers: HashSet<Key>,
}

impl Chain {
    /// First what each does to light, then what each does to colours, and then the layers that
    /// each ends with. What several begin with counts once.
    pub(crate) fn joined<'a>(all: impl Iterator<Item = &'a Self>) -> Result<Self, Failure> {
        let mut seen = HashSet::new();
        let all = Vec::from_iter(all.filter(|it| !it.is_plain() && seen.insert(it.key())));
        if let [only] = all[..] {
            return Ok(only.clone());
        }
        let steps = HashSet::from([Self::shot().key()]);
        let mut joining = Joining { chain: Self::shot(), steps, layers: HashSet::new() };
        let on_light = all.iter().filter_map(|it| it.spine().find(|it| !it.is_toned));
        let is_effect = |it: &&Self| !matches!(it.work, Work::Layers(_) | Work::Tone);
        for effects in on_light.chain(all.iter().filter_map(|it| it.spine().find(is_effect))) {
            joining.take_over(effects)?;
        }
        for chain in all {
            if let Work::Layers(layers) = &chain.work {
                joining.chain = joining.covered(&joining.chain, layers)?;
                joining.layers.extend(layers.keys());
            }
        }
        Ok(joining.chain)
    }

    /// Effects count on the size of what they read.
    fn resized(&self, size: TargetSize) -> Result<Self, Failure> {
        if self.size == size {
            return Ok(self.clone());
        }
        Self::new(Work::Screen(Program::new(RESIZE), Vec::new()), vec![self.clone()], size)
    }
}

impl Joining {
    /// Adds those of some effects that it lacks.
    fn take_over(&mut self, effects: &Chain) -> Result<(), Failure> {
        let base = effects.spine().find(|it| self.steps.contains(&it.key()));
        if base.is_some_and(|it| it.key() == effects.key()) {
            return Ok(());
        }
        let own = HashSet::<Key>::from_iter(effects.spine().map(Chain::key));
        let chain = effects.rebuilt(|step, inputs| {
            let is_base = |it: &Chain| match step.work.gives_distances() {
                true => it.distances(step.size).key() == step.key(),
                false => it.key() == step.key(),
            };
            match (&step.work, inputs.first()) {
                (work, _) if base.is_some_and(is_base) => match work.gives_distances() {
                    true => Ok(self.chain.distances(step.size)),
                    false => self.chain.resized(step.size),
                },
                (_, None) => Ok(step.clone()),
                (Work::Tone, Some(input)) => Ok(input.clone().toned()),
                (Work::Layers(layers), Some(input)) if own.contains(&step.key()) => {
                    self.covered(input, layers)?.resized(step.size)
                }
                (work, Some(_)) if step.is_toned || work.gives_distances() => {
                    Chain::of(work.clone(), inputs, step.size, step.is_toned).within_limit()
                }
                (work, _) => Chain::new(work.clone(), inputs, step.size),
            }
        })?;
        self.chain = chain;
        self.steps.extend(own);
        for step in effects.spine() {
            if let Work::Layers(layers) = &step.work {
                self.layers.extend(layers.keys());
            }
        }
        Ok(())
    }

    /// A picture under those of some layers that it lacks.
    fn covered(&self, picture: &Chain, layers: &Layers) -> Result<Chain, Failure> {
        layers.above(&self.layers).try_fold(picture.clone().toned(), |it, layer| it.under(layer))
    }
}
