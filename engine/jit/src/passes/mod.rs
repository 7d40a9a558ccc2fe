//! The optimiser. Each pass takes time in proportion to the nodes, and none changes a bit of the
//! result.
//!
//! A program is [simplified](SIMPLIFYING), loses what is the same in every row or column
//! ([`rows`]) and in every element ([`hoist`]), and is [ordered](ORDERING). The back ends then ask
//! for the [`uses`] of its values, and machine code for its registers.

#[cfg(target_arch = "x86_64")]
pub(crate) mod allocate;
mod branch;
mod copy;
mod dead;
mod fold;
pub(crate) mod hoist;
mod merge;
mod overlap;
mod peephole;
pub(crate) mod rows;
mod schedule;
mod share;
pub(crate) mod uses;

pub(crate) use hoist::Setup;

use crate::program::{Node, Value};

pub(crate) struct Pass {
    pub title: &'static str,
    pub help: &'static str,
    pub run: fn(&mut Vec<Node>),
}

pub(crate) const SIMPLIFYING: [Pass; 5] =
    [copy::PASS, fold::PASS, peephole::PASS, merge::PASS, dead::PASS];
pub(crate) const ORDERING: [Pass; 4] = [share::PASS, branch::PASS, schedule::PASS, overlap::PASS];

/// An optimised program, ready for either back end.
pub(crate) struct Plan {
    /// Fills the pool, once per run.
    pub setup: Setup,
    /// Runs for each element. It has no constants, and its uniforms are the entries of the pool.
    pub body: Vec<Node>,
}

pub(crate) fn simplify(nodes: &[Node]) -> Vec<Node> {
    let mut nodes = nodes.to_vec();
    SIMPLIFYING.iter().for_each(|pass| (pass.run)(&mut nodes));
    nodes
}

/// The nodes are simplified, and have no rows or columns.
pub(crate) fn plan(nodes: &[Node]) -> Plan {
    let (setup, mut body) = hoist::hoist_uniform(nodes);
    ORDERING.iter().for_each(|pass| (pass.run)(&mut body));
    Plan { setup, body }
}

/// Builds a new list. `replace` gets each node with its operands already translated, appends
/// what it likes, and says which value stands for the node from now on.
fn rewrite(nodes: &mut Vec<Node>, mut replace: impl FnMut(&mut Vec<Node>, Node) -> Value) {
    let mut rewritten = Vec::with_capacity(nodes.len());
    let mut renamed: Vec<Value> = Vec::with_capacity(nodes.len());
    for node in nodes.iter() {
        let node = node.map_operands(|value| renamed[value.position()]);
        renamed.push(replace(&mut rewritten, node));
    }
    *nodes = rewritten;
}

/// How often each value is read, up to 255.
fn read_counts(nodes: &[Node]) -> Vec<u8> {
    let mut reads = vec![0u8; nodes.len()];
    for value in nodes.iter().flat_map(Node::operands) {
        reads[value.position()] = reads[value.position()].saturating_add(1);
    }
    reads
}
