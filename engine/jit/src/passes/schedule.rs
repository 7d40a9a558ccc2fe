//! Orders the body so that few values wait in registers: an input is loaded just before its first
//! use, and an output is written as soon as it is known.
//!
//! The rest stays as it was written. The groups of lanes hide most latency, and the processor
//! reorders what is left.

use crate::program::{Node, Value};

pub(super) fn schedule(nodes: &[Node]) -> Vec<Node> {
    let mut outputs: Vec<(Value, u32)> = nodes
        .iter()
        .filter_map(|node| match *node {
            Node::Output { output, value } => Some((value, output)),
            _ => None,
        })
        .collect();
    outputs.sort_unstable_by(|a, b| b.cmp(a));

    let mut ordered = Vec::with_capacity(nodes.len());
    let mut placed: Vec<Option<Value>> = vec![None; nodes.len()];
    let mut append = |node: Node, placed: &mut [Option<Value>]| {
        let node = node.map_operands(|value| {
            let leaf = || Value::push(&mut ordered, nodes[value.position()]);
            *placed[value.position()].get_or_insert_with(leaf)
        });
        Value::push(&mut ordered, node)
    };
    for (position, &node) in nodes.iter().enumerate() {
        if !node.operands().is_empty() && !node.has_effect() {
            placed[position] = Some(append(node, &mut placed));
        }
        while let Some((value, output)) = outputs.pop_if(|next| next.0.position() == position) {
            append(Node::Output { output, value }, &mut placed);
        }
    }
    ordered
}
