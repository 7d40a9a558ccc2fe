//! Tests of graphs, on operators that do arithmetic.

mod arithmetic;
mod editing;
mod evaluation;
mod moving;
mod previews;
mod problems;
mod structure;
