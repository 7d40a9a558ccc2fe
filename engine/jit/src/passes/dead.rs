//! Removes what no output depends on.

use super::rewrite;
use crate::program::{Node, Value};

pub(super) fn remove_dead(nodes: &[Node]) -> Vec<Node> {
    let mut needed: Vec<bool> = nodes.iter().map(Node::has_effect).collect();
    for (position, node) in nodes.iter().enumerate().rev() {
        if needed[position] {
            node.operands().iter().for_each(|value| needed[value.position()] = true);
        }
    }
    let mut needed = needed.into_iter();
    rewrite(nodes, |kept, node| match needed.next() {
        Some(true) => Value::push(kept, node),
        _ => Value::default(),
    })
}
