//! Removes what no output depends on.

use super::{Pass, rewrite};
use crate::program::{Node, Value};

pub(super) const PASS: Pass =
    Pass { title: "Dead code", help: "What no result depends on is dropped.", run };

pub(super) fn run(nodes: &mut Vec<Node>) {
    let mut needed: Vec<bool> = nodes.iter().map(Node::has_effect).collect();
    for (position, node) in nodes.iter().enumerate().rev() {
        if needed[position] {
            node.operands().iter().for_each(|value| needed[value.position()] = true);
        }
    }
    if needed.iter().all(|&needed| needed) {
        return;
    }
    let mut needed = needed.into_iter();
    rewrite(nodes, |kept, node| match needed.next() {
        Some(true) => Value::push(kept, node),
        _ => Value::default(),
    })
}
