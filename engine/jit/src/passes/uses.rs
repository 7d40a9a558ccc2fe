//! Finds where each value is read next, and so where it is read last.

use crate::program::Node;

/// The position of a read that never comes.
pub(crate) const NEVER: u32 = u32::MAX;

/// For one node, the positions of the later nodes that next read what it touches.
#[derive(Clone, Copy)]
pub(crate) struct NextUses {
    pub result: u32,
    pub operands: [u32; 3],
}

pub(crate) fn next_uses(nodes: &[Node]) -> Vec<NextUses> {
    let mut uses = vec![NextUses { result: NEVER, operands: [NEVER; 3] }; nodes.len()];
    // Walking backwards, `result` holds the earliest read of each value seen so far.
    for (position, node) in nodes.iter().enumerate().rev() {
        for (operand, value) in node.operands().iter().enumerate() {
            uses[position].operands[operand] = uses[value.position()].result;
        }
        for value in node.operands() {
            uses[value.position()].result = position as u32;
        }
    }
    uses
}
