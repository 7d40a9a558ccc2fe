//! Tests of graphs, on operators that do arithmetic.

mod arithmetic;
mod editing;
mod evaluation;
mod previews;
mod problems;
