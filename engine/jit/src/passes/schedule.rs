//! Orders the body so that few values wait in registers.

use crate::program::{Node, Value};

pub(super) fn schedule(nodes: &[Node]) -> Vec<Node> {
    let mut ordered = Vec::with_capacity(nodes.len());
    let mut placed: Vec<Option<Value>> = vec![None; nodes.len()];
    for (position, node) in nodes.iter().enumerate() {
        if !node.operands().is_empty() {
            let node = node.map_operands(|value| {
                *placed[value.position()]
                    .get_or_insert_with(|| Value::push(&mut ordered, nodes[value.position()]))
            });
            placed[position] = Some(Value::push(&mut ordered, node));
        }
    }
    ordered
}
