//! Puts other work between a slow operation and what reads it.
//!
//! The processor would do that itself, but it looks only so far ahead, and with several groups of
//! lanes the readers fill its view.

use super::Pass;
use crate::program::{Node, Value};

pub(super) const PASS: Pass = Pass {
    title: "Overlap",
    help: "Other work goes on while a division, a root or a load is under way.",
    run,
};

/// What passes has to wait in registers, so no more of it than covers a square root.
const MOST_PASSING: usize = 8;
const MOST_HELD: usize = 12;

fn run(nodes: &mut Vec<Node>) {
    if !nodes.iter().any(Node::is_slow) {
        return;
    }
    let mut order = Order {
        nodes,
        ordered: Vec::with_capacity(nodes.len()),
        renamed: vec![None; nodes.len()],
        held: Vec::new(),
    };
    let (mut under_way, mut passed) = (None, 0);
    for (position, node) in nodes.iter().enumerate() {
        let value = Value::at(position);
        let is_border = matches!(node, Node::If(_) | Node::EndIf);
        if is_border || passed == MOST_PASSING || order.held.len() == MOST_HELD {
            order.release();
            (under_way, passed) = (None, 0);
        }
        let is_late = |it: &Value| under_way == Some(*it) || order.renamed[it.position()].is_none();
        if node.operands().iter().any(is_late) {
            order.held.push(value);
            continue;
        }
        order.place(value);
        if node.is_slow() {
            order.release();
            (under_way, passed) = (Some(value), 0);
        } else if under_way.is_some() && !node.is_uniform() {
            passed += 1;
        }
    }
    order.release();
    *nodes = order.ordered;
}

struct Order<'a> {
    nodes: &'a [Node],
    ordered: Vec<Node>,
    renamed: Vec<Option<Value>>,
    /// What waits for the slow operation, directly or not.
    held: Vec<Value>,
}

impl Order<'_> {
    fn place(&mut self, value: Value) {
        let node = self.nodes[value.position()]
            .map_operands(|old| self.renamed[old.position()].expect("operands come first"));
        self.renamed[value.position()] = Some(Value::push(&mut self.ordered, node));
    }

    fn release(&mut self) {
        for at in 0..self.held.len() {
            self.place(self.held[at]);
        }
        self.held.clear();
    }
}
