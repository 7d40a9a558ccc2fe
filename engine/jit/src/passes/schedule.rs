//! Orders the body so that few values wait in registers. An input, and a value that is read only
//! once, is made just before its first use. An output is written as soon as it is known.
//!
//! The rest stays as it was written. The groups of lanes hide most latency, and the processor
//! reorders what is left.

use super::{Pass, read_counts};
use crate::program::{Node, Value};

pub(super) const PASS: Pass = Pass {
    title: "Order",
    help: "A value is made shortly before it is needed, so that few wait in registers.",
    run,
};

/// No more operations are put off in a row. Each waits for the one before, so a long chain in one
/// piece would leave the processor idle.
const LONGEST_CHAIN: u8 = 8;

fn run(nodes: &mut Vec<Node>) {
    let reads = read_counts(nodes);
    let mut outputs = Vec::new();
    for node in nodes.iter() {
        if let Node::Output { output, value } = *node {
            outputs.push((value, output));
        }
    }
    outputs.sort_unstable_by(|a, b| b.cmp(a));

    let mut order = Order {
        nodes,
        ordered: Vec::with_capacity(nodes.len()),
        placed: vec![None; nodes.len()],
        waiting: Vec::new(),
        settled: 0,
        fetched: Vec::new(),
        open: Vec::new(),
    };
    let mut chains = vec![0u8; nodes.len()];
    for (position, node) in nodes.iter().enumerate() {
        match node.operands().iter().map(|value| chains[value.position()] + 1).max() {
            _ if matches!(node, Node::Output { .. }) => {}
            _ if node.has_effect() => order.border(position),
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
    *nodes = order.ordered;
}

struct Order<'a> {
    nodes: &'a [Node],
    ordered: Vec<Node>,
    /// The new name of each value that is in the order already.
    placed: Vec<Option<Value>>,
    /// Each waits for the one after it, which is among its operands.
    waiting: Vec<Value>,
    /// No operation before this position is still put off.
    settled: usize,
    /// The inputs in the order in which they were fetched.
    fetched: Vec<Value>,
    /// For each open branch, how many inputs had been fetched before it.
    open: Vec<usize>,
}

impl Order<'_> {
    /// Places an `If` or `EndIf`, which no operation may cross.
    fn border(&mut self, position: usize) {
        for earlier in std::mem::replace(&mut self.settled, position)..position {
            if matches!(self.nodes[earlier], Node::Apply(..) | Node::Gather { .. }) {
                self.place(Value::at(earlier));
            }
        }
        self.place(Value::at(position));
        if self.nodes[position] != Node::EndIf {
            self.open.push(self.fetched.len());
        } else if let Some(before) = self.open.pop() {
            // What a skipped branch would have fetched is fetched again.
            self.fetched.drain(before..).for_each(|input| self.placed[input.position()] = None);
        }
    }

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
            if matches!(node, Node::Input(_) | Node::Index) {
                self.fetched.push(value);
            }
            let Some(reader) = self.waiting.pop() else { return name };
            value = reader;
        }
    }
}
