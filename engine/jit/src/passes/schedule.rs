//! Orders the body so that few values wait in registers. An input, and a value that is read only
//! once, is made just before its first use. An output is written as soon as it is known.
//!
//! The rest stays as it was written. The groups of lanes hide most latency, and the processor
//! reorders what is left.

use crate::program::{Node, Value};

/// No more operations are put off in a row. Each waits for the one before, so a long chain in one
/// piece would leave the processor idle.
const LONGEST_CHAIN: u8 = 8;

pub(super) fn schedule(nodes: &[Node]) -> Vec<Node> {
    let mut reads = vec![0u8; nodes.len()];
    let mut outputs = Vec::new();
    for node in nodes {
        if let Node::Output { output, value } = *node {
            outputs.push((value, output));
        }
        for value in node.operands() {
            reads[value.position()] = reads[value.position()].saturating_add(1);
        }
    }
    outputs.sort_unstable_by(|a, b| b.cmp(a));

    let mut order = Order {
        nodes,
        ordered: Vec::with_capacity(nodes.len()),
        placed: vec![None; nodes.len()],
        waiting: Vec::new(),
    };
    let mut chains = vec![0u8; nodes.len()];
    for (position, node) in nodes.iter().enumerate().filter(|(_, node)| !node.has_effect()) {
        match node.operands().iter().map(|value| chains[value.position()] + 1).max() {
            Some(chain) if reads[position] == 1 && chain < LONGEST_CHAIN => {
                chains[position] = chain
            }
            Some(_) => _ = order.place(Value::at(position)),
            None => {}
        }
        while let Some((value, output)) = outputs.pop_if(|next| next.0.position() == position) {
            let value = order.place(value);
            order.ordered.push(Node::Output { output, value });
        }
    }
    order.ordered
}

struct Order<'a> {
    nodes: &'a [Node],
    ordered: Vec<Node>,
    /// The new name of each value that is in the order already.
    placed: Vec<Option<Value>>,
    /// Each waits for the one after it, which is among its operands.
    waiting: Vec<Value>,
}

impl Order<'_> {
    /// Appends whatever a value still lacks, and then the value. Returns its new name.
    fn place(&mut self, mut value: Value) -> Value {
        if let Some(name) = self.placed[value.position()] {
            return name;
        }
        loop {
            let node = &self.nodes[value.position()];
            let lacking = node.operands().iter().find(|old| self.placed[old.position()].is_none());
            if let Some(&operand) = lacking {
                self.waiting.push(value);
                value = operand;
                continue;
            }
            let node = node.map_operands(|old| self.placed[old.position()].unwrap_or_default());
            let name = Value::push(&mut self.ordered, node);
            self.placed[value.position()] = Some(name);
            let Some(reader) = self.waiting.pop() else { return name };
            value = reader;
        }
    }
}
