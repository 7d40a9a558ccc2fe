//! The operators of scenes, passes and effects.
//!
//! They only describe: nothing here draws. One that makes something new takes an optional scene,
//! and puts that something beside all that the scene has.

#![forbid(unsafe_code)]

mod brief;
mod effects;
mod finalisers;
mod layers;
mod lights;
mod passes;
mod placing;
mod showroom;

pub use effects::*;
pub use finalisers::*;
pub use layers::*;
pub use lights::*;
pub use passes::*;
pub use placing::*;
pub use showroom::{Shape, Showroom, Stand};
