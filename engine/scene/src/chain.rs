//! The effects on a scene's picture, as a network of targets that are drawn into one another.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::convert::Infallible;
use std::ops::Deref;
use std::sync::Arc;

use werkbank_graph::{Failure, Key, choice};

use crate::{Layer, Layers, Plan, Program, Texture, Tree};

/// The most steps in a chain. A plan counts for the most that it may take.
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

    /// The next smaller one.
    pub fn halved(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    /// The larger of two.
    #[must_use]
    pub fn or_larger(self, other: Self) -> Self {
        Self::ALL[(self as usize).min(other as usize)]
    }

    /// Its side as a share of another's.
    pub fn share_of(self, other: Self) -> f32 {
        f32::from(1_u8 << other as u8) / f32::from(1_u8 << self as u8)
    }
}

/// What fills a target. Targets hold linear light that is multiplied by its alpha.
#[derive(Clone)]
pub enum Work {
    /// A picture of a tree. Without one, it is that of the scene that the chain ends up in.
    Shot(Option<Tree>),
    /// The samples of the shot that is its input, of which none counts for more than so many
    /// whites at an edge. In the shot itself that is one, which keeps bright edges smooth.
    Headroom(f32),
    /// Each pixel's distance along the line of sight in red, in metres. The shaders'
    /// `stored_distance` says what the other bands hold.
    Distances(Option<Tree>),
    /// Distances that the shader of a [`Work::Composite`] has moved or mixed.
    Carried(Program, Vec<Texture>),
    /// Its input through the tone of the tree that is under that.
    Tone,
    /// A shader for each pixel. Its slots hold the inputs, and after them these textures.
    Screen(Program, Vec<Texture>),
    /// The same for one that moves its input, or mixes its first two. The last shader does that to
    /// their distances, which it has in two slots before all others.
    Composite(Program, Vec<Texture>, Program),
    /// Its input with sprites and texts on it.
    Layers(Layers),
    /// Other steps, which [`Chain::for_size`] puts in its place.
    Plan(Plan),
}

impl Work {
    pub(crate) fn gives_distances(&self) -> bool {
        matches!(self, Self::Distances(_) | Self::Carried(..))
    }

    fn most_steps(&self) -> usize {
        if let Self::Plan(plan) = self { plan.most_steps } else { 1 }
    }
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
    /// The most steps in a row that lead to it.
    length: usize,
    /// At least the steps that it takes in all, and just those if that is past the limit.
    total: usize,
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
        Self::guided(work, inputs, Vec::new(), size)
    }

    /// The same with `guides` after its inputs, which are read as they are and cause no tone.
    pub fn guided(
        work: Work,
        inputs: Vec<Self>,
        guides: Vec<Self>,
        size: TargetSize,
    ) -> Result<Self, Failure> {
        let is_light = |it: &Self| !it.work.gives_distances();
        let is_toned = inputs.is_empty() || inputs.iter().any(|it| it.is_toned);
        let alike = |it: Self| if is_toned && is_light(&it) { it.toned() } else { it };
        let inputs = inputs.into_iter().map(alike).chain(guides).collect();
        Self::of(work, inputs, size, is_toned).within_limit()
    }

    pub(crate) fn of(work: Work, inputs: Vec<Self>, size: TargetSize, is_toned: bool) -> Self {
        let of_work = match &work {
            Work::Shot(tree) | Work::Distances(tree) => Key::of(tree.as_ref().map(Tree::key)),
            Work::Tone => Key::default(),
            Work::Layers(layers) => layers.key(),
            Work::Plan(plan) => plan.key,
            Work::Headroom(whites) => Key::of(whites.to_bits()),
            Work::Screen(program, textures)
            | Work::Carried(program, textures)
            | Work::Composite(program, textures, _) => {
                program.key().with(Vec::from_iter(textures.iter().map(Texture::key)))
            }
        };
        let of_inputs = Vec::from_iter(inputs.iter().map(Self::key));
        let key = of_work.with((std::mem::discriminant(&work), of_inputs, size, is_toned));
        let length = 1 + inputs.iter().map(|it| it.length).max().unwrap_or(0);
        // The sum counts a shared step twice, and is exact enough until it passes the limit.
        let mut below = inputs.iter().map(|it| it.total).sum::<usize>();
        if below + work.most_steps() > STEP_LIMIT {
            below = Self::in_order(&inputs).iter().map(|it| it.work.most_steps()).sum();
        }
        let total = below + work.most_steps();
        Self(Arc::new(Step { work, inputs, size, is_toned, key, length, total }))
    }

    /// The same picture under one more layer. Layers in a row are one step.
    pub fn under(&self, layer: impl Into<Arc<Layer>>) -> Result<Self, Failure> {
        let (below, inputs) = match &self.work {
            Work::Layers(layers) => (Some(layers.clone()), self.inputs.clone()),
            _ => (None, vec![self.clone().toned()]),
        };
        Self::new(Work::Layers(Layers::new(below, layer.into())?), inputs, TargetSize::Full)
    }

    /// The same picture in the colours of the screen.
    #[must_use]
    pub fn toned(self) -> Self {
        let size = self.size;
        if self.is_toned { self } else { Self::of(Work::Tone, vec![self], size, true) }
    }

    /// It, its first input, the first input of that, and so on.
    pub(crate) fn spine(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |it| it.inputs.first())
    }

    /// The tree that its first inputs lead to, unless that is the scene's own.
    pub fn subject(&self) -> Option<&Tree> {
        match &self.spine().last()?.work {
            Work::Shot(tree) | Work::Distances(tree) => tree.as_ref(),
            _ => None,
        }
    }

    /// The distances of what it shows, which have been moved and mixed as its picture has.
    pub fn distances(&self, size: TargetSize) -> Self {
        let of = |work, inputs| Self::of(work, inputs, size, false);
        let Ok(distances) = self.rebuilt::<Infallible>(|step, below| {
            Ok(match (&step.work, &below[..]) {
                (Work::Shot(tree) | Work::Distances(tree), _) => {
                    of(Work::Distances(tree.clone()), below)
                }
                (Work::Carried(..), _) => step.clone(),
                (_, []) => of(Work::Distances(None), below),
                (_, [first, second, ..]) if first.key() == second.key() => first.clone(),
                (Work::Composite(_, textures, carrier), [first, others @ ..]) => {
                    let both = [first, others.first().unwrap_or(first)];
                    let inputs = both.into_iter().chain(&step.inputs).cloned().collect();
                    of(Work::Carried(carrier.clone(), textures.clone()), inputs)
                }
                (_, [first, ..]) => first.clone(),
            })
        });
        distances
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
        Self::in_order(std::slice::from_ref(self))
    }

    /// The longest input goes first, so that short ones hold no targets while they wait for it.
    fn in_order(ends: &[Self]) -> Vec<&Self> {
        let (mut steps, mut seen, mut path) = (Vec::new(), HashSet::new(), Vec::<&Self>::new());
        loop {
            let inputs = path.last().map_or(ends, |it| &it.inputs);
            let unseen = inputs.iter().filter(|it| !seen.contains(&it.key()));
            if let Some(input) = unseen.min_by_key(|it| Reverse(it.length)) {
                path.push(input);
                continue;
            }
            let Some(step) = path.pop() else { return steps };
            seen.insert(step.key());
            steps.push(step);
        }
    }

    /// The steps that a picture of this size takes, with no plans among them.
    pub fn for_size(&self, size: [u32; 2]) -> Result<Self, Failure> {
        self.rebuilt(|step, inputs| match (&step.work, &inputs[..]) {
            (Work::Plan(plan), [input]) => (plan.expand)(input, size),
            (Work::Plan(_), _) => Err(Failure::new("a plan of effects takes one input")),
            (work, _) => Ok(Self::of(work.clone(), inputs, step.size, step.is_toned)),
        })
    }

    /// The same effects on `tree`, whatever scene they end up in.
    pub(crate) fn bound_to(&self, tree: &Tree) -> Self {
        let Ok(bound) = self.rebuilt::<Infallible>(|step, inputs| {
            let work = match &step.work {
                Work::Shot(None) => Work::Shot(Some(tree.clone())),
                Work::Distances(None) => Work::Distances(Some(tree.clone())),
                work => work.clone(),
            };
            Ok(Self::of(work, inputs, step.size, step.is_toned))
        });
        bound
    }

    pub(crate) fn within_limit(self) -> Result<Self, Failure> {
        if self.total > STEP_LIMIT {
            return Err(Failure::new("the effects are past the limit of 1,000 steps"));
        }
        Ok(self)
    }

    /// Each step made anew, from the old one and its new inputs.
    pub(crate) fn rebuilt<E>(
        &self,
        make: impl Fn(&Self, Vec<Self>) -> Result<Self, E>,
    ) -> Result<Self, E> {
        let mut made = HashMap::<Key, Self>::new();
        for step in self.steps() {
            let inputs = step.inputs.iter().map(|it| made[&it.key()].clone()).collect();
            made.insert(step.key(), make(step, inputs)?);
        }
        Ok(made[&self.key()].clone())
    }
}

impl Deref for Chain {
    type Target = Step;

    fn deref(&self) -> &Step {
        &self.0
    }
}
