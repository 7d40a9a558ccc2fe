//! Takes what both sides of a branch end with out of the branch: `m ? f(a, x) : f(b, x)` becomes
//! `f(m ? a : b, x)`.
//!
//! What both sides begin with needs no pass. It is a common subexpression, and what both sides
//! read belongs to neither.

use super::{Pass, dead, read_counts, rewrite};
use crate::op::Op;
use crate::program::{Node, Value};

pub(super) const PASS: Pass = Pass {
    title: "Shared by branches",
    help: "What both sides of a branch end with is done once, after it.",
    run,
};

fn run(nodes: &mut Vec<Node>) {
    if !nodes.iter().any(|node| node.is(Op::Select)) {
        return;
    }
    let mut reads = read_counts(nodes).into_iter();
    // For each new node, whether only one other reads it.
    let mut private = Vec::with_capacity(nodes.len());
    let mut shared = Vec::new();
    let before = nodes.len();
    rewrite(nodes, |done, mut node| {
        while let Node::Apply(Op::Select, [mask, no, yes]) = node
            && no != yes
            && private[no.position()]
            && private[yes.position()]
            && let Some((at, other)) = only_difference(done[no.position()], done[yes.position()])
        {
            let ending = done[no.position()];
            shared.push((ending, at));
            node = Node::Apply(Op::Select, [mask, ending.operands()[at], other]);
        }
        let mut value = Value::push(done, node);
        while let Some((ending, at)) = shared.pop() {
            let mut operands = 0..;
            let node =
                ending.map_operands(|old| if operands.next() == Some(at) { value } else { old });
            value = Value::push(done, node);
        }
        private.resize(done.len() - 1, true);
        private.push(reads.next() == Some(1));
        value
    });
    if nodes.len() > before {
        dead::run(nodes);
    }
}

/// The one operand of `a` that would have to change to make it `b`, and to what.
fn only_difference(a: Node, b: Node) -> Option<(usize, Value)> {
    let bare = |node: Node| node.map_operands(|_| Value::default());
    if bare(a) != bare(b) {
        return None;
    }
    let compare = |others: &[Value]| {
        let mut differing = (0..others.len()).filter(|&at| a.operands()[at] != others[at]);
        differing.next().filter(|_| differing.next().is_none()).map(|at| (at, others[at]))
    };
    compare(b.operands()).or_else(|| match b {
        Node::Apply(op, [first, second, _]) if op.commutes() => compare(&[second, first]),
        _ => None,
    })
}
