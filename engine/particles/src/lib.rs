//! Particle systems and their operators.

#![forbid(unsafe_code)]
