//! The operators of scenes, passes and effects.
//!
//! They only describe: nothing here draws. One that makes something new takes an optional scene,
//! and puts that something beside all that the scene has.

#![forbid(unsafe_code)]

mod placing;

pub use placing::*;
