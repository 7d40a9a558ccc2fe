//! The optimiser. Each pass is one sweep over the nodes, and none changes a bit of the result.

#[cfg(target_arch = "x86_64")]
pub(crate) mod allocate;
mod dead;
mod fold;
mod hoist;
mod merge;
mod schedule;
pub(crate) mod uses;

pub(crate) use hoist::Setup;

use crate::program::{Node, Program, Value};

/// An optimised program, ready for either back end.
pub(crate) struct Plan {
    /// Fills the pool, once per run.
    pub setup: Setup,
    /// Runs for each element. It has no constants, and its uniforms are the entries of the pool.
    pub body: Vec<Node>,
}

pub(crate) fn optimise(program: &Program) -> Plan {
    let nodes = fold::fold(&program.nodes);
    let nodes = merge::merge_common(&nodes);
    let nodes = dead::remove_dead(&nodes);
    let (setup, body) = hoist::hoist_uniform(&nodes);
    Plan { setup, body: schedule::schedule(&body) }
}

/// Builds a new list. `replace` gets each node with its operands already translated, appends
/// what it likes, and says which value stands for the node from now on.
fn rewrite(nodes: &[Node], mut replace: impl FnMut(&mut Vec<Node>, Node) -> Value) -> Vec<Node> {
    let mut rewritten = Vec::with_capacity(nodes.len());
    let mut renamed: Vec<Value> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let node = node.map_operands(|value| renamed[value.position()]);
        renamed.push(replace(&mut rewritten, node));
    }
    rewritten
}
