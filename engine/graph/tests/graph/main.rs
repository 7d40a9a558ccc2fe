//! Tests of graphs, on operators that do arithmetic.

mod arithmetic;
mod editing;
mod evaluation;
mod extracting;
mod moving;
mod pasting;
mod previews;
mod problems;
mod rereading;
mod reuse;
mod structure;
