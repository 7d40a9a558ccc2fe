//! Checks the crate from outside, on every back end.

mod accuracy;
mod backends;
mod conformance;
mod faults;
mod language;
mod postfix;
mod random;
mod scalar;
