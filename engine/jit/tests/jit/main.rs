//! Checks the crate from outside, on every back end.

mod accuracy;
mod assembler;
mod backends;
mod conformance;
mod faults;
#[cfg(unix)]
mod guard_pages;
mod language;
mod optimiser;
mod postfix;
mod random;
mod scalar;
