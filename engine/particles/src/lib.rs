//! Particle systems and their operators.
//!
//! - Operators give a description, [`Particles`], which a [`System`] puts into a scene as a player.
//!   Nothing is stepped until that is drawn, or a [`Simulation`] is asked.
//! - A particle follows from its number alone: its time of birth, the source then, and the forces
//!   in each fixed step since. So any moment costs at most one lifetime of steps.
//! - Checkpoints in the cache only save time. A moment has the same bits whether it is jumped to
//!   or played up to, with any number of threads, with machine code or the interpreter.

#![forbid(unsafe_code)]

mod births;
mod blame;
mod block;
mod chance;
mod cloud;
mod influence;
mod look;
mod motion;
mod operators;
mod particles;
mod playback;
mod simulation;
mod surface;
mod vector;

pub use block::Particle;
pub use cloud::Cloud;
pub use operators::*;
pub use particles::{FORCE_LIMIT, Particles};
pub use simulation::Simulation;
