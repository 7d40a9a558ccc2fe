//! Merges common subexpressions.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::rewrite;
use crate::program::{Node, Value};

pub(super) fn merge_common(nodes: &[Node]) -> Vec<Node> {
    let mut seen = FxHashMap::with_capacity_and_hasher(nodes.len(), FxBuildHasher);
    rewrite(nodes, |merged, node| {
        let key = match node {
            Node::Apply(op, [a, b, c]) if op.commutes() && b < a => Node::Apply(op, [b, a, c]),
            _ => node,
        };
        *seen.entry(key).or_insert_with(|| Value::push(merged, node))
    })
}
