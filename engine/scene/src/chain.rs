//! The effects on a scene's picture, as a network of targets that are drawn into one another.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;

use werkbank_graph::{Failure, Key, choice};

use crate::{Program, Texture, Tree};

/// The most steps that follow one another in a chain.
pub const STEP_LIMIT: usize = 1000;

choice! {
    /// How large a target is.
    TargetSize {
        /// As the picture.
        Full = "full",
        /// Half as wide and high.
        Large = "large",
        /// A quarter.
        Medium = "medium",
        /// An eighth.
        Small = "small",
    }
}

impl TargetSize {
    /// From the largest.
    pub const ALL: [Self; 4] = [Self::Full, Self::Large, Self::Medium, Self::Small];

    /// Its pixels for a picture of `size`.
    pub fn of(self, size: [u32; 2]) -> [u32; 2] {
        size.map(|side| side.div_ceil(1 << self as u32))
    }
}

/// What fills a target. Targets hold linear light that is multiplied by its alpha.
#[derive(Clone)]
pub enum Work {
    /// A picture of a tree. Without one, it is that of the scene that the chain ends up in.
    Shot(Option<Tree>),
    /// The same with each pixel's distance along the line of sight in red, in metres.
    Distances(Option<Tree>),
    /// Its input through the tone of the tree that is under that.
    Tone,
    /// A shader for each pixel. Its slots hold the inputs, and after them these textures.
    Screen(Program, Vec<Texture>),
}

/// One target of a chain.
pub struct Step {
    /// What fills it.
    pub work: Work,
    /// What that reads.
    pub inputs: Vec<Chain>,
    /// Its size.
    pub size: TargetSize,
    /// Whether it has been through a tone, so that 1 is the white of the screen.
    pub is_toned: bool,
    key: Key,
    length: usize,
}

/// A step with all that it needs. Cloning is cheap.
#[derive(Clone)]
pub struct Chain(Arc<Step>);

impl Chain {
    /// The scene's own picture, without effects.
    pub fn shot() -> Self {
        Self::of(Work::Shot(None), Vec::new(), TargetSize::Full, false)
    }

    /// A further step. If any input is toned, the others are toned first. Without inputs it is.
    pub fn new(work: Work, inputs: Vec<Self>, size: TargetSize) -> Result<Self, Failure> {
        let is_light = |it: &Self| !matches!(it.work, Work::Distances(_));
        let is_toned = inputs.is_empty() || inputs.iter().any(|it| it.is_toned);
        let alike = |it: Self| if is_toned && is_light(&it) { it.toned() } else { it };
        let chain = Self::of(work, inputs.into_iter().map(alike).collect(), size, is_toned);
        if chain.length > STEP_LIMIT {
            return Err(Failure::new("the effects are past the limit of 1,000 steps in a row"));
        }
        Ok(chain)
    }

    fn of(work: Work, inputs: Vec<Self>, size: TargetSize, is_toned: bool) -> Self {
        let of_work = match &work {
            Work::Shot(tree) | Work::Distances(tree) => Key::of(tree.as_ref().map(Tree::key)),
            Work::Tone => Key::default(),
            Work::Screen(program, textures) => {
                program.key().with(Vec::from_iter(textures.iter().map(Texture::key)))
            }
        };
        let of_inputs = Vec::from_iter(inputs.iter().map(Self::key));
        let key = of_work.with((std::mem::discriminant(&work), of_inputs, size, is_toned));
        let length = 1 + inputs.iter().map(|it| it.length).max().unwrap_or(0);
        Self(Arc::new(Step { work, inputs, size, is_toned, key, length }))
    }

    /// The same picture in the colours of the screen.
    #[must_use]
    pub fn toned(self) -> Self {
        let size = self.size;
        if self.is_toned { self } else { Self::of(Work::Tone, vec![self], size, true) }
    }

    /// The tree that its first inputs lead to, unless that is the scene's own.
    pub fn subject(&self) -> Option<&Tree> {
        match &std::iter::successors(Some(self), |it| it.inputs.first()).last()?.work {
            Work::Shot(tree) | Work::Distances(tree) => tree.as_ref(),
            _ => None,
        }
    }

    /// The distances of that tree.
    pub fn distances(&self, size: TargetSize) -> Self {
        Self::of(Work::Distances(self.subject().cloned()), Vec::new(), size, false)
    }

    /// Whether it is just the scene's own picture.
    pub fn is_plain(&self) -> bool {
        matches!(self.work, Work::Shot(None))
    }

    /// Equal for equal chains.
    pub fn key(&self) -> Key {
        self.0.key
    }

    /// Each different step once, after its inputs. This one is the last.
    pub fn steps(&self) -> Vec<&Self> {
        let (mut steps, mut seen, mut path) =
            (Vec::new(), std::collections::HashSet::new(), vec![self]);
        while let Some(&last) = path.last() {
            match last.inputs.iter().find(|it| !seen.contains(&it.key())) {
                Some(input) => path.push(input),
                None => {
                    seen.insert(last.key());
                    steps.extend(path.pop());
                }
            }
        }
        steps
    }

    /// The same effects on `tree`, whatever scene they end up in.
    pub(crate) fn bound_to(&self, tree: &Tree) -> Self {
        let mut bound = HashMap::<Key, Self>::new();
        for step in self.steps() {
            let work = match &step.work {
                Work::Shot(None) => Work::Shot(Some(tree.clone())),
                Work::Distances(None) => Work::Distances(Some(tree.clone())),
                work => work.clone(),
            };
            let inputs = step.inputs.iter().map(|it| bound[&it.key()].clone()).collect();
            bound.insert(step.key(), Self::of(work, inputs, step.size, step.is_toned));
        }
        bound[&self.key()].clone()
    }
}

impl Deref for Chain {
    type Target = Step;

    fn deref(&self) -> &Step {
        &self.0
    }
}
