//! Merges common subexpressions.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Pass, rewrite};
use crate::program::{Node, Value};

pub(super) const PASS: Pass = Pass {
    title: "Common subexpressions",
    help: "What is computed twice, even on the two sides of a branch, is computed once.",
    run,
};

fn run(nodes: &mut Vec<Node>) {
    let mut seen = FxHashMap::with_capacity_and_hasher(nodes.len(), FxBuildHasher);
    rewrite(nodes, |merged, node| {
        let key = match node {
            Node::Apply(op, [a, b, c]) if op.commutes() && b < a => Node::Apply(op, [b, a, c]),
            _ => node,
        };
        *seen.entry(key).or_insert_with(|| Value::push(merged, node))
    })
}
