//! Propagates copies.

use super::{Pass, rewrite};
use crate::op::Op;
use crate::program::{Node, Value};

pub(super) const PASS: Pass =
    Pass { title: "Copies", help: "Whatever read a copy reads the original.", run };

fn run(nodes: &mut Vec<Node>) {
    if nodes.iter().any(|node| node.is(Op::Copy)) {
        rewrite(nodes, |kept, node| match node {
            Node::Apply(Op::Copy, [original, ..]) => original,
            _ => Value::push(kept, node),
        });
    }
}
