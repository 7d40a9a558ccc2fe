//! Vertex programs: what is left of an operator once its indices are known.
//!
//! A program is a list of loops. A loop runs its commands once for each element that it makes, on a
//! register of four floats that starts at zero. It writes only the next free elements of the
//! scratch area or the output, and reads only what came before, so its elements can be computed in
//! blocks and on any number of threads without changing a bit.
//!
//! ```
//! use werkbank_graph::{Cache, Context, Job};
//! use werkbank_mesh::glam::{Vec3, Vec4};
//! use werkbank_mesh::program::{Area, Command, Parameters, Program, Terms};
//!
//! // The middle of two points, moved by a parameter.
//! let mut program = Program::default();
//! let middle = Command::Load(Area::INPUT, Terms::even(2, vec![0, 1], 0.5));
//! program.output(1, [middle, Command::Add(0), Command::Store]);
//!
//! let (cache, job) = (Cache::default(), Job::default());
//! let parameters = Parameters { vectors: &[Vec4::Z], ..Parameters::default() };
//! let result = program.run(&[Vec3::X, Vec3::Y], parameters, &Context::new(&cache, &job))?;
//! assert_eq!(result, [Vec3::new(0.5, 0.5, 1.0)]);
//! # Ok::<(), werkbank_graph::Failure>(())
//! ```

mod load;
mod run;
mod stream;

use std::sync::Arc;

use glam::{Affine3A, Vec4};

pub use self::stream::{Floats, Number, Stream};
use crate::{Groups, Weighed};

/// For each element, the numbers of the vectors that it is a sum of, each with its weight.
pub type Sums = Groups<(u32, f32)>;

/// What a program can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    /// One of the streams that it is given.
    Input(usize),
    /// What earlier loops have left for later ones. It is dropped at the end.
    Scratch,
    /// What earlier loops have output, as floats.
    Output,
}

impl Area {
    /// The first stream, which holds the positions unless the caller says otherwise.
    pub const INPUT: Self = Self::Input(0);
}

/// Which vectors a [`Command::Load`] adds up for each element of its loop.
#[derive(Clone, Debug)]
pub enum Terms {
    /// One each, in order from this one on.
    Run(usize),
    /// The same number of them each, all with one weight.
    Even {
        /// How many for each element.
        width: usize,
        /// Those of one element after those of the one before.
        indices: Arc<Vec<u32>>,
        /// What their sum is multiplied by.
        scale: f32,
    },
    /// Any number of them, each with a weight of its own.
    Weighted(Arc<Sums>),
}

impl Terms {
    /// See [`Terms::Even`].
    pub fn even(width: usize, indices: impl Into<Arc<Vec<u32>>>, scale: f32) -> Self {
        Self::Even { width, indices: indices.into(), scale }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Run(_) => 0,
            Self::Even { indices, .. } => size_of_val(&indices[..]),
            Self::Weighted(sums) => sums.bytes(),
        }
    }
}

impl From<Sums> for Terms {
    fn from(sums: Sums) -> Self {
        Self::Weighted(Arc::new(sums))
    }
}

/// One step for each element of a loop.
#[derive(Clone, Debug)]
pub enum Command {
    /// Adds vectors to the register. Components that they lack are 0.
    Load(Area, Terms),
    /// Adds a constant.
    Constant(Vec4),
    /// Adds one of [`Parameters::vectors`].
    Add(usize),
    /// Multiplies each component by that of one of [`Parameters::vectors`].
    Scale(usize),
    /// Transforms the register, as a point, by one of [`Parameters::matrices`].
    Transform(usize),
    /// Makes its first three components one long, or takes this value if they are all 0.
    Unit(Vec4),
    /// Moves the register into a second one, and starts again at zero.
    Hold,
    /// Adds the second register.
    AddHeld,
    /// Makes it the cross product of the second register and itself.
    CrossHeld,
    /// Writes it as the whole element, in floats.
    Store,
    /// Writes it into a part of the element, and starts again at zero.
    Pack {
        /// Whole numbers are rounded, and held to their range.
        number: Number,
        /// How many components.
        lanes: usize,
        /// How many 32-bit words into the element.
        word: usize,
    },
}

/// The values that may differ between two runs of a program.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parameters<'a> {
    /// For [`Command::Add`] and [`Command::Scale`].
    pub vectors: &'a [Vec4],
    /// For [`Command::Transform`].
    pub matrices: &'a [Affine3A],
}

#[derive(Clone, Debug)]
struct Loop {
    count: usize,
    is_scratch: bool,
    commands: Vec<Command>,
}

/// Loops, run one after the other.
#[derive(Clone, Debug, Default)]
pub struct Program {
    loops: Vec<Loop>,
    scratch_count: usize,
    output_count: usize,
}

impl Program {
    /// A program whose output is sums of its input.
    pub fn summing(sums: Arc<Sums>) -> Self {
        let (mut program, count) = (Self::default(), sums.len());
        program.output(count, [Command::Load(Area::INPUT, Terms::Weighted(sums)), Command::Store]);
        program
    }

    /// Adds a loop that makes `count` elements of the scratch area, and gives the number of the first.
    pub fn scratch(&mut self, count: usize, commands: impl IntoIterator<Item = Command>) -> usize {
        self.loops.push(Loop { count, is_scratch: true, commands: Vec::from_iter(commands) });
        self.scratch_count += count;
        self.scratch_count - count
    }

    /// Adds a loop that makes `count` elements of the output, and gives the number of the first.
    pub fn output(&mut self, count: usize, commands: impl IntoIterator<Item = Command>) -> usize {
        self.loops.push(Loop { count, is_scratch: false, commands: Vec::from_iter(commands) });
        self.output_count += count;
        self.output_count - count
    }

    /// How many elements it outputs.
    pub fn output_count(&self) -> usize {
        self.output_count
    }
}

impl Weighed for Program {
    fn bytes(&self) -> usize {
        let terms = |it: &Command| if let Command::Load(_, terms) = it { terms.bytes() } else { 0 };
        let commands = self.loops.iter().flat_map(|it| &it.commands);
        commands.map(|command| size_of::<Command>() + terms(command)).sum()
    }
}
